import { unlessEmpty } from '../base/collections';
import { azureId } from '../engine/checks/azure-checks';
import { flag, listOf, mapOf, oneOf, optional, text, wholeNumber } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { byChoice } from '../engine/choices/choice';
import { withDefaults } from '../engine/fields/defaults';
import { unsupported } from '../engine/fields/refusals';
import { BACKEND_POOL, BackendPoolFacts, BackendPoolRef } from '../resource/refs/backend-pool-ref';
import { PUBLIC_IP_PREFIX, PublicIpPrefixFacts, PublicIpPrefixRef } from '../resource/refs/public-ip-ref';
import { SUBNET, SubnetFacts, SubnetRef } from '../resource/refs/subnet-ref';

/** Where a DNS label gives the same hashed name again, which nobody outside can then take. */
export enum DnsLabelScope {
  /** Anywhere in the tenant. */
  TENANT = 'TenantReuse',
  /** Anywhere in the subscription. */
  SUBSCRIPTION = 'SubscriptionReuse',
  /** Only in the resource group. */
  RESOURCE_GROUP = 'ResourceGroupReuse',
  /** Nowhere. */
  NO_REUSE = 'NoReuse',
}

/** A public address for each VM. The subnet's security group still decides what may reach it. */
export interface VmPublicIp {
  /**
   * The name of the address configuration.
   * @default public
   */
  readonly name?: string;
  /**
   * The label that each VM's DNS name is made from.
   * @default - no DNS name
   */
  readonly dnsLabel?: string;
  /**
   * Adds a hash to each DNS name, against its takeover once the address is gone. Only a fleet can ask for it.
   * @default - no hash
   */
  readonly dnsLabelScope?: DnsLabelScope;
  /**
   * How long an idle connection stays open.
   * @default 4
   */
  readonly idleTimeoutMinutes?: number;
  /**
   * The range to take the addresses from. Changing it replaces the scale set or fleet.
   * @default - any of Azure's
   */
  readonly prefix?: PublicIpPrefixRef;
  /**
   * IP tags by type, such as `{ RoutingPreference: 'Internet' }`. Changing it replaces the scale set or fleet.
   * @default - none
   */
  readonly ipTags?: Record<string, string>;
  /**
   * Whether the address outlives its VM, and stays billed. Only a fleet can keep it.
   * @default false
   */
  readonly keepOnDelete?: boolean;
}

/** What one private address of a VM takes part in. */
export interface IpConfigurationOptions {
  /**
   * The load balancer pools to join. A `LoadBalancer`'s pool also opens its ports on the subnet.
   * @default - none
   */
  readonly backendPools?: BackendPoolRef[];
  /**
   * The application gateway pools to join.
   * @default - none
   */
  readonly applicationGatewayPoolIds?: string[];
  /**
   * The application security groups to join.
   * @default - none
   */
  readonly applicationSecurityGroupIds?: string[];
  /**
   * The load balancer NAT pools to join, for a live Uniform or legacy set that has them. Azure retires them in 2027.
   * @default - none
   */
  readonly inboundNatPoolIds?: string[];
  /**
   * Gives each VM a public address. `{}` takes every default.
   * @default - none
   */
  readonly publicIp?: VmPublicIp;
}

/** A further private address on an interface, in the interface's subnet. */
export interface IpConfiguration extends IpConfigurationOptions {
  /** Its name within the interface. */
  readonly name: string;
  /**
   * Whether the address, and its public address, are IPv6. The subnet needs an IPv6 range.
   * @default false
   */
  readonly ipv6?: boolean;
}

/** What the auxiliary processor of an interface does. */
export enum AuxiliaryMode {
  /** It takes over the setting up of connections. */
  ACCELERATED_CONNECTIONS = 'AcceleratedConnections',
  /** It backs a floating interface. */
  FLOATING = 'Floating',
}

/** An auxiliary processor for a network appliance's interface. The subscription has to be enrolled for it. */
export interface AuxiliaryNetworking {
  /** What it does. */
  readonly mode: AuxiliaryMode;
  /** Its size: `A1`, `A2`, `A4` or `A8`. */
  readonly sku: string;
}

/** A network interface of each VM, and its first address. */
export interface VmNetwork extends IpConfigurationOptions {
  /** The subnet that the interface is in. */
  readonly subnet: SubnetRef;
  /**
   * The interface's name. Changing it replaces the scale set or fleet.
   * @default - `primary`, and `secondary-1` onwards for additional interfaces
   */
  readonly name?: string;
  /**
   * The name of the first address.
   * @default primary
   */
  readonly ipConfigurationName?: string;
  /**
   * More addresses, such as an IPv6 one.
   * @default - none
   */
  readonly additionalIpConfigurations?: IpConfiguration[];
  /**
   * Lowers latency by bypassing the host's switch. The VM size and the image have to support it.
   * @default false
   */
  readonly acceleratedNetworking?: boolean;
  /**
   * Lets the VM pass on traffic that is not its own, as a router does.
   * @default false
   */
  readonly ipForwarding?: boolean;
  /**
   * The addresses of DNS servers.
   * @default - the virtual network's
   */
  readonly dnsServers?: string[];
  /**
   * A security group for the interface. Traffic then has to pass both it and the subnet's.
   * @default - only the subnet's
   */
  readonly securityGroupId?: string;
  /**
   * An auxiliary processor.
   * @default - none
   */
  readonly auxiliary?: AuxiliaryNetworking;
  /**
   * Whether the interface outlives its VM, and so keeps its subnet from being deleted. Only a fleet can keep it.
   * @default false
   */
  readonly keepOnDelete?: boolean;
}

