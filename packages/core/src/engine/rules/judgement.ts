import { IConstruct } from 'constructs';
import { addIfNew, getOrCreate } from '../../base/collections';
import { findUpwards } from '../../base/construct-tree';
import { Condition } from '../../terraform/arithmetic';
import { expressionOf, mapTokensIn } from '../../terraform/expression';
import { hasToken, isUnknown } from '../../terraform/unknown';
import { heldForAllCases, isInCase, outsideCases } from '../choices/cases';
import { withChoicesWatched } from '../choices/watch';
import { isAdopted } from './adoption';
import { Finding, Severity } from './finding';
import { Acknowledgement, Ledger } from './ledger';
import { Precondition, toPrecondition } from './precondition';
import { callersPath, PropPaths, renamePath, startsWithPath } from './prop-paths';
import { describeFinding } from './report';
import { Judge, RuleInfo } from './rule';

const UNKNOWN_VALUE = 'Not checked, since the value is known only when Terraform runs.';

/** A finding, with the construct that it is about. */
export interface Located {
  readonly construct: IConstruct;
  readonly finding: Finding;
  /** Set for what was not checked, if synth is to say so. */
  readonly cause?: string;
  /** Set where Azure would deploy it. */
  readonly mayDeploy?: boolean;
  /** Set for what is to become a precondition. */
  readonly isCondition?: boolean;
  /** Set on a plain resource, which gets no precondition. */
  readonly isPlain?: boolean;
}

/** Changes a finding before acknowledgements apply, or drops it. */
type Restate = (located: Located) => Located | undefined;

export interface Verdict {
  readonly findings: Located[];
  readonly preconditions: Precondition[];
}

export interface Judgement extends Verdict {
  readonly ledger: Ledger;
  readonly seen: Set<string>;
  readonly restate: Restate;
  /** What `once` has worked out, by function and then by input. */
  readonly computed: Map<object, Map<object, unknown>>;
  /** The objects that were searched for choices. */
  readonly searched: WeakSet<object>;
}

export class RuleJudge implements Judge {
  public constructor(
    private readonly judgement: Judgement,
    private readonly rule: RuleInfo,
    public readonly scope: IConstruct,
    private readonly paths?: PropPaths,
    private readonly mayDeploy?: boolean,
  ) {}

  public prop(path: string): string {
    return callersPath(this.scope, renamePath(this.paths, path));
  }

  public fail(path: string, message: string): void {
    if (this.isHeld(path, false, () => message)) return;
    const { severity, cost } = this.rule;
    this.report(severity === 'error' ? Severity.ERROR : Severity.WARNING, path, cost ? `${message} ${cost}` : message);
  }

  public notChecked(path: string, message: string): void {
    this.report(Severity.NOT_CHECKED, path, message);
  }

  public sayNotChecked(path: string, cause: string): void {
    this.report(Severity.NOT_CHECKED, path, `Not checked, since ${cause}`, cause);
  }

  public afterDeploy(isSo: boolean | undefined): Judge {
    return new RuleJudge(this.judgement, this.rule, this.scope, this.paths, isSo);
  }

  public known(path: string, ...values: unknown[]): boolean {
    if (!values.some(isUnknown)) return true;
    this.notChecked(path, UNKNOWN_VALUE);
    return false;
  }

  public knownText(path: string, ...texts: string[]): boolean {
    return this.known(path, ...texts.filter(hasToken));
  }

  public expect(path: string, condition: Condition, message: () => string): void {
    if (condition === true || this.acknowledgementOf(this.scope, this.prop(path))) return;
    if (condition === false) return this.fail(path, message());
    if (this.isHeld(path, condition, message)) return;
    if (this.rule.severity !== 'error') return this.notChecked(path, UNKNOWN_VALUE);

    const text = message();
    const located = this.locate(Severity.ERROR, path, text, { isCondition: true });
    if (!located) return this.notChecked(path, UNKNOWN_VALUE);
    const { finding, isPlain } = located;
    const precondition =
      finding.severity === Severity.ERROR && !isPlain
        ? toPrecondition(this.scope, condition, describeFinding({ ...finding, message: text }))
        : undefined;
    if (precondition) this.judgement.preconditions.push(precondition);
    else this.notChecked(path, UNKNOWN_VALUE);
  }

  public at(construct: IConstruct, paths?: PropPaths): Judge {
    return new RuleJudge(this.judgement, this.rule, construct, paths, this.mayDeploy);
  }

  public once<Input extends object, Result>(compute: (input: Input, judge: Judge) => Result, input: Input): Result {
    const results = getOrCreate(this.judgement.computed, compute, () => new Map<object, unknown>());
    const result = getOrCreate(results, input, () => outsideCases(() => compute(input, this))) as Result;
    return isInCase() ? withChoicesWatched(result, this.judgement.searched) : result;
  }

  private isHeld(path: string, condition: Condition, message: () => string): boolean {
    let text = '';
    const key = (): [string, string] => [
      `${this.scope.node.path}\n${this.prop(path)}`,
      this.readable((text = message())),
    ];
    return heldForAllCases(key, condition, (overall) => this.expect(path, overall, () => text));
  }

  /** The nearest acknowledgement that covers this rule at the caller's path. */
  private acknowledgementOf(construct: IConstruct, path: string): Acknowledgement | undefined {
    const { acknowledged } = this.judgement.ledger;
    if (acknowledged.size === 0 || this.rule.insteadOfAcknowledging) return undefined;
    const covers = ({ ruleId, propertyPath }: Acknowledgement): boolean =>
      ruleId === this.rule.id &&
      (propertyPath === undefined || startsWithPath(this.readable(path), this.readable(propertyPath)));
    return findUpwards(construct, (scope) => acknowledged.get(scope)?.find(covers));
  }

  private readable(text: string): string {
    return mapTokensIn(text, String, (token) => expressionOf(this.scope, token));
  }

  /** Undefined for a finding that is dropped, or acknowledged at its prop or at the override that it is moved to. */
  private locate(severity: Severity, path: string, text: string, more?: Partial<Located>): Located | undefined {
    const { scope, mayDeploy } = this;
    if (this.rule.onlyWhenNew && isAdopted(scope)) return undefined;
    if (this.acknowledgementOf(scope, this.prop(path))) return undefined;
    const finding: Finding = {
      ruleId: this.rule.id,
      severity,
      constructPath: scope.node.path,
      propertyPath: this.readable(this.prop(path)),
      message: this.readable(text),
    };
    const located = this.judgement.restate({ construct: scope, finding, mayDeploy, ...more });
    if (!located || located.finding === finding) return located;
    return this.acknowledgementOf(located.construct, located.finding.propertyPath) ? undefined : located;
  }

  private report(severity: Severity, path: string, text: string, cause?: string): void {
    const located = this.locate(severity, path, text, { cause });
    if (located && addIfNew(this.judgement.seen, Object.values(located.finding).join('\n'))) {
      this.judgement.findings.push(located);
    }
  }
}
