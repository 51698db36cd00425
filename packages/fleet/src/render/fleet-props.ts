// The props of a fleet that are not one to one.
import { formula, HealthCheckSpec, isListToken, knownHere, Part, unlessEmpty } from '@azcompute/core/internal';
import { Tokenization } from 'cdktf';
import { ArmFleet, ArmSize } from '../arm/fleet';
import { ArmList, BuiltByTerraform, FreeText } from '../arm/values';
import { FleetOnDemand, OnDemandStrategy } from '../props/priorities';
import { ProfileSpec } from '../spec/profile';
import { asSet } from './lists';
import { renderProfile } from './profile';

export function renderTags(tags: Readonly<Record<string, string>> = {}): Part<ArmFleet> {
  return { tags: Object.keys(tags).length > 0 ? new FreeText(tags) : undefined };
}

export function renderZones(zones: readonly string[]): Part<ArmFleet> {
  const sorted = asSet(zones);
  return { zones: Tokenization.isResolvable(sorted) ? new BuiltByTerraform('Array', sorted) : unlessEmpty(sorted) };
}

function sizeList(sizes: readonly string[], isRanked: boolean): ArmList<ArmSize> {
  if (!isListToken(sizes)) return sizes.map((name, rank) => (isRanked ? { name, rank } : { name }));
  const entries = ([list]: string[]): string =>
    `[for rank, name in tolist(${list}) : { "name" = name${isRanked ? ', "rank" = rank' : ''} }]`;
  return new BuiltByTerraform('Array', formula([sizes], entries));
}

/** Azure takes a rank only beside the prioritized strategy. */
export function renderSizes(sizes: readonly string[], fleet: { readonly onDemand?: FleetOnDemand }): Part<ArmFleet> {
  const strategy = sizes.length > 0 ? knownHere(fleet.onDemand?.strategy, 'whether the sizes are ranked') : undefined;
  return { properties: { vmSizesProfile: sizeList(sizes, strategy === OnDemandStrategy.PRIORITIZED) } };
}

export function renderBaseProfile(vm: ProfileSpec): Part<ArmFleet> {
  const { identity, plan, capabilities, profile } = renderProfile(vm);
  const computeProfile = { additionalVirtualMachineCapabilities: capabilities, baseVirtualMachineProfile: profile };
  return { identity, plan, properties: { computeProfile } };
}

export function renderPromotionCode(
  promotionCode: string | undefined,
  fleet: { readonly vmProfile: ProfileSpec },
): Part<ArmFleet> | undefined {
  return fleet.vmProfile.image.plan && { plan: { promotionCode } };
}

export function healthCheckInTrigger(check: HealthCheckSpec | undefined): object | undefined {
  if (!check) return undefined;
  const { protocol, port, path, intervalSeconds, threshold } = check;
  return { protocol, port, path, intervalSeconds, threshold };
}
