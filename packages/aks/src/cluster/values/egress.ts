import { PublicIpPrefixRef, PublicIpRef } from '@azcompute/core';
import {
  asWords,
  Attributes,
  Check,
  Fields,
  flag,
  isStatedOnly,
  Mapping,
  nonEmptyListOf,
  optional,
  PUBLIC_IP,
  PUBLIC_IP_PREFIX,
  PublicIpPrefixFacts,
  readFields,
  renderFields,
  struct,
  text,
  unlessStatedOnly,
  valueClass,
  wholeNumber,
  withDefaults,
  WithDefaults,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfig,
  KubernetesClusterNetworkProfileLoadBalancerProfile,
  KubernetesClusterNetworkProfileNatGatewayProfile,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { ClusterNetworkSpec } from './cluster-network';

/** How the cluster's load balancer shares out its outbound addresses. */
export interface BalancerEgressOptions {
  /**
   * The outbound ports of each node, a multiple of 8. Each address has 64,000 for all nodes together.
   * @default 0, which lets Azure choose by the number of nodes
   */
  readonly portsPerNode?: number;
  /**
   * How long an idle connection keeps its port, from 4 to 100.
   * @default 30
   */
  readonly idleTimeoutMinutes?: number;
  /**
   * The number of IPv6 addresses that AKS makes, from 1 to 100. Only for `Egress.managedIps` in a dual-stack network.
   * @default - 1 in a dual-stack network
   */
  readonly managedIpv6Count?: number;
  /**
   * Puts nodes in the balancer's inbound pool by their addresses, which makes changes of Services faster in a large cluster.
   * @default false
   */
  readonly nodeIpBackendPool?: boolean;
}

const BALANCER_FIELDS = {
  idleTimeoutMinutes: {
    check: optional(wholeNumber),
    to: 'idleTimeoutInMinutes',
    default: 30,
    range: [4, 100, 'aks/egress-setting'],
  },
  portsPerNode: {
    check: optional(wholeNumber),
    to: 'outboundPortsAllocated',
    default: 0,
    range: [0, 64_000, 'aks/egress-setting'],
  },
  managedIpv6Count: {
    check: optional(wholeNumber),
    to: 'managedOutboundIpv6Count',
    range: [1, 100, 'aks/egress-setting'],
  },
  nodeIpBackendPool: {
    check: optional(flag),
    to: 'backendPoolType',
    as: asWords('NodeIP', 'NodeIPConfiguration'),
    omit: false,
    default: false,
  },
} satisfies Fields<BalancerEgressOptions, KubernetesClusterNetworkProfileLoadBalancerProfile>;

/** The settings of a NAT gateway that AKS manages. */
export interface NatEgressOptions {
  /**
   * The number of public addresses, from 1 to 16.
   * @default 1
   */
  readonly ipCount?: number;
  /**
   * How long an idle connection keeps its port, from 4 to 120.
   * @default 4
   */
  readonly idleTimeoutMinutes?: number;
}

const NAT_FIELDS = {
  ipCount: {
    check: optional(wholeNumber),
    to: 'managedOutboundIpCount',
    default: 1,
    range: [1, 16, 'aks/egress-setting'],
  },
  idleTimeoutMinutes: {
    check: optional(wholeNumber),
    to: 'idleTimeoutInMinutes',
    default: 4,
    range: [4, 120, 'aks/egress-setting'],
  },
} satisfies Fields<NatEgressOptions, KubernetesClusterNetworkProfileNatGatewayProfile>;

type BalancerSource =
  | { readonly kind: 'managedIps'; readonly count: number }
  | { readonly kind: 'ipAddresses' | 'ipPrefixes'; readonly sources: readonly PublicIpPrefixFacts[] };

export type BalancerEgress = BalancerSource & WithDefaults<BalancerEgressOptions, typeof BALANCER_FIELDS>;

export type EgressSpec =
  | BalancerEgress
  | ({ readonly kind: 'managedNatGateway' } & WithDefaults<NatEgressOptions, typeof NAT_FIELDS>)
  | { readonly kind: 'firewall'; readonly address: string }
  | { readonly kind: 'subnetNatGateway' | 'subnetRoute' | 'none' | 'basicLoadBalancer' };

const BALANCER_OPTIONS = struct<BalancerEgressOptions>(BALANCER_FIELDS);
const NAT_OPTIONS = struct<NatEgressOptions>(NAT_FIELDS);
const MANAGED_IPS = struct<{ count: number }>({ count: { check: wholeNumber, range: [1, 100, 'aks/egress-setting'] } });
const IP_COUNT: Check<number> = { parse: (count, _path, log) => MANAGED_IPS.parse({ count }, '', log).count };

/** The kinds that work only in a subnet of the caller's. */
export const NEEDS_SUBNET: readonly EgressSpec['kind'][] = ['subnetNatGateway', 'firewall', 'subnetRoute'];

export const isBalancerEgress = (egress: EgressSpec): egress is BalancerEgress => 'portsPerNode' in egress;

export const EGRESS = valueClass<Egress, EgressSpec>('Egress', 'Egress.managedIps(1)');

/** How nodes and pods reach the internet. Any change among managed IPs, addresses and prefixes takes one apply. */
export class Egress {
  /** Through the cluster's load balancer, from 1 to 100 addresses that AKS makes. */
  public static managedIps(count: number, options?: BalancerEgressOptions): Egress {
    return EGRESS.make(new Egress(), 'managedIps', (args) => ({
      kind: 'managedIps',
      count: args.value('count', count, IP_COUNT),
      ...withDefaults(BALANCER_FIELDS, args.options(options, BALANCER_OPTIONS)),
    }));
  }

  /** Through the cluster's load balancer, from your own addresses. */
  public static ipAddresses(addresses: PublicIpRef[], options?: BalancerEgressOptions): Egress {
    return EGRESS.make(new Egress(), 'ipAddresses', (args) => {
      const checked = args.value('addresses', addresses, nonEmptyListOf(PUBLIC_IP));
      const settings = withDefaults(BALANCER_FIELDS, args.options(options, BALANCER_OPTIONS));
      return { kind: 'ipAddresses', sources: checked.map((address) => PUBLIC_IP.of(address)), ...settings };
    });
  }

  /** Through the cluster's load balancer, from your own prefixes. */
  public static ipPrefixes(prefixes: PublicIpPrefixRef[], options?: BalancerEgressOptions): Egress {
    return EGRESS.make(new Egress(), 'ipPrefixes', (args) => {
      const checked = args.value('prefixes', prefixes, nonEmptyListOf(PUBLIC_IP_PREFIX));
      const settings = withDefaults(BALANCER_FIELDS, args.options(options, BALANCER_OPTIONS));
      return { kind: 'ipPrefixes', sources: checked.map((prefix) => PUBLIC_IP_PREFIX.of(prefix)), ...settings };
    });
  }

  /** Through a NAT gateway that AKS makes. Only for a cluster without a subnet of yours. */
  public static managedNatGateway(options?: NatEgressOptions): Egress {
    return EGRESS.make(new Egress(), 'managedNatGateway', (args) => ({
      kind: 'managedNatGateway',
      ...withDefaults(NAT_FIELDS, args.options(options, NAT_OPTIONS)),
    }));
  }

  /** Through the NAT gateway that the subnet already has. */
  public static subnetNatGateway(): Egress {
    return EGRESS.make(new Egress(), 'subnetNatGateway', () => ({ kind: 'subnetNatGateway' }));
  }

  /** Through a firewall. The cluster makes a route table, attaches it to each of its subnets, and waits for that. */
  public static firewall(privateIpAddress: string): Egress {
    return EGRESS.make(new Egress(), 'firewall', (args) => ({
      kind: 'firewall',
      address: args.value('privateIpAddress', privateIpAddress, text),
    }));
  }

  /** By the route for 0.0.0.0/0 that the subnet already has, which must lead to an appliance or a gateway. */
  public static subnetRoute(): Egress {
    return EGRESS.make(new Egress(), 'subnetRoute', () => ({ kind: 'subnetRoute' }));
  }

  /** AKS sets up no way out, for a network-isolated cluster. It needs `Bootstrap.fromCache`. */
  public static none(): Egress {
    return EGRESS.make(new Egress(), 'none', () => ({ kind: 'none' }));
  }

  /** Through the retired Basic load balancer, for a cluster that still has one. Leaving it replaces the cluster. */
  public static basicLoadBalancer(): Egress {
    return EGRESS.make(new Egress(), 'basicLoadBalancer', () => ({ kind: 'basicLoadBalancer' }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

type BalancerProfile = KubernetesClusterNetworkProfileLoadBalancerProfile;
type NatProfile = KubernetesClusterNetworkProfileNatGatewayProfile;

const OUTBOUND_TYPES: Record<EgressSpec['kind'], string> = {
  managedIps: 'loadBalancer',
  ipAddresses: 'loadBalancer',
  ipPrefixes: 'loadBalancer',
  basicLoadBalancer: 'loadBalancer',
  managedNatGateway: 'managedNATGateway',
  subnetNatGateway: 'userAssignedNATGateway',
  firewall: 'userDefinedRouting',
  subnetRoute: 'userDefinedRouting',
  none: 'none',
};

function renderSource(source: BalancerSource, isDualStack: boolean): BalancerProfile {
  if (source.kind === 'managedIps') {
    return { managedOutboundIpCount: source.count, managedOutboundIpv6Count: isDualStack ? 1 : undefined };
  }
  const ids = source.sources.map(({ id }) => id);
  return source.kind === 'ipAddresses' ? { outboundIpAddressIds: ids } : { outboundIpPrefixIds: ids };
}

function renderNatGateway(options: NatEgressOptions): NatProfile | undefined {
  const profile = renderFields<NatEgressOptions, NatProfile, NatEgressOptions>(NAT_FIELDS, options);
  return Object.keys(profile).length > 0 ? profile : undefined;
}

function readBalancer(profile: Attributes<BalancerProfile> = {}): Egress {
  const options = readFields<BalancerEgressOptions, BalancerProfile>(BALANCER_FIELDS, profile);
  const addresses = profile.outboundIpAddressIds?.map((id) => PublicIpRef.fromId(id));
  const prefixes = profile.outboundIpPrefixIds?.map((id) => PublicIpPrefixRef.fromId(id));
  if (addresses?.length) return Egress.ipAddresses(addresses, options);
  if (prefixes?.length) return Egress.ipPrefixes(prefixes, options);
  return Egress.managedIps(profile.managedOutboundIpCount ?? 1, options);
}

export const EGRESS_MAPPING: Mapping<
  Egress,
  EgressSpec,
  KubernetesClusterConfig,
  { readonly network: ClusterNetworkSpec }
> = {
  to: [
    'networkProfile.loadBalancerSku',
    'networkProfile.outboundType',
    'networkProfile.loadBalancerProfile',
    'networkProfile.natGatewayProfile',
  ],
  render: (egress, cluster) => ({
    networkProfile: {
      loadBalancerSku: egress.kind === 'basicLoadBalancer' ? 'basic' : unlessStatedOnly(cluster, 'standard'),
      outboundType: OUTBOUND_TYPES[egress.kind],
      loadBalancerProfile: isBalancerEgress(egress)
        ? renderFields<BalancerEgressOptions, BalancerProfile, BalancerEgress>(
            BALANCER_FIELDS,
            egress,
            renderSource(egress, cluster.network.dualStack !== undefined && !isStatedOnly(cluster)),
          )
        : undefined,
      natGatewayProfile: egress.kind === 'managedNatGateway' ? renderNatGateway(egress) : undefined,
    },
  }),
  read({ networkProfile: { loadBalancerSku, outboundType, loadBalancerProfile, natGatewayProfile = {} } = {} }) {
    switch (outboundType) {
      case OUTBOUND_TYPES.managedNatGateway:
        return Egress.managedNatGateway(readFields<NatEgressOptions, NatProfile>(NAT_FIELDS, natGatewayProfile));
      case OUTBOUND_TYPES.subnetNatGateway:
        return Egress.subnetNatGateway();
      // A firewall's route table is a resource of its own, so the cluster shows only that the subnet has a route.
      case OUTBOUND_TYPES.subnetRoute:
        return Egress.subnetRoute();
      case OUTBOUND_TYPES.none:
        return Egress.none();
      default:
        return loadBalancerSku === 'basic' ? Egress.basicLoadBalancer() : readBalancer(loadBalancerProfile);
    }
  },
};
