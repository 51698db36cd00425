import { getOrCreate, groupedBy } from '../../base/collections';
import { counted, firstFew } from '../../base/words';
import { Finding, Severity } from './finding';

export function describeFinding(finding: Pick<Finding, 'ruleId' | 'propertyPath' | 'message'>): string {
  return `[${finding.ruleId}] ${finding.propertyPath}: ${finding.message}`;
}

function groupedByConstruct(findings: readonly Finding[]): string[] {
  const byConstruct = new Map<string, string[]>();
  for (const finding of findings) {
    const lines = getOrCreate(byConstruct, finding.constructPath, (): string[] => []);
    lines.push(`    ${finding.severity} ${describeFinding(finding)}`);
  }
  return [...byConstruct].flatMap(([path, lines]) => [`  ${path || '(app)'}`, ...lines]);
}

/** One text, with the errors first so that warnings never bury them. */
export function formatReport(findings: readonly Finding[]): string {
  const parts = [Severity.ERROR, Severity.WARNING]
    .map((severity) => findings.filter((finding) => finding.severity === severity))
    .filter((part) => part.length > 0);
  const counts = parts.map((part) => counted(part.length, part[0].severity));
  return [`azcompute found ${counts.join(' and ')}:`, ...parts.flatMap(groupedByConstruct)].join('\n');
}

/** One line for each cause that kept a rule from running, with the places that it concerns. */
export function formatUnchecked(found: readonly { readonly finding: Finding; readonly cause?: string }[]): string[] {
  const said = found.filter(({ cause }) => cause !== undefined);
  return [...groupedBy(said, ({ cause }) => cause)].map(([cause, all]) => {
    const places = all.map(({ finding }) => `${finding.constructPath} (${finding.propertyPath})`);
    const ruleIds = new Set(all.map(({ finding }) => finding.ruleId));
    return `azcompute did not check ${firstFew([...new Set(places)])}, since ${cause} [${[...ruleIds].join(', ')}]`;
  });
}
