import { TerraformStack } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { findUpwards } from '../../base/construct-tree';
import { markedIfAsked } from '../fields/stated';
import { noteAdoption } from '../rules/adoption';
import { amend } from '../rules/declarations';
import { addEnrolment } from '../rules/ledger';
import { addRanges, noteRanges, redeclareRanges } from '../rules/row-ranges';
import { defineRules, RuleCheck } from '../rules/rule';
import { learnPage } from '../rules/sources';
import { CheckLog, Note } from './check-log';
import { Check, satisfying, text } from './checks';

interface Noted {
  readonly notes: readonly Note[];
  /** Set when the notes are about a child that did not exist yet. */
  readonly childId?: string;
}

function reportNotes(kind: Note['kind']): RuleCheck<Noted> {
  return ({ notes, childId }, judge) => {
    const subject = childId === undefined ? judge.scope : judge.scope.node.tryFindChild(childId);
    for (const note of notes) if (subject && note.kind === kind) judge.at(subject).fail(note.path, note.message);
  };
}

const NOTE_RULES = defineRules<Noted>(
  {
    id: 'core/misspelt-prop',
    severity: 'error',
    catches: 'An unknown prop whose name is near a real one.',
    sources: [],
    check: reportNotes('misspelt'),
  },
  {
    id: 'core/unknown-prop',
    severity: 'warning',
    catches: 'Any other unknown prop.',
    sources: [],
    check: reportNotes('unknown'),
  },
  {
    id: 'core/wrong-id',
    severity: 'error',
    catches: 'A resource id that is malformed, or names another type of resource.',
    sources: [learnPage('azure/azure-resource-manager/templates/template-functions-resource')],
    check: reportNotes('wrong-id'),
  },
);

const notesOnProps = new WeakMap<object, Noted>();

const CONSTRUCT = satisfying<IConstruct>('a construct', (value) => Construct.isConstruct(value));
const IN_STACK = satisfying<IConstruct>(
  'a TerraformStack, or a construct inside one',
  (value) =>
    Construct.isConstruct(value) &&
    findUpwards(value, (scope) => (TerraformStack.isStack(scope) ? scope : undefined)) !== undefined,
);

export function checkScope(call: string, scope: IConstruct): IConstruct {
  const log = new CheckLog();
  CONSTRUCT.parse(scope, 'scope', log);
  log.throwIfUnusable(`${call}()`);
  return scope;
}

/**
 * Checks a constructor's arguments and gives the props in clean form.
 * Call it before `super`, so that a refused construct never enters the tree.
 */
export function checkProps<T>(scope: Construct, id: string, props: T | undefined, check: Check<T>): T {
  const log = new CheckLog();
  IN_STACK.parse(scope, 'scope', log);
  text.parse(id, 'id', log);
  log.throwIfUnusable('a construct');

  const parsed = check.parse(props ?? {}, '', log);
  if (log.problems.length > 0) log.throwIfUnusable(`${scope.node.path}/${id}`);
  const checked = markedIfAsked(parsed, check.members, props);
  noteAdoption(scope, id, checked as object);
  if (log.ranges.length > 0) noteRanges(scope, id, log.ranges);
  if (log.notes.length > 0) {
    const noted = { notes: log.notes, childId: id };
    notesOnProps.set(checked as object, noted);
    addEnrolment({ construct: scope, rules: NOTE_RULES, spec: () => noted });
  }
  return checked;
}

/** In a redeclaration, has the ranges and ids that `log` holds judged in place of those of the checked props. */
export function redeclareChecks(construct: IConstruct, props: unknown, check: Check<unknown>, log: CheckLog): void {
  redeclareRanges(construct, Object.keys(check.members ?? {}), log.ranges);
  const isOnValue = ({ kind }: Note): boolean => kind === 'wrong-id';
  const noted = notesOnProps.get(props as object);
  if (noted) amend(noted, { notes: noted.notes.filter((note) => !isOnValue(note)) });
  addEnrolment({ construct, rules: NOTE_RULES, spec: () => ({ notes: log.notes.filter(isOnValue) }) });
}

/** Checks one argument of a construct's method. `path` names the argument, unless it is the options struct. */
export function checkOptions<T>(
  construct: IConstruct,
  method: string,
  value: T | undefined,
  check: Check<T>,
  path = '',
): T {
  const log = new CheckLog();
  const checked = check.parse(path === '' ? (value ?? {}) : value, path, log);
  if (log.problems.length > 0) log.throwIfUnusable(`${method}() of ${construct.node.path || 'the app'}`);
  if (log.ranges.length > 0) addRanges(construct, log.ranges);
  if (log.notes.length > 0) addEnrolment({ construct, rules: NOTE_RULES, spec: () => ({ notes: log.notes }) });
  return checked;
}
