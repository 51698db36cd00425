// What the guard's records tell of the VMs that run already, and so are in the usage.
import { TerraformResource, TerraformStack } from 'cdktf';
import { Comparisons } from '../guard/comparisons';
import { deployedValue } from '../guard/plan/attribute-changes';
import { Comparison } from '../guard/plan/comparison';
import { Change, Compared, destroys } from '../guard/plan/model';
import { isRotation } from '../guard/tables/aks-pools';
import { argumentOf } from '../guard/tables/keys';
import { addressOf } from '../terraform/elements';
import { VmGroup } from './census';
import { exactly, Range } from './range';
import { CountedSize, countedSize } from './shares';

export interface Deployed {
  readonly sizes: readonly CountedSize[];
  /** A range where a scaler moves the count. */
  readonly vms: Range;
  /** False where no record tells, and the present program stands in for the deployed one. */
  readonly isRecorded: boolean;
  /** Set where the edit rotates the pool. */
  readonly rotates?: boolean;
}

/** Where a record has a resource's size and count. */
interface Keys {
  readonly size?: string;
  readonly count: string;
  /** A pool's bound. A scale set has its own in its autoscale setting. */
  readonly max?: string;
  /** An argument of which the record has only a fingerprint, and which holds more of the sizes. */
  readonly moreSizes?: string;
  /** The same for a pool's least count. */
  readonly min?: string;
}

const UNIFORM: Keys = { size: 'sku', count: 'instances' };
const poolKeys = (block: string): Keys => ({
  size: `${block}vm_size`,
  count: `${block}node_count`,
  max: `${block}max_count`,
  min: argumentOf(`${block}min_count`),
});
const KEYS: Readonly<Record<string, Keys | undefined>> = {
  azurerm_linux_virtual_machine_scale_set: UNIFORM,
  azurerm_windows_virtual_machine_scale_set: UNIFORM,
  azurerm_orchestrated_virtual_machine_scale_set: { size: 'sku_name', count: 'instances', moreSizes: 'sku_profile' },
  azurerm_virtual_machine_scale_set: { size: 'sku.name', count: 'sku.capacity' },
  azurerm_kubernetes_cluster: poolKeys('default_node_pool.'),
  azurerm_kubernetes_cluster_node_pool: poolKeys(''),
};
const fleetKeys = (isSpot: boolean): Keys => ({
  count: `template_content.resources.properties.${isSpot ? 'spot' : 'regular'}PriorityProfile.capacity`,
  moreSizes: 'template_content',
});

const assumed = ({ sizes, count }: VmGroup): Deployed => ({
  sizes,
  vms: { low: count.least, high: count.largest },
  isRecorded: false,
});

/** The old VMs then count against another quota. */
const leavesQuota = ({ key = '', cause }: Change): boolean =>
  /(^|\.)(location|priority|provider)$/.test(key) || (cause !== undefined && leavesQuota(cause));

const isEdited = ({ differences }: Compared, argument = ''): boolean =>
  (differences.get(argument)?.certainty ?? 'hidden') !== 'hidden';

function autoscaleOf(plan: Comparison, { construct }: VmGroup): Compared | undefined {
  const setting = construct.node.children
    .filter((child) => TerraformResource.isTerraformResource(child))
    .find(({ terraformResourceType }) => terraformResourceType === 'azurerm_monitor_autoscale_setting');
  return setting && plan.at(addressOf(setting));
}

function recordedVms(plan: Comparison, group: VmGroup, resource: Compared, keys: Keys): Omit<Deployed, 'sizes'> {
  const [count, max] = [keys.count, keys.max ?? ''].map((key) => deployedValue(plan, resource, key));
  if (typeof count === 'number' && max === undefined) return { vms: exactly(count), isRecorded: true };

  const setting = autoscaleOf(plan, group);
  const ofProfiles = Object.entries(setting?.recorded.attributes ?? {}).filter(([key]) => key.endsWith('.maximum'));
  const maxima = [max, ...ofProfiles.map(([, value]) => value)].filter((value) => typeof value === 'number');
  const { least, largest } = group.count;
  const high = maxima.length > 0 ? Math.max(...maxima) : largest;
  // No record has the least count, so it is known only while it is unchanged.
  const isScaled = least < largest || maxima.length > 0;
  const isUnchanged = setting ? !setting.isNew && !isEdited(setting, 'profile') : !isEdited(resource, keys.min);
  return { vms: { low: Math.min(least, high), high }, isRecorded: isScaled && isUnchanged };
}

function recordedIn(plan: Comparison, group: VmGroup, main: TerraformResource): Deployed | undefined {
  const resource = plan.at(addressOf(main));
  if (!resource) return assumed(group);
  if (resource.isNew || resource.changes.some(leavesQuota)) return undefined;
  const isReplaced = resource.changes.some(destroys);
  if (isReplaced && plan.graph.app.argument(resource.address, 'create_before_destroy') === true) return undefined;

  const keys = KEYS[main.terraformResourceType] ?? fleetKeys(group.count.isSpot);
  const name = deployedValue(plan, resource, keys.size ?? '');
  const isOne = typeof name === 'string' && name.toLowerCase() !== 'mix';
  const size = isOne ? countedSize(group.choice.catalogue, name) : undefined;
  const hasSizes = isOne ? size !== undefined : keys.moreSizes !== undefined && !isEdited(resource, keys.moreSizes);
  const { vms, isRecorded } = recordedVms(plan, group, resource, keys);
  return {
    sizes: size ? [size] : group.sizes,
    vms,
    // The first tables watched no counts.
    isRecorded: isRecorded && hasSizes && plan.revision > 1,
    rotates: resource.changes.some(isRotation),
  };
}

/** Leaves out the groups of which a record says that nothing runs. */
export function deployedOf(groups: readonly VmGroup[], plans: Comparisons): Map<VmGroup, Deployed> {
  const deployed = new Map<VmGroup, Deployed>();
  for (const group of groups) {
    const plan = plans.of(TerraformStack.of(group.construct));
    const { construct, resource } = group;
    // The guard does not record a plain pool.
    const found = plan && resource && resource !== construct ? recordedIn(plan, group, resource) : assumed(group);
    if (found) deployed.set(group, found);
  }
  return deployed;
}
