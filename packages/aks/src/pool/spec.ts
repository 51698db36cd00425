import { OsType } from '@azcompute/core';
import {
  byChoice,
  CAPACITY,
  CapacitySpec,
  derive,
  divideUp,
  hashOf,
  isStatedOnly,
  isUnstated,
  OS_DISK,
  OsDiskChoice,
  PRIORITY,
  PropPaths,
  PUBLIC_IP_PREFIX,
  PublicIpPrefixFacts,
  SpotSpec,
  SUBNET,
  SubnetFacts,
  sum,
  times,
  unlessStatedOnly,
  withDefaults,
} from '@azcompute/core/internal';
import { ADDED_POOL_FIELDS, NodePoolOptions, PoolMode } from './props/added-pool';
import { KUBELET_FIELDS, KubeletOptions } from './props/kubelet';
import { linuxOsSpec } from './props/linux-os';
import { NodePublicIpOptions, UPGRADE_FIELDS } from './props/pool';
import { SYSTEM_POOL_FIELDS, SYSTEM_POOL_PATHS, SystemPoolOptions } from './props/system-pool';
import { OsSku } from './values/os-sku';
import { PaceSpec, UPGRADE_PACE } from './values/upgrade-pace';

/** What a pool takes from its cluster. */
export interface PoolDefaults {
  readonly kubernetesVersion?: string;
  readonly subnet?: SubnetFacts;
  readonly podSubnet?: SubnetFacts;
  readonly tags?: Readonly<Record<string, string>>;
}

/** What the spec holds in place of a prop, or beside the props. Every other prop is in it as given, or as its row's default. */
interface Derived {
  readonly name: string;
  readonly rotationName: string;
  readonly isRotationNameChosen: boolean;
  /** Whether it is the cluster resource's `default_node_pool`. */
  readonly isDefault: boolean;
  readonly isSystem: boolean;
  readonly isWindows: boolean;
  readonly isSpot: boolean;
  /** Absent for regular VMs. */
  readonly priority?: SpotSpec;
  readonly capacity: CapacitySpec;
  readonly osDisk: OsDiskChoice;
  readonly osSku?: string;
  readonly workloadRuntime?: string;
  readonly nodePublicIps?: Omit<NodePublicIpOptions, 'prefix'> & { readonly prefix?: PublicIpPrefixFacts };
  /** False on a Spot pool that was given none of them, and then they are all absent. */
  readonly hasUpgradeSettings: boolean;
  /** Absent on a Spot pool that was given none. */
  readonly upgradePace?: PaceSpec;
  readonly surgeNodes: number;
  /** The most nodes at once: the largest capacity, and the surge. */
  readonly peakNodes: number;
  readonly subnet?: SubnetFacts;
  readonly podSubnet?: SubnetFacts;
  readonly clusterTags?: Readonly<Record<string, string>>;
  /** What the pool does not inherit. The cluster's subnets count as the system pool's own. */
  readonly own: Omit<PoolDefaults, 'tags'>;
}

type AnyPoolOptions = NodePoolOptions & SystemPoolOptions;

export interface NodePoolSpec extends Omit<AnyPoolOptions, keyof Derived>, Derived {}

const UPGRADE_PROPS = Object.keys(UPGRADE_FIELDS) as (keyof typeof UPGRADE_FIELDS)[];
const NO_UPGRADE_SETTINGS = Object.fromEntries(UPGRADE_PROPS.map((prop) => [prop, undefined]));

/** Follows from the pool's own name alone, so that adding a pool never changes another's. */
function rotationNameOf(name: string, isWindows: boolean): string {
  const [kept, hashed] = isWindows ? [1, 5] : [6, 6];
  return derive(
    name,
    (known) => known.slice(0, kept) + hashOf(known, hashed),
    (term) => `format("%s%s", substr(${term}, 0, ${kept}), substr(sha256(${term}), 0, ${hashed}))`,
  );
}

function surgeNodesOf(pace: PaceSpec | undefined, nodes: number): number {
  if (pace?.kind !== 'surge') return 0;
  return pace.unit === '%' ? divideUp(times(nodes, pace.amount), 100) : pace.amount;
}

/** `{}` writes no block, so that it does not rotate the pool. */
function hasSettings(kubelet: KubeletOptions = {}): boolean {
  return Object.values(kubelet).some((value) => !Array.isArray(value) || value.length > 0);
}

