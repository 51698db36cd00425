import { Capacity, OsDisk, PublicIpPrefixRef } from '@azcompute/core';
import {
  asFreeTextMap,
  asIdOf,
  asNameOf,
  asWords,
  azureId,
  CAPACITY,
  Fields,
  flag,
  freeText,
  listOf,
  mapOf,
  oneOf,
  optional,
  OS_DISK,
  PUBLIC_IP_PREFIX,
  struct,
  tags,
  text,
  vmSize,
  wholeNumber,
  zones,
} from '@azcompute/core/internal';
import type { KubernetesClusterNodePoolConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';
import { OS_SKU, OsSku } from '../values/os-sku';
import { PACE_MAPPING, UPGRADE_PACE, UpgradePace } from '../values/upgrade-pace';
import { WORKLOAD_RUNTIME, WorkloadRuntime } from '../values/workload-runtime';
import { HOST_PORT_FIELDS, HostPortRange } from './host-ports';
import { KUBELET_FIELDS, KubeletDisk, KubeletOptions } from './kubelet';
import { LINUX_OS_FIELDS, LinuxOsOptions } from './linux-os';
import { CAPACITY_MAPPING, LABELS_MAPPING, OS_DISK_MAPPING, refuseOsDiskOptions } from './mappings';

export const FEWEST_PODS_ON_NODE = 10;

/** The settings of a pool whose VM size has GPUs. */
export interface GpuOptions {
  /**
   * False leaves the driver to you, as with NVIDIA's GPU Operator. Changing it replaces the pool.
   * @default true
   */
  readonly installDriver?: boolean;
  /**
   * Splits each GPU: `MIG1g`, `MIG2g`, `MIG3g`, `MIG4g` or `MIG7g`. Changing it replaces the pool.
   * @default - whole GPUs
   */
  readonly instanceProfile?: string;
}

const GPU_FIELDS = {
  installDriver: {
    check: optional(flag),
    to: 'gpuDriver',
    as: asWords('Install', 'None'),
    default: true,
    guardedAsStruct: true,
  },
  instanceProfile: { check: optional(text), to: 'gpuInstance' },
} satisfies Fields<GpuOptions, KubernetesClusterNodePoolConfig>;

/** The public addresses of a pool's nodes. */
export interface NodePublicIpOptions {
  /**
   * The prefix that they come from. Changing it replaces the pool.
   * @default - Azure picks them
   */
  readonly prefix?: PublicIpPrefixRef;
  /**
   * IP tags, such as `{ RoutingPreference: 'Internet' }`. Changing it replaces the pool.
   * @default - none
   */
  readonly ipTags?: Record<string, string>;
}

const PUBLIC_IP_FIELDS = {
  prefix: {
    check: optional(PUBLIC_IP_PREFIX),
    to: 'nodePublicIpPrefixId',
    as: asIdOf((id) => PublicIpPrefixRef.fromId(id)),
  },
  ipTags: { check: optional(tags), to: 'nodeNetworkProfile.nodePublicIpTags', as: asFreeTextMap },
} satisfies Fields<NodePublicIpOptions, KubernetesClusterNodePoolConfig>;

/**
 * What every pool takes. Whatever replaces the system pool replaces the cluster.
 * A pool "rotates" when the provider rebuilds it by way of a temporary copy, without draining it.
 */
export interface PoolOptions {
  /** The VM size, such as `Standard_D4s_v5`. Changing it rotates the pool. */
  readonly vmSize: string;
  /** The number of nodes. `Capacity.autoscale` turns on the cluster autoscaler. */
  readonly capacity: Capacity;
  /**
   * The availability zones. Changing it rotates the pool.
   * @default - no zones
   */
  readonly zones?: string[];
  /**
   * The most pods on a node, from 10 to 250. Changing it rotates the pool.
   * @default - what the pool has, or for a new one what Azure picks: 250 with overlay, 30 flat, 110 with kubenet
   */
  readonly maxPods?: number;
  /**
   * The OS disk, of which AKS takes only the kind and size. Changing it rotates the pool.
   * @default OsDisk.managed()
   */
  readonly osDisk?: OsDisk;
  /**
   * Kubernetes labels for the nodes. To remove them all give `{}`, since the provider ignores the prop's removal.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * The operating system. Changing it replaces the pool, unless both are Ubuntu or Azure Linux.
   * @default - OsSku.UBUNTU, or on Windows what Azure picks for the Kubernetes version
   */
  readonly osSku?: OsSku;
  /**
   * Holds the pool at a version, up to three minors behind the control plane.
   * @default - the cluster's, which under the stable and rapid channels is the one that it has reached
   */
  readonly kubernetesVersion?: string;
  /**
   * How many nodes upgrade at once. Spot pools take none.
   * @default UpgradePace.surgePercent(33)
   */
  readonly upgradePace?: UpgradePace;
  /**
   * How long an upgrade waits for a node to drain, up to 1440. From 1 to 4 gets a warning. With 0 Azure chooses, and a
   * change to 0 replaces a live pool.
   * @default 30
   */
  readonly drainTimeoutMinutes?: number;
  /**
   * How long an upgrade waits after each node, up to 30.
   * @default 0
   */
  readonly soakMinutes?: number;
  /**
   * Sets aside a node that will not drain, so that the upgrade goes on.
   * @default false
   */
  readonly cordonUndrainableNodes?: boolean;
  /**
   * The name of the temporary copy. The provider deletes any pool that has this name.
   * @default - the start of the pool's name, and a hash of it
   */
  readonly rotationName?: string;
  /**
   * Kubelet settings. Changing it rotates the pool.
   * @default - AKS's
   */
  readonly kubelet?: KubeletOptions;
  /**
   * Where images, container layers and `emptyDir` volumes are kept. Changing it rotates the pool. Removing it keeps the old value.
   * @default KubeletDisk.OS
   */
  readonly kubeletDisk?: KubeletDisk;
  /**
   * Kernel settings, swap and huge pages. Changing it rotates the pool.
   * @default - AKS's
   */
  readonly linuxOs?: LinuxOsOptions;
  /**
   * What pods can run in. Choose it when you create the pool.
   * @default - ordinary containers
   */
  readonly workloadRuntime?: WorkloadRuntime;
  /**
   * A snapshot of a pool of the same VM family, whose node image this one gets. Changing it rotates the pool.
   * @default - the newest node image
   */
  readonly snapshotId?: string;
  /**
   * GPU settings. Changing it replaces the pool.
   * @default - AKS installs the driver on sizes with a GPU
   */
  readonly gpu?: GpuOptions;
  /**
   * Gives each node a public address. Adding or removing it rotates the pool.
   * @default - nodes have none
   */
  readonly nodePublicIps?: NodePublicIpOptions;
  /**
   * Opens ports of the nodes in AKS's own security group. The security group of your subnet has to allow them too.
   * @default - none
   */
  readonly hostPorts?: HostPortRange[];
  /**
   * The application security groups that the nodes join.
   * @default - none
   */
  readonly applicationSecurityGroupIds?: string[];
  /**
   * Uses a FIPS 140 node image. Changing it rotates the pool.
   * @default false
   */
  readonly fips?: boolean;
  /**
   * Encrypts disks on the host. The subscription needs the `EncryptionAtHost` feature. Changing it rotates the pool.
   * @default false
   */
  readonly encryptionAtHost?: boolean;
  /**
   * Lets pods use Ultra disks. Changing it rotates the pool.
   * @default false
   */
  readonly ultraSsd?: boolean;
  /**
   * Stops nodes on scale-in, and keeps their disks, in place of deleting them.
   * @default false
   */
  readonly deallocateOnScaleIn?: boolean;
  /**
   * A proximity placement group. Changing it replaces the pool.
   * @default - none
   */
  readonly proximityPlacementGroupId?: string;
  /**
   * A capacity reservation group, on which you give the cluster's identity rights. Changing it replaces the pool.
   * @default - none
   */
  readonly capacityReservationGroupId?: string;
  /**
   * A dedicated host group, on which you give the cluster's identity rights. Changing it replaces the pool.
   * @default - none
   */
  readonly hostGroupId?: string;
}

/** The rows of `upgrade_settings`. Their defaults are written out, since going from a value to none replaces the pool. */
export const UPGRADE_FIELDS = {
  upgradePace: {
    check: optional(UPGRADE_PACE),
    ...PACE_MAPPING,
    default: UpgradePace.surgePercent(33),
    providerDefault: UpgradePace.surgePercent(10),
    needed: (pool: { readonly hasUpgradeSettings: boolean }) => pool.hasUpgradeSettings,
  },
  drainTimeoutMinutes: {
    check: optional(wholeNumber),
    to: 'upgradeSettings.drainTimeoutInMinutes',
    default: 30,
    range: [0, 1440, 'aks/drain-settings'],
  },
  soakMinutes: {
    check: optional(wholeNumber),
    to: 'upgradeSettings.nodeSoakDurationInMinutes',
    default: 0,
    range: [0, 30, 'aks/drain-settings'],
  },
  cordonUndrainableNodes: {
    check: optional(flag),
    to: 'upgradeSettings.undrainableNodeBehavior',
    as: asWords('Cordon', 'Schedule'),
    default: false,
  },
} satisfies Partial<Fields<PoolOptions, KubernetesClusterNodePoolConfig>>;

/**
 * The guard watches these two only for their removal, by an override or by `drainTimeoutMinutes: 0`.
 * It names `resource` in both cases, and that has to stay: finding paths and change ids are frozen.
 */
export function drainOverrides(block = ''): Record<string, string> {
  return {
    [`${block}upgrade_settings.drain_timeout_in_minutes`]: 'resource',
    [`${block}upgrade_settings.undrainable_node_behavior`]: 'resource',
  };
}

/** `SYSTEM_POOL_FIELDS` also holds each of these rows to the cluster's `default_node_pool` block. */
export const POOL_FIELDS = {
  vmSize: { check: vmSize, to: 'vmSize' },
  capacity: { check: CAPACITY, ...CAPACITY_MAPPING },
  zones: { check: optional(zones), to: 'zones' },
  maxPods: { check: optional(wholeNumber), to: 'maxPods', range: [FEWEST_PODS_ON_NODE, 250, 'aks/max-pods'] },
  osDisk: { check: optional(OS_DISK), ...OS_DISK_MAPPING, default: OsDisk.managed(), refuse: refuseOsDiskOptions },
  labels: { check: optional(mapOf(freeText)), ...LABELS_MAPPING, needed: true },
  osSku: { check: optional(OS_SKU), to: 'osSku', as: asNameOf((name) => OsSku.of(name)) },
  kubernetesVersion: { check: optional(text), to: 'orchestratorVersion' },
  ...UPGRADE_FIELDS,
  rotationName: { check: optional(text), to: 'temporaryNameForRotation' },
  kubelet: {
    check: optional(struct<KubeletOptions>(KUBELET_FIELDS)),
    to: 'kubeletConfig',
    fields: KUBELET_FIELDS,
    needed: ({ linuxOs }: Pick<PoolOptions, 'linuxOs'>) => linuxOs?.swapFileSizeMb !== undefined,
  },
  kubeletDisk: {
    check: optional(oneOf('KubeletDisk', KubeletDisk)),
    to: 'kubeletDiskType',
    providerDefault: KubeletDisk.OS,
  },
  linuxOs: { check: optional(struct<LinuxOsOptions>(LINUX_OS_FIELDS)), to: 'linuxOsConfig', fields: LINUX_OS_FIELDS },
  workloadRuntime: {
    check: optional(WORKLOAD_RUNTIME),
    to: 'workloadRuntime',
    as: asNameOf((name) => WorkloadRuntime.of(name)),
  },
  snapshotId: { check: optional(azureId('Microsoft.ContainerService/snapshots')), to: 'snapshotId' },
  gpu: { check: optional(struct<GpuOptions>(GPU_FIELDS)), fields: GPU_FIELDS },
  nodePublicIps: {
    check: optional(struct<NodePublicIpOptions>(PUBLIC_IP_FIELDS)),
    fields: PUBLIC_IP_FIELDS,
    turnsOn: 'nodePublicIpEnabled',
  },
  hostPorts: {
    check: optional(listOf(struct<HostPortRange>(HOST_PORT_FIELDS))),
    to: 'nodeNetworkProfile.allowedHostPorts',
    fields: HOST_PORT_FIELDS,
  },
  applicationSecurityGroupIds: {
    check: optional(listOf(azureId('Microsoft.Network/applicationSecurityGroups'))),
    to: 'nodeNetworkProfile.applicationSecurityGroupIds',
  },
  fips: { check: optional(flag), to: 'fipsEnabled', default: false, omit: false },
  encryptionAtHost: { check: optional(flag), to: 'hostEncryptionEnabled', default: false, omit: false },
  ultraSsd: { check: optional(flag), to: 'ultraSsdEnabled', default: false, omit: false },
  deallocateOnScaleIn: {
    check: optional(flag),
    to: 'scaleDownMode',
    as: asWords('Deallocate', 'Delete'),
    omit: false,
    default: false,
  },
  proximityPlacementGroupId: {
    check: optional(azureId('Microsoft.Compute/proximityPlacementGroups')),
    to: 'proximityPlacementGroupId',
  },
  capacityReservationGroupId: {
    check: optional(azureId('Microsoft.Compute/capacityReservationGroups')),
    to: 'capacityReservationGroupId',
  },
  hostGroupId: { check: optional(azureId('Microsoft.Compute/hostGroups')), to: 'hostGroupId' },
} satisfies Fields<PoolOptions, KubernetesClusterNodePoolConfig>;
