import { IConstruct } from 'constructs';
import { Condition } from '../../terraform/arithmetic';
import { PropPaths } from './prop-paths';

/** What a rule reports through. It turns each path into the one that the caller wrote. */
export interface Judge {
  /** The construct that is being judged. */
  readonly scope: IConstruct;
  /** A path as the caller wrote it, for a message that names a second prop. */
  prop(path: string): string;
  /** Reports a fault. Tokens in the message are shown as their expressions. */
  fail(path: string, message: string): void;
  /** True when synth knows all the values. Otherwise reports the rule as not checked. */
  known(path: string, ...values: unknown[]): boolean;
  /** As `known`, for free text, where a raw `${VAR}` is only text. */
  knownText(path: string, ...texts: string[]): boolean;
  /**
   * Fails now when the condition is false. One that depends on variables becomes a Terraform precondition.
   * Terraform prints the variables of a failed precondition, so never pass a condition on a secret.
   */
  expect(path: string, condition: Condition, message: () => string): void;
  notChecked(path: string, message: string): void;
  /** As `notChecked`, and synth prints one line for each cause. It completes "Not checked, since", and gives the remedy. */
  sayNotChecked(path: string, cause: string): void;
  /** The same judge, told whether Azure deploys the fault and meets it only later. Through an override it then warns. */
  afterDeploy(isSo: boolean | undefined): Judge;
  /** The same judge, reporting on another construct. */
  at(construct: IConstruct, paths?: PropPaths): Judge;
  /** `compute(input, judge)`, worked out once for each judgement of the app, however many constructs' rules ask for it. */
  once<Input extends object, Result>(compute: (input: Input, judge: Judge) => Result, input: Input): Result;
}

export interface RuleInfo {
  /** Stable: users acknowledge it. `area/what-is-wrong`. */
  readonly id: string;
  readonly severity: 'error' | 'warning';
  /** One sentence for the catalogue. */
  readonly catches: string;
  /** Links to where the fact comes from. A rule about the library's own workings has none. */
  readonly sources: readonly string[];
  /** Ends each message, where all of a warning's advice would replace or reimage something. See `COST`. */
  readonly cost?: string;
  /** Set for advice that only suits a resource that is yet to be created. A construct with `statedOnly` gets none. */
  readonly onlyWhenNew?: true;
  /** Set when acknowledging must not silence the rule: says what to do in its place. */
  readonly insteadOfAcknowledging?: string;
}

export type RuleCheck<Spec> = (spec: Spec, judge: Judge) => void;

export interface Rule<Spec> extends RuleInfo {
  /** Absent for a rule that only the rows of field tables report under. */
  readonly check?: RuleCheck<Spec>;
}

const catalogue = new Map<string, RuleInfo>();

/** Enters rules in the catalogue, which is how an acknowledgement's id is known to exist. */
export function defineRules<Spec>(...rules: Rule<Spec>[]): readonly Rule<Spec>[] {
  for (const rule of rules) {
    if (catalogue.has(rule.id)) throw new Error(`The rule id ${rule.id} is defined twice.`);
    catalogue.set(rule.id, rule);
  }
  return rules;
}

/** The rules of every package that is loaded, by id. */
export function ruleCatalogue(): ReadonlyMap<string, RuleInfo> {
  return catalogue;
}

export function ruleWithId(id: string): RuleInfo {
  const rule = catalogue.get(id);
  if (!rule) throw new Error(`No rule has the id ${id}.`);
  return rule;
}
