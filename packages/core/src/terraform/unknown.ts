import { Token, Tokenization } from 'cdktf';
import { EMBEDDED_TOKEN, MAP_TOKEN_MARK, NUMBER_TOKENS_BELOW, ONE_STRING_TOKEN, TOKEN_MARK } from './cdktf-private';

/** Whether free text holds a cdktf token. A raw `${VAR}` in free text is only text. */
export function hasToken(text: string): boolean {
  return text.includes(TOKEN_MARK);
}

/** The part of free text that synth knows. */
export function withoutTokens(text: string): string {
  if (!hasToken(text)) return text;
  return text
    .split(EMBEDDED_TOKEN)
    .filter((_part, index) => index % 2 === 0)
    .join('');
}

export function isNumberToken(value: number): boolean {
  return value < NUMBER_TOKENS_BELOW && (Token.isUnresolved(value) || Token.isUnresolved([value]));
}

/** Whether the whole list is one token, so that neither its length nor its items mean anything yet. */
export function isListToken(list: readonly unknown[]): boolean {
  if (list.length !== 1) return false;
  const [item] = list;
  const mayBeToken = typeof item === 'string' ? hasToken(item) : typeof item === 'number' && item < NUMBER_TOKENS_BELOW;
  return mayBeToken && Token.isUnresolved(list);
}

/** Whether the whole map is one token. */
export function isMapToken(map: object): boolean {
  return Object.keys(map).some((key) => key.startsWith(MAP_TOKEN_MARK));
}

/** Whether any part of a value is known only to Terraform: a token of any kind, or a raw `${var.x}`. */
export function isUnknown(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('${') || hasToken(value);
  if (typeof value === 'number') return isNumberToken(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some(isUnknown);
  return Tokenization.isResolvable(value) || Object.keys(value).some(isUnknown) || Object.values(value).some(isUnknown);
}

/** A token with no type, or text that is one expression. cdktf's untyped functions, such as `Fn.merge`, give that. */
export function isOneToken(value: unknown): boolean {
  if (typeof value !== 'string') return Tokenization.isResolvable(value);
  return ONE_STRING_TOKEN.test(value) || /^\$\{[^{}]+\}$/.test(value);
}

/** What Terraform may turn into a flag or an enum: also `Standard${suffix}`, and an expression with braces of its own. */
export function isUnknownWord(value: unknown): boolean {
  return typeof value === 'string' ? /^[\w-]*\$\{.+\}[\w-]*$/s.test(value) : Tokenization.isResolvable(value);
}

/** The value when synth knows it, else undefined. */
export function ifKnown<T>(value: T): T | undefined {
  return isUnknown(value) ? undefined : value;
}

/** Lower case, for comparing names. A token is left as it is, since lower case would break it. */
export function foldCase(value: string): string {
  return isUnknown(value) ? value : value.toLowerCase();
}

/**
 * Turns number tokens that were interpolated into text into string tokens.
 * Left as digits they would pass for text, and cdktf misreads them beside a hyphen, a dot or another digit.
 */
export function withStringTokens(text: string): string {
  if (!EMBEDDED_TOKEN.test(text)) return text;
  const asStringToken = (token: string): string =>
    Token.isUnresolved(Number(token)) ? Tokenization.stringifyNumber(Number(token)) : token;
  return text
    .split(EMBEDDED_TOKEN)
    .map((part, index) => (index % 2 === 0 ? part : asStringToken(part)))
    .join('');
}
