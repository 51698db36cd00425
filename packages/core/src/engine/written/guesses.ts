// A reader picks a factory by an argument such as `network_plugin`. Given a token there, it would pick one by chance.
import { Tokenization } from 'cdktf';
import { isObject, isPlainObject } from '../../base/collections';
import { inTableSpelling } from '../../terraform/binding-config';
import { Block } from '../../terraform/block';
import { editsBetween, pathOfSteps } from '../../terraform/edits';
import { expressionOf, resolveQuietly } from '../../terraform/expression';
import { isUnknownWord } from '../../terraform/unknown';
import { dataIn } from '../checks/value-class';
import { propBehind } from '../fields/prop-behind';
import { WrittenPart } from './reading';
import { hasDirective } from './typed-values';

/** A reader looks these up, and need not keep them. */
const REFERENCE = /(^|_)(ids?|name)(\[\d+\])?$/;

function plainData(props: unknown): unknown {
  const value = dataIn(props) ?? props;
  if (Array.isArray(value)) return value.map(plainData);
  if (!isPlainObject(value)) return isObject(value) && !Tokenization.isResolvable(value) ? undefined : value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plainData(member)]));
}

/** The first argument that is a token and was not `made` so, has a prop, and is nowhere in the props that were read. */
export function guessedAt(
  { resource, fields }: WrittenPart,
  made: Block,
  body: Block,
  props: unknown,
): string | undefined {
  if (body === made) return undefined;
  const [before, after] = [made, body].map((each) => inTableSpelling(resource.terraformResourceType, each));
  const tokens = editsBetween(before, after)
    .map(({ steps, value }) => ({ path: pathOfSteps(steps), value }))
    .filter(
      ({ path, value }) =>
        (isUnknownWord(value) || hasDirective(value)) &&
        !REFERENCE.test(path) &&
        propBehind(fields, path) !== undefined,
    );
  if (tokens.length === 0) return undefined;
  const kept = JSON.stringify(resolveQuietly(resource, plainData(props)).value) ?? '';
  return tokens.find(({ value }) => !kept.includes(JSON.stringify(expressionOf(resource, value)).slice(1, -1)))?.path;
}
