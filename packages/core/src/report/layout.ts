// Lays a page out within the size of a GitHub comment, by folding long lists and cutting the least important entries.
import { countLeading, groupedBy } from '../base/collections';
import { figure } from '../base/words';

const LONGEST_COMMENT = 65_536;
const LONGEST_UNFOLDED = 15;
/** This many entries of every section are kept before any more of one, unless those are vital. */
const FAIR_SHARE = 25;

/** What is kept longest comes first. */
export enum Rank {
  ERROR,
  LOSS,
  RISK,
  WARNING,
  TIGHT,
  ROLE,
  ACKNOWLEDGED,
  NOT_CHECKED,
  HARMLESS,
  DIAGRAM,
  ROOMY,
}

const isVital = ({ rank }: Entry): boolean => rank <= Rank.RISK;

export interface Entry {
  readonly rank: Rank;
  /** Markdown: an item of a list, a row of a table, or a block. */
  readonly text: string;
}

export interface Section {
  /** Our own words, never a user's. */
  readonly title: string;
  /** Stands above the entries, as the head of a table does. */
  readonly head?: string;
  /** The most important first. */
  readonly entries: readonly Entry[];
  readonly isAlwaysFolded?: boolean;
}

export interface Chapter {
  readonly heading: string;
  readonly sections: readonly Section[];
}

type IsKept = (entry: Entry) => boolean;

function sectionText({ title, head, entries, isAlwaysFolded }: Section, isKept: IsKept): string[] {
  const kept = entries.filter(isKept);
  if (kept.length === 0) return [];
  const body = [[...(head ? [head] : []), ...kept.map(({ text }) => text)].join('\n')];
  if (kept.length < entries.length) body.push(`*${figure(entries.length - kept.length)} more were cut.*`);
  const isFolded = isAlwaysFolded ?? (kept.length > LONGEST_UNFOLDED && !kept.some(isVital));
  return isFolded
    ? [`<details><summary>${title} (${figure(entries.length)})</summary>`, ...body, '</details>']
    : [`#### ${title}`, ...body];
}

function cutNotice(chapters: readonly Chapter[], isKept: IsKept): string[] {
  const sections = chapters.flatMap((chapter) => chapter.sections);
  const cuts = [...groupedBy(sections, ({ title }) => title)].flatMap(([title, alike]) => {
    const entries = alike.flatMap((section) => section.entries);
    const cut = entries.length - entries.filter(isKept).length;
    return cut === 0 ? [] : [`${figure(cut)} of ${figure(entries.length)} under "${title}"`];
  });
  return cuts.length === 0
    ? []
    : [`> **Cut to fit a GitHub comment:** ${cuts.join(', ')}. The verdict counts them all.`];
}

function pageText(top: readonly string[], chapters: readonly Chapter[], isKept: IsKept): string {
  const body = chapters.flatMap(({ heading, sections }) => {
    const blocks = sections.flatMap((section) => sectionText(section, isKept));
    return blocks.length === 0 ? [] : [`### ${heading}`, ...blocks];
  });
  return `${[...top, ...cutNotice(chapters, isKept), ...body].join('\n\n')}\n`;
}

/** Entries of one rank are taken from each section in turn, so that one stack does not crowd out the others. */
function byImportance(chapters: readonly Chapter[]): Entry[] {
  return chapters
    .flatMap(({ sections }) => sections)
    .flatMap(({ entries }) =>
      entries.map((entry, index) => ({ entry, index, isSurplus: Number(index >= FAIR_SHARE && !isVital(entry)) })),
    )
    .sort((a, b) => a.isSurplus - b.isSurplus || a.entry.rank - b.entry.rank || a.index - b.index)
    .map(({ entry }) => entry);
}

/** The blocks of `top` are never cut. */
export function layOut(top: readonly string[], chapters: readonly Chapter[]): string {
  const whole = pageText(top, chapters, () => true);
  if (whole.length <= LONGEST_COMMENT) return whole;

  let length = 0;
  const candidates = byImportance(chapters).filter(({ text }) => (length += text.length) < LONGEST_COMMENT);
  const withFirst = (count: number): string => {
    const kept = new Set(candidates.slice(0, count));
    return pageText(top, chapters, (entry) => kept.has(entry));
  };
  return withFirst(countLeading([...candidates.keys()], (index) => withFirst(index + 1).length <= LONGEST_COMMENT));
}
