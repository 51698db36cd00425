// What the Flexible and Uniform constructs do alike around their main resource.
import {
  attachVm,
  attribute,
  awaitGrants,
  byChoice,
  divideUp,
  enrol,
  enrolRefusals,
  enrolResource,
  enrolTimeouts,
  mainMeta,
  refusalsIn,
  SPOT_PRICE_RULES,
  sum,
  times,
  VmHost,
  watchImport,
} from '@azcompute/core/internal';
import { ITerraformDependable, TerraformMetaArguments, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Wired } from '../render/scale-set';
import { PLACEMENT_RULES } from '../rules/placement';
import { watchSeparateResources } from '../rules/separate-resources';
import { SET_RULES } from '../rules/set';
import { UPGRADE_RULES } from '../rules/upgrades';
import { ScaleSetSpec, sharesExtensions } from '../spec';
import { FLEXIBLE_SUPPORT, UNIFORM_SUPPORT } from '../support';
import { vmCountOf } from '../vm-count';
import { addJudgedSet, SetReader } from './as-written';
import { addUnknownIpTags, wireVm, withWiring } from './vm';

const SHARED_RULES = [...SET_RULES, ...PLACEMENT_RULES, ...UPGRADE_RULES];
/** Microsoft Learn, "Working with large virtual machine scale sets". */
const OVERPROVISION_PERCENT = 20;

function peakOf(spec: ScaleSetSpec): Pick<VmHost, 'largestCount' | 'withoutSurge' | 'arithmetic'> {
  const { largestCapacity: count } = spec;
  const withSpare = (percent: number, reason: string): Pick<VmHost, 'largestCount' | 'arithmetic'> => {
    const spare = divideUp(times(count, percent), 100);
    return { largestCount: sum(count, spare), arithmetic: `${count} VMs + ${spare} ${reason}` };
  };
  const steady = byChoice(spec.kind === 'UniformScaleSet' && spec.overprovision, (isOn) =>
    isOn ? withSpare(OVERPROVISION_PERCENT, 'overprovisioned') : { largestCount: count, arithmetic: `${count} VMs` },
  );
  const { policy } = spec.upgrades;
  if (!policy?.surge) return steady;
  return byChoice(policy.surge, (isOn) =>
    isOn
      ? { ...withSpare(policy.batchPercent, 'surge'), withoutSurge: count }
      : { ...steady, withoutSurge: steady.largestCount },
  );
}

export function hostOf(spec: ScaleSetSpec): VmHost {
  const { kind, location, sizes, zones, spot } = spec;
  const isUniform = kind === 'UniformScaleSet';
  return {
    supports: isUniform ? UNIFORM_SUPPORT : FLEXIBLE_SUPPORT,
    hasUniformOrchestration: isUniform,
    location,
    sizes,
    zones,
    systemIdentity: isUniform && spec.systemIdentity === true,
    leastCount: spec.capacity.min,
    capacity: spec.largestCapacity,
    counts: [vmCountOf(spec)],
    ...peakOf(spec),
    growsLater: spec.capacity.kind !== 'exactly',
    interchangeable: kind === 'FlexibleScaleSet' && spec.instanceMix ? 'instance-mix' : undefined,
    spot: spot && { path: 'priority', evictionPolicy: spot.evictionPolicy },
  };
}

function ignoredChanges(spec: ScaleSetSpec): string[] {
  const { kind, capacity, upgrades } = spec;
  return [
    ...(capacity.kind === 'exactly' ? [] : ['instances']),
    ...(sharesExtensions(spec) ? ['extension'] : []),
    ...(capacity.kind === 'external' ? ['tags'] : []),
    // Azure can return this block in Manual mode, where the provider refuses it (hashicorp/terraform-provider-azurerm#29118).
    ...(kind === 'UniformScaleSet' && upgrades.mode === 'Manual' ? ['automatic_os_upgrade_policy'] : []),
  ];
}

function enrolScaleSet(construct: Construct, spec: ScaleSetSpec): ITerraformDependable[] {
  const { spot } = spec;
  enrolResource(construct, spec, 'Microsoft.Compute/virtualMachineScaleSets');
  enrol(construct, SHARED_RULES, () => spec);
  enrolTimeouts(construct, spec.timeouts);
  if (spot) enrol(construct, SPOT_PRICE_RULES, () => ({ path: 'priority.maxPrice', maxPrice: spot.maxPrice }));
  return attachVm(construct, spec.vm, hostOf(spec));
}

/**
 * Enrols the shared rules and what the reader's table refuses, joins subnets and pools, has `create` make the main
 * resource, and adds autoscale. Preconditions are written in the order that their rules were enrolled.
 */
export function wireScaleSet<Props, Spec extends ScaleSetSpec>(
  construct: Construct,
  spec: Spec,
  reader: SetReader<Props, Spec>,
  renderSet: (wired: Wired<Spec>) => object,
  create: (wired: Wired<Spec>, meta: TerraformMetaArguments) => TerraformResource,
): TerraformResource {
  const wired = { ...spec, vmProfile: wireVm(construct, spec) };
  enrolRefusals(construct, spec.kind, refusalsIn(reader.fields, wired));
  const render = (props: Props): object => {
    const other = reader.specOf(props);
    return renderSet({ ...other, vmProfile: withWiring(other, wired.vmProfile) });
  };
  const resource = addJudgedSet(
    construct,
    spec,
    { ...reader, render },
    () => enrolScaleSet(construct, spec),
    (dependsOn) => create(wired, mainMeta(construct, spec, { dependsOn, ignoreChanges: ignoredChanges(spec) })),
  );
  awaitGrants(construct, resource, spec.vm);
  if (spec.vm.admin.password) watchImport(construct, resource);
  addUnknownIpTags(resource, spec.vm.interfaces);
  watchSeparateResources({ construct, spec, id: attribute(resource, 'id') });
  return resource;
}
