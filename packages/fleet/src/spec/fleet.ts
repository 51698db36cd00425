import {
  byChoice,
  HEALTH_CHECK,
  HealthCheckSpec,
  HostSupport,
  InterfaceSpec,
  ResourceSpec,
  resourceSpec,
  sum,
  VmCount,
  VmHost,
  WithDefaults,
  withDefaults,
} from '@azcompute/core/internal';
import { ATTRIBUTE_FIELDS, VmAttributes } from '../props/attributes';
import { ComputeFleetProps, FLEET_FIELDS, NETWORK_API_VERSIONS } from '../props/fleet';
import { FleetOnDemand, FleetSpot, ON_DEMAND_FIELDS, SPOT_FIELDS } from '../props/priorities';
import { LocationSpec, locationSpec } from './location';
import { ProfileSpec, profileSpec } from './profile';

export type AttributesSpec = WithDefaults<VmAttributes, typeof ATTRIBUTE_FIELDS>;

/** The values that are not just the prop or its default. */
interface Derived extends ResourceSpec {
  readonly vmProfile: ProfileSpec;
  /** Empty without any. May be a list token, as may `zones`. */
  readonly vmSizes: readonly string[];
  readonly vmAttributes?: AttributesSpec;
  readonly spot?: WithDefaults<FleetSpot, typeof SPOT_FIELDS>;
  readonly onDemand?: WithDefaults<FleetOnDemand, typeof ON_DEMAND_FIELDS>;
  /** Spot and on-demand together. */
  readonly capacity: number;
  readonly zones: readonly string[];
  readonly healthCheck?: HealthCheckSpec;
  readonly additionalLocations: readonly LocationSpec[];
  readonly networkApiVersion: string;
  /** What `networkApiVersion` is when it is left out. */
  readonly derivedNetworkApiVersion: string;
}

/** A fleet with its defaults applied. */
export interface FleetSpec extends Derived, Omit<WithDefaults<ComputeFleetProps, typeof FLEET_FIELDS>, keyof Derived> {}

/** The profile of every region, the fleet's own first. */
export function profilesOf(fleet: Pick<FleetSpec, 'vmProfile' | 'additionalLocations'>): ProfileSpec[] {
  return [fleet.vmProfile, ...fleet.additionalLocations.map(({ vm }) => vm)];
}

/** The tests of azurerm pull requests 28758 and 32174 use these settings only with the later version. */
const needsLaterVersion = ({ auxiliary, ipConfigurations }: InterfaceSpec): boolean =>
  auxiliary !== undefined || ipConfigurations.some(({ publicIp }) => publicIp?.dnsLabelScope);

function deriveNetworkApiVersion(profiles: readonly ProfileSpec[]): string {
  const isLater = profiles.some(({ interfaces }) => interfaces.some(needsLaterVersion));
  return isLater ? NETWORK_API_VERSIONS.later : NETWORK_API_VERSIONS.usual;
}

export function fleetSpec(props: ComputeFleetProps): FleetSpec {
  // A profile's spec applies its own defaults, since it has to know what was left out.
  const { vmProfile: profile, additionalLocations: locations = [], ...own } = props;
  const { spot, onDemand, vmAttributes } = own;
  const healthCheck = own.healthCheck && HEALTH_CHECK.of(own.healthCheck);
  const context = { name: own.name, healthCheck };
  const additionalLocations = locations.map((given, index) =>
    locationSpec(given, `additionalLocations[${index}]`, profile, context),
  );
  // One switch serves the Ultra disks of every region.
  const ultraSsd = additionalLocations.reduce(
    (others, { vm }) => byChoice(vm.ultraSsd, (isOn) => isOn || others),
    profile.ultraSsd,
  );
  const vmProfile = profileSpec({ ...profile, ultraSsd }, context);
  const derivedNetworkApiVersion = deriveNetworkApiVersion(profilesOf({ vmProfile, additionalLocations }));
  return {
    ...withDefaults(FLEET_FIELDS, own),
    ...resourceSpec(own),
    vmProfile,
    vmSizes: own.vmSizes ?? [],
    vmAttributes:
      vmAttributes && withDefaults(ATTRIBUTE_FIELDS, { architecture: vmProfile.image.architecture, ...vmAttributes }),
    spot: spot && withDefaults(SPOT_FIELDS, spot),
    onDemand: onDemand && withDefaults(ON_DEMAND_FIELDS, onDemand),
    capacity: sum(spot?.capacity ?? 0, onDemand?.capacity ?? 0),
    zones: own.zones ?? [],
    healthCheck,
    additionalLocations,
    networkApiVersion: own.networkApiVersion ?? derivedNetworkApiVersion,
    derivedNetworkApiVersion,
  };
}

export const FLEET_SUPPORT: HostSupport = {
  security: true,
  layeredEncryption: true,
  ultraDisks: true,
  writeAccelerator: true,
  osDiskOnNvme: true,
  anyLicenseType: true,
  patchingByAzure: true,
  terminationNoticeWithSpot: true,
  applicationUpgrades: true,
  dnsLabelScope: true,
  largestDisks: true,
};

/** A request beyond quota fails, whatever its `minCapacity`. */
function vmCountOf(spec: FleetSpec, priority: 'spot' | 'onDemand'): VmCount[] {
  const count = spec[priority]?.capacity;
  if (count === undefined) return [];
  return [
    {
      path: `${priority}.capacity`,
      isSpot: priority === 'spot',
      least: count,
      start: count,
      largest: count,
      surge: 0,
      mayBeElsewhere: spec.additionalLocations.length > 0,
      vcpusOfOtherSizes: spec.vmAttributes && { path: 'vmAttributes.vcpus', ...spec.vmAttributes.vcpus },
    },
  ];
}

/** The fleet as the rules of its VM profile see it. */
export function hostOf(spec: FleetSpec): VmHost {
  const { location, capacity, spot, onDemand, vmSizes, zones } = spec;
  const parts = [spot && `${spot.capacity} Spot`, onDemand && `${onDemand.capacity} on-demand`].filter(Boolean);
  return {
    supports: FLEET_SUPPORT,
    hasUniformOrchestration: false,
    location,
    capacity,
    leastCount: onDemand?.capacity ?? 0,
    largestCount: capacity,
    arithmetic: `${parts.join(' + ') || 0} VMs`,
    sizes: vmSizes.map((name, index) => ({ name, path: `vmSizes[${index}]` })),
    counts: [...vmCountOf(spec, 'onDemand'), ...vmCountOf(spec, 'spot')],
    interchangeable: 'fleet',
    zones,
    spot: spot && { path: 'spot', evictionPolicy: spot.evictionPolicy },
  };
}