function nodePoolSpec(
  options: AnyPoolOptions & { readonly name: string },
  cluster: PoolDefaults,
  { isDefault, own }: Pick<Derived, 'isDefault' | 'own'>,
): NodePoolSpec {
  const props = withDefaults(ADDED_POOL_FIELDS, options);
  const { nodePublicIps } = props;
  const isWindows = byChoice(props.osType, (osType) => osType === OsType.WINDOWS);
  const capacity = CAPACITY.of(props.capacity);
  const priority = PRIORITY.of(props.priority);
  const isSpot = priority !== undefined;
  // Releases before 4.65 demand a pace in the block, and Spot pools take none, so they get the block only when asked.
  const hasUpgradeSettings =
    !(isSpot || isStatedOnly(options)) ||
    UPGRADE_PROPS.some((prop) => options[prop] !== undefined && !isUnstated(options, prop));
  const upgradePace = isSpot && !options.upgradePace ? undefined : UPGRADE_PACE.of(props.upgradePace);
  const surgeNodes = surgeNodesOf(upgradePace, capacity.max);
  const linuxOs = linuxOsSpec(props.linuxOs);
  // Azure refuses a swap file unless the kubelet tolerates it, which the provider says only with a kubelet block.
  const hasKubelet = hasSettings(options.kubelet) || linuxOs?.swapFileSizeMb !== undefined;
  return {
    ...props,
    ...(hasUpgradeSettings ? {} : NO_UPGRADE_SETTINGS),
    rotationName: props.rotationName ?? byChoice(isWindows, (isOn) => rotationNameOf(props.name, isOn)),
    isRotationNameChosen: props.rotationName !== undefined,
    isDefault,
    isSystem: byChoice(props.mode, (mode) => mode === PoolMode.SYSTEM),
    isWindows,
    isSpot,
    priority,
    capacity,
    osDisk: OS_DISK.of(props.osDisk),
    osSku: props.osSku?.name ?? byChoice(isWindows, (isOn) => (isOn ? undefined : OsSku.UBUNTU.name)),
    kubelet: hasKubelet ? withDefaults(KUBELET_FIELDS, options.kubelet ?? {}) : undefined,
    linuxOs,
    workloadRuntime: props.workloadRuntime?.name,
    nodePublicIps: nodePublicIps && {
      ...nodePublicIps,
      prefix: nodePublicIps.prefix && PUBLIC_IP_PREFIX.of(nodePublicIps.prefix),
    },
    hasUpgradeSettings,
    upgradePace,
    surgeNodes,
    peakNodes: sum(capacity.max, surgeNodes),
    kubernetesVersion: own.kubernetesVersion ?? cluster.kubernetesVersion,
    subnet: own.subnet ?? cluster.subnet,
    podSubnet: own.podSubnet ?? cluster.podSubnet,
    clusterTags: unlessStatedOnly(options, cluster.tags),
    own,
  };
}

export function systemPoolSpec(options: SystemPoolOptions, cluster: PoolDefaults): NodePoolSpec {
  const own = { kubernetesVersion: options.kubernetesVersion, subnet: cluster.subnet, podSubnet: cluster.podSubnet };
  // `kubelet` stays as given, for `hasSettings`.
  const props = { ...withDefaults(SYSTEM_POOL_FIELDS, options), kubelet: options.kubelet, mode: PoolMode.SYSTEM };
  return nodePoolSpec(props, cluster, { isDefault: true, own });
}

export function addedPoolSpec(
  options: NodePoolOptions & { readonly name: string },
  cluster: PoolDefaults,
): NodePoolSpec {
  const { kubernetesVersion, subnet, podSubnet } = options;
  const own = { kubernetesVersion, subnet: subnet && SUBNET.of(subnet), podSubnet: podSubnet && SUBNET.of(podSubnet) };
  return nodePoolSpec(options, cluster, { isDefault: false, own });
}

/** How `peakNodes` comes about, for messages. */
export function describeNodes({ capacity, surgeNodes }: NodePoolSpec): string {
  return surgeNodes === 0 ? `${capacity.max} nodes` : `${capacity.max} nodes + ${surgeNodes} surge`;
}

/** Where the caller wrote a pool's props, if not on the construct that makes it. */
export function pathsOf({ isDefault }: NodePoolSpec): PropPaths | undefined {
  return isDefault ? SYSTEM_POOL_PATHS : undefined;
}
