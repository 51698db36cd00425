import { Fn, TerraformLocal, Token, Tokenization } from 'cdktf';
import { Construct } from 'constructs';
import { encodeBase64 } from '../base/base64';
import { Block, isBlock } from './block';
import { SIGNS_OUTSIDE_TOKENS } from './cdktf-private';
import { hasToken, isNumberToken } from './unknown';

/** Escapes text so that Terraform passes it on as typed. Tokens inside it still resolve. */
export function escapeText(text: string): string {
  if (!text.includes('{')) return text;
  // The short escapes are ambiguous after a `$` or `%`, and cdktf drops the braces of a token that follows one.
  if (!hasToken(text) && !/\$\$\{|%%\{/.test(text)) return text.replace(/[$%]\{/g, (opening) => opening[0] + opening);
  return text.replace(SIGNS_OUTSIDE_TOKENS, (signs) => `\${"${signs}"}`);
}

/** A `%{` that is neither escaped nor the start of one of Terraform's directives. */
const STRAY_DIRECTIVE = /(?<!%)%\{(?!~?\s*(?:if|else|endif|for|endfor)\b)/g;

/**
 * Escapes, in any string of a config, each `%{` that Terraform would refuse. Directives and escapes stay as they are,
 * so what was valid does not change. A config without one is given back itself.
 */
export function escapeStrayDirectives<Value>(value: Value): Value {
  if (typeof value === 'string') return (value.includes('%{') ? value.replace(STRAY_DIRECTIVE, '%%{') : value) as Value;
  if (!Array.isArray(value) && !isBlock(value)) return value;
  const entries = value as Block;
  let copy: Value | undefined;
  for (const key in entries) {
    const escaped = escapeStrayDirectives(entries[key]);
    if (Object.is(escaped, entries[key])) continue;
    copy ??= (Array.isArray(value) ? [...(value as unknown[])] : { ...value }) as Value;
    (copy as Block)[key] = escaped;
  }
  return copy ?? value;
}

/** The free text that `escapeText` gave this for. A reference in it becomes a token. */
export function unescapeText(escaped: string): string {
  return escaped.replace(/\$\{"([$%]+)"\}|\$\$\{|%%\{|\$\{[^{}]*\}/g, (match, signs?: string) => {
    if (signs !== undefined) return signs;
    return match.endsWith('}') ? Token.asString(Token.asAny(match)) : match.slice(1);
  });
}

/** cdktf would drop a key named `__proto__`, so Terraform works that one out. */
const escapeKey = (key: string): string => (key === '__proto__' ? `\${"${key}"}` : escapeText(key));

/** Escapes the keys and values of tags or labels. An absent or empty map gives undefined. */
export function escapeMap(map: Readonly<Record<string, string>> | undefined): Record<string, string> | undefined {
  const entries = Object.entries(map ?? {});
  if (entries.length === 0) return undefined;
  return Object.fromEntries(entries.map(([key, value]) => [escapeKey(key), escapeText(value)]));
}

/** Free text as a value that a Terraform function can take. Text with tokens goes into a local of the given id. */
function textArgument(scope: Construct, id: string, text: string): string {
  return new TerraformLocal(scope, id, escapeText(text)).asString;
}

/** Encodes free text now, or has Terraform encode it when it holds tokens. */
export function base64Text(scope: Construct, id: string, text: string): string {
  return hasToken(text) ? Fn.base64encode(textArgument(scope, id, text)) : encodeBase64(text);
}

function escapeDeep(value: unknown): unknown {
  if (typeof value === 'string') return escapeText(value);
  if (typeof value !== 'object' || value === null || Tokenization.isResolvable(value)) return value;
  if (Array.isArray(value)) return value.map(escapeDeep);
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [escapeKey(key), escapeDeep(entry)]));
}

/** Whether a value of free text, numbers, lists and objects holds a cdktf token anywhere. */
export function holdsToken(value: unknown): boolean {
  if (typeof value === 'string') return hasToken(value);
  if (typeof value === 'number') return isNumberToken(value);
  if (typeof value !== 'object' || value === null) return false;
  return Tokenization.isResolvable(value) || Object.entries(value).flat().some(holdsToken);
}

/**
 * An object of free text as JSON. With tokens, Terraform encodes it, so that they keep their types and their quotes.
 * `expressions` are further entries that are already escaped, such as rendered secrets.
 */
export function jsonText(
  scope: Construct,
  id: string,
  value: object,
  expressions: Record<string, string> = {},
): string {
  if (!holdsToken(value) && Object.keys(expressions).length === 0) return escapeText(JSON.stringify(value));
  return Fn.jsonencode(new TerraformLocal(scope, id, { ...(escapeDeep(value) as object), ...expressions }).expression);
}
