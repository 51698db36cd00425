import { ClusterNetwork, ClusterTier, FluxSource, NodePool, UpgradeChannel } from '@azcompute/aks';
import {
  Capacity,
  DiskType,
  Image,
  OsDisk,
  OsType,
  Peer,
  Rules,
  TrafficAccess,
  TrafficProtocol,
} from '@azcompute/core';
import { BalancerOutbound, Frontend, LoadBalancer } from '@azcompute/scaleset';
import { TerraformLocal, TerraformVariable } from 'cdktf';
import { describe, expect, test } from 'vitest';
import { clusterIn, grantsIn, KMS, POOL, setUp } from '../../packages/aks/test/support';
import { brief, changeOf } from '../../packages/core/test/guard/support';
import { cluster as guardedCluster, fleet, pool, printed, set } from '../guard/scenes';
import { findings, notChecked, only, resourcesOf, ruleIds, synth, testStack } from '../support/stack';
import { withVariables } from '../support/terraform-values';
import { faultsOfVariable, isChoice } from './choices';
import { MISTAKES, VALID } from './frozen-programs';
import { everyPlaceWhere } from './token-places';

/** What a variable rightly does that no literal would. Those with a test of their own below are named as it is. */
const MEANT = {
  'a private vault': /\.privateVault \w+: (warns with aks\/roles-not-granted|.*azurerm_role_assignment)/,
  'an upgrade channel': /\.upgradeChannel [\w-]+: (warns with aks\/upgrade-channel-unknown|.*ignore_changes)/,
  'a protocol': /^LoadBalancer.*\.protocol \w+: .resource.azurerm_network_security_rule/,
  'a list may then name a member twice': /\.vmAttributes\.\w+ \w+: .*\.1: "\w+", not undefined/,
  'a construct that lacks the prop refuses any token':
    /(true|false): refuses with (vm\/unsupported|scaleset\/other-mode)/,
  'the provider refuses that member at plan': /\.placement NvmeDisk: is silent on vm\/unsupported/,
};

describe('a variable for a flag or an enum, at every place of the frozen programs', () => {
  // Only Terraform can work out the days of a schedule, so e2e has those.
  const places = everyPlaceWhere((site) => isChoice(site) && !site.path.includes('.days['), { ...VALID, ...MISTAKES });
  const results = places.map((place) => ({ name: place.name, faults: faultsOfVariable(place) }));

  test('writes what each literal writes, and stops synth or the plan exactly where that is refused', () => {
    const faults = results.flatMap(({ name, faults = [] }) => faults.map((fault) => `${name} ${fault}`));
    expect(faults.filter((fault) => !Object.values(MEANT).some((meant) => meant.test(fault)))).toEqual([]);
    expect(Object.keys(MEANT).filter((reason) => !faults.some((fault) => MEANT[reason].test(fault)))).toEqual([]);
    expect(results.filter(({ faults }) => faults).length).toBeGreaterThan(450);
  });

  test('is refused only for props that are more than the value of an argument', () => {
    const refused = results.filter(({ faults }) => !faults).map(({ name }) => name.replace(/.*\.(?=\w+$)/, ''));
    expect([...new Set(refused)].sort()).toMatchInlineSnapshot(`
      [
        "LegacyOsDisk.fromVhd(1)",
        "authorization",
        "beforeCluster",
        "collectionRule",
        "containerInsights",
        "denyOthers",
        "fallsUnderLoad",
        "grantRoles",
        "installExtension",
        "ipv6",
        "logLevel",
        "metrics",
        "natGateway",
        "osImageNotice",
        "osType",
        "preventDestroy",
        "protocol",
        "purpose",
        "requiresTrustedLaunch",
        "statedOnly",
        "strategy",
        "systemIdentity",
        "updateNoProxy",
        "waitForGrants",
        "winRmHttp",
      ]
    `);
  });
});

const conditionsOf = (resource) => resource.lifecycle?.precondition?.map(({ condition }) => condition) ?? [];

const SSH = { protocol: TrafficProtocol.TCP, ports: ['22'], source: Peer.serviceTag('VirtualNetwork') };

