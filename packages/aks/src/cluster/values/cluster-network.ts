import { SubnetRef } from '@azcompute/core';
import {
  byChoice,
  derive,
  Fields,
  formatAddress,
  isStatedOnly,
  isUnstated,
  Mapping,
  oneOf,
  optional,
  parseCidr,
  propBehind,
  readFields,
  renderFields,
  struct,
  SUBNET,
  SubnetFacts,
  Table,
  text,
  valueClass,
  withDefaults,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfig,
  KubernetesClusterNetworkProfile,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** The engine that enforces Kubernetes network policies. */
export enum NetworkPolicy {
  /** Cilium, which is then the data plane too. It has no Windows nodes. */
  CILIUM = 'cilium',
  /** Calico. */
  CALICO = 'calico',
  /** Azure Network Policy Manager, which is being retired. */
  AZURE = 'azure',
  /** Policies are not enforced. */
  NONE = 'none',
}

/** What every kind of cluster network takes. */
export interface ClusterNetworkOptions {
  /**
   * The range of Service addresses. Changing it replaces the cluster.
   * @default 172.20.0.0/16
   */
  readonly serviceCidr?: string;
  /**
   * The cluster's DNS address, inside the service range. Changing it replaces the cluster.
   * @default - the tenth address of the service range
   */
  readonly dnsServiceIp?: string;
  /**
   * The policy engine. Changing it replaces the cluster, unless the change is to Cilium or from none.
   * The provider ignores a change from Calico or Network Policy Manager to none.
   * @default - NetworkPolicy.CILIUM with Azure CNI, else NetworkPolicy.NONE
   */
  readonly networkPolicy?: NetworkPolicy;
}

const NETWORK_FIELDS = {
  serviceCidr: {
    check: optional(text),
    to: 'serviceCidr',
    default: '172.20.0.0/16',
    providerDefault: '10.0.0.0/16',
    needed: (network: ClusterNetworkOptions) => !isUnstated(network, 'dnsServiceIp'),
  },
  dnsServiceIp: {
    check: optional(text),
    to: 'dnsServiceIp',
    // The provider takes neither of these two without the other.
    needed: (network: ClusterNetworkOptions) => !isUnstated(network, 'serviceCidr'),
  },
  networkPolicy: {
    check: optional(oneOf('NetworkPolicy', NetworkPolicy)),
    to: ['networkDataPlane', 'networkPolicy'],
    render: (given: NetworkPolicy) =>
      byChoice(given, (policy) => ({
        networkDataPlane: policy === NetworkPolicy.CILIUM ? 'cilium' : 'azure',
        networkPolicy: policy === NetworkPolicy.NONE ? undefined : policy,
      })),
    // Cilium's data plane enforces policies, whether or not the engine is named.
    read: ({ networkDataPlane, networkPolicy }) =>
      (networkPolicy ?? (networkDataPlane === 'cilium' ? NetworkPolicy.CILIUM : NetworkPolicy.NONE)) as NetworkPolicy,
  },
} satisfies Fields<ClusterNetworkOptions, KubernetesClusterNetworkProfile>;

/** The IPv6 half of a dual-stack network. */
export interface DualStackOptions {
  /**
   * The range of IPv6 pod addresses. Changing it replaces the cluster.
   * @default fd12:3456:789a::/64
   */
  readonly podCidr?: string;
  /**
   * The range of IPv6 Service addresses. Changing it replaces the cluster.
   * @default fd12:3456:789a:1::/108
   */
  readonly serviceCidr?: string;
}

const DUAL_STACK_FIELDS = {
  podCidr: { check: optional(text), default: 'fd12:3456:789a::/64' },
  serviceCidr: { check: optional(text), default: 'fd12:3456:789a:1::/108' },
} satisfies Table<DualStackOptions>;

/** The settings of a network whose pods have a range outside the virtual network. */
export interface OverlayOptions extends ClusterNetworkOptions {
  /**
   * The range of pod addresses, of which each node takes a /24. Changing it replaces the cluster.
   * @default 100.64.0.0/12, which has room for 4,096 nodes
   */
  readonly podCidr?: string;
  /**
   * Adds IPv6. `{}` takes the default ranges. Changing it replaces the cluster.
   * @default - IPv4 only
   */
  readonly dualStack?: DualStackOptions;
}

const OVERLAY_FIELDS = {
  ...NETWORK_FIELDS,
  podCidr: { check: optional(text), to: 'podCidr', default: '100.64.0.0/12', providerDefault: '10.244.0.0/16' },
  dualStack: {
    check: optional(struct<DualStackOptions>(DUAL_STACK_FIELDS)),
    to: ['ipVersions', 'podCidrs', 'serviceCidrs'],
    render: (ipv6: Required<DualStackOptions> | undefined, { podCidr, serviceCidr }: ClusterNetworkSpec) =>
      ipv6 && podCidr
        ? {
            ipVersions: ['IPv4', 'IPv6'],
            podCidrs: [podCidr, ipv6.podCidr],
            serviceCidrs: [serviceCidr, ipv6.serviceCidr],
          }
        : undefined,
    read: ({ ipVersions, podCidrs, serviceCidrs }) =>
      ipVersions?.includes('IPv6') ? { podCidr: podCidrs?.[1], serviceCidr: serviceCidrs?.[1] } : undefined,
  },
} satisfies Fields<OverlayOptions, KubernetesClusterNetworkProfile>;

export interface ClusterNetworkSpec extends OverlayOptions {
  readonly kind: 'overlay' | 'flat' | 'podSubnet' | 'kubenet' | 'noPlugin';
  readonly serviceCidr: string;
  readonly dnsServiceIp: string;
  readonly networkPolicy: NetworkPolicy;
  readonly podSubnet?: SubnetFacts;
  readonly dualStack?: Required<DualStackOptions>;
}

const DNS_OFFSET = 10n;
const NETWORK_OPTIONS = struct<ClusterNetworkOptions>(NETWORK_FIELDS);
const OVERLAY_OPTIONS = struct<OverlayOptions>(OVERLAY_FIELDS);

export const isAzureCni = (kind: ClusterNetworkSpec['kind']): boolean => kind !== 'kubenet' && kind !== 'noPlugin';

function dnsAddressIn(serviceCidr: string): string {
  const now = (known: string): string => {
    const range = parseCidr(known);
    return range ? formatAddress(range.first + DNS_OFFSET, range.version) : known;
  };
  return derive(serviceCidr, now, (term) => `cidrhost(${term}, ${DNS_OFFSET})`);
}

function networkSpec(kind: ClusterNetworkSpec['kind'], given: OverlayOptions): ClusterNetworkSpec {
  const options = withDefaults(kind === 'overlay' || kind === 'kubenet' ? OVERLAY_FIELDS : NETWORK_FIELDS, given);
  return {
    ...options,
    kind,
    dnsServiceIp: options.dnsServiceIp ?? dnsAddressIn(options.serviceCidr),
    networkPolicy:
      options.networkPolicy ?? (isAzureCni(kind) && !isStatedOnly(given) ? NetworkPolicy.CILIUM : NetworkPolicy.NONE),
    dualStack: options.dualStack && withDefaults(DUAL_STACK_FIELDS, options.dualStack),
  };
}

export const CLUSTER_NETWORK = valueClass<ClusterNetwork, ClusterNetworkSpec>(
  'ClusterNetwork',
  'ClusterNetwork.overlay()',
);

/** Where pods get their addresses. */
export class ClusterNetwork {
  /** Azure CNI Overlay: pods have a range of their own, and only nodes take addresses from the subnet. */
  public static overlay(options?: OverlayOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'overlay', (args) =>
      networkSpec('overlay', args.options(options, OVERLAY_OPTIONS)),
    );
  }

  /** Azure CNI where pods take their addresses from the node subnet. Each node reserves `maxPods` of them. */
  public static flat(options?: ClusterNetworkOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'flat', (args) =>
      networkSpec('flat', args.options(options, NETWORK_OPTIONS)),
    );
  }

  /** Azure CNI where pods take their addresses, as needed, from a subnet of their own. */
  public static podSubnet(subnet: SubnetRef, options?: ClusterNetworkOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'podSubnet', (args) => ({
      ...networkSpec('podSubnet', args.options(options, NETWORK_OPTIONS)),
      podSubnet: SUBNET.of(args.value('subnet', subnet, SUBNET)),
    }));
  }

  /** kubenet, which is being retired. For clusters that already exist. */
  public static kubenet(options?: OverlayOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'kubenet', (args) =>
      networkSpec('kubenet', args.options(options, OVERLAY_OPTIONS)),
    );
  }

  /** No network plugin. Nodes are not ready until you install one. */
  public static noPlugin(options?: ClusterNetworkOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'noPlugin', (args) =>
      networkSpec('noPlugin', args.options(options, NETWORK_OPTIONS)),
    );
  }

  /**
   * No network plugin, and the range from which yours gives pods their addresses, so that the control plane can reach them.
   *
   * @param podCidr Changing it replaces the cluster. Adding it to `noPlugin` does not.
   */
  public static noPluginWithPodCidr(podCidr: string, options?: ClusterNetworkOptions): ClusterNetwork {
    return CLUSTER_NETWORK.make(new ClusterNetwork(), 'noPluginWithPodCidr', (args) => ({
      ...networkSpec('noPlugin', args.options(options, NETWORK_OPTIONS)),
      podCidr: args.value('podCidr', podCidr, text),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

type Profile = KubernetesClusterNetworkProfile;

export const NETWORK_MAPPING: Mapping<ClusterNetwork, ClusterNetworkSpec, KubernetesClusterConfig> = {
  to: ['networkProfile', 'defaultNodePool.podSubnetId'],
  memberBehind: (name) =>
    /\.(network_plugin|network_plugin_mode|pod_subnet_id)$/.test(name)
      ? ''
      : propBehind(OVERLAY_FIELDS, name.replace('network_profile.', '')),
  render(network) {
    const { kind, podSubnet } = network;
    return {
      networkProfile: renderFields<OverlayOptions, Profile, ClusterNetworkSpec>(OVERLAY_FIELDS, network, {
        networkPlugin: isAzureCni(kind) ? 'azure' : kind === 'kubenet' ? 'kubenet' : 'none',
        networkPluginMode: kind === 'overlay' ? 'overlay' : undefined,
      }),
      defaultNodePool: { podSubnetId: podSubnet?.id },
    };
  },
  read({ networkProfile: profile = {}, defaultNodePool: { podSubnetId } = {} }) {
    const options = readFields<ClusterNetworkOptions, Profile>(NETWORK_FIELDS, profile);
    const withPodRange = readFields<OverlayOptions, Profile>(OVERLAY_FIELDS, profile);
    if (profile.networkPlugin === 'none') {
      const { podCidr } = profile;
      return podCidr ? ClusterNetwork.noPluginWithPodCidr(podCidr, options) : ClusterNetwork.noPlugin(options);
    }
    if (profile.networkPlugin !== 'azure') return ClusterNetwork.kubenet(withPodRange);
    if (profile.networkPluginMode === 'overlay') return ClusterNetwork.overlay(withPodRange);
    return podSubnetId
      ? ClusterNetwork.podSubnet(SubnetRef.fromId(podSubnetId), options)
      : ClusterNetwork.flat(options);
  },
};
