import { Fields, flag, optional, OptionalCheck, struct, wholeNumber } from '@azcompute/core/internal';
import type { KubernetesClusterNodePoolLinuxOsConfigSysctlConfig as Config } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';

/** The ports that outgoing connections take. */
export interface LocalPortRange {
  /** The first, from 1,024 to 60,999. */
  readonly first: number;
  /** The last, from 32,768 to 65,535. */
  readonly last: number;
}

const RULE = 'aks/linux-os-setting';

const PORT_RANGE_FIELDS = {
  first: { check: wholeNumber, to: 'netIpv4IpLocalPortRangeMin', range: [1024, 60_999, RULE] },
  last: { check: wholeNumber, to: 'netIpv4IpLocalPortRangeMax', range: [32_768, 65_535, RULE] },
} satisfies Fields<LocalPortRange, Config>;

/** The kernel settings that AKS lets a pool change, each under the kernel's name for it. */
export interface Sysctls {
  /**
   * `fs.aio-max-nr`, from 65,536 to 6,553,500.
   * @default - AKS's
   */
  readonly fsAioMaxNr?: number;
  /**
   * `fs.file-max`, from 8,192 to 12,000,500.
   * @default - AKS's
   */
  readonly fsFileMax?: number;
  /**
   * `fs.inotify.max_user_watches`, from 781,250 to 2,097,152.
   * @default - AKS's
   */
  readonly fsInotifyMaxUserWatches?: number;
  /**
   * `fs.nr_open`, from 8,192 to 20,000,500.
   * @default - AKS's
   */
  readonly fsNrOpen?: number;
  /**
   * `kernel.threads-max`, from 20 to 513,785.
   * @default - AKS's
   */
  readonly kernelThreadsMax?: number;
  /**
   * `net.core.netdev_max_backlog`, from 1,000 to 3,240,000.
   * @default - AKS's
   */
  readonly netCoreNetdevMaxBacklog?: number;
  /**
   * `net.core.optmem_max`, from 20,480 to 4,194,304 bytes.
   * @default - AKS's
   */
  readonly netCoreOptmemMax?: number;
  /**
   * `net.core.rmem_default`, from 212,992 to 134,217,728 bytes.
   * @default - AKS's
   */
  readonly netCoreRmemDefault?: number;
  /**
   * `net.core.rmem_max`, from 212,992 to 134,217,728 bytes.
   * @default - AKS's
   */
  readonly netCoreRmemMax?: number;
  /**
   * `net.core.somaxconn`, from 4,096 to 3,240,000.
   * @default - AKS's
   */
  readonly netCoreSomaxconn?: number;
  /**
   * `net.core.wmem_default`, from 212,992 to 134,217,728 bytes.
   * @default - AKS's
   */
  readonly netCoreWmemDefault?: number;
  /**
   * `net.core.wmem_max`, from 212,992 to 134,217,728 bytes.
   * @default - AKS's
   */
  readonly netCoreWmemMax?: number;
  /**
   * `net.ipv4.ip_local_port_range`.
   * @default - AKS's
   */
  readonly netIpv4IpLocalPortRange?: LocalPortRange;
  /**
   * `net.ipv4.neigh.default.gc_thresh1`, from 128 to 80,000.
   * @default - AKS's
   */
  readonly netIpv4NeighDefaultGcThresh1?: number;
  /**
   * `net.ipv4.neigh.default.gc_thresh2`, from 512 to 90,000.
   * @default - AKS's
   */
  readonly netIpv4NeighDefaultGcThresh2?: number;
  /**
   * `net.ipv4.neigh.default.gc_thresh3`, from 1,024 to 100,000.
   * @default - AKS's
   */
  readonly netIpv4NeighDefaultGcThresh3?: number;
  /**
   * `net.ipv4.tcp_fin_timeout`, from 5 to 120 seconds.
   * @default - AKS's
   */
  readonly netIpv4TcpFinTimeout?: number;
  /**
   * `net.ipv4.tcp_keepalive_intvl`, from 10 to 90 seconds.
   * @default - AKS's
   */
  readonly netIpv4TcpKeepaliveIntvl?: number;
  /**
   * `net.ipv4.tcp_keepalive_probes`, from 1 to 15.
   * @default - AKS's
   */
  readonly netIpv4TcpKeepaliveProbes?: number;
  /**
   * `net.ipv4.tcp_keepalive_time`, from 30 to 432,000 seconds.
   * @default - AKS's
   */
  readonly netIpv4TcpKeepaliveTime?: number;
  /**
   * `net.ipv4.tcp_max_syn_backlog`, from 128 to 3,240,000.
   * @default - AKS's
   */
  readonly netIpv4TcpMaxSynBacklog?: number;
  /**
   * `net.ipv4.tcp_max_tw_buckets`, from 8,000 to 1,440,000.
   * @default - AKS's
   */
  readonly netIpv4TcpMaxTwBuckets?: number;
  /**
   * `net.ipv4.tcp_tw_reuse`. The provider sends false when it is left out and another sysctl is given.
   * @default - AKS's
   */
  readonly netIpv4TcpTwReuse?: boolean;
  /**
   * `net.netfilter.nf_conntrack_buckets`, from 65,536 to 524,288.
   * @default - AKS's
   */
  readonly netNetfilterNfConntrackBuckets?: number;
  /**
   * `net.netfilter.nf_conntrack_max`, from 131,072 to 2,097,152.
   * @default - AKS's
   */
  readonly netNetfilterNfConntrackMax?: number;
  /**
   * `vm.max_map_count`, from 65,530 to 262,144.
   * @default - AKS's
   */
  readonly vmMaxMapCount?: number;
  /**
   * `vm.swappiness`, from 0 to 100.
   * @default - AKS's
   */
  readonly vmSwappiness?: number;
  /**
   * `vm.vfs_cache_pressure`, from 0 to 100.
   * @default - AKS's
   */
  readonly vmVfsCachePressure?: number;
}

