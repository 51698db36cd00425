import {
  AzureResourceProps,
  Capacity,
  EvictionPolicy,
  HealthCheck,
  Priority,
  ResourceTimeouts,
  VmProfile,
} from '@azcompute/core';
import {
  asMinutesDuration,
  AZURE_RESOURCE_FIELDS,
  azureId,
  CAPACITY,
  CapacitySpec,
  Fields,
  flag,
  HEALTH_CHECK,
  oneOf,
  optional,
  Part,
  policyNames,
  PRIORITY,
  SpotSpec,
  struct,
  TIMEOUTS_ROW,
  wholeNumber,
  zones,
} from '@azcompute/core/internal';
import type { LinuxVirtualMachineScaleSetAutomaticInstanceRepair as RepairBlock } from '@cdktf/provider-azurerm/lib/linux-virtual-machine-scale-set';
import { AUTOSCALE_OPTIONS, AutoscaleOptions } from '../../autoscale/props';
import { MOST_FAULT_DOMAINS } from '../../limits';
import { MONITORING_ROW, VmMonitoringOptions } from '../../monitoring/props';
import { SharedConfig } from '../render/configs';
import { Upgrades } from '../values/upgrades';

/** What Azure does with a VM that stays unhealthy. */
export enum RepairAction {
  /** Deletes it, and makes a new one. */
  REPLACE = 'Replace',
  /** Gives it a fresh OS disk. */
  REIMAGE = 'Reimage',
  /** Restarts it. */
  RESTART = 'Restart',
}

/** How Azure repairs unhealthy VMs. */
export interface RepairOptions {
  /**
   * Whether it does.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * How long a new or changed VM has to become healthy, from 10 to 90.
   * @default 30
   */
  readonly graceMinutes?: number;
  /**
   * What a repair does. To change it on a live set, first apply `enabled: false`.
   * @default RepairAction.REPLACE
   */
  readonly action?: RepairAction;
}

export const REPAIR_FIELDS = {
  enabled: { check: optional(flag), default: true, to: 'enabled', guardedAsStruct: true, needed: true },
  graceMinutes: { check: optional(wholeNumber), default: 30, to: 'gracePeriod', as: asMinutesDuration },
  action: {
    check: optional(oneOf('RepairAction', RepairAction)),
    default: RepairAction.REPLACE,
    to: 'action',
  },
} satisfies Fields<RepairOptions, RepairBlock>;

/** The props that Flexible and Uniform scale sets share. */
export interface ScaleSetProps extends AzureResourceProps {
  /** The VM size, such as `Standard_D2s_v5`. */
  readonly vmSize: string;
  /** How many VMs there are. `Capacity.autoscale` follows CPU until `autoscale` has rules of its own. */
  readonly capacity: Capacity;
  /** What each VM is like. */
  readonly vmProfile: VmProfile;
  /**
   * Rules, schedules and notifications for `Capacity.autoscale`.
   * @default - paired rules on CPU
   */
  readonly autoscale?: AutoscaleOptions;
  /**
   * The availability zones to spread over. A zone can be added in place. Changing it replaces the scale set when a zone is removed.
   * @default - none, so Azure places the VMs anywhere in the region
   */
  readonly zones?: string[];
  /**
   * Fails a scale-out that would leave the zones uneven, as when one is down. It needs two or more. Changing it replaces the scale set.
   * @default false
   */
  readonly zoneBalance?: boolean;
  /**
   * The number of fault domains, where 1 means as many as Azure can find. Changing it replaces the scale set.
   *
   * A Uniform set with `singlePlacementGroup` leaves the count to Azure, unless it has `hostGroupId` or a size that is
   * an H size or a token. Before you edit it so that this no longer holds, give the count that Azure chose.
   * @default 1
   */
  readonly faultDomainCount?: number;
  /**
   * Keeps all VMs in one placement group, as InfiniBand needs. A live set can go from true to false, and never back.
   * On a Uniform set, state `faultDomainCount` first, since its default follows this prop.
   * @default - false on a Uniform set, and Azure's choice on a Flexible one
   */
  readonly singlePlacementGroup?: boolean;
  /**
   * The proximity placement group that keeps the VMs close together. Changing it replaces the scale set.
   * @default - none
   */
  readonly proximityPlacementGroupId?: string;
  /**
   * Regular or Spot VMs. Changing it replaces the scale set, unless only the price changes.
   * @default Priority.regular()
   */
  readonly priority?: Priority;
  /**
   * How each VM checks its own health, through the application health extension. It turns `repair` on.
   * @default - none
   */
  readonly healthCheck?: HealthCheck;
  /**
   * How Azure repairs unhealthy VMs.
   * @default - with a health check, a VM that is unhealthy after its first 30 minutes is replaced
   */
  readonly repair?: RepairOptions;
  /**
   * How edits reach running VMs. It never follows from another prop. Changing it replaces the scale set, unless only its options change.
   * @default Upgrades.manual()
   */
  readonly upgrades?: Upgrades;
  /**
   * Installs the Azure Monitor agent, with an identity and a data collection rule. A Flexible set also needs a policy.
   * @default - only the host's metrics
   */
  readonly monitoring?: VmMonitoringOptions;
  /**
   * The names of extensions that Azure Policy installs, so that no apply removes them. Terraform can only ignore all of a
   * set's extensions, so later edits of the set's own, of `healthCheck` and of `monitoring` no longer reach a live set.
   * @default - none, so an apply removes each extension that the set does not list, which can reimage its VMs
   */
  readonly extensionsSetByPolicy?: string[];
  /**
   * How long Terraform waits for Azure. A rolling upgrade or a large set may need longer.
   * @default - 60 minutes to create, update or delete
   */
  readonly timeouts?: ResourceTimeouts;
}

