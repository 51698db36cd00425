// What overrides, setters and aspects have changed in a resource since this library made it.
import { TerraformResource, TerraformResourceLifecycle } from 'cdktf';
import { isObject, valueAt } from '../base/collections';
import { Block, isBlock } from './block';
import { elementOverrides, iteratorOfDynamicBlock, renderedAttributes, stackOverrides } from './cdktf-private';

export type Steps = readonly (string | number)[];

/** One argument that differs, as Terraform names it. A removed one has no value. */
export interface Edit {
  readonly steps: Steps;
  readonly value: unknown;
}

export interface Made {
  /** The arguments as the library wrote them, with a key for each that the binding knows. */
  readonly body: Block;
  /** The same after setters. It leaves out what the library itself works out from an edit, such as a fleet's tags. */
  readonly render: () => Block;
  /** The keys of a nested block, or undefined for a map and for a block that the binding lacks. */
  readonly keysOf: (names: readonly string[]) => string[] | undefined;
  /** Tells whether a setter has replaced it. */
  readonly lifecycle?: TerraformResourceLifecycle;
}

const made = new WeakMap<TerraformResource, Made>();

export const noteMade = (resource: TerraformResource, facts: Made): void => void made.set(resource, facts);

/** Undefined for a plain resource. */
export const madeOf = (resource: TerraformResource): Made | undefined => made.get(resource);

/** An override of the library's own, which is no edit. */
export function addOwnOverride(resource: TerraformResource, path: string, value: unknown): void {
  resource.addOverride(path, value);
  made.set(resource, { ...(made.get(resource) as Made), body: writtenBody(resource) });
}

/** As cdktf merges an override: a list is appended to, and a position reaches into one. */
function overridden(target: unknown, override: unknown): unknown {
  if (Array.isArray(override)) return Array.isArray(target) ? target.concat(override) : override;
  if (!isBlock(override)) return override;
  const result = (Array.isArray(target) ? target.slice() : isBlock(target) ? { ...target } : {}) as Block;
  for (const key in override) result[key] = overridden(result[key], override[key]);
  return result;
}

/** What the stack's `addOverride` sets in one of its resources. */
export function overridesOfStack(resource: TerraformResource): Block | undefined {
  const ofType = valueAt(stackOverrides(resource.cdktfStack), ['resource', resource.terraformResourceType]);
  const overrides = isObject(ofType) ? ofType[resource.friendlyUniqueId] : undefined;
  return isBlock(overrides) ? overrides : undefined;
}

/** Undefined where `for_each` or a `count` that synth does not know decides. */
export function instancesOf(resource: TerraformResource): number | undefined {
  const overrides = { ...elementOverrides(resource), ...overridesOfStack(resource) };
  const { count = resource.count, for_each: each = resource.forEach } = overrides;
  if (each != null) return undefined;
  return count == null ? 1 : typeof count === 'number' && count >= 0 ? count : undefined;
}

/** The arguments that Terraform will get, with the overrides of the resource and of its stack. Tokens are not resolved. */
export function writtenBody(resource: TerraformResource): Block {
  const [own, ofStack] = [elementOverrides(resource), overridesOfStack(resource)];
  const rendered = made.get(resource)?.render() ?? renderedAttributes(resource);
  const body = Object.keys(own).length === 0 ? rendered : overridden(rendered, own);
  return (ofStack ? overridden(body, ofStack) : body) as Block;
}

/** Whether an item of a list is in place of the other, so that their members can be compared. */
function areAlike(before: unknown, after: unknown): before is unknown[] {
  return Array.isArray(before) && Array.isArray(after) && before.length === after.length;
}

function isEqual(before: unknown, after: unknown): boolean {
  if (before === after || (before == null && after == null)) return true;
  if (areAlike(before, after)) return before.every((item, index) => isEqual(item, (after as unknown[])[index]));
  if (!isBlock(before) || !isBlock(after)) {
    const iterator = iteratorOfDynamicBlock(before);
    return iterator !== undefined && iterator === iteratorOfDynamicBlock(after);
  }
  for (const key in before) if (before[key] !== after[key] && !isEqual(before[key], after[key])) return false;
  for (const key in after) if (before[key] === undefined && after[key] != null) return false;
  return true;
}

/** The innermost arguments that differ. A list of another length, or of values, is one edit. */
export function editsBetween(before: unknown, after: unknown, steps: Steps = []): Edit[] {
  if (isEqual(before, after)) return [];
  if (areAlike(before, after) && before.every(isBlock)) {
    return before.flatMap((item, index) => editsBetween(item, (after as unknown[])[index], [...steps, index]));
  }
  if (isBlock(after) && (before == null || isBlock(before))) {
    const keys = Object.keys({ ...before, ...after });
    const inner = keys.flatMap((key) => editsBetween(before?.[key], after[key], [...steps, key]));
    if (inner.length > 0) return inner;
  }
  return [{ steps, value: after ?? undefined }];
}

export function valueAtSteps(whole: unknown, steps: Steps): unknown {
  return steps.reduce((inner, step) => (inner as Block | undefined)?.[step], whole);
}

/** A copy with the value at that place. */
export function withValueAt(whole: unknown, [step, ...rest]: Steps, value: unknown): unknown {
  if (step === undefined) return value;
  const copy = (Array.isArray(whole) ? whole.slice() : { ...(whole as Block | undefined) }) as Block;
  copy[step] = withValueAt(copy[step], rest, value);
  if (copy[step] === undefined && !Array.isArray(copy)) delete copy[step];
  return copy;
}

/** Such as `data_disk[0].lun`. */
export function pathOfSteps(steps: Steps): string {
  return steps.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}
