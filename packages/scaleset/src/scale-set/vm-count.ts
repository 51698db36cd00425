import { byChoice, divideUp, times, VmCount } from '@azcompute/core/internal';
import { leastCapacity } from '../autoscale/spec';
import { LegacyPrioritySpec } from '../legacy/values/priority';
import { ScaleSetSpec } from './spec';

/** What a set takes of quota. Azure does not count the VMs that it overprovisions. */
export function vmCountOf(spec: ScaleSetSpec & { readonly priority?: LegacyPrioritySpec }): VmCount {
  const {
    capacity,
    largestCapacity: largest,
    upgrades: { policy },
  } = spec;
  return {
    path: 'capacity',
    isSpot: spec.spot !== undefined || spec.priority?.priority === 'Low',
    least: leastCapacity(capacity, spec.autoscale),
    start: capacity.startingCount ?? capacity.min,
    largest,
    surge: policy
      ? byChoice(policy.surge, (isOn) => (isOn ? divideUp(times(largest, policy.batchPercent), 100) : 0))
      : 0,
    regularBase: spec.kind === 'FlexibleScaleSet' ? spec.regularBase : undefined,
  };
}
