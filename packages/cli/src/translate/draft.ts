// From one live resource, with its autoscale setting, to the props of its construct.
import { Capacity } from '@azcompute/core';
import {
  asBindingConfig,
  getOrCreate,
  inTableSpelling,
  InvalidPropsError,
  readingRowByRow,
} from '@azcompute/core/internal';
import { readScheduledAutoscale } from '@azcompute/scaleset/internal';
import { TerraformResource } from 'cdktf';
import { KINDS } from '../kinds';
import { Names } from '../code/names';
import { LeftOutside, Override } from '../program';
import { FLEXIBLE, JsonObject, LiveResource, POOL } from '../state/live-resource';
import { firstOf, Schema, schemaOf } from './attributes';
import { KnownSecrets } from './credentials';
import { Facts } from './facts';
import { fitted, readable, refusal } from './fit';
import { NotAdoptable } from './not-adoptable';
import { ownPartOf } from './own-part';
import { Pruner } from './prune';
import { Release } from './release';
import { SafeValues, safeValues } from './secrets';
import { blocksIn, statedIn } from './stated';
import { autoscaleIn, Workbench } from './workbench';

/** A live resource as a program may hold it, in the spelling of azurerm 4. */
export interface Source extends SafeValues {
  readonly live: LiveResource;
  readonly schema: Schema;
  /** The values, and for a pool also those of its cluster that decide what Azure picks. */
  readonly context: JsonObject;
  readonly stated: JsonObject;
  /** For what that spelling cannot hold. */
  readonly overrides: readonly Override[];
}

export interface Draft {
  readonly props: object;
  readonly main: Source;
  readonly autoscale?: Source;
  /** The autoscale setting, if it was chosen and stays outside. */
  readonly leftOutside?: LeftOutside;
}

const UNSCHEDULED =
  "Schedules cannot describe its profiles as they are, so it keeps scaling the set from where it is. Under Capacity.external, edits to the set's extensions and tags do nothing.";

const configOf = ({ live, stated }: Source): never => asBindingConfig(live.type, stated) as never;

function rankedSizes({ sku_profile: profile }: JsonObject): Override[] {
  const sizes = blocksIn('virtual_machine_size', firstOf(profile)?.virtual_machine_size);
  if (!sizes.some(({ rank }) => rank)) return [];
  return [{ path: 'sku_profile.virtual_machine_size', value: sizes, reason: 'No prop ranks the sizes.' }];
}

function countOf({ instances, sku }: JsonObject): number {
  return Number(instances ?? blocksIn('sku', sku)[0]?.capacity ?? 0);
}

function externalCapacity(set: LiveResource, setting: LiveResource): Capacity {
  const maxima = blocksIn('profile', setting.values.profile).map(({ capacity }) =>
    Number(firstOf(capacity)?.maximum ?? 0),
  );
  return Capacity.external(countOf(set.values), Math.max(countOf(set.values), ...maxima));
}

function expectVmProfile({ type, values }: LiveResource): void {
  if (type !== FLEXIBLE || firstOf(values.os_profile)) return;
  throw new NotAdoptable('A Flexible set with no os_profile has no login, which FlexibleScaleSet requires.');
}

export class Drafter {
  private readonly names = new Names([], '_');
  private readonly pruners = new Map<string, Pruner>();

  public constructor(
    private readonly release: Release,
    private readonly facts: Facts,
    private readonly chosen: ReadonlySet<LiveResource>,
    private readonly secrets: KnownSecrets,
    private readonly isImported: boolean,
  ) {}

  /** Throws `NotAdoptable`. */
  public draft(live: LiveResource): Draft {
    expectVmProfile(live);
    try {
      const main = this.sourceOf(live);
      const props = { ...readable(readingRowByRow(() => KINDS[live.type].read(configOf(main)))), statedOnly: true };
      const draft = this.withScaling({ props, main });
      return { ...draft, props: this.facts.addTo(this.pruned(fitted(draft.props, KINDS[live.type].check), draft)) };
    } catch (error) {
      throw error instanceof InvalidPropsError ? refusal(error) : error;
    }
  }

  private sourceOf(live: LiveResource): Source {
    const schema = schemaOf(live.type);
    const { own, ignored } = ownPartOf(live, this.facts.extensionsOf(live), this.isImported);
    const safe = safeValues(own, schema, this.names, this.secrets);
    const values = inTableSpelling(live.type, safe.values) as JsonObject;
    const context =
      live.type === POOL ? { ...values, ...this.facts.givenToPools(values.kubernetes_cluster_id) } : values;
    return {
      variables: safe.variables,
      ignored: [...ignored, ...safe.ignored],
      live,
      schema,
      values,
      context,
      stated: statedIn(schema, values, '', context),
      overrides: rankedSizes(safe.values),
    };
  }

  private withScaling(draft: Draft): Draft {
    const setting = this.facts.autoscaleOf(draft.main.live);
    if (!setting) return draft;
    const external = { ...draft, props: { ...draft.props, capacity: externalCapacity(draft.main.live, setting) } };
    if (!this.chosen.has(setting)) return external;
    let reason = UNSCHEDULED;
    try {
      const autoscale = this.sourceOf(setting);
      const scaling = readScheduledAutoscale(configOf(autoscale));
      if (scaling) return { ...draft, autoscale, props: { ...draft.props, ...scaling } };
    } catch (error) {
      if (!(error instanceof InvalidPropsError || error instanceof NotAdoptable)) throw error;
      reason = (error instanceof NotAdoptable ? error : refusal(error)).message;
    }
    return { ...external, leftOutside: { live: setting, reason } };
  }

  private pruned(props: object, { main, autoscale }: Draft): object {
    const { live, schema } = main;
    const meaning = (tried: object): unknown => {
      const bench = new Workbench(this.release);
      const construct = bench.add(live, tried);
      const setting = autoscaleIn(construct);
      return [
        construct.node
          .findAll()
          .filter((each) => TerraformResource.isTerraformResource(each))
          .map((each) => each.terraformResourceType),
        statedIn(schema, bench.written(construct.resource)),
        autoscale && setting && statedIn(autoscale.schema, bench.written(setting)),
      ];
    };
    const pruner = getOrCreate(this.pruners, live.type, () => new Pruner());
    return pruner.prune(props, [main.stated, autoscale?.stated], meaning);
  }
}
