// Runs a program against the public API while editing the arguments that it passes, wherever they are.
import * as aks from '@azcompute/aks';
import * as core from '@azcompute/core';
import * as fleet from '@azcompute/fleet';
import * as scaleset from '@azcompute/scaleset';
import { TerraformStack, TerraformVariable, Token } from 'cdktf';
import { Construct } from 'constructs';

export const API = { ...core, ...scaleset, ...aks, ...fleet };
export type Api = typeof API;

/** Builds constructs in `scope`. Every Azure name starts with `prefix`, so that programs can share a stack. */
export type Program = (api: Api, scope: Construct, prefix: string) => void;

/** One value that a program passes: an argument, or anything inside one. */
export interface Site {
  /** Such as `3:Network(2).addressSpace[0]`. The same in every run of a program. */
  readonly path: string;
  /** The start of the path, such as `3:Network`. */
  readonly call: string;
  readonly value: unknown;
  /** The call of the factory that made the value, if one did. */
  readonly madeBy?: string;
  readonly isEnum: boolean;
}

export type Edit = (site: Site, stack: TerraformStack) => unknown;

export const ENUM_VALUES = new Set(
  Object.values(API)
    .filter((exported) => typeof exported === 'object')
    .flatMap((members) => Object.values(members)),
);
const isPlain = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
const hasMethods = (value: unknown) =>
  Construct.isConstruct(value) || value instanceof core.IdentityRef || value instanceof core.Rules;

/** Runs the program, passing each site through `edits`, and gives the sites that it met. */
export function run(
  program: Program,
  scope: Construct,
  prefix: string,
  edits: ReadonlyMap<string, Edit> = new Map(),
): Site[] {
  const stack = TerraformStack.of(scope);
  const sites: Site[] = [];
  const originals = new WeakMap<object, object>();
  const makers = new WeakMap<object, string>();
  let calls = 0;

  function visit(given: any, call: string, path: string): unknown {
    let value = originals.get(given) ?? given;
    const isEnum = ENUM_VALUES.has(given);
    if (Array.isArray(value)) value = value.map((item, index) => visit(item, call, `${path}[${index}]`));
    else if (isPlain(value))
      value = Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, call, `${path}.${key}`)]),
      );
    const site = { path, call, value, madeBy: makers.get(value), isEnum };
    sites.push(site);
    const edit = edits.get(path);
    return edit ? edit(site, stack) : value;
  }

  const nextCall = (name: string) => `${calls++}:${name}`;

  function edited(call: string, args: unknown[]): unknown[] {
    // A construct's scope and id are cdktf's concern.
    const skipped =
      Construct.isConstruct(originals.get(args[0] as object) ?? args[0]) && typeof args[1] === 'string' ? 2 : 0;
    return args.map((arg, index) =>
      index < skipped ? (originals.get(arg as object) ?? arg) : visit(arg, call, `${call}(${index})`),
    );
  }

  function watched<T>(target: T, name: string): T {
    if (typeof target !== 'function' && !hasMethods(target)) return target;
    const proxy = new Proxy(target as any, {
      construct: (type, args) => watched(new type(...edited(nextCall(name), args)), name),
      get(owner, key: string) {
        const member = owner[key];
        if (typeof member !== 'function') return member;
        return (...args: unknown[]) => {
          const call = nextCall(`${name}.${key}`);
          const result = member.apply(owner, edited(call, args));
          if (typeof owner === 'function') makers.set(result, call);
          return watched(result, `${name}.${key}()`);
        };
      },
    });
    originals.set(proxy, target as object);
    return proxy;
  }

  program(
    Object.fromEntries(Object.entries(API).map(([name, value]) => [name, watched(value, name)])) as Api,
    scope,
    prefix,
  );
  return sites;
}

const isScalar = (value: unknown) =>
  (typeof value === 'string' || typeof value === 'number') && !Token.isUnresolved(value);

/** Whether the site's type lets a token stand there: a string, a number, or a list or map of those. */
export function takesToken({ value, isEnum }: Site): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every((item) => isScalar(item) && !ENUM_VALUES.has(item));
  return !isEnum && isScalar(value);
}

/** Puts a variable in the value's place, with that value as its default. */
export const byVariable: Edit = ({ value }, stack) => {
  const type = Array.isArray(value) ? `list(${typeof value[0]})` : typeof value;
  const variable = new TerraformVariable(stack, `v${stack.node.children.length}`, { type, default: value });
  if (!Array.isArray(value)) return type === 'number' ? variable.numberValue : variable.stringValue;
  return type === 'list(number)' ? Token.asNumberList(variable.value) : variable.listValue;
};

export const leftOut: Edit = () => undefined;
