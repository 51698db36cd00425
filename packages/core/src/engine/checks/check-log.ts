import { Tokenization } from 'cdktf';
import { hasToken, isOneToken } from '../../terraform/unknown';
import { RangedValue } from '../rules/row-ranges';

/** A fault that does not stop rendering, so it becomes a finding. */
export interface Note {
  readonly kind: 'misspelt' | 'unknown' | 'wrong-id';
  readonly path: string;
  readonly message: string;
}

/** What checking some props has turned up. */
export class CheckLog {
  public readonly problems: string[] = [];
  public readonly notes: Note[] = [];
  public readonly ranges: RangedValue[] = [];

  /** Takes in what checking a value class's arguments turned up, as the prop at `path`. */
  public include(path: string, { notes, ranges }: CheckLog): void {
    const below = <Entry extends Note | RangedValue>(entry: Entry): Entry => ({
      ...entry,
      path: `${path}.${entry.path}`,
    });
    this.notes.push(...notes.map(below));
    this.ranges.push(...ranges.map(below));
  }

  /** Records a mistyped value. Its text is shown only on request, since a misplaced string may be a secret. */
  public mistyped<T>(path: string, expected: string, value: unknown, showText = false): T {
    this.problems.push(`${path}: expected ${expected}, got ${describeValue(value, showText)}.`);
    return value as T;
  }

  /** Throws every problem at once, with the misspellings that may explain them. */
  public throwIfUnusable(subject: string): void {
    if (this.problems.length === 0) return;
    const misspelt = this.notes.filter(({ kind }) => kind === 'misspelt');
    const lines = [...this.problems, ...misspelt.map(({ path, message }) => `${path}: ${message}`)];
    throw new InvalidPropsError([`Invalid props for ${subject}:`, ...lines].join('\n  '));
  }
}

/** Thrown when a call's arguments leave nothing to render. */
export class InvalidPropsError extends Error {
  public readonly name = 'InvalidPropsError';
}

export const hasToBeKnown = (path: string, decides: string): string =>
  `${path}: got a token, but synth has to know this value, since it decides ${decides}.`;

const UNKNOWN = 'a token, but synth has to know this value';

function describeValue(value: unknown, showText: boolean): string {
  if (value === undefined) return 'nothing';
  if (value === null || typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') {
    if (showText && isOneToken(value)) return UNKNOWN;
    if (value.trim() === '') return 'an empty string';
    return showText && !hasToken(value) ? JSON.stringify(value) : 'a string';
  }
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (Tokenization.isResolvable(value)) return UNKNOWN;
  const type: unknown = (value as { constructor?: { name?: unknown } }).constructor?.name;
  return typeof type === 'string' && type !== 'Object' ? `an instance of ${type}` : 'an object';
}
