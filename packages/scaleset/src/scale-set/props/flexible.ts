import {
  Fields,
  listOf,
  oneOf,
  optional,
  Part,
  struct,
  text,
  VM_PROFILE,
  vmSize,
  wholeNumber,
} from '@azcompute/core/internal';
import type {
  OrchestratedVirtualMachineScaleSetPriorityMix as PriorityMixBlock,
  OrchestratedVirtualMachineScaleSetSkuProfile as SkuProfileBlock,
} from '@cdktf/provider-azurerm/lib/orchestrated-virtual-machine-scale-set';
import { MOST_VMS } from '../../limits';
import { FlexibleConfig } from '../render/configs';
import { FLEXIBLE_VM_OUTPUTS } from '../render/flexible-vm';
import { FLEXIBLE_UPGRADES_ROW } from '../render/upgrades';
import { UPGRADES_INPUT } from '../values/upgrades';
import { SCALE_SET_FIELDS, ScaleSetProps } from './shared';

/** How Azure chooses among the sizes of an instance mix. Their order means nothing. */
export enum MixStrategy {
  /** The cheapest that is available. */
  LOWEST_PRICE = 'LowestPrice',
  /** The one with the most spare capacity, which makes Spot evictions rarer. */
  CAPACITY_OPTIMIZED = 'CapacityOptimized',
}

/** Several VM sizes in one Flexible scale set. */
export interface InstanceMix {
  /** Up to four sizes besides `vmSize`. They change in place. */
  readonly additionalVmSizes: string[];
  /**
   * How Azure chooses among them.
   * @default MixStrategy.LOWEST_PRICE
   */
  readonly strategy?: MixStrategy;
}

export interface InstanceMixSpec extends InstanceMix {
  /** `vmSize`, and then the additional sizes, without repeats. May be a list token. */
  readonly allVmSizes: string[];
}

const INSTANCE_MIX_FIELDS = {
  additionalVmSizes: {
    check: listOf(vmSize),
    to: ['vmSizes'],
    render: (_sizes: unknown, mix: InstanceMixSpec): Part<SkuProfileBlock> => ({ vmSizes: mix.allVmSizes }),
    read: (profile) => profile.vmSizes?.slice(1),
  },
  strategy: {
    check: optional(oneOf('MixStrategy', MixStrategy)),
    default: MixStrategy.LOWEST_PRICE,
    to: 'allocationStrategy',
    needed: true,
  },
} satisfies Fields<InstanceMix, SkuProfileBlock>;

/** The regular VMs of a Spot scale set. The provider sends these only when it creates the set. */
export interface RegularBase {
  /** How many VMs are regular before any is Spot. */
  readonly count: number;
  /**
   * The share of the VMs above that count which are regular too.
   * @default 0
   */
  readonly percentAboveBase?: number;
}

const REGULAR_BASE_FIELDS = {
  count: { check: wholeNumber, range: [0, MOST_VMS, 'scaleset/regular-base'], to: 'baseRegularCount' },
  percentAboveBase: {
    check: optional(wholeNumber),
    default: 0,
    range: [0, 100, 'scaleset/regular-base'],
    to: 'regularPercentageAboveBase',
  },
} satisfies Fields<RegularBase, PriorityMixBlock>;

export const NETWORK_API_VERSIONS = { usual: '2020-11-01', later: '2022-11-01' };

/** The props of a `FlexibleScaleSet`. */
export interface FlexibleScaleSetProps extends ScaleSetProps {
  /**
   * More sizes for Azure to choose from. Changing it replaces the scale set when it is added or removed.
   * @default - only `vmSize`
   */
  readonly instanceMix?: InstanceMix;
  /**
   * Keeps some VMs of a Spot set regular.
   * @default - with `Priority.spot()`, all are Spot
   */
  readonly regularBase?: RegularBase;
  /**
   * The SKU and tier of the VMs' own public addresses, such as `Standard_Regional`. Changing it replaces the scale set.
   * @default - Azure's choice
   */
  readonly publicIpSku?: string;
  /**
   * The Network API version that Azure makes the interfaces with: `2020-11-01` or `2022-11-01`.
   * @default - the later one with an auxiliary processor or a `vmSize` that is a token, and else the earlier
   */
  readonly networkApiVersion?: string;
}

export const FLEXIBLE_FIELDS = {
  ...SCALE_SET_FIELDS,
  faultDomainCount: { ...SCALE_SET_FIELDS.faultDomainCount, needed: true },
  vmSize: {
    check: vmSize,
    to: ['skuName'],
    render: (size: string, { instanceMix }: { readonly instanceMix?: object }): Part<FlexibleConfig> => ({
      skuName: instanceMix ? 'Mix' : size,
    }),
    read: ({ skuName, skuProfile }) => skuProfile?.vmSizes?.[0] ?? skuName,
  },
  vmProfile: { check: VM_PROFILE, fields: FLEXIBLE_VM_OUTPUTS },
  upgrades: { ...UPGRADES_INPUT, ...FLEXIBLE_UPGRADES_ROW },
  instanceMix: {
    check: optional(struct<InstanceMix>(INSTANCE_MIX_FIELDS)),
    to: 'skuProfile',
    fields: INSTANCE_MIX_FIELDS,
  },
  regularBase: {
    check: optional(struct<RegularBase>(REGULAR_BASE_FIELDS)),
    to: 'priorityMix',
    fields: REGULAR_BASE_FIELDS,
  },
  publicIpSku: {
    check: optional(text),
    to: ['networkInterface[].ipConfiguration[].publicIpAddress[].skuName'],
    // A row cannot reach into another's list of blocks, so the row of each public address writes it.
    render: () => undefined,
    read: ({ networkInterface = [] }) =>
      networkInterface
        .flatMap(({ ipConfiguration = [] }) => ipConfiguration)
        .flatMap(({ publicIpAddress = [] }) => publicIpAddress)
        .at(0)?.skuName,
  },
  networkApiVersion: { check: optional(text), to: 'networkApiVersion' },
} satisfies Fields<FlexibleScaleSetProps, FlexibleConfig>;
