import { TransportProtocol } from '@azcompute/core';
import { byChoice, HealthCheckSpec, Outputs, renderFields, unlessStatedOnly } from '@azcompute/core/internal';
import type { LbConfig } from '@cdktf/provider-azurerm/lib/lb';
import type { LbBackendAddressPoolConfig } from '@cdktf/provider-azurerm/lib/lb-backend-address-pool';
import type { LbNatRuleConfig } from '@cdktf/provider-azurerm/lib/lb-nat-rule';
import type { LbOutboundRuleConfig } from '@cdktf/provider-azurerm/lib/lb-outbound-rule';
import type { LbProbeConfig } from '@cdktf/provider-azurerm/lib/lb-probe';
import type { LbRuleConfig } from '@cdktf/provider-azurerm/lib/lb-rule';
import type { PublicIpConfig } from '@cdktf/provider-azurerm/lib/public-ip';
import {
  BACKEND_POOL_FIELDS,
  BackendPoolOptions,
  HA_PORTS_RULE_FIELDS,
  HaPortsRule,
  InboundNatRule,
  LOAD_BALANCER_FIELDS,
  LoadBalancerProps,
  LoadBalancerRule,
  NAT_RULE_FIELDS,
  PORT_RULE_FIELDS,
} from './props';
import { BackendPoolSpec, OutboundRuleSpec } from './spec/backend-pools';
import { BalancerSpec } from './spec/balancer';
import { BalancingRuleSpec, HaPortsRuleSpec, NatRuleSpec, PortRuleSpec } from './spec/inbound-rules';
import { CreatedPublicIps, FRONTEND_IP_FIELDS, FrontendIpOptions, PublicFrontendSpec } from './values/frontend';
import { OUTBOUND_RULE_FIELDS, OutboundRuleOptions } from './values/outbound';

/** The ids of the resources that a rule belongs to. */
export interface RuleParents {
  readonly loadbalancerId: string;
  readonly backendAddressPoolId: string;
}

/** Where a `HealthCheck` goes in a probe. */
export const PROBE_FIELDS: Outputs<HealthCheckSpec, LbProbeConfig, HealthCheckSpec, 'one-way'> = {
  protocol: { to: 'protocol' },
  port: { to: 'port' },
  path: { to: 'requestPath' },
  intervalSeconds: { to: 'intervalInSeconds' },
  threshold: { to: 'probeThreshold' },
};

export function renderBalancer(spec: BalancerSpec, { publicIpIds }: CreatedPublicIps): LbConfig {
  return renderFields<LoadBalancerProps, LbConfig, BalancerSpec & CreatedPublicIps>(
    LOAD_BALANCER_FIELDS,
    { ...spec, publicIpIds },
    { sku: unlessStatedOnly(spec, 'Standard') },
  );
}

/** What the frontend's options decide of its public IP address. */
export function renderFrontendIp(frontend: PublicFrontendSpec): Partial<PublicIpConfig> {
  return renderFields<FrontendIpOptions, PublicIpConfig, PublicFrontendSpec>(FRONTEND_IP_FIELDS, frontend);
}

export function renderBackendPool({ name }: BackendPoolSpec, loadbalancerId: string): LbBackendAddressPoolConfig {
  return renderFields<BackendPoolOptions, LbBackendAddressPoolConfig, BackendPoolOptions>(
    BACKEND_POOL_FIELDS,
    { name },
    { loadbalancerId },
  );
}

export function renderProbe(name: string, healthCheck: HealthCheckSpec, loadbalancerId: string): LbProbeConfig {
  return renderFields<HealthCheckSpec, LbProbeConfig, HealthCheckSpec>(PROBE_FIELDS, healthCheck, {
    name,
    loadbalancerId,
  });
}

export function renderBalancingRule(
  rule: BalancingRuleSpec,
  { loadbalancerId, backendAddressPoolId }: RuleParents,
  probeId: string | undefined,
): LbRuleConfig {
  const constants = {
    loadbalancerId,
    backendAddressPoolIds: [backendAddressPoolId],
    // A protocol that is a token has the default probe made, which only TCP uses.
    probeId: byChoice(rule.protocol, (each) =>
      each === TransportProtocol.UDP && !rule.isHealthCheckChosen ? undefined : probeId,
    ),
  };
  if (rule.kind === 'port') {
    return renderFields<LoadBalancerRule, LbRuleConfig, PortRuleSpec>(PORT_RULE_FIELDS, rule, constants);
  }
  return renderFields<HaPortsRule, LbRuleConfig, HaPortsRuleSpec>(HA_PORTS_RULE_FIELDS, rule, {
    ...constants,
    protocol: rule.protocol,
    frontendPort: rule.firstPort,
    backendPort: rule.backendPort,
  });
}

export function renderNatRule(spec: BalancerSpec, rule: NatRuleSpec, parents: RuleParents): LbNatRuleConfig {
  return renderFields<InboundNatRule, LbNatRuleConfig, NatRuleSpec>(NAT_RULE_FIELDS, rule, {
    ...parents,
    resourceGroupName: spec.resourceGroup.reference,
  });
}

export function renderOutboundRule(rule: OutboundRuleSpec, parents: RuleParents): LbOutboundRuleConfig {
  return renderFields<OutboundRuleOptions, LbOutboundRuleConfig, OutboundRuleSpec>(OUTBOUND_RULE_FIELDS, rule, {
    ...parents,
    protocol: 'All',
  });
}