const PUBLIC_IP_FIELDS = {
  name: { check: optional(text), default: 'public' },
  dnsLabel: optional(text),
  dnsLabelScope: optional(oneOf('DnsLabelScope', DnsLabelScope)),
  idleTimeoutMinutes: { check: optional(wholeNumber), default: 4 },
  prefix: optional(PUBLIC_IP_PREFIX),
  ipTags: optional(mapOf(text)),
  keepOnDelete: { check: optional(flag), default: false },
} satisfies Table<VmPublicIp>;

const IP_FIELDS = {
  backendPools: optional(listOf(BACKEND_POOL)),
  applicationGatewayPoolIds: optional(listOf(azureId('Microsoft.Network/applicationGateways/backendAddressPools'))),
  applicationSecurityGroupIds: optional(listOf(azureId('Microsoft.Network/applicationSecurityGroups'))),
  inboundNatPoolIds: optional(listOf(azureId('Microsoft.Network/loadBalancers/inboundNatPools'))),
  publicIp: optional(struct<VmPublicIp>(PUBLIC_IP_FIELDS)),
} satisfies Table<IpConfigurationOptions>;

const VM_NETWORK_FIELDS = {
  ...IP_FIELDS,
  subnet: SUBNET,
  name: optional(text),
  ipConfigurationName: { check: optional(text), default: 'primary' },
  additionalIpConfigurations: optional(
    listOf(struct<IpConfiguration>({ ...IP_FIELDS, name: text, ipv6: { check: optional(flag), default: false } })),
  ),
  acceleratedNetworking: { check: optional(flag), default: false },
  ipForwarding: { check: optional(flag), default: false },
  dnsServers: optional(listOf(text)),
  securityGroupId: optional(azureId('Microsoft.Network/networkSecurityGroups')),
  auxiliary: optional(struct<AuxiliaryNetworking>({ mode: oneOf('AuxiliaryMode', AuxiliaryMode), sku: text })),
  keepOnDelete: { check: optional(flag), default: false },
} satisfies Table<VmNetwork>;
export const VM_NETWORK = struct<VmNetwork>(VM_NETWORK_FIELDS);

/** The row of `inboundNatPoolIds` where Azure runs the VMs in Flexible orchestration. */
export const NO_NAT_POOLS = unsupported(
  'vm/unsupported-on-interface',
  "the load balancer's inboundNatRules",
  'NAT pools',
);

export interface PublicIpSpec extends Omit<VmPublicIp, 'prefix'> {
  readonly name: string;
  readonly idleTimeoutMinutes: number;
  readonly prefix?: PublicIpPrefixFacts;
}

/** Lists of ids are undefined when empty, and may be tokens. */
export interface IpConfigurationSpec extends Omit<IpConfiguration, 'backendPools' | 'publicIp'> {
  /** The prop that holds its `backendPools` and `publicIp`. */
  readonly path: string;
  readonly primary: boolean;
  readonly version: 'IPv4' | 'IPv6';
  readonly backendPools: readonly BackendPoolFacts[];
  readonly publicIp?: PublicIpSpec;
}

/** The props of an interface that are not those of its addresses. */
export type InterfaceOptions = Omit<
  VmNetwork,
  keyof IpConfigurationOptions | 'ipConfigurationName' | 'additionalIpConfigurations'
>;

export interface InterfaceSpec extends Omit<InterfaceOptions, 'subnet'> {
  /** The prop, as in `vmProfile.network`. */
  readonly path: string;
  readonly name: string;
  readonly primary: boolean;
  readonly subnet: SubnetFacts;
  /** The first address, and then the additional ones. */
  readonly ipConfigurations: readonly IpConfigurationSpec[];
}

function ipConfigurationSpec(ip: IpConfiguration, path: string, primary: boolean): IpConfigurationSpec {
  const { publicIp } = ip;
  const pools = (ip.backendPools ?? []).map((pool) => BACKEND_POOL.of(pool));
  return {
    ...ip,
    path,
    primary,
    version: byChoice(ip.ipv6, (isIpv6) => (isIpv6 ? 'IPv6' : 'IPv4')),
    backendPools: [...new Map(pools.map((pool) => [pool.id, pool])).values()],
    applicationGatewayPoolIds: unlessEmpty(ip.applicationGatewayPoolIds),
    applicationSecurityGroupIds: unlessEmpty(ip.applicationSecurityGroupIds),
    publicIp: publicIp && {
      ...withDefaults(PUBLIC_IP_FIELDS, publicIp),
      prefix: publicIp.prefix && PUBLIC_IP_PREFIX.of(publicIp.prefix),
    },
  };
}

/** `position` is 0 for the primary interface. */
export function interfaceSpec(given: VmNetwork, path: string, position: number): InterfaceSpec {
  const network = withDefaults(VM_NETWORK_FIELDS, given);
  return {
    ...network,
    path,
    name: network.name ?? (position === 0 ? 'primary' : `secondary-${position}`),
    primary: position === 0,
    subnet: SUBNET.of(network.subnet),
    dnsServers: unlessEmpty(network.dnsServers),
    ipConfigurations: [
      ipConfigurationSpec({ ...network, name: network.ipConfigurationName }, path, true),
      ...(network.additionalIpConfigurations ?? []).map((ip, index) =>
        ipConfigurationSpec(ip, `${path}.additionalIpConfigurations[${index}]`, false),
      ),
    ],
  };
}
