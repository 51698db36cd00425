// Checks give JavaScript callers what the compiler gives TypeScript ones. Each returns its value in clean form.
import { Token, Tokenization } from 'cdktf';
import { isObject } from '../../base/collections';
import { LIST_TOKEN_MARK } from '../../terraform/cdktf-private';
import {
  isListToken,
  isMapToken,
  isNumberToken,
  isOneToken,
  isUnknownWord,
  withStringTokens,
} from '../../terraform/unknown';
import { Choice, choiceIn } from '../choices/choice';
import { Question } from '../choices/question';
import { CheckLog, hasToBeKnown } from './check-log';

export interface Check<T> {
  readonly parse: (value: unknown, path: string, log: CheckLog) => T;
  /** Set where a whole list or map of these can be one token. */
  readonly scalar?: 'string' | 'number' | 'flag';
  readonly isOptional?: false;
  /** The table of a struct, or of each struct in a list. */
  readonly members?: object;
  /** Set for text, or a list of it, that `statedOnly` writes as typed and not in clean form. */
  readonly isText?: boolean;
  /** The enum of the value, or of each in a list. */
  readonly enumName?: string;
}

export interface OptionalCheck<T> {
  readonly parse: (value: unknown, path: string, log: CheckLog) => T | undefined;
  readonly isOptional: true;
  readonly members?: object;
  readonly isText?: boolean;
  readonly enumName?: string;
}

/** A check from a test. `expected` completes "expected ...". */
export function satisfying<T>(expected: string, test: (value: unknown) => boolean): Check<T> {
  return { parse: (value, path, log) => (test(value) ? (value as T) : log.mistyped(path, expected, value)) };
}

/** A token with no type, such as `variable.value` or what `Fn.lookup` gives, gets the type of its prop. */
const AS_TYPED = {
  string: (value: unknown): unknown => (Tokenization.isResolvable(value) ? Token.asString(value) : value),
  number: (value: unknown): unknown => (isOneToken(value) ? Token.asNumber(value) : value),
  flag: (value: unknown): unknown => value,
};

function scalar<T>(type: keyof typeof AS_TYPED, expected: string, test: (value: unknown) => boolean): Check<T> {
  return {
    scalar: type,
    isText: type === 'string',
    parse(given, path, log) {
      const value = AS_TYPED[type](given);
      return test(value) ? (value as T) : log.mistyped(path, expected, given, type !== 'string');
    },
  };
}

/** Passes a well-formed value through `clean`. */
export function cleaned<T>(check: Check<T>, clean: (value: T, path: string, log: CheckLog) => T): Check<T> {
  return {
    scalar: check.scalar,
    isText: check.isText,
    enumName: check.enumName,
    members: check.members,
    parse(value, path, log) {
      const before = log.problems.length;
      const result = check.parse(value, path, log);
      return log.problems.length === before ? clean(result, path, log) : result;
    },
  };
}

// One item of a list token looks like a string, and cdktf throws on it much later.
const isString = (value: unknown): value is string => typeof value === 'string' && !value.includes(LIST_TOKEN_MARK);
const isNumber = (value: unknown, test: (number: number) => boolean): boolean =>
  typeof value === 'number' && (isNumberToken(value) || test(value));

/** Any string, kept as typed. */
export const freeText = cleaned(scalar<string>('string', 'a string', isString), withStringTokens);
/** A string with something in it, trimmed. */
export const text = cleaned(
  scalar<string>('string', 'a string', (value) => isString(value) && value.trim() !== ''),
  (value) => withStringTokens(value.trim()),
);
/** Text that the provider takes only in clean form, so that `statedOnly` writes that too. */
export const strictText: Check<string> = { ...text, isText: false };
/** Any text, in the spelling of the known word that it equals but for case. */
export function spelledAs(words: readonly string[]): Check<string> {
  return cleaned(strictText, (given) => words.find((word) => word.toLowerCase() === given.toLowerCase()) ?? given);
}

