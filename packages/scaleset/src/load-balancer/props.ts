import { AzureResourceProps, HealthCheck, ResourceTimeouts, TransportProtocol } from '@azcompute/core';
import {
  asOpposite,
  AZURE_RESOURCE_FIELDS,
  Fields,
  flag,
  HEALTH_CHECK,
  known,
  listOf,
  oneOf,
  optional,
  sourceList,
  struct,
  text,
  TIMEOUTS_ROW,
  transportProtocol,
  wholeNumber,
} from '@azcompute/core/internal';
import type { LbConfig } from '@cdktf/provider-azurerm/lib/lb';
import type { LbBackendAddressPoolConfig } from '@cdktf/provider-azurerm/lib/lb-backend-address-pool';
import type { LbNatRuleConfig } from '@cdktf/provider-azurerm/lib/lb-nat-rule';
import type { LbRuleConfig } from '@cdktf/provider-azurerm/lib/lb-rule';
import { ADDITIONAL_FRONTENDS_MAPPING, Frontend, FRONTEND, FRONTEND_MAPPING } from './values/frontend';
import { BALANCER_OUTBOUND, BalancerOutbound } from './values/outbound';

/** Which connections go to the same VM. */
export enum SessionPersistence {
  /** Each connection may go to any VM. */
  NONE = 'Default',
  /** Those from one client address. */
  CLIENT_IP = 'SourceIP',
  /** Those from one client address, over one protocol. */
  CLIENT_IP_AND_PROTOCOL = 'SourceIPProtocol',
}

/** What every inbound rule of a load balancer takes. */
export interface BalancerRuleOptions {
  /** The rule's name. Changing it replaces the rule. */
  readonly name: string;
  /**
   * The frontend that receives the traffic. A token counts as IPv4, unless the frontend's `name` is the same token.
   * @default - the one given as `frontend`
   */
  readonly frontendName?: string;
  /**
   * The backend pool that receives the traffic. A change switches the rule in place. It may be a token.
   * @default - `backendPool`, or `ipv6BackendPool` for an IPv6 frontend
   */
  readonly backendPoolName?: string;
  /**
   * How long an idle connection is kept: from 4 to 100, or to 30 for inbound NAT.
   * @default 4
   */
  readonly idleTimeoutMinutes?: number;
  /**
   * Whether both ends of a TCP connection are told when it times out.
   * @default - true, except for UDP
   */
  readonly tcpReset?: boolean;
  /**
   * Whether packets keep the frontend's address as their destination. The VMs must then hold that address on a loopback interface.
   * @default false
   */
  readonly floatingIp?: boolean;
}

const BALANCER_RULE_FIELDS = {
  name: { check: text, to: 'name' },
  frontendName: { check: optional(text), to: 'frontendIpConfigurationName', needed: true },
  backendPoolName: { check: optional(text), usedBy: 'the choice of backend pool' },
  idleTimeoutMinutes: {
    check: optional(wholeNumber),
    to: 'idleTimeoutInMinutes',
    providerDefault: 4,
    range: [4, 100, 'lb/idle-timeout'],
  },
  tcpReset: { check: optional(flag), to: 'tcpResetEnabled' },
  floatingIp: { check: optional(flag), to: 'floatingIpEnabled', default: false },
} satisfies Fields<BalancerRuleOptions, LbRuleConfig>;

/** What the rules that spread traffic over the backend pool take. */
export interface BalancingRuleOptions extends BalancerRuleOptions {
  /**
   * Who may connect: IP addresses, CIDRs or service tags. The network security group of each VM's subnet enforces it.
   * @default - `Internet` for a public load balancer, and `VirtualNetwork` for an internal one
   */
  readonly sources?: string[];
  /**
   * Which connections go to the same VM.
   * @default SessionPersistence.NONE
   */
  readonly sessionPersistence?: SessionPersistence;
  /**
   * The name of the rule's probe. Rules that give one name share the probe. Changing it replaces the probe.
   * @default - the rule's name
   */
  readonly probeName?: string;
}

