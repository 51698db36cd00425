// `statedOnly`. Each struct of such a construct's props carries a mark of what its caller stated. Spreading keeps the
// mark, so it reaches the specs, where `withDefaults` and `renderFields` act on it. Other props have no mark.
import { isUnknown } from '../../terraform/unknown';
import { flag, known, optional } from '../checks/checks';
import { inputsOf } from '../checks/struct';
import { remade } from '../checks/value-class';

const STATEMENT = Symbol.for('azcompute.statement');

interface Statement {
  readonly leftOut: ReadonlySet<string>;
  /** The text that a check has cleaned, as the caller typed it. */
  readonly typed: ReadonlyMap<string, unknown>;
}

type Struct = Readonly<Record<string, unknown>>;

export const STATED_ONLY_ROW = {
  check: optional(known(flag, 'which arguments are written')),
  providerDefault: false,
  usedBy: 'every other row',
};

/** For a part of a construct, which follows that unless it says otherwise. */
export const INHERITED_STATED_ONLY_ROW = { check: STATED_ONLY_ROW.check, usedBy: STATED_ONLY_ROW.usedBy };

// A factory goes on with a bad argument, to name the others, so this may be given anything.
const statementOf = (spec: object): Statement | undefined =>
  (spec as { [STATEMENT]?: Statement } | undefined)?.[STATEMENT];

export const isStatedOnly = (spec: object): boolean => statementOf(spec) !== undefined;

/** To spread into a struct that is put together from members of this one. */
export const markOf = (spec: object): object => (isStatedOnly(spec) ? { [STATEMENT]: statementOf(spec) } : {});

/** False without `statedOnly`, where a default stands in for the prop. */
export const isUnstated = <Spec extends object>(spec: Spec, prop: keyof Spec & string): boolean =>
  statementOf(spec)?.leftOut.has(prop) ?? false;

/** For a function that writes a prop without a row: its value, unless that is a default that must not be written. */
export const ifStated = <Spec extends object, Prop extends keyof Spec & string>(
  spec: Spec,
  prop: Prop,
): Spec[Prop] | undefined => (isUnstated(spec, prop) ? undefined : asTyped(spec, prop));

export const asTyped = <Spec extends object, Prop extends keyof Spec & string>(spec: Spec, prop: Prop): Spec[Prop] =>
  (statementOf(spec)?.typed.get(prop) as Spec[Prop] | undefined) ?? spec[prop];

/** For a value that no prop decides, and that the provider does not need. */
export const unlessStatedOnly = <Value>(spec: object, value: Value): Value | undefined =>
  isStatedOnly(spec) ? undefined : value;

const lettersOf = (text: unknown): string =>
  JSON.stringify(
    [text]
      .flat()
      .map((each) => String(each).replace(/\s/g, '').toLowerCase())
      .sort(),
  );

/** In case, white space or order alone. A shorthand, such as `d2s_v5`, is nothing that Azure or a row would take. */
function isRespelled(given: unknown, checked: unknown): boolean {
  const isText = [given].flat().every((each) => typeof each === 'string' && !isUnknown(each));
  return isText && JSON.stringify(given) !== JSON.stringify(checked) && lettersOf(given) === lettersOf(checked);
}

/** A checked value with its marks, down to the options of its value classes. `members` is the table of a struct. */
export function marked<Value>(checked: Value, members: object | undefined, given: unknown = checked): Value {
  if (Array.isArray(checked)) {
    return checked.map((item: unknown, index) => marked(item, members, (given as unknown[])[index])) as Value;
  }
  if (!members) return remade(checked, marked);
  const result = { ...(checked as Struct) };
  const statement = { leftOut: new Set<string>(), typed: new Map<string, unknown>() };
  for (const [prop, { check }] of inputsOf(members)) {
    const typed = (given as Struct)[prop];
    if (result[prop] === undefined) statement.leftOut.add(prop);
    else if (!check.isText) result[prop] = marked(result[prop], check.members, typed);
    else if (isRespelled(typed, result[prop])) statement.typed.set(prop, structuredClone(typed));
  }
  return { ...result, [STATEMENT]: statement } as Value;
}

/** For a value that the library puts together in the caller's place: it is marked if `spec` is. */
export const markedLike = <Value>(spec: object, value: Value, members?: object): Value =>
  isStatedOnly(spec) ? marked(value, members) : value;

/** A construct's checked props, which are marked if they ask for it. */
export function markedIfAsked<Props>(checked: Props, members: object | undefined, given: unknown): Props {
  return (checked as Struct).statedOnly === true ? marked(checked, members, given) : checked;
}
