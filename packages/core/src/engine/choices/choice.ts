// A flag or an enum that is a token. It has few values, so whatever follows from it can be worked out for each.
import { IResolvable, Token, Tokenization } from 'cdktf';
import { isDeepStrictEqual } from 'node:util';
import { isPlainObject } from '../../base/collections';
import { ONE_STRING_TOKEN } from '../../terraform/cdktf-private';
import { isNumberToken } from '../../terraform/unknown';
import { hasToBeKnown, InvalidPropsError } from '../checks/check-log';
import { Question } from './question';

/** A value that follows from the answer to a question. The prop itself has the answers as its outcomes. */
export class Choice implements IResolvable {
  /** Lets a program without choices skip the search for them. */
  public static isAnyMade = false;

  public readonly creationStack: string[] = [];

  public constructor(
    public readonly question: Question,
    /** The prop that the token was given for. */
    public readonly path: string,
    public readonly outcomes: readonly unknown[],
  ) {
    Choice.isAnyMade = true;
  }

  /** A token that has the type of the outcomes. */
  public get typed(): unknown {
    const type = typeof this.outcomes.find((outcome) => outcome !== undefined);
    return type === 'string' ? Token.asString(this) : type === 'number' ? Token.asNumber(this) : this;
  }

  public resolve(): unknown {
    const { question, outcomes } = this;
    return isDeepStrictEqual(outcomes, question.answers) ? question.token : question.picking(outcomes);
  }

  public toString(): string {
    return Token.asString(this);
  }
}

export function choiceIn(value: unknown): Choice | undefined {
  if (!Choice.isAnyMade) return undefined;
  const isEncoded =
    typeof value === 'string' ? ONE_STRING_TOKEN.test(value) : typeof value === 'number' && isNumberToken(value);
  const token = isEncoded ? Tokenization.reverse(value)[0] : value;
  return token instanceof Choice ? token : undefined;
}

function refuse({ path }: Choice, decides: string): never {
  throw new InvalidPropsError(hasToBeKnown(path, decides));
}

/** For a prop that can be a token except where this is called. `decides` completes "it decides". */
export function knownHere<Value>(value: Value, decides: string): Value {
  const choice = choiceIn(value);
  return choice ? refuse(choice, decides) : value;
}

const isScalar = (value: unknown): boolean => typeof value !== 'object' || Tokenization.isResolvable(value);

function merged(choice: Choice, outcomes: readonly unknown[]): unknown {
  const [first] = outcomes;
  if (outcomes.every((outcome) => isDeepStrictEqual(outcome, first))) return first;
  if (outcomes.every(isScalar)) return new Choice(choice.question, choice.path, outcomes).typed;

  const mergedAt = (key: string | number): unknown =>
    merged(
      choice,
      outcomes.map((outcome) => (outcome as Record<string, unknown>)[key]),
    );
  if (outcomes.every(isPlainObject)) {
    // The first gives the mark of `statedOnly`.
    return { ...outcomes[0], ...Object.fromEntries(outcomes.flatMap(Object.keys).map((key) => [key, mergedAt(key)])) };
  }
  if (Array.isArray(first) && outcomes.every((outcome) => Array.isArray(outcome) && outcome.length === first.length)) {
    return first.map((_item, index) => mergedAt(index));
  }
  return refuse(choice, 'which blocks are written');
}

/**
 * `derive(value)`, where the value is a flag or an enum. For a token it derives from each answer, and has Terraform
 * pick among the arguments that differ.
 */
export function byChoice<Value, Result>(value: Value, derive: (known: Value) => Result): Result {
  const choice = choiceIn(value);
  if (!choice) return derive(value);
  const outcomes = choice.outcomes.map((outcome) => byChoice(outcome as Value, derive));
  return merged(choice, outcomes) as Result;
}
