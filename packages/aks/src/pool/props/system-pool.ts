import { Fields, flag, optional, PropPaths, tags, text } from '@azcompute/core/internal';
import type { KubernetesClusterDefaultNodePool } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { SURGE_MAPPING } from '../values/upgrade-pace';
import { TAGS_MAPPING } from './mappings';
import { POOL_FIELDS, PoolOptions } from './pool';

/** The pool that a cluster is created with. It runs Linux on regular VMs. */
export interface SystemPoolOptions extends PoolOptions {
  /**
   * Up to 12 lowercase letters and digits. Changing it replaces the cluster.
   * @default system
   */
  readonly name?: string;
  /**
   * Taints the pool so that only the cluster's own pods run on it. Changing it rotates the pool.
   * @default false
   */
  readonly dedicated?: boolean;
  /**
   * Tags, added to the cluster's.
   * @default - the cluster's
   */
  readonly tags?: Record<string, string>;
}

export const SYSTEM_POOL_FIELDS = {
  ...POOL_FIELDS,
  upgradePace: { ...POOL_FIELDS.upgradePace, ...SURGE_MAPPING },
  name: { check: optional(text), to: 'name', default: 'system', needed: true },
  dedicated: { check: optional(flag), to: 'onlyCriticalAddonsEnabled', default: false, omit: false },
  tags: { check: optional(tags), ...TAGS_MAPPING },
} satisfies Fields<SystemPoolOptions, KubernetesClusterDefaultNodePool>;

/** Where a cluster's props have what the rules of a pool name. */
export const SYSTEM_POOL_PATHS: PropPaths = {
  '': 'systemPool',
  cluster: '',
  subnet: 'subnet',
  podSubnet: 'network',
  dependsOn: 'dependsOn',
};
