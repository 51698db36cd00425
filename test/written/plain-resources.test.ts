import {
  Capacity,
  Network,
  Peer,
  PublicIpPrefixRef,
  ResourceGroupRef,
  Rules,
  SubnetRef,
  TrafficProtocol,
} from '@azcompute/core';
import { ClusterRef, Egress, NodePool } from '@azcompute/aks';
import { Frontend, LoadBalancer } from '@azcompute/scaleset';
import { DataAzurermSubnet } from '@cdktf/provider-azurerm/lib/data-azurerm-subnet';
import { KubernetesClusterNodePool } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';
import { LbNatRule } from '@cdktf/provider-azurerm/lib/lb-nat-rule';
import { LbOutboundRule } from '@cdktf/provider-azurerm/lib/lb-outbound-rule';
import { LbRule } from '@cdktf/provider-azurerm/lib/lb-rule';
import { NetworkSecurityRule } from '@cdktf/provider-azurerm/lib/network-security-rule';
import { Subnet } from '@cdktf/provider-azurerm/lib/subnet';
import { Fn, TerraformIterator, TerraformLocal, TerraformStack } from 'cdktf';
import { describe, expect, test } from 'vitest';
import { freezeClock, setUp } from '../../packages/aks/test/support';
import { setting } from '../../packages/scaleset/test/scale-set/support';
import { findings, idOf, only, testStack } from '../support/stack';
import { found, printedBy, unjudged } from './support';

freezeClock();

