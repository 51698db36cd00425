import { TransportProtocol } from '@azcompute/core';
import {
  Fields,
  flag,
  isListToken,
  nonEmptyListOf,
  optional,
  Part,
  struct,
  text,
  transportProtocol,
  valueClass,
  wholeNumber,
  WithDefaults,
  withDefaults,
} from '@azcompute/core/internal';
import type { LbOutboundRuleConfig } from '@cdktf/provider-azurerm/lib/lb-outbound-rule';
import { TerraformIterator } from 'cdktf';

/** The settings of a public load balancer's outbound rule. */
export interface OutboundRuleOptions {
  /**
   * The rule's name. Changing it replaces the rule.
   * @default outbound
   */
  readonly name?: string;
  /**
   * The name of the rule for `ipv6BackendPool`. Changing it replaces the rule.
   * @default outbound-ipv6
   */
  readonly ipv6Name?: string;
  /**
   * How many outbound (SNAT) ports each VM gets, as a multiple of 8. With 0, Azure allocates them by the backend pool's
   * current VM count.
   * @default - as many as fit with the backend pool at maximum capacity, up to 1024; or 0 if that is not known
   */
  readonly portsPerVm?: number;
  /**
   * The frontends whose addresses the VMs send from. Each address adds 64,000 ports. A name that is a token counts as
   * IPv4, unless the frontend's `name` is the same token.
   * @default - for each IP version the first prefix, or else the first frontend
   */
  readonly frontendNames?: string[];
  /**
   * How long an idle connection keeps its port, from 4 to 120.
   * @default 4
   */
  readonly idleTimeoutMinutes?: number;
  /**
   * Whether both ends of a TCP connection are told when it times out.
   * @default true
   */
  readonly tcpReset?: boolean;
  /**
   * The one protocol that gets out.
   * @default - both TCP and UDP
   */
  readonly protocol?: TransportProtocol;
}

function renderFrontendNames(names: string[]): Part<LbOutboundRuleConfig> {
  if (!isListToken(names)) return { frontendIpConfiguration: names.map((name) => ({ name })) };
  const each = TerraformIterator.fromList(names);
  return { frontendIpConfiguration: each.dynamic({ name: each.value as string }) };
}

export const OUTBOUND_RULE_FIELDS = {
  name: { check: optional(text), to: 'name', default: 'outbound', needed: true },
  ipv6Name: { check: optional(text), default: 'outbound-ipv6', usedBy: 'the IPv6 rule, in place of `name`' },
  portsPerVm: { check: optional(wholeNumber), to: 'allocatedOutboundPorts' },
  frontendNames: {
    check: optional(nonEmptyListOf(text)),
    to: ['frontendIpConfiguration'],
    render: renderFrontendNames,
    read: ({ frontendIpConfiguration }) => frontendIpConfiguration?.flatMap(({ name }) => name ?? []),
    needed: true,
  },
  idleTimeoutMinutes: {
    check: optional(wholeNumber),
    to: 'idleTimeoutInMinutes',
    providerDefault: 4,
    range: [4, 120, 'lb/idle-timeout'],
  },
  tcpReset: { check: optional(flag), to: 'tcpResetEnabled', default: true, providerDefault: false },
  protocol: { check: optional(transportProtocol), to: 'protocol' },
} satisfies Fields<OutboundRuleOptions, LbOutboundRuleConfig>;
const OPTIONS = struct<OutboundRuleOptions>(OUTBOUND_RULE_FIELDS);

/** What the outbound rules of both IP versions follow from. */
export interface BalancerOutboundSpec extends WithDefaults<OutboundRuleOptions, typeof OUTBOUND_RULE_FIELDS> {
  readonly isNameChosen: boolean;
  readonly isIpv6NameChosen: boolean;
}

/** The spec is undefined for `none()`. */
export const BALANCER_OUTBOUND = valueClass<BalancerOutbound, BalancerOutboundSpec | undefined>(
  'BalancerOutbound',
  'BalancerOutbound.none()',
);

/** Whether a public load balancer also gives its backend pool outbound access to the internet. */
export class BalancerOutbound {
  /** The backend pool's VMs send from the load balancer's public IP address. A NAT gateway on their subnet takes precedence. */
  public static rule(options?: OutboundRuleOptions): BalancerOutbound {
    return BALANCER_OUTBOUND.make(new BalancerOutbound(), 'rule', (args) => {
      const given = args.options(options, OPTIONS);
      return {
        ...withDefaults(OUTBOUND_RULE_FIELDS, given),
        isNameChosen: given.name !== undefined,
        isIpv6NameChosen: given.ipv6Name !== undefined,
      };
    });
  }

  /** The load balancer carries inbound traffic only. */
  public static none(): BalancerOutbound {
    return BALANCER_OUTBOUND.make(new BalancerOutbound(), 'none', () => undefined);
  }

  declare private readonly brand: never;

  private constructor() {}
}
