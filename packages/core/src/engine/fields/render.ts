import { isPlainObject, unlessEmpty } from '../../base/collections';
import { byChoice } from '../choices/choice';
import { Part } from './config-types';
import { Outputs, Row, rowsOf } from './rows';
import { asTyped, isStatedOnly, isUnstated } from './stated';

type Block = Record<string, unknown>;

/** Rows that render into one block, or one list of blocks, each add to it. */
function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return earlier.concat(later);
  return isPlainObject(earlier) && isPlainObject(later) ? mergeInto({ ...earlier }, later) : later;
}

function mergeInto(target: Block, part: object): Block {
  for (const name in part) {
    const value = (part as Block)[name];
    if (value !== undefined) target[name] = merged(target[name], value);
  }
  return target;
}

function placedAt(path: string, value: unknown): Block | undefined {
  if (value === undefined) return undefined;
  const dot = path.indexOf('.');
  const block: Block = {};
  if (dot < 0) block[path] = value;
  else block[path.slice(0, dot)] = placedAt(path.slice(dot + 1), value);
  return block;
}

function attributeOf({ as, fields, omit }: Row, value: unknown): unknown {
  if (as) return byChoice(value, (known) => (known === omit ? undefined : as.render(known)));
  if (Array.isArray(value)) return unlessEmpty(fields ? value.map((item: object) => renderRows(fields, item)) : value);
  if (fields) return renderRows(fields, value as object);
  return value === omit ? undefined : value;
}

function renderRow(row: Row, value: unknown, spec: object): object | undefined {
  const { to, render, fields, turnsOn } = row;
  if (render) return render(value, spec);
  if (value === undefined) return undefined;
  if (typeof to === 'string') return placedAt(to, attributeOf(row, value));
  return fields && renderRows(fields, value as object, turnsOn === undefined ? {} : placedAt(turnsOn, true));
}

function renderIfStated(row: Row, prop: string, spec: Block): object | undefined {
  if (!isUnstated(spec, prop)) return renderRow({ ...row, omit: undefined }, asTyped(spec, prop), spec);
  const { needed } = row;
  const isNeeded = needed === true || needed?.(spec);
  return isNeeded ? byChoice(isNeeded, (isSo) => (isSo && renderRow(row, spec[prop], spec)) || {}) : undefined;
}

function renderRows(table: object, spec: object, constants?: object): Block {
  const config = { ...constants };
  const isMarked = isStatedOnly(spec);
  for (const [prop, row] of rowsOf(table)) {
    const part = isMarked ? renderIfStated(row, prop, spec as Block) : renderRow(row, (spec as Block)[prop], spec);
    if (part) mergeInto(config, part);
  }
  return config;
}

/**
 * The config that a table gives for a spec. State the type arguments, which hold the table to that spec.
 * `constants` are the attributes that no prop decides. The config keeps the order of its keys, unset ones too.
 */
export function renderFields<Props, Config, Spec extends object>(
  table: Outputs<Props, Config, Spec, 'one-way'>,
  spec: Spec,
  constants?: Part<Config>,
): Config {
  return renderRows(table, spec, constants) as Config;
}