const BALANCING_RULE_FIELDS = {
  ...BALANCER_RULE_FIELDS,
  sources: { check: optional(sourceList), usedBy: 'the network security groups of the backend pool' },
  sessionPersistence: {
    check: optional(oneOf('SessionPersistence', SessionPersistence)),
    to: 'loadDistribution',
    providerDefault: SessionPersistence.NONE,
  },
  probeName: { check: optional(text), usedBy: 'the probe' },
} satisfies Fields<BalancingRuleOptions, LbRuleConfig>;

/** Spreads the traffic of one port over the backend pool. */
export interface LoadBalancerRule extends BalancingRuleOptions {
  /** The port on the frontend. */
  readonly port: number;
  /**
   * The port on the VMs.
   * @default - the same as `port`
   */
  readonly backendPort?: number;
  /**
   * The protocol of the port.
   * @default TransportProtocol.TCP
   */
  readonly protocol?: TransportProtocol;
  /**
   * Decides which VMs get traffic.
   * @default - a TCP connection to the backend port; for UDP none, so that every VM gets traffic
   */
  readonly healthCheck?: HealthCheck;
  /**
   * Whether the rule also lets the VMs send from its public frontend, over its protocol, with ports that Azure allocates.
   * No outbound rule can use that frontend then.
   * @default - false: the outbound rule alone gives outbound access
   */
  readonly outboundSnat?: boolean;
}

export const PORT_RULE_FIELDS = {
  ...BALANCING_RULE_FIELDS,
  port: { check: wholeNumber, to: 'frontendPort' },
  backendPort: { check: optional(wholeNumber), to: 'backendPort', needed: true },
  protocol: { check: optional(transportProtocol), to: 'protocol', default: TransportProtocol.TCP, needed: true },
  healthCheck: { check: optional(HEALTH_CHECK), usedBy: 'the probe' },
  outboundSnat: {
    check: optional(flag),
    to: 'disableOutboundSnat',
    as: asOpposite,
    needed: (rule: Pick<LoadBalancerRule, 'outboundSnat'>) => rule.outboundSnat === false,
  },
} satisfies Fields<LoadBalancerRule, LbRuleConfig>;

/** Spreads every port and protocol of a private frontend over the backend pool, as network appliances need. */
export interface HaPortsRule extends BalancingRuleOptions {
  /** Decides which VMs get traffic. */
  readonly healthCheck: HealthCheck;
}

export const HA_PORTS_RULE_FIELDS = {
  ...BALANCING_RULE_FIELDS,
  healthCheck: { check: HEALTH_CHECK, usedBy: 'the probe' },
} satisfies Fields<HaPortsRule, LbRuleConfig>;

/** Gives each VM in the backend pool a frontend port of its own. */
export interface InboundNatRule extends BalancerRuleOptions {
  /** The first port of the range on the frontend. */
  readonly firstPort: number;
  /** The last port of the range. The range needs a port for each VM of the backend pool at maximum capacity. */
  readonly lastPort: number;
  /** The port on the VMs, such as 22. */
  readonly backendPort: number;
  /** Who may connect: IP addresses, CIDRs or service tags. */
  readonly sources: string[];
  /**
   * The protocol of the ports.
   * @default TransportProtocol.TCP
   */
  readonly protocol?: TransportProtocol;
}

export const NAT_RULE_FIELDS = {
  ...BALANCER_RULE_FIELDS,
  idleTimeoutMinutes: { ...BALANCER_RULE_FIELDS.idleTimeoutMinutes, range: [4, 30, 'lb/idle-timeout'] },
  firstPort: { check: wholeNumber, to: 'frontendPortStart' },
  lastPort: { check: wholeNumber, to: 'frontendPortEnd' },
  backendPort: { check: wholeNumber, to: 'backendPort' },
  sources: { check: sourceList, usedBy: 'the network security groups of the backend pool' },
  protocol: PORT_RULE_FIELDS.protocol,
} satisfies Fields<InboundNatRule, LbNatRuleConfig>;

/** A further backend pool, which rules choose by `backendPoolName`. */
export interface BackendPoolOptions {
  /** The pool's name. Changing it replaces the pool. */
  readonly name: string;
  /**
   * Whether the pool holds IPv6 addresses, for the rules of IPv6 frontends.
   * @default false
   */
  readonly ipv6?: boolean;
  /**
   * An outbound rule for this pool alone, on frontends that no other outbound rule uses for its protocol.
   * Unless you name the rule, it is `outbound-` and the pool's name.
   * @default - none: to send from the load balancer's address, the VMs join `backendPool` too
   */
  readonly outbound?: BalancerOutbound;
}

