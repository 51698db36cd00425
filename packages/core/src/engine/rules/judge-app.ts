// Runs the enrolled rules, each with a judge of its own.
import { IConstruct } from 'constructs';
import { addIfNew } from '../../base/collections';
import { isInTree } from '../../base/construct-tree';
import { inEveryCase, MAX_CASES } from '../choices/cases';
import { Choice } from '../choices/choice';
import { withChoicesWatched } from '../choices/watch';
import { Judgement, RuleJudge, Verdict } from './judgement';
import { Enrolment, ledgerOf } from './ledger';
import { expectInRange, isUnused, RangedValue, rangesOf } from './row-ranges';
import { Judge, RuleCheck, ruleWithId } from './rule';

/** A spec that is worked out at each judgement may read choices too, so each case gets its own. */
function judgeCases<Spec>(check: RuleCheck<Spec>, spec: () => Spec, judge: Judge, { searched }: Judgement): void {
  const leftOpen = inEveryCase(judge.scope, () => check(withChoicesWatched(spec(), searched), judge));
  if (!leftOpen) return;
  const cause = `the flags and enums that are tokens make more than ${MAX_CASES} cases. Give some as literals.`;
  judge.sayNotChecked(leftOpen.path, cause);
}

/** Runs the rules of the given enrolments: by default, those of the scope's whole app. */
export function judgeApp(
  scope: IConstruct,
  enrolments: readonly Enrolment[] = ledgerOf(scope).enrolments,
  restate: Judgement['restate'] = (located) => located,
): Verdict {
  const judgement: Judgement = {
    ledger: ledgerOf(scope),
    seen: new Set(),
    restate,
    computed: new Map(),
    searched: new WeakSet(),
    findings: [],
    preconditions: [],
  };
  const judgedRanges = new Set<RangedValue>();
  const withRanges = new Set<IConstruct>();
  const inTree = enrolments.filter(({ construct }) => isInTree(construct));
  // A rule reads the specs of later constructs too.
  for (const { spec, readsOutput } of Choice.isAnyMade ? inTree : []) {
    if (!readsOutput) withChoicesWatched(spec(), judgement.searched);
  }
  for (const { construct, rules, spec, paths, readsOutput } of inTree) {
    const hasCases = Choice.isAnyMade && !readsOutput;
    const [judged, ranges] = [hasCases ? undefined : spec(), rangesOf(construct)];
    if (ranges.length > 0) withRanges.add(construct);
    for (const rule of rules) {
      for (const ranged of ranges) {
        if (ranged.range[2] !== rule.id || !addIfNew(judgedRanges, ranged)) continue;
        expectInRange(new RuleJudge(judgement, rule, construct), ranged);
      }
      if (!rule.check) continue;
      const judge = new RuleJudge(judgement, rule, construct, paths);
      if (hasCases) judgeCases(rule.check, spec, judge, judgement);
      else rule.check(judged, judge);
    }
  }
  // A range runs with its rule, which keeps the order of preconditions. The rest name a rule that is not enrolled.
  for (const construct of withRanges) {
    for (const ranged of rangesOf(construct)) {
      if (judgedRanges.has(ranged) || isUnused(ranged)) continue;
      expectInRange(new RuleJudge(judgement, ruleWithId(ranged.range[2]), construct), ranged);
    }
  }
  return judgement;
}
