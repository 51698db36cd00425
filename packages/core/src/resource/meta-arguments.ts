import {
  ITerraformDependable,
  TerraformMetaArguments,
  TerraformProvider,
  TerraformResource,
  TerraformResourceLifecycle,
  TerraformStack,
} from 'cdktf';
import { Construct } from 'constructs';
import { isObject, unlessEmpty } from '../base/collections';
import { Check, flag, freeText, known, listOf, optional, satisfying, text } from '../engine/checks/checks';
import { struct } from '../engine/checks/struct';
import { Fields } from '../engine/fields/rows';
import { addressOf } from '../terraform/elements';
import { ignoredTags } from './policy-names';

/** The Terraform meta-arguments that every construct takes. */
export interface MetaProps {
  readonly provider?: TerraformProvider;
  readonly dependsOn?: ITerraformDependable[];
  readonly lifecycle?: TerraformResourceLifecycle;
  /** Only for a resource that takes tags. */
  readonly tagsSetByPolicy?: readonly string[];
}

/** What a construct adds to the user's meta-arguments. */
export interface OwnMeta {
  /** Entries that are undefined or in another stack are left out. */
  readonly dependsOn?: readonly (ITerraformDependable | undefined)[];
  readonly ignoreChanges?: readonly string[];
  readonly replaceTriggeredBy?: readonly TerraformResource[];
}

const isDependable = (value: unknown): boolean => isObject(value) && 'fqn' in value;
const conditions = optional(
  listOf(struct<{ condition: string; errorMessage: string }>({ condition: text, errorMessage: freeText })),
);
const ignoreChanges: Check<string[] | 'all'> = {
  parse: (value, path, log) => (value === 'all' ? value : listOf(text).parse(value, path, log)),
};

const PROVIDER = satisfying<TerraformProvider>(
  'an azurerm provider, such as `new AzureProvider(...).provider`',
  (value) => TerraformProvider.isTerraformProvider(value),
);
const DEPENDABLE = satisfying<ITerraformDependable>('a resource or an azcompute construct', isDependable);
const TRIGGER = satisfying<string | ITerraformDependable>(
  'a resource or its address',
  (value) => typeof value === 'string' || isDependable(value),
);
const LIFECYCLE = struct<TerraformResourceLifecycle>({
  createBeforeDestroy: optional(known(flag, 'a lifecycle block, where Terraform takes only literals')),
  preventDestroy: optional(known(flag, 'a lifecycle block, where Terraform takes only literals')),
  ignoreChanges: optional(ignoreChanges),
  replaceTriggeredBy: optional(listOf(TRIGGER)),
  precondition: conditions,
  postcondition: conditions,
});

export const META_FIELDS = {
  provider: { check: optional(PROVIDER), usedBy: 'the meta-arguments' },
  dependsOn: { check: optional(listOf(DEPENDABLE)), usedBy: 'the meta-arguments' },
  lifecycle: { check: optional(LIFECYCLE), usedBy: 'the meta-arguments' },
} satisfies Fields<Omit<MetaProps, 'tagsSetByPolicy'>, object>;

function otherStackOf(dependable: ITerraformDependable, stack: TerraformStack): TerraformStack | undefined {
  const home = Construct.isConstruct(dependable) ? TerraformStack.of(dependable) : stack;
  return home === stack ? undefined : home;
}

/** The meta-arguments of a child resource: the user's provider and dependencies, but not their lifecycle. */
export function childMeta(scope: Construct, props: MetaProps, own: OwnMeta = {}): TerraformMetaArguments {
  return mainMeta(scope, { provider: props.provider, dependsOn: props.dependsOn }, own);
}

/** The lifecycle of a child resource that takes tags. Spread it after `childMeta`. */
export function taggedMeta({ tagsSetByPolicy }: MetaProps): Pick<TerraformMetaArguments, 'lifecycle'> {
  return tagsSetByPolicy?.length ? { lifecycle: { ignoreChanges: ignoredTags(tagsSetByPolicy) } } : {};
}

/** The meta-arguments of a construct's main resource. */
export function mainMeta(scope: Construct, props: MetaProps, own: OwnMeta = {}): TerraformMetaArguments {
  const stack = TerraformStack.of(scope);
  // Terraform has no `depends_on` across stacks, so the user's becomes an order of stacks.
  for (const dependable of props.dependsOn ?? []) {
    const other = otherStackOf(dependable, stack);
    if (other) stack.addDependency(other);
  }
  const dependsOn = [...new Set([...(props.dependsOn ?? []), ...(own.dependsOn ?? [])])].filter(
    (dependable): dependable is ITerraformDependable => dependable !== undefined && !otherStackOf(dependable, stack),
  );
  const ignoreChanges = [...(own.ignoreChanges ?? []), ...ignoredTags(props.tagsSetByPolicy)];
  return {
    provider: props.provider,
    dependsOn: unlessEmpty(dependsOn),
    lifecycle: mergeLifecycle(props.lifecycle, { ...own, ignoreChanges }),
  };
}

function mergeLifecycle(
  given: TerraformResourceLifecycle | undefined,
  own: OwnMeta,
): TerraformResourceLifecycle | undefined {
  if (!given && !own.ignoreChanges?.length && !own.replaceTriggeredBy?.length) return undefined;
  const ignored = given?.ignoreChanges ?? [];
  const triggers = [...(given?.replaceTriggeredBy ?? []), ...(own.replaceTriggeredBy ?? [])];
  const merged: TerraformResourceLifecycle = {
    ...given,
    ignoreChanges: ignored === 'all' ? ignored : unlessEmpty([...new Set([...(own.ignoreChanges ?? []), ...ignored])]),
    replaceTriggeredBy: unlessEmpty(triggers.map(triggerAddress)),
  };
  return Object.values(merged).some((value) => value !== undefined) ? merged : undefined;
}

/** cdktf would write a resource as `${...}`, which Terraform refuses here. */
function triggerAddress(trigger: string | ITerraformDependable): string | ITerraformDependable {
  const resource = Construct.isConstruct(trigger) ? (trigger.node.defaultChild ?? trigger) : trigger;
  if (!TerraformResource.isTerraformResource(resource)) return trigger;
  return addressOf(resource);
}
