// The `replaces` column, which every row of the fleet's tables has. It follows the fleet resource of azurerm pull
// requests 28758 and 32174.
//
// A prop replaces the fleet through its value in a trigger, which leaves out what is undefined or empty.
// Triggers are kept in the user's state, so a change to how a value is written replaces live fleets. Hence:
// - the value of a new prop has to be undefined for every fleet that could be written before it;
// - a value names its members, so that nothing that a spec gains later gets into it.
import { byChoice, Fields, getOrCreate, joinPath, Outputs, Unsupported } from '@azcompute/core/internal';

type TriggerValue<Value, Spec> = (value: Value, spec: Spec) => unknown;

export interface Replaces<Value, Spec> {
  /** The trigger's values by their path below the prop, where `''` is the prop itself. */
  readonly whenChanged?: Readonly<Record<string, TriggerValue<Value, Spec>>>;
  readonly whenRemoved?: true;
}

/** The prop changes in place. */
export const NEVER = {};

/** The prop can be added to a live fleet, but not taken from it. */
export const WHEN_REMOVED = { whenRemoved: true } as const;

/** The trigger holds the value as it is. */
export const WHEN_CHANGED = whenChanged((value: unknown) => value);

/** The trigger holds what the function makes of the value. */
export function whenChanged<Value, Spec>(triggerValue: TriggerValue<Value, Spec>): Replaces<Value, Spec> {
  return { whenChanged: { '': triggerValue } };
}

/** For a prop whose members each have a value of their own in the trigger. */
export function byMember<Value>(
  members: Readonly<Record<string, (value: Value) => unknown>>,
): Replaces<Value, unknown> {
  return { whenChanged: members };
}

/** Leaves a value out of the trigger while it is the usual one. */
export const unless = <Value>(usual: Value, value: Value): Value | undefined =>
  byChoice(value, (known) => (known === usual ? undefined : known));

/** Only whether it is on, or given. */
export const ifOn = (value: unknown): true | undefined => byChoice(value, (known) => (known ? true : undefined));

type ValueIn<Spec, Prop> = Prop extends keyof Spec ? Spec[Prop] : unknown;

type Column<Prop extends PropertyKey, Spec> = {
  readonly [Each in Prop]: { readonly replaces: Replaces<ValueIn<Spec, Each>, Spec> } | Unsupported;
};

/** The column in a file that the spec's own file imports. `triggerValues` then holds it to the spec. */
type ColumnBeforeSpec<Prop extends PropertyKey> = {
  readonly [Each in Prop]: { readonly replaces: { readonly whenChanged?: object; readonly whenRemoved?: true } };
};

/** `Fields` with the column. */
export type FleetFields<Props, Body> = Fields<Props, Body, 'one-way'> & ColumnBeforeSpec<keyof Props>;

/** `Outputs` with the column, for props that core declares. */
export type FleetOutputs<Props, Body, Spec> = Outputs<Props, Body, Spec, 'one-way'> & Column<keyof Props, Spec>;

function columnOf(table: object): [prop: string, replaces: Replaces<unknown, unknown>][] {
  const rows = Object.entries(table) as [string, { readonly replaces?: Replaces<unknown, unknown> }][];
  return rows.map(([prop, { replaces = NEVER }]) => [prop, replaces]);
}

/** How to get each of a table's trigger values from a spec, by the path of its prop. */
export function triggerReaders<Prop extends string, Spec>(
  table: Column<Prop, Spec>,
): Record<string, (spec: Spec) => unknown> {
  const readers: Record<string, (spec: Spec) => unknown> = {};
  for (const [prop, replaces] of columnOf(table)) {
    for (const [member, triggerValue] of Object.entries(replaces.whenChanged ?? {})) {
      readers[joinPath(prop, member)] = (spec) => triggerValue(spec[prop as keyof Spec], spec);
    }
  }
  return readers;
}

const readersByTable = new WeakMap<object, [path: string, read: (spec: never) => unknown][]>();

/** A table's trigger values for a spec, by the path of their prop. */
export function triggerValues<Prop extends string, Spec>(
  table: Column<Prop, NoInfer<Spec>>,
  spec: Spec,
): Record<string, unknown> {
  const readers = getOrCreate(readersByTable, table, () => Object.entries(triggerReaders<Prop, Spec>(table)));
  return Object.fromEntries(readers.map(([path, read]) => [path, read(spec as never)]));
}

export function pathsThatReplaceWhenChanged(table: ColumnBeforeSpec<string>): string[] {
  return columnOf(table).flatMap(([prop, { whenChanged: values = {} }]) =>
    Object.keys(values).map((member) => joinPath(prop, member)),
  );
}

export function propsThatReplaceWhenRemoved<Prop extends string>(table: ColumnBeforeSpec<Prop>): Prop[] {
  return columnOf(table).flatMap(([prop, { whenRemoved }]) => (whenRemoved ? [prop as Prop] : []));
}