export const BACKEND_POOL_FIELDS = {
  name: { check: text, to: 'name' },
  ipv6: {
    check: optional(known(flag, 'which frontends and rules serve the pool')),
    default: false,
    usedBy: 'the choice of frontends and rules',
  },
  outbound: { check: optional(BALANCER_OUTBOUND), usedBy: 'the outbound rule' },
} satisfies Fields<BackendPoolOptions, LbBackendAddressPoolConfig, 'one-way'>;

/** The props of a `LoadBalancer`. */
export interface LoadBalancerProps extends AzureResourceProps {
  /** Where traffic arrives. It decides whether the load balancer is public or internal (private). */
  readonly frontend: Frontend;
  /** The ports to spread over the backend pool. May be empty, as for a load balancer that only gives outbound access. */
  readonly rules: LoadBalancerRule[];
  /**
   * Additional frontends, each with a `name`, and all public or all private as `frontend` is.
   * Add and remove them at the end of the list: the provider matches frontends by position.
   * @default - none
   */
  readonly additionalFrontends?: Frontend[];
  /**
   * Rules for all ports of a private frontend.
   * @default - none
   */
  readonly haPortsRules?: HaPortsRule[];
  /**
   * Rules that reach single VMs, as for SSH.
   * @default - none
   */
  readonly inboundNatRules?: InboundNatRule[];
  /**
   * Whether and how the backend pool's VMs get outbound access to the internet through the load balancer.
   * @default - `BalancerOutbound.rule()` for a public load balancer; an internal one gives no outbound access
   */
  readonly outbound?: BalancerOutbound;
  /**
   * The name of the backend pool. Changing it replaces the pool.
   * @default default
   */
  readonly backendPoolName?: string;
  /**
   * The name of the backend pool that IPv6 frontends serve. Changing it replaces the pool.
   * @default ipv6
   */
  readonly ipv6BackendPoolName?: string;
  /**
   * Further backend pools, as for a blue and a green scale set. `backendPoolNamed` gives each of them.
   * @default - none
   */
  readonly additionalBackendPools?: BackendPoolOptions[];
  /**
   * How long Terraform waits for the load balancer, and for each of its addresses, pools, probes and rules.
   * @default - the provider's
   */
  readonly timeouts?: ResourceTimeouts;
}

export const LOAD_BALANCER_FIELDS = {
  ...AZURE_RESOURCE_FIELDS,
  frontend: { check: FRONTEND, ...FRONTEND_MAPPING },
  rules: { check: listOf(struct<LoadBalancerRule>(PORT_RULE_FIELDS)), usedBy: 'the load-balancing rules' },
  additionalFrontends: { check: optional(listOf(FRONTEND)), ...ADDITIONAL_FRONTENDS_MAPPING },
  haPortsRules: {
    check: optional(listOf(struct<HaPortsRule>(HA_PORTS_RULE_FIELDS))),
    usedBy: 'the load-balancing rules',
  },
  inboundNatRules: {
    check: optional(listOf(struct<InboundNatRule>(NAT_RULE_FIELDS))),
    usedBy: 'the inbound NAT rules',
  },
  outbound: { check: optional(BALANCER_OUTBOUND), usedBy: 'the outbound rules' },
  backendPoolName: { check: optional(text), default: 'default', usedBy: 'the IPv4 backend pool' },
  ipv6BackendPoolName: { check: optional(text), default: 'ipv6', usedBy: 'the IPv6 backend pool' },
  additionalBackendPools: {
    check: optional(listOf(struct<BackendPoolOptions>(BACKEND_POOL_FIELDS))),
    usedBy: 'the further backend pools',
  },
  timeouts: TIMEOUTS_ROW,
} satisfies Fields<LoadBalancerProps, LbConfig, 'one-way'>;

export const LOAD_BALANCER_PROPS = struct<LoadBalancerProps>(LOAD_BALANCER_FIELDS);
