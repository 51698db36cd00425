// The top of the page, which counts everything and is never cut.
import { groupedBy } from '../base/collections';
import { counted, figure, inWords } from '../base/words';
import { Severity } from '../engine/rules/finding';
import { EditedResource } from '../guard/edits';
import { KINDS } from '../guard/reviewed-changes';
import { VcpuNeed } from '../quota/headroom';
import { clipped, code } from './markdown';
import { isHarmless } from './sections/edit';
import { isShort, mayBeShort } from './sections/vcpus';
import { StackFacts } from './stack-facts';

const MOST_NAMED = 10;
const LONGEST_NAME = 100;
const GUARDS_REACH = 'The guard judges the constructs and what they depend on. For any other resource, read the plan.';

const unlessNone = (count: number, text: string): string[] => (count === 0 ? [] : [text]);

/** Such as `2 replaced`, worst first. */
function countsOf(changes: readonly EditedResource[]): string[] {
  const byKind = groupedBy(changes, ({ kind }) => kind);
  return KINDS.flatMap((kind) => {
    const count = byKind.get(kind)?.length;
    return count ? [`${figure(count)} ${kind === 'cannot tell' ? 'that the guard cannot tell' : kind}`] : [];
  });
}

function listed(all: readonly string[]): string {
  const names = all.slice(0, MOST_NAMED).map((name) => code(clipped(name, LONGEST_NAME)));
  return inWords(all.length > MOST_NAMED ? [...names, `${figure(all.length - MOST_NAMED)} more`] : names);
}

/** Said even where its finding is acknowledged or only "not checked", since the apply may die halfway. */
function quotaBlocks(all: readonly StackFacts[]): string[] {
  const needs = all.flatMap(({ vcpus }) => vcpus?.needs ?? []);
  const saying = (words: string, applies: (need: VcpuNeed) => boolean): string[] => {
    const regions = [...new Set(needs.filter(applies).flatMap(({ location }) => location ?? []))];
    return unlessNone(regions.length, `**The vCPU quota ${words} in ${listed(regions)}.**`);
  };
  return [...saying('is too small', isShort), ...saying('may be too small', mayBeShort)];
}

/** `outcome` is such as `Refused`. */
export function verdictBlocks(outcome: string, all: readonly StackFacts[]): string[] {
  const findings = all.flatMap((facts) => facts.findings);
  const ofSeverity = (severity: Severity): number =>
    findings.filter(({ finding }) => finding.severity === severity).length;
  const changes = all.flatMap(({ edit }) => (typeof edit === 'object' ? edit : []));
  const unknown = all.flatMap(({ stack, edit }) => (stack && typeof edit === 'string' ? [stack.node.path] : []));
  const [errors, warnings, unchecked] = [Severity.ERROR, Severity.WARNING, Severity.NOT_CHECKED].map(ofSeverity);
  const acknowledged = all.flatMap((facts) => facts.acknowledgements).length;
  const roles = all.flatMap((facts) => facts.roles).length;

  const concerns = [
    ...unlessNone(errors, counted(errors, 'error')),
    ...countsOf(changes.filter((change) => !isHarmless(change))),
    ...unlessNone(unknown.length, 'effect not known'),
    ...unlessNone(warnings, counted(warnings, 'warning')),
  ];
  const others = [
    ...countsOf(changes.filter(isHarmless)),
    ...unlessNone(roles, `${counted(roles, 'role')} for someone else to grant`),
    ...unlessNone(acknowledged, `${figure(acknowledged)} acknowledged`),
    ...unlessNone(unchecked, `${figure(unchecked)} not checked`),
  ];
  return [
    `## ${outcome}: ${concerns.join(', ') || 'no warnings, and no harm that the guard can see'}`,
    ...unlessNone(unknown.length, `**What the edit does to ${listed(unknown)} is not known.**`),
    ...quotaBlocks(all),
    ...unlessNone(others.length, `Also: ${others.join(', ')}.`),
    ...(concerns.length === 0 ? [GUARDS_REACH] : []),
  ];
}
