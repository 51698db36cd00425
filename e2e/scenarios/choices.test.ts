import { AksCluster, ApiAccess, ClusterNetwork, MaintenanceWindow } from '@azcompute/aks';
import {
  Admin,
  AzureProvider,
  Capacity,
  HealthCheck,
  Image,
  Network,
  OsDisk,
  Peer,
  Priority,
  ResourceGroupRef,
} from '@azcompute/core';
import { ComputeFleet } from '@azcompute/fleet';
import { Frontend, LoadBalancer, ScaleSchedule, UniformScaleSet, Upgrades } from '@azcompute/scaleset';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { expect, test } from 'vitest';
import { GUID, SSH_KEY } from '../../test/support/stack';
import { resourceId, runScenario, Step } from '../harness';

const ANSWERS = {
  access: 'Deny',
  protocol: 'Udp',
  caching: 'ReadOnly',
  from_image: false,
  overprovision: false,
  surge: true,
  days: ['Friday', 'Saturday'],
  tier: 'Standard',
  channel: 'none',
  policy: 'calico',
  integration: false,
  keda: false,
  weekday: 'Sunday',
  os: 'Linux',
  eviction: 'Delete',
  keep: true,
};

const platform = (withVariables: boolean) => (app) => {
  const stack = new TerraformStack(app, 'platform');
  new AzureProvider(stack, 'azure');
  const given = (name: keyof typeof ANSWERS): any => {
    const type = { string: 'string', boolean: 'bool', object: 'list(string)' }[typeof ANSWERS[name]];
    return withVariables ? new TerraformVariable(stack, name, { type }).value : ANSWERS[name];
  };
  const resourceGroup = ResourceGroupRef.fromName('apps', 'westeurope');
  const network = new Network(stack, 'network', { name: 'net', resourceGroup, addressSpace: ['10.0.0.0/16'] });
  const source = Peer.serviceTag('VirtualNetwork');
  const subnet = network.addSubnet('vms', {
    addressPrefix: '10.0.0.0/24',
    securityRules: [
      { name: 'dns', priority: 200, ports: ['53'], source, access: given('access'), protocol: given('protocol') },
    ],
  });
  const balancer = new LoadBalancer(stack, 'lb', {
    name: 'web',
    resourceGroup,
    frontend: Frontend.publicIp(),
    rules: [{ name: 'http', port: 80 }],
  });
  const vmProfile = { image: Image.ubuntu2404(), admin: Admin.withSshKeys('ops', [SSH_KEY]) };
  new UniformScaleSet(stack, 'web', {
    name: 'web',
    resourceGroup,
    vmSize: 'Standard_D2s_v5',
    capacity: Capacity.autoscale(2, 50),
    autoscale: {
      schedules: [ScaleSchedule.weekly('late', { days: given('days'), start: '22:00', end: '02:00', min: 3, max: 50 })],
    },
    healthCheck: HealthCheck.tcp(80),
    overprovision: given('overprovision'),
    upgrades: Upgrades.rolling({ surge: given('surge') }),
    vmProfile: {
      ...vmProfile,
      osDisk: OsDisk.managed({ caching: given('caching') }),
      dataDisks: [{ sizeGib: 64, fromImage: given('from_image') }],
      network: { subnet, backendPools: [balancer.backendPool] },
    },
  });
  const pool = { vmSize: 'Standard_D4s_v5', capacity: Capacity.exactly(3) };
  new AksCluster(stack, 'cluster', {
    name: 'apps',
    resourceGroup,
    kubernetesVersion: '1.36',
    systemPool: pool,
    tier: given('tier'),
    costAnalysis: true,
    keda: given('keda'),
    upgradeChannel: given('channel'),
    network: ClusterNetwork.overlay({ networkPolicy: given('policy') }),
    nodeOsWindow: MaintenanceWindow.weekly(given('weekday'), { startTime: '02:00' }),
    apiAccess: ApiAccess.privateEndpoint({ vnetIntegration: given('integration') }),
    adminGroupIds: [GUID],
  }).addNodePool('spot', {
    ...pool,
    osType: given('os'),
    priority: Priority.spot({ evictionPolicy: given('eviction') }),
  });
  new ComputeFleet(stack, 'fleet', {
    name: 'batch',
    resourceGroup,
    vmSizes: ['Standard_D4s_v5'],
    onDemand: { capacity: 2 },
    vmProfile: {
      ...vmProfile,
      dataDisks: [{ sizeGib: 64, keepOnDelete: given('keep') }],
      network: { subnet: network.addSubnet('batch', { addressPrefix: '10.0.1.0/24', natGateway: true }) },
    },
  });
};

const FLEET = 'azurerm_resource_group_template_deployment.fleet';
const AUTOSCALE = 'azurerm_monitor_autoscale_setting.web_autoscale_7F41EA29';

const planWith = (answers: object, step: Partial<Step>): Step => ({
  name: `with ${JSON.stringify(answers)}`,
  program: platform(true),
  variables: { ...ANSWERS, ...answers },
  mode: 'plan',
  ...step,
});
const refuses = (answers: object, message: RegExp): Step =>
  planWith(answers, {
    expectFailure: 'plan',
    check: ({ error }) => expect(error.replace(/\s+/g, ' ')).toMatch(message),
  });

test('flags and enums from variables deploy what their literals do, and their mistakes stop the plan', async () => {
  await runScenario(
    [
      { name: 'literals', program: platform(false) },
      planWith(
        {},
        {
          mode: 'apply',
          check({ plan, writes }) {
            // The template gets parameters, and the profile that ends the schedule is no longer named after its time.
            expect(plan.actions).toEqual({ [FLEET]: 'update', [AUTOSCALE]: 'update' });
            const { profiles } = writes.find(({ path }) => /autoscalesettings/i.test(path))!.body.properties;
            expect(profiles.flatMap(({ recurrence }) => (recurrence ? [recurrence.schedule.days] : []))).toEqual([
              ['Friday', 'Saturday'],
              ['Saturday', 'Sunday'],
            ]);
          },
        },
      ),
      planWith(
        { tier: 'Premium', channel: 'patch', keda: true, keep: false },
        {
          mode: 'apply',
          check({ plan, writes }) {
            expect(plan.replaced).toContain(FLEET);
            const { sku, properties } = writes.findLast(({ path }) => path.endsWith('/managedClusters/apps'))!.body;
            expect([sku.tier, properties.supportPlan, properties.autoUpgradeProfile.upgradeChannel]).toEqual([
              'Premium',
              'AKSLongTermSupport',
              'patch',
            ]);
            expect(properties.workloadAutoScalerProfile.keda.enabled).toBe(true);
          },
        },
      ),
      refuses({ tier: 'Free' }, /\[aks\/cost-analysis-tier\] costAnalysis/),
      refuses({ overprovision: true }, /\[scaleset\/[\w-]+\] .*overprovision/),
      refuses({ policy: 'calcio' }, /item not found/),
    ],
    { seed: (arm) => arm.seed(resourceId('apps')) },
  );
});
