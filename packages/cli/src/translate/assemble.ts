// Builds the drafts into one stack, as the written program will, and adds what each needs beside props.
import { AksCluster } from '@azcompute/aks';
import { AzureResource, Rules, Severity } from '@azcompute/core';
import { groupedBy, isPlainObject, writeOnlyIn } from '@azcompute/core/internal';
import { TerraformResource } from 'cdktf';
import { KINDS } from '../kinds';
import { AdoptingConstruct, Adoption, IgnoredChange } from '../program';
import { Json, JsonObject, POOL } from '../state/live-resource';
import { correctionsFor, UNREAD } from './differences';
import { Draft, Source } from './draft';
import { keyOf } from './facts';
import { Release } from './release';
import { autoscaleIn, scratchApp, Workbench } from './workbench';

const isWithin = (path: string, outer: string): boolean =>
  path === outer || (path.startsWith(outer) && '.['.includes(path[outer.length]));

/** Each path once, and none that another covers. */
function fewest(entries: readonly IgnoredChange[], already: readonly string[]): IgnoredChange[] {
  return entries.filter(
    ({ path }, index) =>
      !already.some((outer) => isWithin(path, outer)) &&
      !entries.some((other, at) => (other.path === path ? at < index : isWithin(path, other.path))),
  );
}

class Assembly {
  private readonly bench: Workbench;
  private readonly made = new Map<string, AzureResource>();
  /** The live id behind each reference to a construct's id. */
  private readonly ids = new Map<Json, string>();

  public constructor(
    release: Release,
    private readonly isImported: boolean,
  ) {
    this.bench = new Workbench(release, scratchApp());
  }

  public add({ props, main }: Draft): AzureResource {
    const { live } = main;
    const cluster = live.type === POOL ? this.made.get(keyOf(live.values.kubernetes_cluster_id)) : undefined;
    const { name, ...options } = { ...(props as { name: string }), cluster: undefined };
    const construct =
      cluster instanceof AksCluster ? cluster.addNodePool(name, options as never) : this.bench.add(live, props);
    this.made.set(keyOf(live.id), construct);
    this.ids.set(this.bench.resolved(construct.id), live.id);
    return construct;
  }

  /** Also lays the overrides on, for the rules to see. */
  public adopt(
    { live, schema, values, context, ignored: secrets, overrides: given }: Source,
    resource: TerraformResource,
  ): Adoption {
    const written = this.bench.written(resource);
    const own = (((written.lifecycle ?? {}) as JsonObject).ignore_changes ?? []) as string[];
    const plain = (value: Json): Json => {
      const resolved = this.bench.resolved(value);
      return isPlainObject(resolved) ? resolved : (this.ids.get(resolved) ?? resolved);
    };
    // Extensions that `Capacity.external` ignores still have to be whole, since a replacement is made with them.
    const skipped = own.filter((path) => path !== 'extension');
    const sides = { schema, live: values, context, ignored: skipped, plain, isImported: this.isImported };
    const first = correctionsFor({ ...sides, written, isOverridden: false });
    const overrides = [...first.overrides, ...given];
    for (const { path, value } of overrides) resource.addOverride(path, value);
    const final = overrides.length > 0 ? this.bench.written(resource) : written;
    const { ignored } = final === written ? first : correctionsFor({ ...sides, written: final, isOverridden: true });
    const unread = (this.isImported ? writeOnlyIn(live.type, final) : []).map(({ path }) => ({
      path,
      reason: secrets.find((secret) => isWithin(secret.path, path))?.reason ?? UNREAD,
    }));
    return { live, overrides, ignored: fewest([...secrets, ...unread, ...ignored], own) };
  }

  /** By the path of the construct. */
  public acknowledgements(): Map<string, AdoptingConstruct['acknowledged']> {
    const paths = new Set([...this.made.values()].map(({ node }) => node.path));
    const ownerOf = (path: string): string =>
      paths.has(path) || !path.includes('/') ? path : ownerOf(path.slice(0, path.lastIndexOf('/')));
    const errors = Rules.of(this.bench.stack)
      .findings()
      .filter(({ severity }) => severity === Severity.ERROR);
    return new Map(
      [...groupedBy(errors, ({ constructPath }) => ownerOf(constructPath))].map(([path, found]) => [
        path,
        [...groupedBy(found, ({ ruleId }) => ruleId)].map(([ruleId, [{ propertyPath }]]) => ({
          ruleId,
          reason: `It was live with this ${propertyPath} when it was imported.`,
        })),
      ]),
    );
  }
}

export function assemble(drafts: readonly Draft[], release: Release, isImported: boolean): AdoptingConstruct[] {
  const assembly = new Assembly(release, isImported);
  const poolsLast = drafts.toSorted((a, b) => Number(a.main.live.type === POOL) - Number(b.main.live.type === POOL));
  const made = new Map(poolsLast.map((draft) => [draft, assembly.add(draft)]));
  const constructs = drafts.map((draft) => {
    const { props, main, autoscale } = draft;
    const construct = made.get(draft) as AzureResource;
    const setting = autoscaleIn(construct);
    return {
      path: construct.node.path,
      kind: KINDS[main.live.type].name,
      props,
      main: assembly.adopt(main, construct.resource),
      autoscale: autoscale && setting && assembly.adopt(autoscale, setting),
    };
  });
  const acknowledged = assembly.acknowledgements();
  return constructs.map(({ path, ...construct }) => ({ ...construct, acknowledged: acknowledged.get(path) }));
}
