import { figure } from '../../base/words';
import { formatRange } from '../../quota/range';
import { Fit, VcpuNeed } from '../../quota/headroom';
import { Entry, Rank, Section } from '../layout';
import { code, prose, tableHead, tableRow } from '../markdown';
import { StackFacts } from '../stack-facts';

const SHORT: Partial<Record<Fit, string>> = { start: 'at the start', largest: 'at the largest', peak: 'at the peak' };

export const isShort = ({ usage }: VcpuNeed): boolean => usage !== undefined && usage.fit in SHORT;
export const mayBeShort = ({ usage }: VcpuNeed): boolean => usage?.fit === 'cannot tell';

function quotaCell({ usage }: VcpuNeed): string {
  if (!usage) return 'unknown';
  const figures = `${figure(usage.used)} of ${figure(usage.limit)}`;
  const when = SHORT[usage.fit];
  return when ? `**${figures}: too few left ${when}**` : `${figures}: ${usage.fit}`;
}

function row(need: VcpuNeed): Entry {
  const { location, kind, name, start, largest, peak } = need;
  const region = location === undefined ? 'unknown' : prose(location);
  const quota = kind === 'total' || kind === 'spot' ? name : code(name);
  const text = tableRow([region, quota, ...[start, largest, peak].map(formatRange), quotaCell(need)]);
  return { rank: isShort(need) || mayBeShort(need) ? Rank.TIGHT : Rank.ROOMY, text };
}

export function vcpuSections({ vcpus }: StackFacts): Section[] {
  if (!vcpus) return [];
  const head = tableHead(['Region', 'Quota', 'At the start', 'At the largest', 'At the peak', 'Used in the region']);
  const uncounted = vcpus.uncounted.map(({ constructPath, reason }) => ({
    rank: Rank.NOT_CHECKED,
    text: `- ${code(constructPath)}: ${prose(reason)}`,
  }));
  return [
    { title: 'vCPUs', head, entries: vcpus.needs.map(row) },
    { title: 'vCPUs that are not counted', entries: uncounted },
  ];
}
