// How a construct says that it cannot express a prop.
import { IConstruct } from 'constructs';
import { joinPath, PropPaths, renamePath } from '../rules/prop-paths';
import { markUnused } from '../rules/row-ranges';
import { Rule, ruleWithId } from '../rules/rule';
import { enrol } from '../synthesis';
import { Refusal, Row, rowsOf, Unsupported } from './rows';

/** The row of a prop that is refused whenever it is in use. `use` is the construct that has it, or `A or B`. */
export function unsupported(ruleId: string, use: string, what?: string): Unsupported {
  return { unsupported: { ruleId, what, fix: `Use ${use}, or remove it.` } };
}

/** `false`, `[]` and `{}` ask for nothing. A struct whose `{}` turns something on has its defaults by now. */
function isInUse(value: unknown): boolean {
  return value instanceof Object ? Object.keys(value).length > 0 : value !== false;
}

/** The same refusals, as seen from the struct that holds `prop`. */
export function refusalsBelow(prop: string, refusals: readonly Refusal[]): Refusal[] {
  return refusals.map((refusal) => ({ ...refusal, path: joinPath(prop, refusal.path ?? '') }));
}

function refusalsOfRow({ unsupported: always, refuse, fields }: Row, value: unknown, spec: object): Refusal[] {
  const refusals = [...(always && isInUse(value) ? [always] : []), ...(refuse?.(value, spec) ?? [])];
  return fields ? [...refusals, ...refusalsIn(fields, value as object)] : refusals;
}

/** What a table refuses of a spec, or of each spec in a list. */
export function refusalsIn(table: object, spec: object): Refusal[] {
  if (Array.isArray(spec)) {
    return spec.flatMap((item: object, index) => refusalsBelow(`[${index}]`, refusalsIn(table, item)));
  }
  const refusals: Refusal[] = [];
  for (const [prop, row] of rowsOf(table)) {
    const value = (spec as Record<string, unknown>)[prop];
    if (value === undefined || !(row.unsupported || row.refuse || row.fields)) continue;
    refusals.push(...refusalsBelow(prop, refusalsOfRow(row, value, spec)));
  }
  return refusals;
}

/** Has each refusal reported under its rule. `className` is the construct's, as users know it. */
export function enrolRefusals(
  construct: IConstruct,
  className: string,
  refusals: readonly Refusal[],
  paths?: PropPaths,
): void {
  for (const { ruleId, what, fix, path = '' } of refusals) {
    const rule: Rule<unknown> = {
      ...ruleWithId(ruleId),
      check: (_spec, judge) => judge.fail(path, `${className} does not support ${what ?? judge.prop(path)}. ${fix}`),
    };
    enrol(construct, [rule], () => undefined, paths);
    markUnused(construct, renamePath(paths, path));
  }
}
