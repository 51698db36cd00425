import { asNumberWith, Fields, flag, listOf, optional, text, wholeNumber } from '@azcompute/core/internal';
import type { KubernetesClusterNodePoolKubeletConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';

/** The disk that holds the kubelet's data. */
export enum KubeletDisk {
  /** The OS disk. */
  OS = 'OS',
  /** The VM size's temporary disk. */
  TEMPORARY = 'Temporary',
}

/** The kubelet settings that AKS lets a pool change. */
export interface KubeletOptions {
  /**
   * `none`, or `static` to give guaranteed pods CPUs of their own.
   * @default none
   */
  readonly cpuManagerPolicy?: string;
  /**
   * Enforces containers' CPU limits.
   * @default true
   */
  readonly cpuCfsQuota?: boolean;
  /**
   * The period over which CPU limits are enforced.
   * @default 100
   */
  readonly cpuCfsQuotaPeriodMilliseconds?: number;
  /**
   * `none`, `best-effort`, `restricted` or `single-numa-node`.
   * @default none
   */
  readonly topologyManagerPolicy?: string;
  /**
   * The disk use at which unused images are deleted.
   * @default 85
   */
  readonly imageGcHighPercent?: number;
  /**
   * The disk use at which that stops.
   * @default 80
   */
  readonly imageGcLowPercent?: number;
  /**
   * The unsafe sysctls that pods may set, such as `net.*`.
   * @default - none
   */
  readonly allowedUnsafeSysctls?: string[];
  /**
   * The size at which a container's log file is rotated.
   * @default - AKS's
   */
  readonly containerLogMaxSizeMb?: number;
  /**
   * The log files to keep for a container, 2 or more.
   * @default - AKS's
   */
  readonly containerLogMaxFiles?: number;
  /**
   * The most processes in a pod.
   * @default - no limit
   */
  readonly podMaxPids?: number;
}

export const KUBELET_FIELDS = {
  cpuManagerPolicy: { check: optional(text), to: 'cpuManagerPolicy', providerDefault: 'none' },
  cpuCfsQuota: { check: optional(flag), to: 'cpuCfsQuotaEnabled', default: true },
  cpuCfsQuotaPeriodMilliseconds: {
    check: optional(wholeNumber),
    to: 'cpuCfsQuotaPeriod',
    as: asNumberWith('ms'),
    providerDefault: 100,
  },
  topologyManagerPolicy: { check: optional(text), to: 'topologyManagerPolicy', providerDefault: 'none' },
  imageGcHighPercent: {
    check: optional(wholeNumber),
    to: 'imageGcHighThreshold',
    providerDefault: 85,
    range: [0, 100, 'aks/kubelet-setting'],
  },
  imageGcLowPercent: { check: optional(wholeNumber), to: 'imageGcLowThreshold', providerDefault: 80 },
  allowedUnsafeSysctls: { check: optional(listOf(text)), to: 'allowedUnsafeSysctls' },
  containerLogMaxSizeMb: { check: optional(wholeNumber), to: 'containerLogMaxSizeMb' },
  // The provider's name for the number of files, until 4.71 adds a truer one.
  containerLogMaxFiles: { check: optional(wholeNumber), to: 'containerLogMaxLine' },
  podMaxPids: { check: optional(wholeNumber), to: 'podMaxPid' },
} satisfies Fields<KubeletOptions, KubernetesClusterNodePoolKubeletConfig>;