function within(low: number, high: number): { check: OptionalCheck<number>; range: [number, number, string] } {
  return { check: optional(wholeNumber), range: [low, high, RULE] };
}

export const SYSCTL_FIELDS = {
  fsAioMaxNr: { ...within(65_536, 6_553_500), to: 'fsAioMaxNr' },
  fsFileMax: { ...within(8192, 12_000_500), to: 'fsFileMax' },
  fsInotifyMaxUserWatches: { ...within(781_250, 2_097_152), to: 'fsInotifyMaxUserWatches' },
  fsNrOpen: { ...within(8192, 20_000_500), to: 'fsNrOpen' },
  kernelThreadsMax: { ...within(20, 513_785), to: 'kernelThreadsMax' },
  netCoreNetdevMaxBacklog: { ...within(1000, 3_240_000), to: 'netCoreNetdevMaxBacklog' },
  netCoreOptmemMax: { ...within(20_480, 4_194_304), to: 'netCoreOptmemMax' },
  netCoreRmemDefault: { ...within(212_992, 134_217_728), to: 'netCoreRmemDefault' },
  netCoreRmemMax: { ...within(212_992, 134_217_728), to: 'netCoreRmemMax' },
  netCoreSomaxconn: { ...within(4096, 3_240_000), to: 'netCoreSomaxconn' },
  netCoreWmemDefault: { ...within(212_992, 134_217_728), to: 'netCoreWmemDefault' },
  netCoreWmemMax: { ...within(212_992, 134_217_728), to: 'netCoreWmemMax' },
  netIpv4IpLocalPortRange: { check: optional(struct<LocalPortRange>(PORT_RANGE_FIELDS)), fields: PORT_RANGE_FIELDS },
  netIpv4NeighDefaultGcThresh1: { ...within(128, 80_000), to: 'netIpv4NeighDefaultGcThresh1' },
  netIpv4NeighDefaultGcThresh2: { ...within(512, 90_000), to: 'netIpv4NeighDefaultGcThresh2' },
  netIpv4NeighDefaultGcThresh3: { ...within(1024, 100_000), to: 'netIpv4NeighDefaultGcThresh3' },
  netIpv4TcpFinTimeout: { ...within(5, 120), to: 'netIpv4TcpFinTimeout' },
  netIpv4TcpKeepaliveIntvl: { ...within(10, 90), to: 'netIpv4TcpKeepaliveIntvl' },
  netIpv4TcpKeepaliveProbes: { ...within(1, 15), to: 'netIpv4TcpKeepaliveProbes' },
  netIpv4TcpKeepaliveTime: { ...within(30, 432_000), to: 'netIpv4TcpKeepaliveTime' },
  netIpv4TcpMaxSynBacklog: { ...within(128, 3_240_000), to: 'netIpv4TcpMaxSynBacklog' },
  netIpv4TcpMaxTwBuckets: { ...within(8000, 1_440_000), to: 'netIpv4TcpMaxTwBuckets' },
  netIpv4TcpTwReuse: { check: optional(flag), to: 'netIpv4TcpTwReuse' },
  netNetfilterNfConntrackBuckets: { ...within(65_536, 524_288), to: 'netNetfilterNfConntrackBuckets' },
  netNetfilterNfConntrackMax: { ...within(131_072, 2_097_152), to: 'netNetfilterNfConntrackMax' },
  vmMaxMapCount: { ...within(65_530, 262_144), to: 'vmMaxMapCount' },
  vmSwappiness: { ...within(0, 100), to: 'vmSwappiness' },
  vmVfsCachePressure: { ...within(0, 100), to: 'vmVfsCachePressure' },
} satisfies Fields<Sysctls, Config>;
