// Rules never see a choice. One that reads a choice runs again for each answer, and what it finds in some cases alone
// becomes a condition on the token.
import { IConstruct } from 'constructs';
import { isDeepStrictEqual } from 'node:util';
import { getOrCreate, groupedBy } from '../../base/collections';
import { allOf, anyOf, Condition } from '../../terraform/arithmetic';
import { expressionOf } from '../../terraform/expression';
import { Choice, choiceIn } from './choice';
import { Question } from './question';

/** For one rule on one construct. */
export const MAX_CASES = 256;

interface Answer {
  readonly choice: Choice;
  readonly index: number;
}

/** What a rule expects at one place. A case in which it expects nothing there has no condition. */
interface Expectation {
  readonly place: string;
  readonly report: (condition: Condition) => void;
  readonly byCase: Map<number, Condition>;
  /** Each case builds its condition anew. */
  readonly byExpression: Map<string, Condition>;
}

type Key = readonly [place: string, message: string];

/** The condition for each answer, down to the answers that make a difference. */
type Decision = { readonly condition: Condition } | { readonly question: Question; readonly branches: Decision[] };

function conditionOf(decision: Decision): Condition {
  if ('condition' in decision) return decision.condition;
  const { question, branches } = decision;
  return allOf(...branches.map((branch, index) => anyOf(question.isOtherThan(index), conditionOf(branch))));
}

class Cases {
  /** Set once the limit is passed. */
  public leftOpen?: Choice;

  /** The answers of each case that has run, in the order that the rule asked. */
  private readonly done: Answer[][] = [];
  private readonly expectations = new Map<string, Expectation>();
  private readonly asked = new Map<string, Answer>();
  private planned: number[] = [];

  public constructor(private readonly scope: IConstruct) {}

  public answer(choice: Choice): unknown {
    const next = (): Answer => ({ choice, index: this.planned[this.asked.size] ?? 0 });
    const outcome = choice.outcomes[getOrCreate(this.asked, choice.question.keyIn(this.scope), next).index];
    const inner = choiceIn(outcome);
    return inner ? this.answer(inner) : outcome;
  }

  /** Moves on as an odometer does. False after the last case. */
  public next(): boolean {
    const answers = [...this.asked.values()];
    this.done.push(answers);
    this.asked.clear();
    const turning = answers.findLastIndex(({ choice, index }) => index < choice.outcomes.length - 1);
    if (turning < 0) return false;
    this.planned = answers.slice(0, turning + 1).map(({ index }, at) => (at === turning ? index + 1 : index));
    if (this.done.length === MAX_CASES) this.leftOpen = answers[0].choice;
    return !this.leftOpen;
  }

  public hold(key: () => Key, condition: Condition, report: Expectation['report']): boolean {
    // Up to its first question a rule does the same in every case.
    if (this.asked.size === 0) return this.done.length > 0;
    const [place, message] = key();
    const fresh = (): Expectation => ({ place, report, byCase: new Map(), byExpression: new Map() });
    const { byCase, byExpression } = getOrCreate(this.expectations, `${place}\n${message}`, fresh);
    const both = allOf(byCase.get(this.done.length) ?? true, condition);
    byCase.set(
      this.done.length,
      getOrCreate(byExpression, expressionOf(this.scope, both), () => both),
    );
    return true;
  }

  public reportHeld(): void {
    const cases = [...this.done.keys()];
    for (const atPlace of groupedBy([...this.expectations.values()], ({ place }) => place).values()) {
      const conditions = atPlace.map(({ byCase }) => conditionOf(this.decisionAmong(cases, 0, byCase)));
      const failures = cases.map((each) => atPlace.find(({ byCase }) => byCase.get(each) === false));
      // Where every case fails, but not in the same words, the first speaks for all.
      if (failures.every(Boolean) && !conditions.includes(false)) failures[0]?.report(false);
      else atPlace.forEach(({ report }, index) => report(conditions[index]));
    }
  }

  /** The cases share their first `depth` answers. */
  private decisionAmong(cases: readonly number[], depth: number, byCase: Expectation['byCase']): Decision {
    const question = this.done[cases[0]].at(depth)?.choice.question;
    if (!question) return { condition: byCase.get(cases[0]) ?? true };
    const byAnswer = groupedBy(cases, (each) => this.done[each][depth].index);
    const branches = [...byAnswer.values()].map((each) => this.decisionAmong(each, depth + 1, byCase));
    return branches.every((branch) => isDeepStrictEqual(branch, branches[0])) ? branches[0] : { question, branches };
  }
}

let current: Cases | undefined;

function within<Result>(cases: Cases | undefined, run: () => Result): Result {
  const outer = current;
  current = cases;
  try {
    return run();
  } finally {
    current = outer;
  }
}

/** Runs a rule for each case of the choices that it reads. Where those are too many, it gives the first choice. */
export function inEveryCase(scope: IConstruct, check: () => void): Choice | undefined {
  const cases = new Cases(scope);
  within(cases, () => {
    do check();
    while (cases.next());
  });
  // The cases that ran are an arbitrary few, and each could bring a precondition of its own.
  if (!cases.leftOpen) cases.reportHeld();
  return cases.leftOpen;
}

export const isInCase = (): boolean => current !== undefined;

/** For work whose result outlives the case. It sees the tokens. */
export const outsideCases = <Result>(run: () => Result): Result => within(undefined, run);

/** The choice's outcome in the case under way. Without one it is `token`. */
export const outcomeOf = (choice: Choice, token: unknown): unknown => (current ? current.answer(choice) : token);

/**
 * Takes over a condition that may apply to this case alone, and tells whether it did. `report` then gets one for all
 * cases, which is false only if it is false in each. Reports with one `key` are the same.
 */
export function heldForAllCases(key: () => Key, condition: Condition, report: Expectation['report']): boolean {
  return current?.hold(key, condition, report) ?? false;
}
