import { IResolvable, TerraformResource, TerraformStack, TerraformVariable } from 'cdktf';
import { IConstruct } from 'constructs';
import { findUpwards } from '../../base/construct-tree';
import { formula } from '../../terraform/arithmetic';
import { isVariable } from '../../terraform/elements';
import { expressionOf, mapTokensIn, resolveQuietly } from '../../terraform/expression';
import { escapeText } from '../../terraform/free-text';
import { stacksIn } from '../../terraform/stacks';

export interface Precondition {
  readonly resource: TerraformResource;
  readonly condition: string;
  readonly errorMessage: string;
}

const REFERENCE = /(?<![\w.\]-])([A-Za-z_][\w-]*)\.([A-Za-z_][\w-]*)/g;

/** Hands a check to `terraform plan`, or gives undefined where that could not be done safely. */
export function toPrecondition(scope: IConstruct, check: IResolvable, message: string): Precondition | undefined {
  const resource = findUpwards(scope, ({ node: { defaultChild } }) =>
    TerraformResource.isTerraformResource(defaultChild) ? defaultChild : undefined,
  );
  if (!resource) return undefined;
  const stack = resource.cdktfStack;

  // A null variable means "not set", and must not fail the plan.
  const condition = overVariables(
    stack,
    formula([check], ([term]) => `try(${term}, true)`),
  );
  if (!condition) return undefined;

  const show = (token: unknown): string => {
    const shown = overVariables(
      stack,
      formula([token], ([term]) => `try(format("%v", ${term}), "?")`),
    );
    const printable = shown?.variables.every((name) => isPrintable(stack, name));
    return shown && printable ? shown.text : escapeText(expressionOf(stack, token));
  };
  return { resource, condition: condition.text, errorMessage: mapTokensIn(message, escapeText, show) };
}

/** Only the stack's own variables qualify: any other reference could close a cycle or wait until apply. */
function overVariables(stack: TerraformStack, token: IResolvable): { text: string; variables: string[] } | undefined {
  const { value, stacks } = resolveQuietly(stack, token);
  const text = String(value);
  const references = [...text.matchAll(REFERENCE)];
  if (references.length === 0 || references.some(([, root]) => root !== 'var')) return undefined;
  if ([...stacks].some((origin) => origin !== stack)) return undefined;
  const variables = references.map(([, , name]) => name);
  return variables.some((name) => isDeclaredElsewhere(stack, name)) ? undefined : { text, variables };
}

const variablesByStack = new WeakMap<TerraformStack, Map<string, TerraformVariable>>();

function variableIn(stack: TerraformStack, name: string): TerraformVariable | undefined {
  if (!variablesByStack.get(stack)?.has(name)) {
    const variables = stack.node.findAll().filter(isVariable);
    variablesByStack.set(stack, new Map(variables.map((variable) => [variable.friendlyUniqueId, variable])));
  }
  return variablesByStack.get(stack)?.get(name);
}

function isPrintable(stack: TerraformStack, name: string): boolean {
  const variable = variableIn(stack, name);
  return variable !== undefined && !variable.sensitive;
}

/** A raw `${var.x}` does not say its stack, and a rule may have it from a construct of another. */
function isDeclaredElsewhere(stack: TerraformStack, name: string): boolean {
  const others = stacksIn(stack.node.root).filter((each) => each !== stack);
  return others.length > 0 && !variableIn(stack, name) && others.some((each) => variableIn(each, name));
}
