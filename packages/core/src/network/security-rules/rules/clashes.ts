// What no two rules of one network security group may share.
import { groupedBy } from '../../../base/collections';
import { defineRules, Judge } from '../../../engine/rules/rule';
import { learnPage } from '../../../engine/rules/sources';
import { comparisonKey, expressionOf } from '../../../terraform/expression';
import { foldCase } from '../../../terraform/unknown';
import { GroupRule } from '../../traffic/group-rule';

/** A priority that an item of `allowInbound` states, with the name of a rule that it is meant for. */
export interface Pin {
  readonly path: string;
  readonly priority: number;
  readonly name: string;
}

interface RulesInGroup {
  readonly rules: (judge: Judge) => readonly GroupRule[];
  readonly pins: readonly Pin[];
}

type Clash = readonly [toMend: GroupRule, other: GroupRule];

const SOURCES = [learnPage('azure/virtual-network/network-security-groups-overview')];

const pathOf = ({ kind, path }: GroupRule, prop: string): string => (kind === 'plain' ? prop : `${path}.${prop}`);

/** Each of `chosen` that has the key of one of `others`, or of an earlier one. */
function clashesOf(
  chosen: readonly GroupRule[],
  others: readonly GroupRule[],
  keyOf: (rule: GroupRule) => string,
): Clash[] {
  if (chosen.length === 0) return [];
  const sure = [...others, ...chosen].filter(({ isConditional }) => !isConditional);
  const mendable = new Set(chosen);
  return [...groupedBy(sure, keyOf).values()].flatMap(([first, ...later]) =>
    later.filter((rule) => mendable.has(rule)).map((rule): Clash => [rule, first]),
  );
}

function checkPriorities({ rules, pins }: RulesInGroup, judge: Judge): void {
  const all = rules(judge);
  const pinsByName = groupedBy(pins, ({ name }) => name);
  const pinsOf = ({ kind, name }: GroupRule): Pin[] => (kind === 'derived' && pinsByName.get(name)) || [];
  const isHashed = (rule: GroupRule): boolean => rule.kind === 'derived' && pinsOf(rule).length === 0;
  const chosen = all.filter((rule) => !isHashed(rule));
  const slotOf = ({ by, direction, priority }: GroupRule): string => expressionOf(by, [direction, priority]);

  for (const rule of chosen) judge.at(rule.by).known(pathOf(rule, 'priority'), rule.priority, rule.direction);
  for (const [rule, other] of clashesOf(chosen, all.filter(isHashed), slotOf)) {
    const fix =
      rule.kind === 'derived' && rule.path === other.path
        ? 'Give each port and kind of source an item of its own.'
        : 'Give the newer one a free priority, so that no live rule moves.';
    judge
      .at(rule.by)
      .fail(
        pathOf(rule, 'priority'),
        `Rules "${other.name}" and "${rule.name}" both have ${foldCase(rule.direction)} priority ${rule.priority}. ${fix}`,
      );
  }
  for (const rule of chosen) {
    for (const { path, priority } of pinsOf(rule)) {
      if (expressionOf(judge.scope, priority) === expressionOf(judge.scope, rule.priority)) continue;
      judge.fail(
        `${path}.priority`,
        `An earlier item makes the same rule, "${rule.name}", at priority ${rule.priority}. State one priority for both.`,
      );
    }
  }
}

function checkNames({ rules }: RulesInGroup, judge: Judge): void {
  const all = rules(judge);
  const isDerived = ({ kind }: GroupRule): boolean => kind === 'derived';
  const chosen = all.filter((rule) => !isDerived(rule));
  for (const [rule] of clashesOf(chosen, all.filter(isDerived), ({ by, name }) => comparisonKey(by, name))) {
    judge.at(rule.by).fail(pathOf(rule, 'name'), `The group already has a rule "${rule.name}". Use another name.`);
  }
}

export const RULE_CLASH_RULES = defineRules<RulesInGroup>(
  {
    id: 'network/rule-priority-taken',
    severity: 'error',
    catches: 'Two security rules of a group with one priority and direction, or two priorities for one rule.',
    sources: SOURCES,
    check: checkPriorities,
  },
  {
    id: 'network/rule-name-taken',
    severity: 'error',
    catches: 'Two security rules of a group with one name.',
    sources: SOURCES,
    check: checkNames,
  },
);