describe('a rule that reads such a token', () => {
  test('becomes a precondition on the answers that fail, and leaves the other rules as they are', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ tier: variable('tier').value, costAnalysis: true, systemPool: { ...POOL, maxPods: 300 } });
    expect(ruleIds(stack)).toEqual(['aks/max-pods']);
    expect(clusterIn(stack).lifecycle.precondition).toEqual([
      {
        condition: '${try((lower(var.tier) != "free"), true)}',
        error_message: expect.stringContaining('[aks/cost-analysis-tier] costAnalysis: '),
      },
    ]);
  });

  test('tells two variables apart', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ tier: variable('tier').value, costAnalysis: variable('costs', 'bool').value });
    const passes = (tier, costs) => conditionsOf(withVariables(clusterIn(stack), { tier, costs }));
    expect([passes('Free', true), passes('Free', false), passes('Standard', true)]).toEqual([[false], [true], [true]]);
  });

  test('is an error at synth where every answer fails, as with one variable in two props', () => {
    const withIssuer = (issuer) => {
      const { cluster, stack, variable } = setUp();
      const on = variable('on', 'bool');
      cluster({ workloadIdentity: on.value, oidcIssuer: issuer(on) });
      return [ruleIds(stack), conditionsOf(clusterIn(stack)).length];
    };
    expect(withIssuer((on) => on.value)).toEqual([[], 0]);
    expect(withIssuer(() => false)).toEqual([[], 1]);

    const context = setUp();
    const rule = { ...SSH, priority: 200, direction: context.variable('direction').value };
    context.subnet('a', '10.0.0.0/24', { securityRules: ['one', 'two'].map((name) => ({ ...rule, name })) });
    expect(ruleIds(context.stack)).toEqual(['network/rule-priority-taken']);
  });

  test('is an error where every answer fails in words of its own', () => {
    const withDisk = (diskType) => {
      const context = setUp();
      const caching = new TerraformLocal(context.stack, 'caching', 'None').expression;
      set({ vmSize: 'Standard_M8ms', vm: { dataDisks: [{ sizeGib: 64, diskType, caching, writeAccelerator: true }] } })(
        context as any,
      );
      return ruleIds(context.stack).filter((id) => id === 'vm/write-accelerator');
    };
    expect(withDisk(DiskType.STANDARD_SSD_LRS)).toHaveLength(1);
    expect(withDisk(DiskType.PREMIUM_LRS)).toEqual([]);
  });

  test('is not checked where the token is no variable, or the rule is advice', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ tier: new TerraformLocal(stack, 'tier', variable('plan').value).expression, costAnalysis: true });
    expect([ruleIds(stack), conditionsOf(clusterIn(stack))]).toEqual([[], []]);
    expect(notChecked(stack)).toContain('aks/cost-analysis-tier');
  });

  test('is not checked where a raw variable belongs to the stack of another construct', () => {
    const withPoolIn = (stackOf) => {
      const context = setUp();
      context.variable('policy');
      const { ref } = context.cluster({ network: ClusterNetwork.overlay({ networkPolicy: '${var.policy}' as any }) });
      const stack = stackOf(context);
      new NodePool(stack, 'pool', { ...POOL, name: 'win', cluster: ref, osType: OsType.WINDOWS });
      const conditions = conditionsOf(only(stack, 'azurerm_kubernetes_cluster_node_pool'));
      return [conditions.length, notChecked(stack).includes('aks/windows-pool')];
    };
    expect(withPoolIn(({ app }) => testStack('pools', app).stack)).toEqual([0, true]);
    expect(withPoolIn(({ stack }) => stack)).toEqual([1, false]);
  });

  test('can be acknowledged', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ tier: variable('tier').value, costAnalysis: true });
    Rules.of(stack).acknowledge({ ruleId: 'aks/cost-analysis-tier', reason: 'It is never free.' });
    expect(conditionsOf(clusterIn(stack))).toEqual([]);
  });

  test('says so where the cases are too many, and gives no false error', () => {
    const causesWith = (count: number) => {
      const context = setUp();
      const disk = (_, lun) => ({ lun, sizeGib: 64, caching: context.variable(`caching${lun}`).value });
      set({ vm: { dataDisks: Array.from({ length: count }, disk) } })(context as any);
      expect(findings(context.stack).filter(({ severity }) => severity === 'error')).toEqual([]);
      return Rules.of(context.stack)
        .findings()
        .filter(({ message }) => message.includes('more than 256 cases'));
    };
    expect(causesWith(5)).toEqual([]);
    expect(causesWith(6)).not.toEqual([]);
  });

  test('writes no preconditions for the few cases that it has tried of too many', () => {
    const conditionsWith = (count: number) => {
      const context = setUp();
      const network = { subnet: context.subnet('a', '10.0.0.0/27', { natGateway: true }) };
      for (let index = 0; index < count; index++) {
        const [id, overprovision] = [`web${index}`, context.variable(`spare${index}`, 'bool').value];
        set({ id, name: id, capacity: Capacity.exactly(Math.floor(27 / count)), overprovision, vm: { network } })(
          context as any,
        );
      }
      return resourcesOf(context.stack, 'azurerm_linux_virtual_machine_scale_set').flatMap(conditionsOf);
    };
    expect(conditionsWith(2)).toHaveLength(3);
    expect(conditionsWith(9)).toEqual([]);
  });

  test('is judged in the same way in an override', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ tier: ClusterTier.FREE }).resource.addOverride('cost_analysis_enabled', variable('costs', 'bool').value);
    expect(clusterIn(stack).lifecycle.precondition).toEqual([
      {
        condition: '${try((tobool(var.costs) != true), true)}',
        error_message: expect.stringContaining('[aks/cost-analysis-tier] resource.cost_analysis_enabled: '),
      },
    ]);
  });
});

