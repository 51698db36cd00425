import { anyNumber, asNumberWith, Fields, flag, optional, text, wholeNumber } from '@azcompute/core/internal';
import type { KubernetesClusterAutoScalerProfile } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** How the cluster autoscaler behaves in all pools. */
export interface AutoscalerProfile {
  /**
   * How it picks the pool to grow: `random`, `least-waste`, `most-pods` or `priority`.
   * @default random
   */
  readonly expander?: string;
  /**
   * Keeps pools of one kind the same size, as with a pool for each zone.
   * @default false
   */
  readonly balanceSimilarPools?: boolean;
  /**
   * How often it looks.
   * @default 10
   */
  readonly scanIntervalSeconds?: number;
  /**
   * How old a pending pod must be to cause a scale-out.
   * @default 0
   */
  readonly newPodDelaySeconds?: number;
  /**
   * How long it waits for a new node.
   * @default 15
   */
  readonly maxProvisioningMinutes?: number;
  /**
   * How long after a scale-out it may scale in.
   * @default 10
   */
  readonly scaleInAfterAddMinutes?: number;
  /**
   * How long a node must be unneeded to be removed.
   * @default 10
   */
  readonly scaleInUnneededMinutes?: number;
  /**
   * The share of a node, from 0 to 1, below which its pods' requests make it unneeded.
   * @default 0.5
   */
  readonly scaleInUtilization?: number;
  /**
   * How long it waits for a removed node's pods to end.
   * @default 600
   */
  readonly maxGracefulTerminationSeconds?: number;
  /**
   * Never removes a node whose pods have local storage.
   * @default false
   */
  readonly skipNodesWithLocalStorage?: boolean;
  /**
   * Never removes a node with `kube-system` pods other than those of DaemonSets.
   * @default true
   */
  readonly skipNodesWithSystemPods?: boolean;
  /**
   * How long after it has removed a node it may scale in again. Removing it keeps the old value.
   * @default - the scan interval
   */
  readonly scaleInAfterDeleteSeconds?: number;
  /**
   * How long after a failed scale-in it tries again. Removing it keeps the old value.
   * @default 3
   */
  readonly scaleInAfterFailureMinutes?: number;
  /**
   * How long a node that is not ready must be unneeded to be removed. Removing it keeps the old value.
   * @default 20
   */
  readonly scaleInUnreadyMinutes?: number;
  /**
   * The most empty nodes that it removes at once. Removing it keeps the old value.
   * @default 10
   */
  readonly maxEmptyNodesRemoved?: number;
  /**
   * It stops while more nodes than this, and more than `maxUnreadyPercent`, are not ready.
   * @default 3
   */
  readonly maxUnreadyNodes?: number;
  /**
   * It stops while a larger share of the nodes than this, and more than `maxUnreadyNodes`, are not ready.
   * @default 45
   */
  readonly maxUnreadyPercent?: number;
  /**
   * Evicts the pods of DaemonSets gracefully from an empty node that it removes.
   * @default false
   */
  readonly evictDaemonSetsFromEmptyNodes?: boolean;
  /**
   * Evicts the pods of DaemonSets gracefully from a node with other pods that it removes.
   * @default true
   */
  readonly evictDaemonSetsFromOccupiedNodes?: boolean;
  /**
   * Leaves the requests of DaemonSets out of `scaleInUtilization`.
   * @default false
   */
  readonly ignoreDaemonSetUtilization?: boolean;
}

const [asSeconds, asMinutes, asNumber] = ['s', 'm', ''].map(asNumberWith);

/** The provider keeps the old value of a duration that is left out, so defaults are written where released output has them. */
export const AUTOSCALER_FIELDS = {
  expander: { check: optional(text), to: 'expander', default: 'random' },
  balanceSimilarPools: { check: optional(flag), to: 'balanceSimilarNodeGroups', default: false },
  scanIntervalSeconds: { check: optional(wholeNumber), to: 'scanInterval', as: asSeconds, default: 10 },
  newPodDelaySeconds: { check: optional(wholeNumber), to: 'newPodScaleUpDelay', as: asSeconds, default: 0 },
  maxProvisioningMinutes: { check: optional(wholeNumber), to: 'maxNodeProvisioningTime', as: asMinutes, default: 15 },
  scaleInAfterAddMinutes: { check: optional(wholeNumber), to: 'scaleDownDelayAfterAdd', as: asMinutes, default: 10 },
  scaleInUnneededMinutes: { check: optional(wholeNumber), to: 'scaleDownUnneeded', as: asMinutes, default: 10 },
  scaleInUtilization: {
    check: optional(anyNumber),
    to: 'scaleDownUtilizationThreshold',
    as: asNumber,
    default: 0.5,
    range: [0, 1, 'aks/operations-setting'],
  },
  maxGracefulTerminationSeconds: {
    check: optional(wholeNumber),
    to: 'maxGracefulTerminationSec',
    as: asNumber,
    default: 600,
  },
  skipNodesWithLocalStorage: { check: optional(flag), to: 'skipNodesWithLocalStorage', default: false },
  skipNodesWithSystemPods: { check: optional(flag), to: 'skipNodesWithSystemPods', default: true },
  scaleInAfterDeleteSeconds: { check: optional(wholeNumber), to: 'scaleDownDelayAfterDelete', as: asSeconds },
  scaleInAfterFailureMinutes: {
    check: optional(wholeNumber),
    to: 'scaleDownDelayAfterFailure',
    as: asMinutes,
    providerDefault: 3,
  },
  scaleInUnreadyMinutes: { check: optional(wholeNumber), to: 'scaleDownUnready', as: asMinutes, providerDefault: 20 },
  maxEmptyNodesRemoved: { check: optional(wholeNumber), to: 'emptyBulkDeleteMax', as: asNumber, providerDefault: 10 },
  maxUnreadyNodes: { check: optional(wholeNumber), to: 'maxUnreadyNodes', providerDefault: 3 },
  maxUnreadyPercent: {
    check: optional(wholeNumber),
    to: 'maxUnreadyPercentage',
    providerDefault: 45,
    range: [0, 100, 'aks/operations-setting'],
  },
  evictDaemonSetsFromEmptyNodes: {
    check: optional(flag),
    to: 'daemonsetEvictionForEmptyNodesEnabled',
    providerDefault: false,
  },
  evictDaemonSetsFromOccupiedNodes: {
    check: optional(flag),
    to: 'daemonsetEvictionForOccupiedNodesEnabled',
    providerDefault: true,
  },
  ignoreDaemonSetUtilization: {
    check: optional(flag),
    to: 'ignoreDaemonsetsUtilizationEnabled',
    providerDefault: false,
  },
} satisfies Fields<AutoscalerProfile, KubernetesClusterAutoScalerProfile>;
