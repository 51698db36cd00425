import { OsDisk, Patching } from '@azcompute/core';
import { byChoice, isUnknown, markOf, Refusal, refusalsIn, VmSpec, withDefaults } from '@azcompute/core/internal';
import { uniformSpec, UniformSpec } from '../scale-set/spec';
import { LEGACY_SET_FIELDS, LEGACY_VM_FIELDS, LegacyScaleSetProps } from './props/legacy';
import { REFUSED_FIELDS } from './props/refused';
import { Blobs, LEGACY_OS_DISK, LegacyManagedDiskOptions } from './values/os-disk';
import { LEGACY_PRIORITY, LegacyPrioritySpec } from './values/priority';

/** In Azure a legacy set is a Uniform set, so it has that spec, and obeys the same rules. */
export interface LegacySpec extends UniformSpec {
  /** Set exactly when the OS disk is unmanaged. */
  readonly blobs?: Blobs;
  readonly diskOptions: LegacyManagedDiskOptions;
  readonly priority?: LegacyPrioritySpec;
  readonly windowsUpdates?: boolean;
  /** Of the props that only the current sets have. Nothing else in the spec shows them. */
  readonly refusals: readonly Refusal[];
}

/** The props that a table has rows for. */
function propsIn<Rows extends object>(
  table: Rows,
  props: LegacyScaleSetProps,
): Pick<LegacyScaleSetProps, keyof Rows & keyof LegacyScaleSetProps> {
  const members = Object.entries(props).filter(([prop]) => prop in table);
  return { ...markOf(props), ...Object.fromEntries(members) } as LegacyScaleSetProps;
}

export function legacySpec({ autoscale, ...given }: LegacyScaleSetProps): LegacySpec {
  const { priority, ...set } = withDefaults(LEGACY_SET_FIELDS, propsIn(LEGACY_SET_FIELDS, given));
  const { osDisk, windowsUpdates, ...vm } = withDefaults(LEGACY_VM_FIELDS, propsIn(LEGACY_VM_FIELDS, given));
  const { image, blobs, ...disk } = LEGACY_OS_DISK.of(osDisk);
  const specWith = (updates: boolean | undefined): UniformSpec => {
    const patching = updates === undefined ? undefined : updates ? Patching.byOs() : Patching.manual();
    return uniformSpec({ ...set, autoscale, vmProfile: { ...vm, image, osDisk: OsDisk.managed(disk), patching } });
  };
  const spec = specWith(windowsUpdates);
  const patchingWith = (updates: boolean | undefined): VmSpec['patching'] => specWith(updates).vm.patching;
  return {
    ...spec,
    vm: isUnknown(windowsUpdates) ? { ...spec.vm, patching: byChoice(windowsUpdates, patchingWith) } : spec.vm,
    blobs,
    diskOptions: disk,
    priority: priority && LEGACY_PRIORITY.of(priority),
    windowsUpdates,
    refusals: refusalsIn(REFUSED_FIELDS, given),
  };
}