describe('a plain pool on our cluster', () => {
  function withPool(config: object | ((context) => object), inOtherStack = false) {
    const context = setUp();
    const nodes = context.subnet('nodes', '10.0.0.0/26');
    const cluster = context.cluster({ subnet: nodes });
    const stack = inOtherStack ? new TerraformStack(context.app, 'team') : context.stack;
    new KubernetesClusterNodePool(stack, 'plain', {
      kubernetesClusterId: cluster.id,
      name: 'plain',
      vmSize: 'Standard_D4s_v5',
      nodeCount: 2,
      vnetSubnetId: nodes.id,
      ...(typeof config === 'function' ? config(context) : config),
    });
    return context;
  }

  test('has no finding when it is valid', () => {
    const { app } = withPool({});
    expect([...found(app), ...unjudged(app)]).toEqual([]);
  });

  test.each([
    [{ name: 'system' }, 'aks/pool-name-taken', 'name'],
    [{ maxPods: 300 }, 'aks/max-pods', 'max_pods'],
    [{ orchestratorVersion: '1.37' }, 'aks/pool-version', 'orchestrator_version'],
    [{ nodeCount: 60 }, 'network/subnet-full', 'vnet_subnet_id'],
  ])('with %j is refused, in any stack', (config, ruleId, path) => {
    expect(found(withPool(config).app)).toContain(`error ${ruleId} test/plain ${path}`);
    expect(found(withPool(config, true).app)).toContain(`error ${ruleId} team/plain ${path}`);
  });

  test('is judged beside tags from an untyped function', () => {
    const { app } = withPool(({ variable }) => ({ maxPods: 300, tags: Fn.merge([variable('tags', 'any').value, {}]) }));
    expect(found(app)).toEqual(['error aks/max-pods test/plain max_pods']);
    expect(unjudged(app)).toEqual([]);
  });

  test.each([
    [{ autoScalingEnabled: true, minCount: 1, maxCount: 60 }, 'network/subnet-full', 'vnet_subnet_id'],
    [{ temporaryNameForRotation: 'system' }, 'aks/pool-name-taken', 'temporary_name_for_rotation'],
  ])('with %j, which Azure deploys, gets a warning', (config, ruleId, path) => {
    expect(found(withPool(config).app)).toEqual([`warning ${ruleId} test/plain ${path}`]);
  });

  test('does not lessen a sum that the props alone overflow', () => {
    const { app, stack } = withPool({ autoScalingEnabled: true, minCount: 1, maxCount: 2 });
    (stack.node.findChild('cluster') as any).addNodePool('big', {
      vmSize: 'Standard_D4s_v5',
      capacity: Capacity.exactly(70),
    });
    expect(found(app)).toContain('error network/subnet-full test/plain vnet_subnet_id');
  });

  test.each([
    [{ nodeCount: 50 }, []],
    [{ nodeCount: 50, upgradeSettings: { maxSurge: '33%' } }, ['error']],
    [{ nodeCount: 60 }, ['error']],
  ])("with %j takes outbound ports for the surge that it names, or else for Azure's", (config, expected) => {
    const { cluster, stack } = setUp();
    const { id, resource } = cluster();
    resource.addOverride('network_profile.load_balancer_profile.outbound_ports_allocated', 1000);
    new KubernetesClusterNodePool(stack, 'plain', {
      kubernetesClusterId: id,
      name: 'plain',
      vmSize: 'Standard_D4s_v5',
      ...config,
    });
    const ports = findings(stack).filter(({ ruleId }) => ruleId === 'aks/outbound-ports');
    expect(ports.map(({ severity }) => severity)).toEqual(expected);
  });

  test('is not refused a count of 0 under autoscale, for which the provider sends the minimum', () => {
    const { app } = withPool({ autoScalingEnabled: true, minCount: 3, maxCount: 5, nodeCount: 0 });
    expect(found(app)).toEqual([expect.stringContaining('warning aks/starting-count')]);
  });

  test.each([
    [['orchestrator_version'], 'warning'],
    ['all', 'warning'],
    [['tags', 'tags["owner"]'], 'error'],
  ])('that ignores changes to %j gets a %s, since Azure may have another value', (ignoreChanges, severity) => {
    const { app } = withPool({ orchestratorVersion: '1.37', lifecycle: { ignoreChanges } });
    expect(found(app)).toContain(`${severity} aks/pool-version test/plain orchestrator_version`);
  });

  test('is blamed at the label that is wrong', () => {
    const { app } = withPool({ nodeLabels: { team: 'a', 'kubernetes.io/role': 'b' } });
    expect(found(app)).toEqual(['error aks/label test/plain node_labels.kubernetes.io/role']);
  });

  test('gets no precondition', () => {
    const { stack } = withPool(({ variable }) => ({ nodeCount: variable('nodes', 'number').numberValue }));
    expect(found(stack)).toEqual([]);
    expect(only(stack, 'azurerm_kubernetes_cluster_node_pool').lifecycle).toBeUndefined();
    expect(only(stack, 'azurerm_kubernetes_cluster').lifecycle?.precondition).toBeUndefined();
  });

  test('with count or for_each is judged once, with no error, and synth says so', () => {
    const counted = withPool(({ variable }) => ({ maxPods: 300, count: variable('pools', 'number').numberValue }));
    expect(found(counted.app)).toEqual(['warning aks/max-pods test/plain max_pods']);
    expect(printedBy(counted.app)[1]).toMatch(
      /^azcompute did not check test\/plain \(count\), since count or for_each/,
    );
    const each = TerraformIterator.fromList(['a', 'b']);
    expect(unjudged(withPool({ forEach: each, name: each.value }).app)).toEqual(['test/plain for_each']);
  });

  test('with a count of 0 is left alone', () => {
    const { app } = withPool({ maxPods: 300, count: 0 });
    expect([...found(app), ...unjudged(app)]).toEqual([]);
  });

  test('that no props can express is said to be unjudged', () => {
    expect(unjudged(withPool({ mode: 'Gateway' }).app)).toEqual(['test/plain name']);
  });
});

