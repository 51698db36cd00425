import { dirname, relative, sep } from 'node:path';
import { groupedBy } from '../../base/collections';
import { figure } from '../../base/words';
import { Finding, Severity } from '../../engine/rules/finding';
import { Entry, Rank, Section } from '../layout';
import { code, prose } from '../markdown';
import { readable, shortPath, StackFacts } from '../stack-facts';

const MOST_PLACES = 10;
/** The rules whose messages name a file. */
const NAMES_A_FILE = /^(size\/|quota\/|guard\/(no-record|unusable-record|duplicate-guard)$)/;

/** The log has absolute paths, which would differ between two checkouts of one program. */
function withRelativePaths({ ruleId, message }: Finding): string {
  if (!NAMES_A_FILE.test(ruleId)) return message;
  let text = ` ${message}`;
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder)) {
    const way = relative(process.cwd(), folder);
    for (const before of [' ', "'"]) text = text.replaceAll(before + folder + sep, before + (way && way + sep));
  }
  return text.slice(1);
}

/** Constructs that have the very same finding share a line. */
function entriesOf({ findings }: StackFacts, severity: Severity, rank: Rank): Entry[] {
  const alike = groupedBy(
    findings.filter(({ finding }) => finding.severity === severity),
    ({ finding: { ruleId, propertyPath, message } }) => [ruleId, propertyPath, message].join('\n'),
  );
  return [...alike.values()].map((all) => {
    const [{ finding }] = all;
    const places = all.slice(0, MOST_PLACES).map(({ construct }) => code(shortPath(construct)));
    const more = all.length > MOST_PLACES ? ` and ${figure(all.length - MOST_PLACES)} more` : '';
    const subject = `${places.join(', ')}${more}, at ${code(finding.propertyPath)}`;
    return { rank, text: `- ${subject}: ${prose(withRelativePaths(finding))} (${code(finding.ruleId)})` };
  });
}

function acknowledgedEntries({ acknowledgements }: StackFacts): Entry[] {
  return acknowledgements.map(({ construct, ruleId, propertyPath, reason }) => {
    const place = code(shortPath(construct)) + (propertyPath === undefined ? '' : `, at ${code(propertyPath)}`);
    const why = prose(readable(construct, reason));
    return { rank: Rank.ACKNOWLEDGED, text: `- ${code(readable(construct, ruleId))} on ${place}: ${why}` };
  });
}

export function findingSections(facts: StackFacts): Section[] {
  return [
    { title: 'Errors', entries: entriesOf(facts, Severity.ERROR, Rank.ERROR) },
    { title: 'Warnings', entries: entriesOf(facts, Severity.WARNING, Rank.WARNING) },
    { title: 'Acknowledged', entries: acknowledgedEntries(facts) },
    { title: 'Not checked', entries: entriesOf(facts, Severity.NOT_CHECKED, Rank.NOT_CHECKED), isAlwaysFolded: true },
  ];
}
