import { EvictionPolicy } from '@azcompute/core';
import { anyNumber, evictionPolicy, flag, NO_PRICE_CAP, oneOf, optional, wholeNumber } from '@azcompute/core/internal';
import { ArmRegularProfile, ArmSpotProfile } from '../arm/fleet';
import { Decimal } from '../arm/values';
import { FleetFields, NEVER, WHEN_CHANGED } from '../replaces';

/** How Azure chooses among the sizes for Spot VMs. */
export enum SpotStrategy {
  /** The cheapest of those with the most spare capacity. */
  PRICE_CAPACITY_OPTIMIZED = 'PriceCapacityOptimized',
  /** The cheapest, however likely an eviction is. */
  LOWEST_PRICE = 'LowestPrice',
  /** Those with the most spare capacity. */
  CAPACITY_OPTIMIZED = 'CapacityOptimized',
}

/** How Azure chooses among the sizes for on-demand VMs. */
export enum OnDemandStrategy {
  /** In the order of `vmSizes`. */
  PRIORITIZED = 'Prioritized',
  /** The cheapest. */
  LOWEST_PRICE = 'LowestPrice',
}

/** A fleet's Spot VMs. */
export interface FleetSpot {
  /** How many VMs to ask for. Lowering it removes none: evicted VMs are just not replaced. */
  readonly capacity: number;
  /**
   * The request fails unless Azure has this many. It cannot go with `maintain`. Changing it replaces the fleet.
   * @default 0
   */
  readonly minCapacity?: number;
  /**
   * Whether Azure replaces evicted VMs. Changing it replaces the fleet.
   * @default false
   */
  readonly maintain?: boolean;
  /**
   * The most to pay for one VM, in US dollars an hour. Changing it replaces the fleet.
   * @default -1, which pays up to the regular price, so that no VM is evicted over price
   */
  readonly maxPrice?: number;
  /**
   * What eviction does. Changing it replaces the fleet.
   * @default EvictionPolicy.DELETE
   */
  readonly evictionPolicy?: EvictionPolicy;
  /**
   * How sizes are chosen. Changing it replaces the fleet.
   * @default SpotStrategy.PRICE_CAPACITY_OPTIMIZED
   */
  readonly strategy?: SpotStrategy;
}

export const SPOT_FIELDS = {
  capacity: { check: wholeNumber, to: 'capacity', replaces: NEVER },
  minCapacity: { check: optional(wholeNumber), default: 0, to: 'minCapacity', replaces: WHEN_CHANGED },
  maintain: {
    check: optional(flag),
    default: false,
    to: 'maintain',
    replaces: WHEN_CHANGED,
    providerDefault: true,
  },
  maxPrice: {
    check: optional(anyNumber),
    default: NO_PRICE_CAP,
    to: ['maxPricePerVM'],
    render: (price: number) => ({ maxPricePerVM: new Decimal(price) }),
    replaces: WHEN_CHANGED,
  },
  evictionPolicy: {
    check: optional(evictionPolicy),
    default: EvictionPolicy.DELETE,
    to: 'evictionPolicy',
    replaces: WHEN_CHANGED,
  },
  strategy: {
    check: optional(oneOf('SpotStrategy', SpotStrategy)),
    default: SpotStrategy.PRICE_CAPACITY_OPTIMIZED,
    to: 'allocationStrategy',
    replaces: WHEN_CHANGED,
  },
} satisfies FleetFields<FleetSpot, ArmSpotProfile>;

/** A fleet's VMs that Azure does not take back. */
export interface FleetOnDemand {
  /** How many VMs to ask for. */
  readonly capacity: number;
  /**
   * The request fails unless Azure has this many. Changing it replaces the fleet.
   * @default 0
   */
  readonly minCapacity?: number;
  /**
   * How sizes are chosen. Changing it replaces the fleet.
   * @default OnDemandStrategy.PRIORITIZED
   */
  readonly strategy?: OnDemandStrategy;
}

export const ON_DEMAND_FIELDS = {
  capacity: { check: wholeNumber, to: 'capacity', replaces: NEVER },
  minCapacity: { check: optional(wholeNumber), default: 0, to: 'minCapacity', replaces: WHEN_CHANGED },
  strategy: {
    check: optional(oneOf('OnDemandStrategy', OnDemandStrategy)),
    default: OnDemandStrategy.PRIORITIZED,
    to: 'allocationStrategy',
    replaces: WHEN_CHANGED,
    providerDefault: OnDemandStrategy.LOWEST_PRICE,
  },
} satisfies FleetFields<FleetOnDemand, ArmRegularProfile>;
