import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { resolve } from 'node:path';
import { getOrCreate } from '../base/collections';
import { appState, isInTree } from '../base/construct-tree';
import { checkOptions, checkProps } from '../engine/checks/check-props';
import { cleaned, text } from '../engine/checks/checks';
import { struct } from '../engine/checks/struct';
import { Judge } from '../engine/rules/rule';
import { enrolOnOutput } from '../engine/synthesis';
import { hasToken } from '../terraform/unknown';
import { comparisonsIn } from './comparisons';
import { noteEdit } from './edits';
import { GUARD_RULES, GuardReport } from './guard-rules';
import { Comparison } from './plan/comparison';
import { addGuardedStack, GuardedStack, isRecorded, recordFileOf, recordOf } from './recording';
import { ChangeReview } from './review';
import { WrittenApp } from './written/written-app';

/** The props of a `ChangeGuard`. */
export interface ChangeGuardProps {
  /** The file that records this stack. Absolute, or relative to the working directory. Commit it. */
  readonly recordFile: string;
}

/** Which change to accept, and why. */
export interface ApproveOptions {
  /** The id that the finding prints. */
  readonly changeId: string;
  /** Why the change is wanted, for whoever reviews the program. */
  readonly reason: string;
}

const literal = cleaned(text, (value, path, log) =>
  hasToken(value) ? log.mistyped(path, 'a literal, since synth has to know it', value) : value,
);
const PROPS = struct<ChangeGuardProps>({ recordFile: literal });
const APPROVE_OPTIONS = struct<ApproveOptions>({ changeId: literal, reason: text });

/** An app's guards by stack and by file, earliest first. */
const guardsBy = appState(() => new Map<TerraformStack | string, ChangeGuard[]>());

/**
 * Compares its stack with a committed record of what is deployed, and stops a synth that would destroy something.
 *
 * A synth with `AZCOMPUTE_RECORD=1` writes every stack's record, and one with `AZCOMPUTE_RECORD=dev,prod` those alone.
 */
export class ChangeGuard extends Construct {
  private readonly guarded: GuardedStack;
  private readonly approvals = new Set<string>();
  private readonly reasons = new Map<string | undefined, string>();

  public constructor(scope: Construct, id: string, props: ChangeGuardProps) {
    const { recordFile } = checkProps(scope, id, props, PROPS);
    super(scope, id);

    const stack = TerraformStack.of(this);
    this.guarded = {
      guard: this,
      stack,
      file: resolve(recordFile),
      nextRecord: (record, read) =>
        new ChangeReview(
          new Comparison(new WrittenApp(stack, read), record, recordOf),
          record,
          this.approvals,
        ).nextRecord(),
    };
    for (const guards of this.peers()) guards.push(this);
    enrolOnOutput(this, GUARD_RULES, () => (judge: Judge) => this.report(judge));
    addGuardedStack(this.guarded);
  }

  /** Accepts one destructive or refused change. The id covers those resources and values, once. */
  public approve(options: ApproveOptions): void {
    const { changeId, reason } = checkOptions(this, 'approve', options, APPROVE_OPTIONS);
    this.approvals.add(changeId.toLowerCase());
    this.reasons.set(changeId.toLowerCase(), reason);
  }

  private report(judge: Judge): GuardReport {
    const { stack, file } = this.guarded;
    const nothing = { file, isMissing: false, findings: [], staleApprovals: [] };
    const duplicate = this.duplicate();
    if (duplicate) return { ...nothing, duplicate };
    const { record, fault } = recordFileOf(this.guarded);
    if (!record) noteEdit(stack, () => (fault ? 'unusable record' : 'no record'));
    const comparison = comparisonsIn(judge).of(stack);
    if (!comparison) return { ...nothing, fault, isMissing: !fault && !isRecorded(stack) };
    const review = new ChangeReview(comparison, record, this.approvals);
    noteEdit(stack, () => review.changes().map((each) => ({ ...each, reason: this.reasons.get(each.changeId) })));
    return { ...nothing, findings: review.findings(), staleApprovals: review.staleApprovals() };
  }

  private duplicate(): GuardReport['duplicate'] {
    const [ofStack, ofFile] = this.peers().map((guards) => guards.find(isInTree) ?? this);
    if (ofStack !== this) return { path: ofStack.node.path, overlap: 'guards this stack already' };
    return ofFile === this ? undefined : { path: ofFile.node.path, overlap: `uses ${this.guarded.file} already` };
  }

  /** The guards of this stack, and those with this file. */
  private peers(): ChangeGuard[][] {
    const { stack, file } = this.guarded;
    return [stack, file].map((key) => getOrCreate(guardsBy(this), key, (): ChangeGuard[] => []));
  }
}
