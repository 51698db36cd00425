import { OsType } from '@azcompute/core';
import {
  asTyped,
  byChoice,
  CAPACITY,
  CapacitySpec,
  DemandedSize,
  formula,
  HEALTH_CHECK,
  isListToken,
  isStatedOnly,
  isUnknown,
  isUnstated,
  PRIORITY,
  ResourceSpec,
  resourceSpec,
  SpotSpec,
  VmSpec,
  vmSpec,
  WithDefaults,
  withDefaults,
} from '@azcompute/core/internal';
import { Token } from 'cdktf';
import { AutoscaleOptions } from '../autoscale/props';
import { largestCapacity } from '../autoscale/spec';
import { FLEXIBLE_FIELDS, FlexibleScaleSetProps, InstanceMix, InstanceMixSpec } from './props/flexible';
import { ALL_FLEXIBLE_FIELDS, ALL_UNIFORM_FIELDS } from './props/other-mode';
import { REPAIR_FIELDS, RepairOptions, ScaleSetProps } from './props/shared';
import { UNIFORM_FIELDS, UniformScaleSetProps } from './props/uniform';
import { UPGRADES, Upgrades, UpgradesSpec } from './values/upgrades';

/** The values of either mode that are not just the prop or its default. */
interface Derived extends ResourceSpec {
  /** `vmSize`, and then the other sizes of an instance mix, without repeats. */
  readonly sizes: readonly DemandedSize[];
  readonly capacity: CapacitySpec;
  /** The most VMs that can be asked for, schedules included. May be a token. */
  readonly largestCapacity: number;
  readonly autoscale?: AutoscaleOptions;
  /** From `vmProfile` and `healthCheck`. */
  readonly vm: VmSpec;
  /** Empty without zones. May be a list token. */
  readonly zones: string[];
  /** From `priority`. Undefined for regular VMs. */
  readonly spot?: SpotSpec;
  /** Undefined when an extension's type is a token. */
  readonly hasHealthSource: boolean | undefined;
  /** Undefined when no block is written. */
  readonly repair: Required<RepairOptions> | undefined;
  readonly upgrades: UpgradesSpec;
}

type SpecOf<Props, Rows> = Derived &
  Omit<WithDefaults<Props, Rows>, keyof Derived | 'vmProfile' | 'healthCheck' | 'priority' | 'instanceMix'>;

export interface FlexibleSpec extends SpecOf<FlexibleScaleSetProps, typeof FLEXIBLE_FIELDS> {
  readonly kind: 'FlexibleScaleSet';
  readonly instanceMix?: InstanceMixSpec;
}

export interface UniformSpec extends Omit<SpecOf<UniformScaleSetProps, typeof UNIFORM_FIELDS>, 'faultDomainCount'> {
  readonly kind: 'UniformScaleSet';
  /** Undefined where Azure chooses. */
  readonly faultDomainCount?: number;
}

export type ScaleSetSpec = FlexibleSpec | UniformSpec;

function hasHealthSource({ extensions }: VmSpec, probeId: string | undefined): boolean | undefined {
  // The provider recognises the extension only in this case.
  const isHealth = (type: string): boolean => /^ApplicationHealth(Linux|Windows)$/.test(type);
  if (probeId !== undefined || extensions.some(({ extensionType: type }) => isHealth(type))) return true;
  return extensions.some(({ extensionType: type }) => isUnknown(type)) ? undefined : false;
}

function repairSpec(given: RepairOptions | undefined, hasSource: boolean | undefined): Derived['repair'] {
  // Without a health source the provider refuses the block, even one that says "off".
  if (!hasSource && (given === undefined || given.enabled === false)) return undefined;
  return withDefaults(REPAIR_FIELDS, given ?? {});
}

type SharedProps = ScaleSetProps & { readonly upgrades: Upgrades; readonly healthProbeId?: string };

