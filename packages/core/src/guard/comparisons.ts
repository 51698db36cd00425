import { TerraformStack } from 'cdktf';
import { getOrCreate } from '../base/collections';
import { Judge } from '../engine/rules/rule';
import { Comparison } from './plan/comparison';
import { recordOf } from './recording';
import { ReadStacks, WrittenApp } from './written/written-app';

/** Compares each stack of an app that no longer changes with its record, once. */
export class Comparisons {
  private readonly read = new ReadStacks();
  private readonly byStack = new Map<TerraformStack, Comparison>();

  /** Undefined without a record. */
  public of(stack: TerraformStack): Comparison | undefined {
    const record = recordOf(stack);
    if (!record) return undefined;
    return getOrCreate(this.byStack, stack, () => new Comparison(new WrittenApp(stack, this.read), record, recordOf));
  }
}

const newComparisons = (): Comparisons => new Comparisons();

/** The guards and the quota check share those of a judgement. */
export const comparisonsIn = (judge: Judge): Comparisons => judge.once(newComparisons, judge.scope.node.root);
