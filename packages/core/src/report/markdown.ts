// Keeps names, tags and messages text. GitHub acts on `@name`, `#123`, `:smile:` and web addresses even when they are
// escaped, and on nothing inside a code span. So every word that is not plainly a word goes into one.

const LONGEST_TEXT = 1500;
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\p{Bidi_Control}]/gu;
/** A call with options counts as one word. */
const WORD = /[^ ]+(?:(?<=\(\{) [^{}]* \}\)[^ ]*)?/g;
/** A call keeps its closing bracket. */
const PUNCTUATED = /^([("]*)((?:[^(]*\(.*?\))?.*?)([)",.;:?]*)$/s;
const PLAIN_WORD = /^(\/?[\p{L}\p{N}]+([-'/][\p{L}\p{N}]+)*%?|[+=]|)$/u;
/** An issue, a commit, or the start of a web address. */
const REFERENCE = /\bgh-\d|www$|\b[\da-f]{7,40}\b/i;

/** On one line, with what cannot be seen spelled out. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Without its middle if it is longer, since a message ends with its fix. */
export function clipped(text: string, longest = LONGEST_TEXT, mark = ' … (cut) … '): string {
  if (text.length <= longest) return text;
  const half = Math.floor(longest / 2);
  return `${text.slice(0, half)}${mark}${text.slice(-half)}`;
}

function span(line: string): string {
  if (line === '') return '';
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = /^[` ]|[` ]$/.test(line) && line.trim() !== '' ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

/** A pipe stands between two spans, since inside one it would end a table's cell. */
const spans = (line: string): string => line.split('|').map(span).join('&#124;');

/** A name, in code font. */
export function code(text: string): string {
  return spans(visible(clipped(text)));
}

function word(text: string): string {
  const [, before, middle, after] = PUNCTUATED.exec(text) as RegExpExecArray;
  return PLAIN_WORD.test(middle) && !REFERENCE.test(middle) ? text : `${before}${spans(middle)}${after}`;
}

/** Sentences that may quote anything. They must not start a line, where `1.` would start a list. */
export function prose(text: string): string {
  return visible(clipped(text)).replace(WORD, word);
}

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

export const tableHead = (titles: readonly string[]): string => `${tableRow(titles)}\n|${'---|'.repeat(titles.length)}`;