describe('a plain subnet in our network', () => {
  function withSubnet(range: string, config = {}) {
    const context = setting();
    const { network, stack } = context;
    const place = { virtualNetworkName: network.name, resourceGroupName: network.resourceGroupName };
    const plain = new Subnet(stack, 'plain', { name: 'plain', addressPrefixes: [range], ...place, ...config });
    return { ...context, plain };
  }

  test.each([
    ['10.0.16.0/24', {}, []],
    ['10.0.1.0/24', {}, ['error network/subnet-overlap test/plain address_prefixes']],
    ['10.0.1.0/24', { virtualNetworkName: 'apps' }, ['error network/subnet-overlap test/plain address_prefixes']],
    ['10.0.1.0/24', { virtualNetworkName: 'apps', resourceGroupName: 'other' }, []],
    ['10.1.0.0/24', {}, ['error network/subnet-outside test/plain address_prefixes']],
    ['10.0.16.0/24', { name: 'web' }, ['error core/duplicate-resource test/plain name']],
  ])('at %s with %j', (range, config, expected) => expect(found(withSubnet(range, config).app)).toEqual(expected));

  test.each([
    ['an override', (resource) => resource.addOverride('lifecycle.ignore_changes', ['address_space'])],
    ['a setter', (resource) => (resource.lifecycle = { ignoreChanges: ['address_space'] })],
  ])('is only warned of outside an address space that %s leaves to others', (_way, ignore) => {
    const { app, network } = withSubnet('10.1.0.0/24');
    ignore(network.resource);
    expect(found(app)).toEqual(['warning network/subnet-outside test/plain address_prefixes']);
  });

  test.each([
    ['hub', {}, ['error network/subnet-outside test/plain address_prefixes']],
    ['hub', { ignoreChanges: ['address_space'] }, ['warning network/subnet-outside test/plain address_prefixes']],
    ['other', {}, []],
  ])('in group %s, of a network in group hub with the lifecycle %j', (resourceGroupName, lifecycle, expected) => {
    const { stack } = testStack();
    const resourceGroup = ResourceGroupRef.fromName('hub', 'westeurope');
    const { name } = new Network(stack, 'hub', {
      name: 'hub',
      resourceGroup,
      addressSpace: ['10.0.0.0/16'],
      lifecycle,
    });
    new Subnet(stack, 'plain', {
      name: 'plain',
      virtualNetworkName: name,
      resourceGroupName,
      addressPrefixes: ['10.1.0.0/24'],
    });
    expect(found(stack)).toEqual(expected);
  });

  test("counts among the subnets that a cluster's service range must avoid", () => {
    const { cluster, subnet, stack } = setUp('172.16.0.0/12');
    cluster({ subnet: subnet('nodes', '172.17.0.0/24') });
    const service = only(stack, 'azurerm_kubernetes_cluster').network_profile.service_cidr;
    const overlaps = () => findings(stack).filter(({ ruleId }) => ruleId === 'aks/service-cidr-overlap');
    expect(overlaps()).toEqual([]);
    new Subnet(stack, 'plain', {
      name: 'plain',
      virtualNetworkName: 'main',
      resourceGroupName: 'apps',
      addressPrefixes: [service],
    });
    expect(overlaps()).toMatchObject([{ severity: 'warning', message: expect.stringContaining('"plain"') }]);
  });
});

describe('a plain rule on our security group', () => {
  function withRule(config: object) {
    const { cluster, subnet, stack, app } = setUp();
    const nodes = subnet('nodes', '10.0.0.0/24');
    cluster({ subnet: nodes });
    const network = stack.node.findChild('network') as any;
    new NetworkSecurityRule(stack, 'plain', {
      name: 'plain',
      resourceGroupName: network.resourceGroupName,
      networkSecurityGroupName: network.securityGroupNameOf(nodes),
      priority: 4000,
      direction: 'Inbound',
      access: 'Allow',
      protocol: '*',
      sourceAddressPrefix: '10.0.0.0/8',
      sourcePortRange: '*',
      destinationAddressPrefix: '*',
      destinationPortRange: '*',
      ...config,
    });
    return app;
  }

  test('has no finding when it is valid', () => expect(found(withRule({}))).toEqual([]));

  test("warns when it denies all of a cluster's traffic", () => {
    expect(found(withRule({ access: 'Deny', sourceAddressPrefix: '*' }))).toContain(
      'warning network/cluster-traffic-denied test/plain access',
    );
  });

  test.each([
    [{ priority: 5000 }, 'network/rule-priority', 'priority'],
    [{ destinationPortRange: '90-80' }, 'network/rule-ports', 'destination_port_range'],
  ])('with %j is refused', (config, ruleId, path) => {
    expect(found(withRule(config))).toEqual([`error ${ruleId} test/plain ${path}`]);
  });
});

