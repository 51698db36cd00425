// A load balancer's backend pools, with the probes and rules that serve each.
import { BackendPoolRef } from '@azcompute/core';
import {
  attribute,
  backendPoolRefOf,
  binding,
  comparisonKey,
  declareIn,
  enrol,
  formula,
  getOrCreate,
  isRedeclaring,
  isUnknown,
  isUnstated,
  namedChildId,
  nameProps,
  PoolMember,
  renderTimeouts,
} from '@azcompute/core/internal';
import type { LbBackendAddressPoolConfig } from '@cdktf/provider-azurerm/lib/lb-backend-address-pool';
import type { LbNatRuleConfig } from '@cdktf/provider-azurerm/lib/lb-nat-rule';
import type { LbOutboundRuleConfig } from '@cdktf/provider-azurerm/lib/lb-outbound-rule';
import type { LbProbeConfig } from '@cdktf/provider-azurerm/lib/lb-probe';
import type { LbRuleConfig } from '@cdktf/provider-azurerm/lib/lb-rule';
import { Lazy, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { BackendPoolSize, backendPoolSize, derivedPortsPerVm } from '../pool-size';
import { BACKEND_POOL_FIELDS, NAT_RULE_FIELDS, PORT_RULE_FIELDS } from '../props';
import { renderBackendPool, renderBalancingRule, renderNatRule, renderOutboundRule, renderProbe } from '../render';
import { BACKEND_POOL_RULES, SizedPool } from '../rules/backend-pools';
import { BackendPoolSpec, OutboundRuleSpec, sendsTcp } from '../spec/backend-pools';
import { BalancerSpec } from '../spec/balancer';
import { BalancerRuleSpec, BalancingRuleSpec, openingOf } from '../spec/inbound-rules';
import { NamedPool } from '../spec/lookups';
import { OUTBOUND_RULE_FIELDS } from '../values/outbound';

const backendPool = binding<LbBackendAddressPoolConfig>('lb-backend-address-pool');
const probe = binding<LbProbeConfig>('lb-probe');
const balancingRule = binding<LbRuleConfig>('lb-rule');
const natRule = binding<LbNatRuleConfig>('lb-nat-rule');
const outboundRule = binding<LbOutboundRuleConfig>('lb-outbound-rule');

const IN_BALANCER = { loadbalancer_id: 'name' };
const OUTBOUND_RULE_NAMES = {
  type: 'azurerm_lb_outbound_rule',
  madeBy: 'outbound',
  fields: OUTBOUND_RULE_FIELDS,
  derived: IN_BALANCER,
};
nameProps(
  {
    type: 'azurerm_lb_backend_address_pool',
    madeBy: 'frontend',
    derived: { ...IN_BALANCER, name: 'backendPoolName' },
  },
  {
    type: 'azurerm_lb_backend_address_pool',
    child: 'pool-ipv6',
    madeBy: 'additionalFrontends',
    derived: { ...IN_BALANCER, name: 'ipv6BackendPoolName' },
  },
  {
    type: 'azurerm_lb_backend_address_pool',
    child: 'additional-pool',
    madeBy: 'additionalBackendPools',
    fields: BACKEND_POOL_FIELDS,
    paths: { '': 'additionalBackendPools[]' },
    derived: IN_BALANCER,
  },
  { type: 'azurerm_lb_probe', madeBy: 'rules', derived: { ...IN_BALANCER, name: 'rules[].probeName' } },
  {
    type: 'azurerm_lb_rule',
    madeBy: 'rules',
    fields: PORT_RULE_FIELDS,
    paths: { '': 'rules[]' },
    derived: { ...IN_BALANCER, backend_address_pool_ids: 'rules[].backendPoolName' },
  },
  {
    type: 'azurerm_lb_nat_rule',
    madeBy: 'inboundNatRules',
    fields: NAT_RULE_FIELDS,
    paths: { '': 'inboundNatRules[]' },
    derived: { ...IN_BALANCER, backend_address_pool_id: 'inboundNatRules[].backendPoolName' },
  },
  { ...OUTBOUND_RULE_NAMES, paths: { '': 'outbound' } },
  { ...OUTBOUND_RULE_NAMES, child: 'outbound-ipv6', paths: { '': 'outbound', name: 'outbound.ipv6Name' } },
  {
    ...OUTBOUND_RULE_NAMES,
    child: 'additional-outbound',
    madeBy: 'additionalBackendPools[].outbound',
    paths: { '': 'additionalBackendPools[].outbound' },
  },
);

const placeOf = ({ path, ipv6 }: BackendPoolSpec): string => path ?? String(ipv6);

interface DeclaredMembers {
  readonly pool: BackendPoolSpec;
  readonly members: PoolMember[];
}

interface NamedResource {
  readonly name: string;
  readonly resource: TerraformResource;
}

/** Creates the pools of one load balancer, and their rules. Rules of several pools may share a probe. */
export class BackendPools {
  /** In the order of the spec's. */
  public readonly refs: readonly BackendPoolRef[];
  public readonly outboundRules: NamedResource[] = [];

  private readonly meta: Pick<LbRuleConfig, 'provider' | 'timeouts'>;
  private readonly probes = new Map<string, TerraformResource>();
  private readonly rules: ReadonlyMap<BalancerRuleSpec, TerraformResource>;
  private readonly pools: ReadonlyMap<NamedPool, TerraformResource>;
  /** A scale set that names a pool twice still has each VM in it once. */
  /** By the pool's place in the props, since a pool that is read back has a new spec. */
  private readonly members = new Map<string, PoolMember[]>();
  /** What a derived share of ports is worked out from, which no override changes. */
  private readonly asDeclared = new Map<string, DeclaredMembers>();

  public constructor(
    private readonly balancer: Construct,
    private readonly spec: BalancerSpec,
    private readonly loadbalancerId: string,
  ) {
    this.meta = { provider: spec.provider, ...renderTimeouts(spec) };
    this.pools = new Map(spec.backendPools.map((pool) => [pool.named, this.createPool(pool)]));
    this.rules = new Map(spec.inboundRules.map((rule) => [rule, this.createRule(rule)]));
    this.refs = spec.backendPools.map((pool) => this.refOf(pool));
    enrol(balancer, BACKEND_POOL_RULES, () => spec.backendPools.map((pool) => this.sized(pool)));
  }

  /** The pool as its props have it, and its members. */
  public declaredAs(pool: BackendPoolSpec): DeclaredMembers | undefined {
    return this.asDeclared.get(placeOf(pool));
  }

  public ruleResourceOf(rule: BalancerRuleSpec): TerraformResource {
    return this.rules.get(rule) as TerraformResource;
  }

  /** Creates the probe on first use. Undefined for a rule that has none. */
  public probeOf({ healthCheck, probeName }: BalancingRuleSpec): TerraformResource | undefined {
    if (!healthCheck) return undefined;
    const { balancer, probes, loadbalancerId, meta } = this;
    return getOrCreate(probes, comparisonKey(balancer, probeName), () =>
      probe(balancer, namedChildId(balancer, 'probe', probeName), {
        ...renderProbe(probeName, healthCheck, loadbalancerId),
        ...meta,
      }),
    );
  }

  private childId(kind: string, { name, ipv6, path }: NamedPool): string {
    if (path !== undefined) return namedChildId(this.balancer, `additional-${kind}`, name);
    return ipv6 ? `${kind}-ipv6` : kind;
  }

  private createPool(pool: BackendPoolSpec): TerraformResource {
    const config = renderBackendPool(pool, this.loadbalancerId);
    return backendPool(this.balancer, this.childId('pool', pool), { ...config, ...this.meta });
  }

  private idOf(pool: NamedPool): string {
    return attribute(this.pools.get(pool) as TerraformResource, 'id');
  }

  /** Where a token names the pool, Terraform looks it up, and fails the plan for a name that no pool has. */
  private poolIdOf({ pool, pools, backendPoolName }: BalancerRuleSpec): string {
    if (pool || pools.length === 0) return this.idOf(pool ?? this.spec.backendPools[0].named);
    const operands = [pools.map(({ name }) => name), pools.map((each) => this.idOf(each)), backendPoolName];
    return formula(operands, ([names, ids, name]) => `zipmap(${names}, ${ids})[${name}]`).toString();
  }

  private createRule(rule: BalancerRuleSpec): TerraformResource {
    const { balancer, spec, loadbalancerId, meta } = this;
    const parents = { loadbalancerId, backendAddressPoolId: this.poolIdOf(rule) };
    if (rule.kind === 'nat') {
      const config = renderNatRule(spec, rule, parents);
      return natRule(balancer, namedChildId(balancer, 'nat-rule', rule.name), { ...config, ...meta });
    }
    const probed = this.probeOf(rule);
    const config = renderBalancingRule(rule, parents, probed && attribute(probed, 'id'));
    return balancingRule(balancer, namedChildId(balancer, 'rule', rule.name), { ...config, ...meta });
  }

  private createOutboundRule(pool: BackendPoolSpec, rule: OutboundRuleSpec): TerraformResource {
    const parents = { loadbalancerId: this.loadbalancerId, backendAddressPoolId: this.idOf(pool.named) };
    const portsPerVm =
      rule.portsPerVm ?? Lazy.numberValue({ produce: () => derivedPortsPerVm(rule, this.sizeOf(pool)) });
    const config = renderOutboundRule({ ...rule, portsPerVm }, parents);
    const resource = outboundRule(this.balancer, this.childId('outbound', pool), { ...config, ...this.meta });
    this.outboundRules.push({ name: rule.name, resource });
    return resource;
  }

  private membersOf(pool: BackendPoolSpec): PoolMember[] {
    return getOrCreate(this.members, placeOf(pool), (): PoolMember[] => []);
  }

  private sized(pool: BackendPoolSpec): SizedPool {
    const joined = this.membersOf(pool);
    const steady = joined.map((member) => ({ ...member, largestCount: member.withoutSurge ?? member.largestCount }));
    return {
      pool: this.withWrittenShare(pool),
      size: backendPoolSize(this.balancer, steady),
      peak: joined.some(({ withoutSurge }) => withoutSurge !== undefined) ? this.sizeOf(pool) : undefined,
      members: [...new Set(joined.map(({ construct }) => construct))],
    };
  }

  private sizeOf(pool: BackendPoolSpec): BackendPoolSize {
    return backendPoolSize(this.balancer, this.membersOf(pool));
  }

  /** Where an override has made the pool larger, its rule still has the share that was derived for the props. */
  private withWrittenShare(pool: BackendPoolSpec): BackendPoolSpec {
    const declared = this.declaredAs(pool);
    const [rule, declaredRule] = [pool.outboundRule, declared?.pool.outboundRule];
    if (!declared || !rule || !declaredRule || rule.portsPerVm !== undefined) return pool;
    if (this.membersOf(pool).every((member, index) => member === declared.members[index])) return pool;
    const portsPerVm = derivedPortsPerVm(declaredRule, backendPoolSize(this.balancer, declared.members));
    const fitting = derivedPortsPerVm(rule, this.sizeOf(pool));
    const isTooLarge = !isUnknown([portsPerVm, fitting]) && portsPerVm > fitting;
    return isTooLarge ? { ...pool, outboundRule: { ...rule, portsPerVm } } : pool;
  }

  private refOf(pool: BackendPoolSpec): BackendPoolRef {
    const { location, isPublic } = this.spec;
    const declared: DeclaredMembers = { pool, members: [] };
    this.asDeclared.set(placeOf(pool), declared);
    const ready = pool.expectedRules.map((rule) => this.ruleResourceOf(rule));
    if (pool.outboundRule) ready.push(this.createOutboundRule(pool, pool.outboundRule));
    return backendPoolRefOf({
      id: this.idOf(pool.named),
      element: this.pools.get(pool.named),
      owned: {
        balancer: this.balancer,
        location,
        isPublic,
        isIpv6: pool.ipv6,
        // Getters, since only a rule sees the answers to flags and enums that are tokens.
        get givesOutbound() {
          return isPublic && sendsTcp(pool);
        },
        get takenPorts() {
          return pool.inboundRules
            .filter(({ floatingIp }) => !floatingIp)
            .map(({ name, protocol, backendPort }) => ({ ruleName: name, protocol, port: backendPort }));
        },
        hasOutboundRule: pool.outboundRule !== undefined,
        openings: pool.expectedRules
          .filter((rule) => !isUnstated(rule, 'sources'))
          .map((rule) => openingOf(isPublic, rule)),
        ready,
        join: (member) => {
          declareIn(this.membersOf(pool), member);
          if (!isRedeclaring()) declared.members.push(member);
        },
      },
    });
  }
}
