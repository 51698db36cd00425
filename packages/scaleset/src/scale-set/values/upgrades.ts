import {
  asOpposite,
  asSecondsDuration,
  Fields,
  flag,
  isUnstated,
  optional,
  struct,
  valueClass,
  wholeNumber,
  withDefaults,
} from '@azcompute/core/internal';
import { UniformConfig } from '../render/configs';

/** How Azure takes VMs through an upgrade, a batch at a time. All of it changes in place. */
export interface UpgradeOptions {
  /**
   * The share of the VMs in one batch, from 5 to 100.
   * @default 20
   */
  readonly batchPercent?: number;
  /**
   * The share of all VMs that may be unhealthy before the upgrade stops, from 5 to 100.
   * @default 20
   */
  readonly maxUnhealthyPercent?: number;
  /**
   * The share of the upgraded VMs that may be unhealthy before the upgrade stops.
   * @default 20
   */
  readonly maxUnhealthyUpgradedPercent?: number;
  /**
   * The wait between batches.
   * @default 0
   */
  readonly pauseSeconds?: number;
  /**
   * Makes new VMs before deleting the old, so that capacity holds and new custom data arrives. It needs spare quota.
   * @default false
   */
  readonly surge?: boolean;
  /**
   * Lets a batch hold VMs of several zones.
   * @default false
   */
  readonly crossZone?: boolean;
  /**
   * Upgrades unhealthy VMs before healthy ones.
   * @default false
   */
  readonly unhealthyFirst?: boolean;
  /**
   * Has Azure roll out each new version of the image. Only a Uniform scale set can ask for it.
   * @default false
   */
  readonly automaticOsUpgrades?: boolean;
  /**
   * Whether a VM that stays unhealthy after an automatic OS upgrade gets its old OS disk back.
   * @default true
   */
  readonly automaticOsRollback?: boolean;
}

const OS_OPTIONS = ['automaticOsUpgrades', 'automaticOsRollback'] as const;

// The provider requires these members of each policy, once the policy is there.
const hasOsUpgradePolicy = (options: UpgradeOptions): boolean => OS_OPTIONS.some((prop) => !isUnstated(options, prop));
const hasBatches = (options: UpgradeOptions & { readonly isRolling?: boolean }): boolean =>
  options.isRolling === true ||
  (Object.keys(UPGRADE_FIELDS) as (keyof UpgradeOptions)[]).some(
    (prop) => !prop.startsWith('automaticOs') && !isUnstated(options, prop),
  );

/** The outputs are those of a Uniform set, which has every option. */
export const UPGRADE_FIELDS = {
  batchPercent: {
    check: optional(wholeNumber),
    default: 20,
    range: [5, 100, 'scaleset/upgrade-batches'],
    to: 'rollingUpgradePolicy.maxBatchInstancePercent',
    needed: hasBatches,
  },
  maxUnhealthyPercent: {
    check: optional(wholeNumber),
    default: 20,
    range: [5, 100, 'scaleset/upgrade-batches'],
    to: 'rollingUpgradePolicy.maxUnhealthyInstancePercent',
    needed: hasBatches,
  },
  maxUnhealthyUpgradedPercent: {
    check: optional(wholeNumber),
    default: 20,
    range: [0, 100, 'scaleset/upgrade-batches'],
    to: 'rollingUpgradePolicy.maxUnhealthyUpgradedInstancePercent',
    needed: hasBatches,
  },
  pauseSeconds: {
    check: optional(wholeNumber),
    default: 0,
    to: 'rollingUpgradePolicy.pauseTimeBetweenBatches',
    as: asSecondsDuration,
    needed: hasBatches,
  },
  surge: { check: optional(flag), default: false, to: 'rollingUpgradePolicy.maximumSurgeInstancesEnabled' },
  crossZone: { check: optional(flag), default: false, to: 'rollingUpgradePolicy.crossZoneUpgradesEnabled' },
  unhealthyFirst: {
    check: optional(flag),
    default: false,
    to: 'rollingUpgradePolicy.prioritizeUnhealthyInstancesEnabled',
  },
  automaticOsUpgrades: {
    check: optional(flag),
    default: false,
    to: 'automaticOsUpgradePolicy.enableAutomaticOsUpgrade',
    needed: hasOsUpgradePolicy,
  },
  automaticOsRollback: {
    check: optional(flag),
    default: true,
    to: 'automaticOsUpgradePolicy.disableAutomaticRollback',
    as: asOpposite,
    needed: hasOsUpgradePolicy,
  },
} satisfies Fields<UpgradeOptions, UniformConfig>;
const OPTIONS = struct<UpgradeOptions>(UPGRADE_FIELDS);

export type UpgradePolicy = Required<UpgradeOptions> & { readonly isRolling?: boolean };

export interface UpgradesSpec {
  readonly mode: 'Manual' | 'Rolling' | 'Automatic';
  /** Absent exactly in Manual mode. */
  readonly policy?: UpgradePolicy;
}

export const UPGRADES = valueClass<Upgrades, UpgradesSpec>('Upgrades', 'Upgrades.rolling()');

/** How an edit to a scale set reaches its running VMs. Changing between the three replaces the scale set. */
export class Upgrades {
  /** Azure leaves running VMs as they are. The provider still updates and reimages a Uniform set's, unless told not to. */
  public static manual(): Upgrades {
    return UPGRADES.make(new Upgrades(), 'manual', () => ({ mode: 'Manual' }));
  }

  /** Azure upgrades a batch at a time, and stops when too many VMs are unhealthy. It needs a health check. */
  public static rolling(options?: UpgradeOptions): Upgrades {
    return UPGRADES.make(new Upgrades(), 'rolling', (args) => ({
      mode: 'Rolling',
      policy: { ...withDefaults(UPGRADE_FIELDS, args.options(options, OPTIONS)), isRolling: true },
    }));
  }

  /** Azure upgrades the VMs in any order, and maybe all at once. The batch options govern only OS upgrades. */
  public static automatic(options?: UpgradeOptions): Upgrades {
    return UPGRADES.make(new Upgrades(), 'automatic', (args) => ({
      mode: 'Automatic',
      policy: withDefaults(UPGRADE_FIELDS, args.options(options, OPTIONS)),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

/** How the prop `upgrades` comes in, on every kind of set. */
export const UPGRADES_INPUT = { check: optional(UPGRADES), default: Upgrades.manual() };