describe('a plain rule on our load balancer', () => {
  function balanced() {
    const context = setting();
    const { stack, resourceGroup } = context;
    const rules = [{ name: 'http', port: 80 }];
    const balancer = new LoadBalancer(stack, 'lb', { name: 'lb', resourceGroup, frontend: Frontend.publicIp(), rules });
    const [{ name: frontend }] = only(stack, 'azurerm_lb').frontend_ip_configuration;
    const common = {
      name: 'plain',
      loadbalancerId: balancer.id,
      frontendIpConfigurationName: frontend,
      protocol: 'Tcp',
    };
    return { ...context, balancer, frontend, common };
  }

  test.each([
    [{}, []],
    [{ frontendPort: 80 }, ['error lb/frontend-port-taken test/plain frontend_port']],
    [{ backendPort: 80 }, ['error lb/backend-port-taken test/plain backend_port']],
    [{ backendPort: 80, backendAddressPoolIds: ['${azurerm_lb_backend_address_pool.other.id}'] }, []],
    [{ name: 'http' }, ['error lb/duplicate-name test/plain name']],
    [{ frontendIpConfigurationName: 'x' }, ['error lb/unknown-frontend test/plain frontend_ip_configuration_name']],
    [{ disableOutboundSnat: undefined }, [expect.stringMatching(/^error lb\/snat-beside-outbound-rule test\/plain/)]],
  ])('with %j', (config, expected) => {
    const { balancer, common, stack } = balanced();
    const ports = { frontendPort: 443, backendPort: 443, backendAddressPoolIds: [balancer.backendPool.id] };
    new LbRule(stack, 'plain', { ...common, ...ports, disableOutboundSnat: true, ...config });
    expect(found(stack)).toEqual(expected);
    expect(unjudged(stack)).toEqual([]);
  });

  test.each([
    [2222, []],
    [80, [expect.stringMatching(/^error lb\/frontend-port-taken test\/plain/)]],
  ])('that forwards port %d', (frontendPort, expected) => {
    const { common, stack } = balanced();
    new LbNatRule(stack, 'plain', { ...common, resourceGroupName: 'apps', frontendPort, backendPort: 22 });
    expect(found(stack)).toEqual(expected);
    expect(unjudged(stack)).toEqual([]);
  });

  test.each([
    [
      'a dynamic frontend',
      ({ resource }) =>
        resource.addOverride('dynamic.frontend_ip_configuration', { for_each: ['x'], content: { name: 'x' } }),
      { frontendIpConfigurationName: 'x' },
      'lb/unknown-frontend',
    ],
    [
      'frontends from a variable',
      ({ resource }) => resource.addOverride('frontend_ip_configuration', '${var.frontends}'),
      { frontendIpConfigurationName: 'x' },
      'lb/unknown-frontend',
    ],
    [
      'a rule of ours with a count of 0',
      (balancer) => balancer.ruleResourceOf('http').addOverride('count', 0),
      { frontendPort: 80 },
      'lb/frontend-port-taken',
    ],
    [
      'a rule of ours that was taken out of the tree',
      (balancer) => balancer.node.tryRemoveChild(balancer.ruleResourceOf('http').node.id),
      { frontendPort: 80 },
      'lb/frontend-port-taken',
    ],
  ])('is not refused beside %s', (_case, edit, config, ruleId) => {
    const { app, stack, balancer, common } = balanced();
    new LbRule(stack, 'plain', { ...common, frontendPort: 81, backendPort: 81, disableOutboundSnat: true, ...config });
    expect(findings(app)).toMatchObject([{ ruleId, severity: 'error' }]);
    edit(balancer);
    expect(findings(app)).toMatchObject([{ ruleId, severity: 'warning' }]);
  });

  // The test's time limit is the guard: quadratic work took over a minute.
  test('is found among 400, beside one that no props can express', () => {
    const { app, stack, common } = balanced();
    const rule = (name: string, port: number, config = {}) =>
      new LbRule(stack, name, {
        ...common,
        name,
        frontendPort: port,
        backendPort: port,
        disableOutboundSnat: true,
        ...config,
      });
    rule('open', 999, { protocol: '${var.protocol}' });
    for (let port = 1000; port < 1400; port++) rule(`port-${port}`, port);
    rule('again', 1200);
    expect(found(app)).toEqual(['error lb/frontend-port-taken test/again frontend_port']);
  }, 30_000);

  test("warns of a backend port that the members' subnet has not opened", () => {
    const { add, balancer, common, network, subnet, stack } = balanced();
    add('Uniform', { vmProfile: { network: { backendPools: [balancer.backendPool] } } });
    const before = found(stack);
    const added = () => found(stack).filter((each) => !before.includes(each));
    const ports = { frontendPort: 443, backendPort: 8443, backendAddressPoolIds: [balancer.backendPool.id] };
    new LbRule(stack, 'plain', { ...common, ...ports, disableOutboundSnat: true });
    balancer.ruleResourceOf('http').addOverride('backend_port', 8080);
    expect(added()).toEqual([
      'warning network/written-port-closed test/lb/rule-http backend_port',
      'warning network/written-port-closed test/plain backend_port',
    ]);
    const rule = new NetworkSecurityRule(stack, 'open', {
      name: 'open',
      resourceGroupName: 'apps',
      networkSecurityGroupName: network.securityGroupNameOf(subnet),
      priority: 200,
      direction: 'Inbound',
      access: 'Allow',
      protocol: 'Tcp',
      sourceAddressPrefix: '203.0.113.0/24',
      sourcePortRange: '*',
      destinationAddressPrefix: '*',
      destinationPortRange: '8443',
    });
    expect(added()).toHaveLength(1);
    stack.addOverride(
      `resource.azurerm_network_security_rule.${rule.friendlyUniqueId}.destination_port_range`,
      '8000-9000',
    );
    expect(added()).toEqual([]);
  });

  test('that sends from the frontend of our outbound rule is refused', () => {
    const { balancer, frontend, stack } = balanced();
    new LbOutboundRule(stack, 'plain', {
      name: 'plain',
      loadbalancerId: balancer.id,
      protocol: 'All',
      backendAddressPoolId: '${azurerm_lb_backend_address_pool.other.id}',
      frontendIpConfiguration: [{ name: frontend }],
    });
    expect(found(stack)).toEqual([expect.stringMatching(/^error lb\/outbound-frontend-taken test\/plain/)]);
  });
});

