// Terraform converts an argument to its type, and the readers expect that type.
import { Token } from 'cdktf';
import { getOrCreate } from '../../base/collections';
import { MAPS } from '../../terraform/binding-config';
import { Block, isBlock } from '../../terraform/block';
import { isOneToken } from '../../terraform/unknown';

/** `"3"` for a number and `"true"` for a flag. */
export function asTypeOf(before: unknown, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (typeof before === 'number' && /^\d+$/.test(value)) return Number(value);
  return typeof before === 'boolean' && /^(true|false)$/.test(value) ? value === 'true' : value;
}

/** The names of all lists of values end so. Any other argument that does is none the worse for it. */
const MAY_BE_LIST = /(s|_base64|no_proxy|_space|_list|_vm_creation)$/;

/** Such as `%{ if var.main }`, which the props would take for text. */
export const hasDirective = (value: unknown): boolean => typeof value === 'string' && /(?<!%)%\{/.test(value);

/** Gives the same token each time, so that two readings of one value are equal. */
function remembering(tokenOf: (value: unknown) => unknown): (value: unknown) => unknown {
  const tokens = new Map<unknown, unknown>();
  return (value) => getOrCreate(tokens, value, () => tokenOf(value));
}

const asMapToken = remembering((value) => Token.asStringMap(value));
const asOpaqueToken = remembering((value) => Token.asAny(value));
const asTextToken = remembering((value) => Token.asString(Token.asAny(value)));

const asText = (value: unknown): unknown => (hasDirective(value) ? asTextToken(value) : value);

function asMap(map: unknown): unknown {
  if (isOneToken(map)) return asMapToken(map);
  return isBlock(map) ? Object.fromEntries(Object.entries(map).map(([key, value]) => [key, asText(value)])) : map;
}

function asItem(value: unknown): unknown {
  return isBlock(value) ? withWholeTokens(value) : asText(value);
}

function asArgument(name: string, value: unknown): unknown {
  if (MAPS.has(name)) return asMap(value);
  if (isOneToken(value) && MAY_BE_LIST.test(name)) return asOpaqueToken(value);
  return Array.isArray(value) ? value.map(asItem) : asItem(value);
}

/** An untyped function, such as `Fn.merge`, gives text. A reader must not take that apart as a list or a map. */
export function withWholeTokens(body: Block): Block {
  return Object.fromEntries(Object.entries(body).map(([name, value]) => [name, asArgument(name, value)]));
}
