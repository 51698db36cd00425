// Which of a VM's addresses can be in which pool of a `LoadBalancer`.
import { defineRules, Judge, RuleCheck } from '../../engine/rules/rule';
import { learnPage } from '../../engine/rules/sources';
import { BackendPoolFacts, OwnedPool } from '../../resource/refs/backend-pool-ref';

interface Address {
  readonly path: string;
  readonly primary: boolean;
  readonly version: 'IPv4' | 'IPv6';
  readonly backendPools: readonly BackendPoolFacts[];
}

type Interfaces = readonly { readonly ipConfigurations: readonly Address[] }[];

function eachPool(faultOf: (address: Address, pool: OwnedPool) => string | undefined): RuleCheck<Interfaces> {
  return (interfaces: Interfaces, judge: Judge): void => {
    for (const address of interfaces.flatMap(({ ipConfigurations }) => ipConfigurations)) {
      address.backendPools.forEach(({ owned }, index) => {
        const fault = owned && faultOf(address, owned);
        if (fault) judge.fail(`${address.path}.backendPools[${index}]`, fault);
      });
    }
  };
}

function sharedPortFault({ backendPools }: Address, pool: OwnedPool): string | undefined {
  const pools = backendPools.flatMap(({ owned }) => (owned?.balancer === pool.balancer ? [owned] : []));
  const earlier = pools.slice(0, pools.indexOf(pool)).flatMap(({ takenPorts }) => takenPorts);
  if (earlier.length === 0) return undefined;
  for (const { ruleName, protocol, port } of pool.takenPorts) {
    const rival = earlier.find((other) => other.protocol === protocol && other.port === port);
    if (!rival) continue;
    return `Rules "${rival.ruleName}" and "${ruleName}" of ${pool.balancer.node.path} both send to port ${port} of this address, through two backend pools. Leave one pool out, or use another backendPort.`;
  }
  return undefined;
}

export const POOL_MEMBER_RULES = defineRules<Interfaces>(
  {
    id: 'network/pool-ip-version',
    severity: 'warning',
    catches: "An IPv6 address in a load balancer's IPv4 backend pool, or the reverse.",
    sources: [],
    check: eachPool(({ version }, { isIpv6 = false, balancer }) => {
      if (isIpv6 === (version === 'IPv6')) return undefined;
      const [served, fix] = isIpv6 ? ['IPv6', 'its backendPool'] : ['IPv4', 'an IPv6 frontend and its ipv6BackendPool'];
      return `The IP configuration is ${version}, and this backend pool of ${balancer.node.path} serves ${served}. Use ${fix}.`;
    }),
  },
  {
    id: 'network/outbound-from-secondary-address',
    severity: 'error',
    catches: "A network interface's secondary IPv4 configuration in a backend pool that has an outbound rule.",
    sources: [learnPage('azure/load-balancer/outbound-rules')],
    check: eachPool(({ primary, version }, { hasOutboundRule, isIpv6, balancer }) =>
      primary || version === 'IPv6' || isIpv6 || !hasOutboundRule
        ? undefined
        : `${balancer.node.path} has an outbound rule, whose backend pool allows only a network interface's primary IPv4 configuration. Put that one in the backend pool, or give the load balancer outbound: BalancerOutbound.none().`,
    ),
  },
  {
    id: 'network/backend-port-shared',
    severity: 'error',
    catches: 'An address in two backend pools of one load balancer, whose rules send to the same port.',
    sources: ['https://github.com/hashicorp/terraform/issues/15923'],
    check: eachPool(sharedPortFault),
  },
);