/** The props that each mode renders in its own way. */
type PerMode = 'vmSize' | 'vmProfile' | 'upgrades';

export const SCALE_SET_FIELDS = {
  ...AZURE_RESOURCE_FIELDS,
  capacity: {
    check: CAPACITY,
    to: ['instances'],
    render: ({ min, startingCount = min }: CapacitySpec): Part<SharedConfig> => ({ instances: startingCount }),
    read: ({ instances = 0 }) => Capacity.exactly(instances),
  },
  autoscale: { check: optional(AUTOSCALE_OPTIONS), usedBy: 'the autoscale setting' },
  zones: { check: optional(zones), to: 'zones' },
  zoneBalance: { check: optional(flag), default: false, to: 'zoneBalance' },
  faultDomainCount: {
    check: optional(wholeNumber),
    default: 1,
    range: [1, MOST_FAULT_DOMAINS, 'scaleset/fault-domains'],
    to: 'platformFaultDomainCount',
  },
  singlePlacementGroup: { check: optional(flag), to: 'singlePlacementGroup' },
  proximityPlacementGroupId: {
    check: optional(azureId('Microsoft.Compute/proximityPlacementGroups')),
    to: 'proximityPlacementGroupId',
  },
  priority: {
    check: optional(PRIORITY),
    default: Priority.regular(),
    to: ['priority', 'evictionPolicy', 'maxBidPrice'],
    render: (_priority: unknown, { spot }: { readonly spot?: SpotSpec }): Part<SharedConfig> =>
      spot
        ? { priority: 'Spot', evictionPolicy: spot.evictionPolicy, maxBidPrice: spot.maxPrice }
        : { priority: 'Regular' },
    read: ({ priority, evictionPolicy, maxBidPrice: maxPrice }) =>
      priority === 'Spot' ? Priority.spot({ evictionPolicy: evictionPolicy as EvictionPolicy, maxPrice }) : undefined,
  },
  healthCheck: {
    check: optional(HEALTH_CHECK),
    usedBy: "the health extension, which follows the profile's own",
  },
  repair: {
    check: optional(struct<RepairOptions>(REPAIR_FIELDS)),
    to: 'automaticInstanceRepair',
    fields: REPAIR_FIELDS,
  },
  monitoring: MONITORING_ROW,
  extensionsSetByPolicy: { check: optional(policyNames), usedBy: 'the ignored changes' },
  timeouts: TIMEOUTS_ROW,
} satisfies Fields<Omit<ScaleSetProps, PerMode>, SharedConfig>;