describe('a token for', () => {
  test('a prop that has to be known is refused with what it decides', () => {
    const { subnet, variable } = setUp();
    expect(() => subnet('a', '10.0.0.0/24', { natGateway: variable('nat', 'bool').value })).toThrow(
      'natGateway: got a token, but synth has to know this value, since it decides whether there is a NAT gateway.',
    );
  });

  test('an enum may be part of a word, or an expression with braces, but not of a sentence', () => {
    const written = (tierOf) => {
      const { cluster, stack, variable } = setUp();
      cluster({ tier: tierOf(variable('rest').stringValue) });
      return clusterIn(stack);
    };
    expect(written((rest) => `Sta${rest}`)).toMatchObject({
      sku_tier: 'Sta${var.rest}',
      support_plan: expect.stringContaining('lower("Sta${var.rest}")'),
    });
    const lookup = '${lookup({ dev = "Free" }, var.rest, "Standard")}';
    expect(written(() => lookup).sku_tier).toBe(lookup);
    expect(() => written((rest) => `The ${rest} tier`)).toThrow('tier: expected ClusterTier.FREE');
  });

  test('an upgrade channel warns, until the version is left to Azure', () => {
    const withLifecycle = (lifecycle?) => {
      const { cluster, stack, variable } = setUp();
      cluster({ upgradeChannel: variable('channel').value, lifecycle });
      return stack;
    };
    expect(ruleIds(withLifecycle())).toEqual(['aks/upgrade-channel-unknown']);
    expect(ruleIds(withLifecycle({ ignoreChanges: ['kubernetes_version'] }))).toEqual([]);
    const written = (channel) => withVariables(clusterIn(withLifecycle()), { channel }).automatic_upgrade_channel;
    expect([UpgradeChannel.PATCH, UpgradeChannel.NONE].map(written)).toEqual(['patch', undefined]);
  });

  test('workload identity turns on the issuer of a statedOnly cluster only where its literal would', () => {
    const issuerWith = (given, on?: boolean) => {
      const { cluster, stack, variable } = setUp();
      cluster({ statedOnly: true, workloadIdentity: given ?? variable('on', 'bool').value });
      return withVariables(clusterIn(stack), { on }).oidc_issuer_enabled;
    };
    expect([true, false].map((on) => issuerWith(on))).toEqual([true, undefined]);
    expect([true, false].map((on) => issuerWith(undefined, on))).toEqual([true, undefined]);
  });

  test('KEDA leaves out the block that it would leave empty', () => {
    const written = (props = {}) => {
      const { cluster, stack, variable } = setUp();
      cluster({ keda: variable('on', 'bool').value, ...props });
      return clusterIn(stack);
    };
    expect(written().workload_autoscaler_profile).toBeUndefined();
    const countFor = (on) => withVariables(written(), { on }).dynamic.workload_autoscaler_profile.for_each.length;
    expect([true, false].map(countFor)).toEqual([1, 0]);
    const beside = written({ verticalPodAutoscaler: {} });
    expect([beside.dynamic, beside.workload_autoscaler_profile.keda_enabled]).toEqual([undefined, '${var.on}']);
  });

  test('a private vault leaves the role that only it needs to others, and says so', () => {
    const { cluster, stack, variable } = setUp();
    cluster({ kms: { ...KMS, privateVault: variable('private', 'bool').value } });
    expect(grantsIn(stack).map(([role]) => role)).toEqual(['Key Vault Crypto User']);
    expect(findings(stack).find(({ ruleId }) => ruleId === 'aks/roles-not-granted')?.message).toMatch(
      /Whether the role is needed is known only when Terraform runs.*Key Vault Contributor/,
    );
  });

  test('a protocol opens its port, and has the default probe for TCP alone', () => {
    const context = setUp();
    const { stack, resourceGroup, subnet, variable } = context;
    const rules = [{ name: 'dns', port: 53, protocol: variable('protocol').value }];
    const balancer = new LoadBalancer(stack, 'lb', { name: 'lb', resourceGroup, frontend: Frontend.publicIp(), rules });
    const network = { subnet: subnet('a', '10.0.0.0/24'), backendPools: [balancer.backendPool] };
    set({ vm: { network } })(context as any);
    expect(findings(stack).filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(only(stack, 'azurerm_network_security_rule')).toMatchObject({
      protocol: '${var.protocol}',
      destination_port_range: '53',
    });
    const probeFor = (protocol) => withVariables(only(stack, 'azurerm_lb_rule'), { protocol }).probe_id;
    expect([probeFor('Tcp'), probeFor('Udp')]).toEqual([expect.stringContaining('azurerm_lb_probe.'), undefined]);
  });

  test("a balancer's SNAT or floating IP reaches the rules of its members", () => {
    const joined = (propsOf, poolsOf = (balancer) => [balancer.backendPool]) => {
      const context = setUp();
      const { stack, resourceGroup, subnet, variable } = context;
      const props = { name: 'lb', resourceGroup, frontend: Frontend.publicIp(), outbound: BalancerOutbound.none() };
      const balancer = new LoadBalancer(stack, 'lb', { ...props, ...propsOf(variable('on', 'bool').value) });
      set({ vm: { network: { subnet: subnet('a', '10.0.0.0/24'), backendPools: poolsOf(balancer) } } })(context as any);
      return stack;
    };
    const http = { name: 'http', port: 80 };
    expect(notChecked(joined((on) => ({ rules: [{ ...http, outboundSnat: on }] })))).toContain('vm/no-way-out');
    expect(notChecked(joined(() => ({ rules: [{ ...http, outboundSnat: true }] })))).not.toContain('vm/no-way-out');

    const other = { name: 'other', port: 81, backendPort: 80, backendPoolName: 'other' };
    const shared = joined(
      (on) => ({ additionalBackendPools: [{ name: 'other' }], rules: [http, { ...other, floatingIp: on }] }),
      (balancer) => [balancer.backendPool, balancer.backendPoolNamed('other')],
    );
    const written = only(shared, 'azurerm_linux_virtual_machine_scale_set');
    expect([true, false].map((on) => conditionsOf(withVariables(written, { on })))).toEqual([[true], [false]]);
  });

  test("a security rule's access makes it wait for those that allow, and those that deny wait for it", () => {
    const { stack, subnet, variable } = setUp();
    const accesses = { allow: TrafficAccess.ALLOW, either: variable('access').value, deny: TrafficAccess.DENY };
    const securityRules = Object.entries(accesses).map(([name, access], index) => ({
      name,
      access,
      priority: 200 + index,
      ...SSH,
    }));
    subnet('a', '10.0.0.0/24', { securityRules });
    const waits = resourcesOf(stack, 'azurerm_network_security_rule').map(({ name, depends_on: others = [] }) => [
      name,
      others.flatMap((address) => /_rule-(\w+?)_/.exec(address)?.[1] ?? []),
    ]);
    expect(Object.fromEntries(waits)).toEqual({ allow: [], either: ['allow'], deny: ['either', 'allow'] });
  });

  test('overprovisioning counts the spare VMs only where it is on', () => {
    const context = setUp();
    const { stack, subnet, variable } = context;
    const network = { subnet: subnet('a', '10.0.0.0/27', { natGateway: true }) };
    const overprovision = variable('spare', 'bool').value;
    set({ capacity: Capacity.exactly(25), overprovision, vm: { network } })(context as any);
    const written = only(stack, 'azurerm_linux_virtual_machine_scale_set');
    expect(ruleIds(stack)).not.toContain('network/subnet-full');
    expect([true, false].map((spare) => conditionsOf(withVariables(written, { spare })))).toEqual([[false], [true]]);
  });

  test('an architecture picks the image', () => {
    const context = setUp();
    set({ vm: { image: Image.ubuntu2404({ architecture: context.variable('cpu').value }) } })(context as any);
    const skuFor = (cpu) =>
      withVariables(only(context.stack, 'azurerm_linux_virtual_machine_scale_set'), { cpu }).source_image_reference.sku;
    expect(['x64', 'Arm64'].map(skuFor)).toEqual(['server', 'server-arm64']);
  });

  test("a fleet's flag is in its trigger, so that another answer replaces the fleet", () => {
    const context = setUp();
    fleet({ vm: { encryptionAtHost: context.variable('on', 'bool').value } })(context as any);
    const triggersFor = (on) => withVariables(synth(context.stack).resource.terraform_data, { on });
    expect(triggersFor(true)).not.toEqual(triggersFor(false));
  });
});

test('the change guard speaks when a choice that replaces moves into a variable', () => {
  const ephemeral = (placement?) => ({ vmSize: 'Standard_D2ds_v5', vm: { osDisk: OsDisk.ephemeral({ placement }) } });
  const moved = set(({ variable }) => ephemeral(variable('placement').value));
  expect(brief(changeOf(set(ephemeral()), moved))).toEqual(['unknown-change vmProfile.osDisk']);
});

const flagThatIs = ({ stack }, value: boolean) => new TerraformVariable(stack, 'flag', { default: value }).value;

test.each([
  [
    'unknown-change vmProfile.encryptionAtHost',
    fleet(),
    fleet((scene) => ({ vm: { encryptionAtHost: flagThatIs(scene, false) } })),
  ],
  [
    'destructive-change windowsOutboundNat',
    pool({ osType: 'Windows' }),
    pool((scene) => ({ osType: 'Windows', windowsOutboundNat: flagThatIs(scene, true) })),
  ],
])('the change guard gives %s when that unwritten default moves into a variable', (finding, before, after) => {
  expect(brief(printed(changeOf(before, after)))).toEqual([finding]);
});

test("the change guard names each resource that a variable's new default may replace", () => {
  const scoped = (value: boolean) => (scene) => {
    const options = { kubernetesNamespace: 'apps', namespaceScoped: flagThatIs(scene, value) };
    const cluster = guardedCluster()(scene);
    cluster.addExtension('dapr', { ...options, extensionType: 'microsoft.dapr' });
    const source = FluxSource.git('https://example.com/apps.git');
    cluster.addFlux('apps', { ...options, source, kustomizations: [{ name: 'apps' }] });
  };
  const [{ message }] = changeOf(scoped(false), scoped(true));
  expect(message).toMatch(/may replace the cluster extension \S+, the Flux configuration /);
});
