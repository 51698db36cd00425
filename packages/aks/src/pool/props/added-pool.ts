import { OsType, Priority, SubnetRef } from '@azcompute/core';
import {
  AZURE_RESOURCE_FIELDS,
  Fields,
  flag,
  INHERITED_STATED_ONLY_ROW,
  listOf,
  META_FIELDS,
  oneOf,
  optional,
  osType,
  PRIORITY,
  SUBNET,
  tags,
  text,
  TIMEOUTS_ROW,
} from '@azcompute/core/internal';
import type { KubernetesClusterNodePoolConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';
import { ITerraformDependable, TerraformProvider, TerraformResourceLifecycle } from 'cdktf';
import { asSubnetId } from '../../shared/subnets';
import { Timeouts } from '../../shared/timeouts';
import { PRIORITY_MAPPING, TAGS_MAPPING, TAINTS_MAPPING } from './mappings';
import { POOL_FIELDS, PoolOptions } from './pool';

/** What a pool is for. */
export enum PoolMode {
  /** Your workloads. */
  USER = 'User',
  /** Also the cluster's own pods, such as CoreDNS. */
  SYSTEM = 'System',
}

/** The settings of a pool that is added to a cluster. */
export interface NodePoolOptions extends PoolOptions {
  /**
   * What the pool is for.
   * @default PoolMode.USER
   */
  readonly mode?: PoolMode;
  /**
   * Linux or Windows. Windows needs the cluster's `windowsProfile`. Changing it replaces the pool.
   * @default OsType.LINUX
   */
  readonly osType?: OsType;
  /**
   * Regular or Spot VMs. A Spot pool gets Azure's label and taint. Changing it replaces the pool.
   * To move from regular to Spot add a new pool, since the provider carries the old max surge into the plan and fails.
   * @default Priority.regular()
   */
  readonly priority?: Priority;
  /**
   * Kubernetes taints, each as `key=value:NoSchedule`. A system pool takes only `CriticalAddonsOnly` and `PreferNoSchedule` ones.
   * @default - none
   */
  readonly taints?: string[];
  /**
   * The nodes' subnet, in the cluster's virtual network. Changing it rotates the pool.
   * @default - the cluster's
   */
  readonly subnet?: SubnetRef;
  /**
   * The pods' subnet, in a cluster with `ClusterNetwork.podSubnet`. Changing it rotates the pool.
   * @default - the cluster's
   */
  readonly podSubnet?: SubnetRef;
  /**
   * False stops Windows nodes from translating their pods' outbound addresses. Changing it replaces the pool.
   * @default true
   */
  readonly windowsOutboundNat?: boolean;
  /**
   * Tags, added to the cluster's.
   * @default - the cluster's
   */
  readonly tags?: Record<string, string>;
  /**
   * The names of tags that Azure Policy sets on the pool, which Terraform leaves as they are. They add to the cluster's.
   * @default - those of the cluster, if an `AksCluster` makes it
   */
  readonly tagsSetByPolicy?: string[];
  /**
   * How long Terraform waits for Azure.
   * @default - the provider's
   */
  readonly timeouts?: Timeouts;
  /**
   * The provider for the pool.
   * @default - the cluster's in its stack, else the stack's azurerm provider without an alias
   */
  readonly provider?: TerraformProvider;
  /**
   * What must exist first.
   * @default - only what the other props refer to
   */
  readonly dependsOn?: ITerraformDependable[];
  /**
   * The pool's lifecycle. `ignoreChanges` is added to what the construct ignores.
   * @default - Terraform's
   */
  readonly lifecycle?: TerraformResourceLifecycle;
  /**
   * Writes only what the program states, as typed, and what the provider requires: no default of the library's, and no
   * resource that nothing stated needs. For adopting a live resource. Rules then assume the provider's defaults.
   * @default - the cluster's, if an `AksCluster` makes it
   */
  readonly statedOnly?: boolean;
}

export const ADDED_POOL_FIELDS = {
  ...POOL_FIELDS,
  mode: { check: optional(oneOf('PoolMode', PoolMode)), to: 'mode', default: PoolMode.USER },
  osType: { check: optional(osType), to: 'osType', default: OsType.LINUX },
  priority: { check: optional(PRIORITY), ...PRIORITY_MAPPING, default: Priority.regular() },
  taints: { check: optional(listOf(text)), ...TAINTS_MAPPING, needed: true },
  subnet: { check: optional(SUBNET), to: 'vnetSubnetId', as: asSubnetId },
  podSubnet: { check: optional(SUBNET), to: 'podSubnetId', as: asSubnetId },
  windowsOutboundNat: {
    check: optional(flag),
    to: 'windowsProfile.outboundNatEnabled',
    default: true,
    omit: true,
  },
  tags: { check: optional(tags), ...TAGS_MAPPING },
  tagsSetByPolicy: AZURE_RESOURCE_FIELDS.tagsSetByPolicy,
  timeouts: TIMEOUTS_ROW,
  statedOnly: INHERITED_STATED_ONLY_ROW,
  ...META_FIELDS,
} satisfies Fields<NodePoolOptions, KubernetesClusterNodePoolConfig>;
