import { figure } from '../../base/words';
import { resolveQuietly } from '../../terraform/expression';
import { isUnknown } from '../../terraform/unknown';
import { Rank, Section } from '../layout';
import { code, prose, tableHead, tableRow } from '../markdown';
import { Gauge, Placed } from '../outline/outline';
import { readable, shortPath } from '../stack-facts';

const TIGHT_SHARE = 0.8;

/** Undefined where only Terraform knows it. */
function knownFigure({ construct }: Placed<Gauge>, value: number | undefined): number | undefined {
  const resolved = isUnknown(value) ? resolveQuietly(construct, value).value : value;
  return typeof resolved === 'number' ? resolved : undefined;
}

/** Such as `40 of 251 (16%)`. */
function usedOfAvailable(used: number | undefined, available: number | undefined): string {
  const figures = [used, available].map((value) => (value === undefined ? 'unknown' : figure(value))).join(' of ');
  if (used === undefined || available === undefined) return figures;
  if (used > available) return `**${figures}: too few**`;
  return available === 0 ? figures : `${figures} (${Math.floor((100 * used) / available)}%)`;
}

export function headroomSection(gauges: readonly Placed<Gauge>[]): Section {
  const rows = gauges.map((gauge) => {
    const { construct, limit, name = shortPath(construct), note } = gauge;
    const [used, available] = [knownFigure(gauge, gauge.used), knownFigure(gauge, gauge.available)];
    const share = used && available !== undefined ? Math.min(used / available, Number.MAX_VALUE) : 0;
    const [where, how] = [code(readable(construct, name)), prose(readable(construct, note))];
    const text = tableRow([limit, where, usedOfAvailable(used, available), how]);
    return { share, text, rank: share >= TIGHT_SHARE ? Rank.TIGHT : Rank.ROOMY };
  });
  return {
    title: 'Headroom',
    head: tableHead(['Limit', 'Of', 'Used at the largest size', 'By']),
    entries: rows.sort((a, b) => b.share - a.share),
  };
}
