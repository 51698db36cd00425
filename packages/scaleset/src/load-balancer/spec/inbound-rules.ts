import { HealthCheck, TransportProtocol } from '@azcompute/core';
import {
  byChoice,
  HEALTH_CHECK,
  HealthCheckSpec,
  INTERNET,
  isAnywhere,
  isStatedOnly,
  isUnstated,
  markedLike,
  Opening,
  VIRTUAL_NETWORK,
  WithDefaults,
  withDefaults,
} from '@azcompute/core/internal';
import {
  BalancerRuleOptions,
  BalancingRuleOptions,
  HA_PORTS_RULE_FIELDS,
  HaPortsRule,
  InboundNatRule,
  LoadBalancerRule,
  NAT_RULE_FIELDS,
  PORT_RULE_FIELDS,
} from '../props';
import { FrontendSpec } from '../values/frontend';
import { isIpv6, Lookups, NamedPool } from './lookups';

/** Props with their defaults, and with the derived values in place of those of the same name. */
export type SpecOf<Props, Rows, DerivedValues> = DerivedValues & Omit<WithDefaults<Props, Rows>, keyof DerivedValues>;

/** What is derived for an inbound rule of any kind. */
interface RuleBasics {
  /** Its prop, such as `rules[0]`. */
  readonly path: string;
  readonly frontendName: string;
  /** Undefined when no frontend is known to have that name. */
  readonly frontend?: FrontendSpec;
  /** The pools that it may serve. */
  readonly pools: readonly NamedPool[];
  /** Undefined when only Terraform knows which of them it serves, or when no pool has that name. */
  readonly pool?: NamedPool;
  readonly sources: string[];
  readonly tcpReset: boolean;
}

/** The range on the frontend, and the port on the VMs. All three are 0 for HA ports. */
interface RulePorts {
  readonly firstPort: number;
  readonly lastPort: number;
  readonly backendPort: number;
}

interface RuleProbe {
  /** Undefined for a rule that has no probe. */
  readonly healthCheck: HealthCheckSpec | undefined;
  readonly isHealthCheckChosen: boolean;
  readonly probeName: string;
  readonly isProbeNameChosen: boolean;
}

export type PortRuleSpec = SpecOf<
  LoadBalancerRule,
  typeof PORT_RULE_FIELDS,
  RuleBasics & RulePorts & RuleProbe & { readonly kind: 'port' }
>;
export type HaPortsRuleSpec = SpecOf<
  HaPortsRule,
  typeof HA_PORTS_RULE_FIELDS,
  RuleBasics & RulePorts & RuleProbe & { readonly kind: 'haPorts'; readonly protocol: 'All' }
>;
export type NatRuleSpec = SpecOf<InboundNatRule, typeof NAT_RULE_FIELDS, RuleBasics & { readonly kind: 'nat' }>;
export type BalancingRuleSpec = PortRuleSpec | HaPortsRuleSpec;
export type BalancerRuleSpec = BalancingRuleSpec | NatRuleSpec;

function ruleBasics(
  rule: BalancerRuleOptions & Partial<Pick<InboundNatRule, 'sources' | 'protocol'>>,
  path: string,
  lookups: Lookups,
): RuleBasics {
  const [main] = lookups.frontends;
  const frontend = rule.frontendName === undefined ? main : lookups.frontendNamed(rule.frontendName);
  const pools = lookups.poolsFor(rule.backendPoolName, isIpv6(frontend));
  return {
    path,
    frontend,
    frontendName: frontend?.name ?? rule.frontendName ?? main.name,
    pools,
    pool: lookups.surelyNamed(rule.backendPoolName, pools),
    sources: rule.sources ?? [lookups.isPublic ? INTERNET : VIRTUAL_NETWORK],
    tcpReset:
      rule.tcpReset ?? (!isStatedOnly(rule) && byChoice(rule.protocol, (each) => each !== TransportProtocol.UDP)),
  };
}

/** The provider's default, which differs from that of the health extension. */
const PROBE_SECONDS = 15;

const probeSpec = (check: HealthCheckSpec): HealthCheckSpec =>
  isUnstated(check, 'intervalSeconds') ? { ...check, intervalSeconds: PROBE_SECONDS } : check;

function ruleProbe(rule: BalancingRuleOptions & Pick<LoadBalancerRule, 'healthCheck'>, tcpPort?: number): RuleProbe {
  const needsProbe = tcpPort !== undefined && !isUnstated(rule, 'probeName');
  const healthCheck = rule.healthCheck ?? (needsProbe ? markedLike(rule, HealthCheck.tcp(tcpPort)) : undefined);
  return {
    healthCheck: healthCheck && probeSpec(HEALTH_CHECK.of(healthCheck)),
    isHealthCheckChosen: rule.healthCheck !== undefined,
    probeName: rule.probeName ?? rule.name,
    isProbeNameChosen: rule.probeName !== undefined,
  };
}

export function portRuleSpec(
  given: LoadBalancerRule,
  index: number,
  lookups: Lookups,
  hasOutboundRule: boolean,
): PortRuleSpec {
  const rule = withDefaults(PORT_RULE_FIELDS, given);
  const { port, backendPort = port, protocol } = rule;
  return {
    ...rule,
    ...ruleBasics(rule, `rules[${index}]`, lookups),
    ...ruleProbe(rule, protocol === TransportProtocol.UDP ? undefined : backendPort),
    kind: 'port',
    // The outbound rule alone decides on outbound access, and Azure insists on this together with one.
    outboundSnat: rule.outboundSnat ?? (lookups.isPublic ? isStatedOnly(rule) && !hasOutboundRule : undefined),
    firstPort: port,
    lastPort: port,
    backendPort,
  };
}

export function haPortsRuleSpec(rule: HaPortsRule, index: number, lookups: Lookups): HaPortsRuleSpec {
  return {
    ...withDefaults(HA_PORTS_RULE_FIELDS, rule),
    ...ruleBasics(rule, `haPortsRules[${index}]`, lookups),
    ...ruleProbe(rule),
    kind: 'haPorts',
    protocol: 'All',
    firstPort: 0,
    lastPort: 0,
    backendPort: 0,
  };
}

export function natRuleSpec(rule: InboundNatRule, index: number, lookups: Lookups): NatRuleSpec {
  return {
    ...withDefaults(NAT_RULE_FIELDS, rule),
    ...ruleBasics(rule, `inboundNatRules[${index}]`, lookups),
    kind: 'nat',
  };
}

/** What the network security groups of the backend pool's VMs must allow for a rule. */
export function openingOf(isPublic: boolean, rule: BalancerRuleSpec): Opening {
  const { protocol, backendPort, sources } = rule;
  const probePort = rule.kind === 'nat' ? undefined : rule.healthCheck?.port;
  // Azure denies the internet by default, but allows the whole virtual network.
  const denyOthers = !isPublic && !sources.some((source) => source === VIRTUAL_NETWORK || isAnywhere(source));
  return protocol === 'All'
    ? { protocol: '*', port: '*', sources, denyOthers, probePort }
    : { protocol, port: backendPort, sources, denyOthers, probePort };
}