function derivedFrom(props: SharedProps): Derived {
  const capacity = CAPACITY.of(props.capacity);
  const healthCheck = props.healthCheck && HEALTH_CHECK.of(props.healthCheck);
  const vm = vmSpec(props.vmProfile, { name: props.name, healthCheck });
  const hasSource = hasHealthSource(vm, props.healthProbeId);
  return {
    ...resourceSpec(props),
    sizes: [{ name: props.vmSize, path: 'vmSize' }],
    capacity,
    largestCapacity: largestCapacity(capacity, props.autoscale),
    autoscale: props.autoscale,
    vm,
    zones: props.zones ?? [],
    spot: props.priority && PRIORITY.of(props.priority),
    hasHealthSource: hasSource,
    repair: isUnstated(props, 'repair') ? undefined : repairSpec(props.repair, hasSource),
    upgrades: UPGRADES.of(props.upgrades),
  };
}

function withInstanceMix(spec: FlexibleSpec, mix: InstanceMix): FlexibleSpec {
  const { additionalVmSizes: additional } = mix;
  const listed = [
    ...spec.sizes,
    ...additional.map((name, index) => ({ name, path: `instanceMix.additionalVmSizes[${index}]` })),
  ];
  const sizes = listed.filter(({ name }, index) => listed.findIndex((size) => size.name === name) === index);
  const allVmSizes = isListToken(additional)
    ? Token.asList(formula([[spec.vmSize], additional], (lists) => `setunion(${lists.join(', ')})`))
    : [...new Set([asTyped(spec, 'vmSize'), ...asTyped(mix, 'additionalVmSizes')])];
  return { ...spec, sizes, instanceMix: { ...mix, allVmSizes } };
}

// Both functions keep `vmProfile` and `autoscale` as they were given: their own specs have to know what was left out.

export function flexibleSpec({ vmProfile, autoscale, ...given }: FlexibleScaleSetProps): FlexibleSpec {
  const { instanceMix, ...props } = withDefaults(ALL_FLEXIBLE_FIELDS, given);
  const derived = derivedFrom({ ...props, vmProfile, autoscale });
  const spec: FlexibleSpec = {
    ...props,
    ...derived,
    kind: 'FlexibleScaleSet',
    // A capacity reservation needs several placement groups, so there the choice cannot be left to Azure.
    singlePlacementGroup: props.singlePlacementGroup ?? (derived.vm.capacityReservationGroupId ? false : undefined),
  };
  return instanceMix ? withInstanceMix(spec, instanceMix) : spec;
}

/** Azure refuses automatic OS upgrades while Windows Update is on, as it is by default. */
function withDerivedUpdates({ vm, upgrades }: Derived): VmSpec {
  if (vm.osType !== OsType.WINDOWS || vm.patching.isChosen || isStatedOnly(vm)) return vm;
  const patching = byChoice(upgrades.policy?.automaticOsUpgrades, (isOn): VmSpec['patching'] =>
    isOn ? { ...vm.patching, mode: 'Manual', automaticUpdates: false } : vm.patching,
  );
  return { ...vm, patching };
}

/** Whether Azure refuses one fault domain. The H sizes and dedicated hosts take it in one placement group too. */
export function needsSeveralFaultDomains(
  set: Pick<UniformSpec, 'singlePlacementGroup' | 'vmSize' | 'hostGroupId'>,
): boolean {
  const { singlePlacementGroup, vmSize, hostGroupId } = set;
  return singlePlacementGroup && hostGroupId === undefined && !isUnknown(vmSize) && !vmSize.startsWith('Standard_H');
}

export function uniformSpec({ vmProfile, autoscale, ...given }: UniformScaleSetProps): UniformSpec {
  const props = withDefaults(ALL_UNIFORM_FIELDS, given);
  const derived = derivedFrom({ ...props, vmProfile, autoscale });
  const faultDomainCount = byChoice(props.singlePlacementGroup, (singlePlacementGroup) =>
    isStatedOnly(props) || needsSeveralFaultDomains({ ...props, singlePlacementGroup })
      ? given.faultDomainCount
      : props.faultDomainCount,
  );
  return { ...props, ...derived, kind: 'UniformScaleSet', faultDomainCount, vm: withDerivedUpdates(derived) };
}

/** Whether others add extensions to the set. They are one Terraform set, which `ignore_changes` cannot reach into. */
export function sharesExtensions({ capacity, extensionsSetByPolicy = [] }: ScaleSetSpec): boolean {
  return capacity.kind === 'external' || extensionsSetByPolicy.length > 0;
}
