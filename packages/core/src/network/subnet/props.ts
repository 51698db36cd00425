import type { SubnetConfig } from '@cdktf/provider-azurerm/lib/subnet';
import { azureId } from '../../engine/checks/azure-checks';
import { cleaned, flag, known, listOf, oneOf, optional, text } from '../../engine/checks/checks';
import { struct } from '../../engine/checks/struct';
import { asOnlyItem } from '../../engine/fields/codecs';
import { Fields } from '../../engine/fields/rows';
import { INHERITED_STATED_ONLY_ROW } from '../../engine/fields/stated';
import { GATEWAY_SUBNET_FIELDS, GatewaySubnetOptions } from '../gateway/props';
import { INBOUND_RULE_FIELDS, InboundRule } from '../inbound/props';
import { SECURITY_RULE_FIELDS, SecurityRule } from '../security-rules/props';
import { DELEGATIONS_MAPPING } from './delegations';
import { SECURITY_GROUP, SecurityGroup } from './values/security-group';

/** Which of a subnet's policies apply to the private endpoints in it. */
export enum PrivateEndpointPolicies {
  /** Neither its network security group nor its routes. */
  NONE = 'Disabled',
  /** Only its network security group. */
  SECURITY_GROUP = 'NetworkSecurityGroupEnabled',
  /** Only its routes. */
  ROUTE_TABLE = 'RouteTableEnabled',
  /** Both. */
  ALL = 'Enabled',
}

/** The options of `Network.addSubnet`. */
export interface SubnetOptions {
  /** The subnet's IPv4 address range, such as `10.0.1.0/24`. Azure reserves five of its addresses. */
  readonly addressPrefix: string;
  /**
   * An IPv6 address range of size /64, which makes the subnet dual stack.
   * @default - IPv4 only
   */
  readonly ipv6AddressPrefix?: string;
  /**
   * Whether the subnet reaches the internet through the virtual network's shared NAT gateway.
   * @default false
   */
  readonly natGateway?: boolean;
  /**
   * The id of a route table. Changing it replaces the table's association with the subnet.
   * @default - Azure's system routes
   */
  readonly routeTableId?: string;
  /**
   * The services that the subnet is delegated to, such as `Microsoft.Web/serverFarms`.
   * @default - none
   */
  readonly delegations?: string[];
  /**
   * The services reached through service endpoints, such as `Microsoft.Storage`.
   * @default - none
   */
  readonly serviceEndpoints?: string[];
  /**
   * The subnet's network security group. Changing it replaces the group's association with the subnet.
   * @default - one of its own, or none for a subnet that Azure reserves, such as `GatewaySubnet`
   */
  readonly securityGroup?: SecurityGroup;
  /**
   * The inbound traffic to allow that no load balancer of this library declares, such as a Kubernetes Service's.
   * @default - only what the load balancers of the subnet's scale sets and fleets need
   */
  readonly allowInbound?: InboundRule[];
  /**
   * Further rules of the subnet's own network security group, each with a name and a priority: outbound ones, those
   * that deny, and those for port ranges or application security groups.
   * @default - none
   */
  readonly securityRules?: SecurityRule[];
  /**
   * Makes it a subnet for Application Gateways: delegated to them, and open to Azure's management and probes.
   * Open the listeners' ports with `allowInbound`.
   * @default - an ordinary subnet
   */
  readonly applicationGateway?: GatewaySubnetOptions;
  /**
   * Whether VMs with no other outbound access to the internet may use Azure's default outbound access.
   * A change reaches a running VM only once it has been deallocated.
   * @default - false, unless the subnet is reserved or delegated
   */
  readonly defaultOutboundAccess?: boolean;
  /**
   * Which policies apply to private endpoints in the subnet. By default its security rules do not.
   * @default PrivateEndpointPolicies.NONE
   */
  readonly privateEndpointPolicies?: PrivateEndpointPolicies;
  /**
   * Whether network policies apply to Private Link services. A subnet that gives such a service its addresses needs false.
   * @default true
   */
  readonly privateLinkServicePolicies?: boolean;
  /**
   * Writes only what the program states, as typed, and what the provider requires: no default of the library's, and no
   * resource that nothing stated needs. For adopting a live resource. Rules then assume the provider's defaults.
   * @default - the network's
   */
  readonly statedOnly?: boolean;
}

export const SUBNET_FIELDS = {
  addressPrefix: { check: text, to: 'addressPrefixes', as: asOnlyItem },
  ipv6AddressPrefix: { check: optional(text), to: 'addressPrefixes', as: asOnlyItem },
  natGateway: {
    check: optional(known(flag, 'whether there is a NAT gateway')),
    default: false,
    usedBy: 'the association with the NAT gateway',
  },
  routeTableId: {
    check: optional(azureId('Microsoft.Network/routeTables')),
    usedBy: 'the association with the route table',
  },
  delegations: { check: optional(listOf(text)), ...DELEGATIONS_MAPPING, needed: true },
  serviceEndpoints: { check: optional(listOf(text)), to: 'serviceEndpoints' },
  securityGroup: { check: optional(SECURITY_GROUP), usedBy: 'the network security group and its association' },
  allowInbound: { check: optional(listOf(struct<InboundRule>(INBOUND_RULE_FIELDS))), usedBy: 'the security rules' },
  securityRules: { check: optional(listOf(struct<SecurityRule>(SECURITY_RULE_FIELDS))), usedBy: 'the security rules' },
  applicationGateway: {
    check: optional(struct<GatewaySubnetOptions>(GATEWAY_SUBNET_FIELDS)),
    usedBy: 'the delegation and the security rules',
  },
  defaultOutboundAccess: { check: optional(flag), to: 'defaultOutboundAccessEnabled' },
  privateEndpointPolicies: {
    check: optional(oneOf('PrivateEndpointPolicies', PrivateEndpointPolicies)),
    to: 'privateEndpointNetworkPolicies',
    providerDefault: PrivateEndpointPolicies.NONE,
  },
  privateLinkServicePolicies: {
    check: optional(flag),
    to: 'privateLinkServiceNetworkPoliciesEnabled',
    providerDefault: true,
  },
  statedOnly: INHERITED_STATED_ONLY_ROW,
} satisfies Fields<SubnetOptions, SubnetConfig, 'one-way'>;

export const SUBNET_OPTIONS = struct<SubnetOptions>(SUBNET_FIELDS);
/** In a network with `statedOnly`. */
export const ADOPTED_SUBNET_OPTIONS = cleaned(SUBNET_OPTIONS, (options) => ({ statedOnly: true, ...options }));
