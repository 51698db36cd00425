import { IResolvable, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { formula } from '../../terraform/arithmetic';
import { comparisonKey } from '../../terraform/expression';

/** A token that a caller gave for a flag or an enum, and the values that the prop can have. */
export class Question {
  private key?: string;

  public constructor(
    public readonly token: unknown,
    public readonly answers: readonly boolean[] | readonly string[],
  ) {}

  /** Equal for two questions that surely have one answer, such as two props that take the same variable. */
  public keyIn(scope: IConstruct): string {
    return (this.key ??= `${this.answers.join()} ${comparisonKey(scope, Token.asString(this.token))}`);
  }

  public isOtherThan(index: number): IResolvable {
    const answer = this.answers[index];
    return typeof answer === 'boolean'
      ? formula([this.token], ([term]) => `tobool(${term}) != ${answer}`)
      : formula([this.token, answer.toLowerCase()], ([term, word]) => `lower(${term}) != ${word}`);
  }

  /** Has Terraform pick the outcome that stands at the answer's place. */
  public picking(outcomes: readonly unknown[]): IResolvable {
    const { token, answers } = this;
    if (typeof answers[0] === 'boolean')
      return formula([token, ...outcomes], ([term, a, b]) => `${term} ? ${a} : ${b}`);
    // Any other answer fails the plan, where a conditional would take it for the last one.
    return formula(
      [token, answers.map((answer) => `${answer}`.toLowerCase()), ...outcomes],
      ([term, words, ...terms]) => `[${terms.join(', ')}][index(${words}, lower(${term}))]`,
    );
  }
}
