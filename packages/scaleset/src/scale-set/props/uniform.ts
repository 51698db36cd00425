import {
  asMinutesDuration,
  Attributes,
  azureId,
  Fields,
  flag,
  known,
  location,
  oneOf,
  optional,
  Part,
  struct,
  VM_PROFILE,
  vmSize,
  VmSpec,
  wholeNumber,
} from '@azcompute/core/internal';
import type {
  LinuxVirtualMachineScaleSetScaleIn as ScaleInBlock,
  LinuxVirtualMachineScaleSetSpotRestore as SpotRestoreBlock,
} from '@cdktf/provider-azurerm/lib/linux-virtual-machine-scale-set';
import { UniformConfig } from '../render/configs';
import { UNIFORM_VM_OUTPUTS } from '../render/uniform-vm';
import { UNIFORM_UPGRADES_ROW } from '../render/upgrades';
import { UPGRADES_INPUT } from '../values/upgrades';
import { SCALE_SET_FIELDS, ScaleSetProps } from './shared';

/** Which VMs go first when a Uniform scale set shrinks. Zones are kept even in every case. */
export enum ScaleInOrder {
  /** Evens out the fault domains, and then takes the highest instance id. */
  BALANCED = 'Default',
  /** The newest. */
  NEWEST_FIRST = 'NewestVM',
  /** The oldest. */
  OLDEST_FIRST = 'OldestVM',
}

/** How a Uniform scale set shrinks. */
export interface ScaleInOptions {
  /**
   * Which VMs go first.
   * @default ScaleInOrder.BALANCED
   */
  readonly order?: ScaleInOrder;
  /**
   * Deletes them without a clean shutdown.
   * @default false
   */
  readonly forceDeletion?: boolean;
}

const SCALE_IN_FIELDS = {
  order: { check: optional(oneOf('ScaleInOrder', ScaleInOrder)), default: ScaleInOrder.BALANCED, to: 'rule' },
  forceDeletion: { check: optional(flag), default: false, to: 'forceDeletionEnabled' },
} satisfies Fields<ScaleInOptions, ScaleInBlock>;

/** How Azure brings back evicted Spot VMs. */
export interface SpotRestoreOptions {
  /**
   * Whether it tries. Changing it replaces the scale set.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * For how long it tries, from 15 to 120. Changing it replaces the scale set.
   * @default 60
   */
  readonly timeoutMinutes?: number;
}

const SPOT_RESTORE_FIELDS = {
  enabled: { check: optional(flag), default: true, to: 'enabled', guardedAsStruct: true, needed: true },
  timeoutMinutes: {
    check: optional(wholeNumber),
    default: 60,
    range: [15, 120, 'scaleset/spot-restore'],
    to: 'timeout',
    as: asMinutesDuration,
    guardedAsStruct: true,
  },
} satisfies Fields<SpotRestoreOptions, SpotRestoreBlock>;

/** The props of a `UniformScaleSet`. */
export interface UniformScaleSetProps extends ScaleSetProps {
  /**
   * Starts spare VMs at each scale-out, and keeps those that come up first. The spares are free but count against quota.
   * @default false
   */
  readonly overprovision?: boolean;
  /**
   * With `overprovision`, holds extensions back until the spare VMs are gone.
   * @default false
   */
  readonly skipExtensionsOnSpareVms?: boolean;
  /**
   * Gives the set an identity of its own, which is deleted with it.
   * @default false
   */
  readonly systemIdentity?: boolean;
  /**
   * A load balancer probe as the health source, in place of `healthCheck`. Put a rule that uses it in `dependsOn`.
   * @default - none
   */
  readonly healthProbeId?: string;
  /**
   * Which VMs go when the set shrinks, and how.
   * @default - balanced, with a clean shutdown
   */
  readonly scaleIn?: ScaleInOptions;
  /**
   * Has Azure bring back evicted Spot VMs. `{}` takes every default. Changing it replaces the scale set.
   * @default - off for a new set, and left as it is on a live one
   */
  readonly spotRestore?: SpotRestoreOptions;
  /**
   * Has Azure retry a VM whose creation fails.
   * @default false
   */
  readonly resilientCreation?: boolean;
  /**
   * Has Azure retry a VM whose deletion fails.
   * @default false
   */
  readonly resilientDeletion?: boolean;
  /**
   * The group of dedicated hosts to run on. Changing it replaces the scale set.
   * @default - shared hosts
   */
  readonly hostGroupId?: string;
  /**
   * The edge zone of the region to run in. Changing it replaces the scale set.
   * @default - the region itself
   */
  readonly edgeZone?: string;
}

export const UNIFORM_FIELDS = {
  ...SCALE_SET_FIELDS,
  vmSize: { check: vmSize, to: 'sku' },
  vmProfile: { check: VM_PROFILE, fields: UNIFORM_VM_OUTPUTS },
  upgrades: { ...UPGRADES_INPUT, ...UNIFORM_UPGRADES_ROW },
  singlePlacementGroup: { ...SCALE_SET_FIELDS.singlePlacementGroup, default: false, providerDefault: true },
  overprovision: { check: optional(flag), default: false, to: 'overprovision', providerDefault: true },
  skipExtensionsOnSpareVms: {
    check: optional(flag),
    default: false,
    to: 'doNotRunExtensionsOnOverprovisionedMachines',
  },
  systemIdentity: {
    check: optional(known(flag, 'whether the identity block is written')),
    default: false,
    to: ['identity.type'],
    render(isOn: boolean, { vm }: { readonly vm: VmSpec }): Part<Pick<UniformConfig, 'identity'>> | undefined {
      const type = vm.identities.length > 0 ? 'SystemAssigned, UserAssigned' : 'SystemAssigned';
      return isOn ? { identity: { type } } : undefined;
    },
    read: ({ identity }: Attributes<Pick<UniformConfig, 'identity'>>) => identity?.type?.includes('SystemAssigned'),
  },
  healthProbeId: { check: optional(azureId('Microsoft.Network/loadBalancers/probes')), to: 'healthProbeId' },
  // Its defaults are written out, since the provider sends nothing for a block that is removed.
  scaleIn: {
    check: optional(struct<ScaleInOptions>(SCALE_IN_FIELDS)),
    default: {},
    to: 'scaleIn',
    fields: SCALE_IN_FIELDS,
  },
  spotRestore: {
    check: optional(struct<SpotRestoreOptions>(SPOT_RESTORE_FIELDS)),
    to: 'spotRestore',
    fields: SPOT_RESTORE_FIELDS,
  },
  resilientCreation: { check: optional(flag), default: false, to: 'resilientVmCreationEnabled' },
  resilientDeletion: { check: optional(flag), default: false, to: 'resilientVmDeletionEnabled' },
  hostGroupId: { check: optional(azureId('Microsoft.Compute/hostGroups')), to: 'hostGroupId' },
  edgeZone: { check: optional(location), to: 'edgeZone' },
} satisfies Fields<UniformScaleSetProps, UniformConfig>;
