// Puts a variable in the place of a flag or an enum, and holds output and findings to those of each literal.
import { Severity } from '@azcompute/core';
import { TerraformVariable } from 'cdktf';
import { isDeepStrictEqual } from 'node:util';
import { evaluated } from '../../packages/fleet/test/support';
import { withVariables } from '../support/terraform-values';
import { API, Site } from './mutation';
import { outcome, Place } from './token-places';

/** A name may equal a member of an enum, and settings are the user's own JSON. */
export const isChoice = ({ value, isEnum, path }: Site) =>
  (isEnum || typeof value === 'boolean') && !/\.name$|\.settings\./.test(path);

function literalsOf({ value, isEnum }: Site): unknown[] {
  if (!isEnum) return [true, false];
  const enums = Object.values<object>(API).filter((each) => typeof each === 'object');
  return [...new Set(enums.map(Object.values).flatMap((members) => (members.includes(value) ? members : [])))];
}

const resourcesIn = (output): any[] => Object.values<object>(output.resource ?? {}).flatMap(Object.values);

/** What the provider is given. Order and preconditions are not its concern. */
function deployed(output) {
  const copy = structuredClone(output);
  for (const resource of resourcesIn(copy)) {
    delete resource.depends_on;
    delete resource.lifecycle?.precondition;
    for (const [name, { for_each: items, content }] of Object.entries<any>(resource.dynamic ?? {})) {
      if (!Array.isArray(items)) continue;
      if (items.length > 0) resource[name] = content;
      delete resource.dynamic[name];
    }
    if (!resource.template_content) continue;
    const valueOf = (name) =>
      new RegExp(`"${name}":\\{"value":(.*?)\\}(,"|\\}$)`).exec(resource.parameters_content)?.[1];
    const parsed = (text) => (text === undefined || text.includes('${') ? text : JSON.parse(text));
    resource.template_content = evaluated(resource, (name) => parsed(valueOf(name)));
    delete resource.parameters_content;
  }
  return copy;
}

/** The paths at which two outputs differ. A flag that a literal leaves unwritten is at the provider's default. */
function differences(actual, expected, literal: unknown, path = ''): string[] {
  if (
    isDeepStrictEqual(actual, expected) ||
    (expected === undefined && actual === literal && typeof literal === 'boolean')
  )
    return [];
  const [a, b] = [actual ?? {}, expected ?? {}];
  if (typeof a !== 'object' || typeof b !== 'object')
    return [`${path}: ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`];
  return Object.keys({ ...a, ...b }).flatMap((key) => differences(a[key], b[key], literal, `${path}.${key}`));
}

const idsOf = (findings, severity: Severity): string[] =>
  findings.filter((finding) => finding.severity === severity).map(({ ruleId }) => ruleId);
const notIn = (ids: string[], others: string[]) => [...new Set(ids)].filter((id) => !others.includes(id));

function faultsOf(token, known, literal: unknown): string[] {
  const output = withVariables(token.output, { choice: literal });
  const stopped = resourcesIn(output)
    .flatMap(({ lifecycle }) => lifecycle?.precondition ?? [])
    .filter(({ condition }) => condition === false)
    .map(({ error_message: message }) => /^\[(.*?)\]/.exec(message)![1]);
  const [errors, knownErrors] = [token, known].map(({ findings }) => idsOf(findings, Severity.ERROR));
  const [warnings, knownWarnings] = [token, known].map(({ findings }) => idsOf(findings, Severity.WARNING));
  const told = [...errors, ...stopped, ...warnings, ...idsOf(token.findings, Severity.NOT_CHECKED)];
  return [
    ...notIn([...errors, ...stopped], knownErrors).map((id) => `refuses with ${id}`),
    ...notIn(warnings, knownWarnings).map((id) => `warns with ${id}`),
    ...notIn([...knownErrors, ...knownWarnings], told).map((id) => `is silent on ${id}`),
    ...(errors.length + knownErrors.length > 0 ? [] : differences(deployed(output), deployed(known.output), literal)),
  ];
}

/** Undefined where the prop has to be known. Else whatever a variable does that its literal would not. */
export function faultsOfVariable(place: Place): string[] | undefined {
  const token = outcome(place, (_site, stack) => new TerraformVariable(stack, 'choice', {}).value);
  if (token.refusal) return /has to know this value, since/.test(token.refusal) ? undefined : [token.refusal];
  return literalsOf(place.site).flatMap((literal) => {
    const known = outcome(place, () => literal);
    return known.refusal ? [] : faultsOf(token, known, literal).map((fault) => `${literal}: ${fault}`);
  });
}