describe('synth says in one line', () => {
  const SUBNET_ID = idOf('Microsoft.Network/virtualNetworks/hub/subnets/nodes');
  const saidBy = (app) => printedBy(app).filter((text) => text.startsWith('azcompute did not check'));

  test.each([
    ['an id', () => SubnetRef.fromId(SUBNET_ID)],
    [
      'a data source',
      (stack) =>
        SubnetRef.fromResource(
          new DataAzurermSubnet(stack, 'nodes', { name: 'nodes', virtualNetworkName: 'hub', resourceGroupName: 'hub' }),
        ),
    ],
  ])('that %s keeps the address and overlap checks from running', (_what, subnetIn) => {
    const { app, cluster, stack } = setUp();
    cluster({ subnet: subnetIn(stack) }).addNodePool('work', {
      vmSize: 'Standard_D4s_v5',
      capacity: Capacity.exactly(2),
    });
    const [line, ...others] = saidBy(app);
    expect(others).toEqual([]);
    expect(line).not.toContain('\n');
    for (const part of [
      'test/cluster (network.serviceCidr)',
      'SubnetRef.fromId(id, { addressPrefixes })',
      'network/subnet-full',
    ]) {
      expect(line).toContain(part);
    }
  });

  test("that a cluster's id keeps a pool's address check from running", () => {
    const { app, stack } = testStack();
    const cluster = ClusterRef.fromId(idOf('Microsoft.ContainerService/managedClusters/apps'));
    new NodePool(stack, 'work', { name: 'work', cluster, vmSize: 'Standard_D4s_v5', capacity: Capacity.exactly(2) });
    expect(saidBy(app)).toEqual([expect.stringContaining('ClusterRef.fromId(id, { subnet })')]);
  });

  test('nothing once the ranges are given', () => {
    const { app, cluster } = setUp();
    cluster({ subnet: SubnetRef.fromId(SUBNET_ID, { addressPrefixes: ['10.0.0.0/24'] }) });
    expect(saidBy(app)).toEqual([]);
  });

  test("that a prefix's id keeps the port check from running", () => {
    const { app, cluster } = setUp();
    const prefix = PublicIpPrefixRef.fromId(idOf('Microsoft.Network/publicIPPrefixes/out'));
    cluster({ egress: Egress.ipPrefixes([prefix], { portsPerNode: 1024 }) });
    expect(saidBy(app)).toEqual([expect.stringContaining('PublicIpPrefixRef.fromId(id, { prefixLength })')]);
  });

  test('that an override has no prop, until that is acknowledged', () => {
    const { app, network } = setting();
    network.resource.addOverride('flow_timeout_in_minutes', 10);
    expect(found(app)).toEqual([]);
    expect(printedBy(app)).toEqual([
      expect.stringMatching(
        /^azcompute did not check test\/network \(resource.flow_timeout_in_minutes\), since no prop/,
      ),
    ]);
    Rules.of(network).acknowledge({ ruleId: 'core/not-judged', reason: 'Planned.' });
    expect(unjudged(app)).toEqual([]);
  });

  test("nothing of plain resources that are not attached to the library's", () => {
    const { app, stack } = testStack();
    new Subnet(stack, 'plain', {
      name: 'x',
      virtualNetworkName: 'x',
      resourceGroupName: 'x',
      addressPrefixes: ['bad'],
    });
    expect(printedBy(app)).toEqual([]);
  });
});