const literalFlag = scalar<boolean>('flag', 'true or false', (value) => typeof value === 'boolean');
export const flag = orChoice(literalFlag, [true, false]);
export const wholeNumber = scalar<number>('number', 'a whole number of 0 or more', (value) =>
  isNumber(value, (number) => Number.isSafeInteger(number) && number >= 0),
);
export const anyNumber = scalar<number>('number', 'a number', (value) =>
  isNumber(value, (number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER),
);

export function optional<T>(check: Check<T>): OptionalCheck<T> {
  return {
    isOptional: true,
    isText: check.isText,
    enumName: check.enumName,
    members: check.members,
    parse: (value, path, log) => (value === undefined || value === null ? undefined : check.parse(value, path, log)),
  };
}

/** A member of a string enum, in any case. */
export function oneOf<T extends string>(name: string, members: Readonly<Record<string, T>>): Check<T> {
  const expected = Object.keys(members)
    .map((key) => `${name}.${key}`)
    .join(' or ');
  const answers = Object.values(members);
  const parse: Check<T>['parse'] = (value, path, log) =>
    answers.find((member) => typeof value === 'string' && member.toLowerCase() === value.toLowerCase()) ??
    log.mistyped(path, expected, value, true);
  return orChoice({ scalar: 'string', enumName: name, parse }, answers);
}

function orChoice<T extends boolean | string>(check: Check<T>, answers: Question['answers']): Check<T> {
  return {
    ...check,
    parse(token, path, log) {
      if (!isUnknownWord(token)) return check.parse(token, path, log);
      return (choiceIn(token) ?? new Choice(new Question(token, answers), path, answers)).typed as T;
    },
  };
}

/** For a flag or an enum that is more than the value of arguments. `decides` completes "it decides". */
export function known<T extends boolean | string>(check: Check<T>, decides: string): Check<T> {
  return {
    enumName: check.enumName,
    parse(value, path, log) {
      if (!isUnknownWord(value)) return check.parse(value, path, log);
      log.problems.push(hasToBeKnown(path, decides));
      return value as T;
    },
  };
}

/** A list of strings or numbers may be one token: test it with `isListToken` before looking at its items. */
export function listOf<T>(item: Check<T>): Check<T[]> {
  return {
    members: item.members,
    isText: item.isText,
    enumName: item.enumName,
    parse(value, path, log) {
      if (item.scalar && isOneToken(value)) {
        return (item.scalar === 'number' ? Token.asNumberList(value) : Token.asList(value)) as T[];
      }
      if (!Array.isArray(value)) return log.mistyped(path, 'a list', value);
      if (item.scalar && isListToken(value)) return value as T[];
      return Array.from(value, (entry, index) => item.parse(entry, `${path}[${index}]`, log));
    },
  };
}

export function nonEmptyListOf<T>(item: Check<T>): Check<T[]> {
  return cleaned(listOf(item), (list, path, log) =>
    list.length > 0 ? list : log.mistyped(path, 'at least one item', list),
  );
}

/** An object that is neither a list nor a token. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !Tokenization.isResolvable(value);
}

/** A map may be one token: test it with `isMapToken` before looking at its entries. */
export function mapOf<T>(item: Check<T>): Check<Record<string, T>> {
  return {
    parse(value, path, log) {
      if (item.scalar && isOneToken(value)) return Token.asStringMap(value) as Record<string, T>;
      if (!isRecord(value) || value instanceof Map) return log.mistyped(path, 'a plain object', value);
      if (isMapToken(value)) return value as Record<string, T>;
      const present = Object.entries(value).filter(([, entry]) => entry !== undefined && entry !== null);
      return Object.fromEntries(present.map(([key, entry]) => [key, item.parse(entry, `${path}.${key}`, log)]));
    },
  };
}

const MAX_JSON_DEPTH = 64;

function isJson(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return value === undefined || typeof value === 'string' || typeof value === 'boolean';
  if (value === null || Tokenization.isResolvable(value)) return true;
  const isPlain = Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]';
  return isPlain && depth < MAX_JSON_DEPTH && Object.values(value).every((entry) => isJson(entry, depth + 1));
}

function cleanJson(value: unknown): unknown {
  if (typeof value === 'string') return withStringTokens(value);
  if (Array.isArray(value)) return value.map(cleanJson);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, cleanJson(entry)]));
}

/** An object of JSON values and tokens, such as an extension's settings. */
export const jsonObject = cleaned(
  satisfying<Record<string, unknown>>('an object that JSON can hold', (value) => isRecord(value) && isJson(value, 0)),
  (value) => cleanJson(value) as Record<string, unknown>,
);