describe('a local', () => {
  const holding = (stack, value: string) =>
    new TerraformLocal(stack, 'outer', new TerraformLocal(stack, 'inner', value).asString).asString;

  test("attaches a pool if it holds our cluster's id", () => {
    const foundWith = (idOf) => {
      const { app, stack, cluster } = setUp();
      const kubernetesClusterId = holding(stack, idOf(cluster()));
      new KubernetesClusterNodePool(stack, 'plain', {
        kubernetesClusterId,
        name: 'system',
        vmSize: 'Standard_D4s_v5',
        nodeCount: 2,
      });
      return found(app);
    };
    expect(foundWith(({ id }) => id)).toEqual(['error aks/pool-name-taken test/plain name']);
    expect(foundWith(({ id }) => `${id}-other`)).toEqual([]);
  });

  test("attaches a security rule if it holds our group's name", () => {
    const foundAt = (priority: number) => {
      const { app, stack, resourceGroup } = testStack();
      const network = new Network(stack, 'network', { name: 'net', resourceGroup, addressSpace: ['10.0.0.0/16'] });
      const ssh = {
        name: 'ssh',
        priority: 200,
        protocol: TrafficProtocol.TCP,
        ports: ['22'],
        source: Peer.serviceTag('VirtualNetwork'),
      };
      const subnet = network.addSubnet('web', { addressPrefix: '10.0.0.0/24', securityRules: [ssh] });
      new NetworkSecurityRule(stack, 'plain', {
        name: 'plain',
        resourceGroupName: 'apps',
        networkSecurityGroupName: holding(stack, network.securityGroupNameOf(subnet)),
        priority,
        direction: 'Inbound',
        access: 'Allow',
        protocol: 'Tcp',
        sourceAddressPrefix: 'VirtualNetwork',
        sourcePortRange: '*',
        destinationAddressPrefix: '*',
        destinationPortRange: '80',
      });
      return found(app);
    };
    expect(foundAt(200)).toEqual(['error network/rule-priority-taken test/plain priority']);
    expect(foundAt(210)).toEqual([]);
  });
});
