// Reads a JSON file that a person or a tool has saved. No message quotes it: it may be the wrong one, and hold secrets.
import { readFileSync, statSync } from 'node:fs';
import { isObject } from './collections';

const MEGABYTE = 1_000_000;
/** Four times a SKU list of all regions, and safely below the longest string that V8 can hold. */
const MAX_MEGABYTES = 400;

/** The message completes "The file <path> ...". The kind lets the caller choose its advice. */
export class SavedJsonError extends Error {
  public constructor(
    message: string,
    public readonly kind: 'missing' | 'unreadable' | 'large' | 'archive' | 'unmerged' | 'content' = 'content',
  ) {
    super(message);
  }
}

export interface SavedJsonOptions {
  /** Set for a command's redirected output, which may have warnings above and below the JSON. */
  readonly isCommandOutput?: boolean;
  /** A lower limit than the usual one. */
  readonly maxMegabytes?: number;
}

function readBytes(path: string, maxMegabytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new SavedJsonError('is not a file', 'unreadable');
    const megabytes = Math.ceil(stats.size / MEGABYTE);
    if (megabytes > maxMegabytes) {
      throw new SavedJsonError(`has ${megabytes} MB, and the limit is ${maxMegabytes} MB`, 'large');
    }
    return readFileSync(path);
  } catch (error) {
    if (error instanceof SavedJsonError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new SavedJsonError('does not exist', 'missing');
    throw new SavedJsonError(`cannot be read (${code})`, 'unreadable');
  }
}

/** UTF-8, unless a byte-order mark says otherwise: Windows PowerShell's `>` writes UTF-16. */
function readText(path: string, maxMegabytes: number): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a synth that reads no file does not load it
  const { decode } = require('whatwg-encoding') as { decode: (bytes: Uint8Array, encoding: string) => string };
  return decode(readBytes(path, maxMegabytes), 'UTF-8');
}

/** A line that opens a list or an object. A warning such as `[WARNING] ...` does not. */
const JSON_START = /^[ \t]*(?:\[\s*(?:[{\]"]|(?![^]))|\{)/m;
const ZIP_START = 'PK\x03\x04';
const MERGE_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})/m;

type Span = readonly [start: number, end: number];

function jsonSpanIn(output: string): Span {
  const opening = JSON_START.exec(output);
  return opening ? [opening.index, output.lastIndexOf(opening[0].includes('[') ? ']' : '}') + 1] : [0, 0];
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function whatInsteadOfJson(text: string): string {
  if (!/\S/.test(text)) return 'is empty';
  if (/^-{3,} +-{3,}/m.test(text)) return 'holds table output, not JSON';
  return /^ERROR\b/m.test(text) ? "holds the CLI's error message, not JSON" : 'does not hold JSON';
}

/** The parser's message can quote the file, so only its position is used. */
function whyNotParsed(text: string, [start, end]: Span, { message }: Error): string {
  if (text.includes('\0')) return 'is neither UTF-8 text nor UTF-16 with a byte-order mark';
  if (!JSON_START.test(text)) return whatInsteadOfJson(text);
  const position = start + Number(/at position (\d+)/.exec(message)?.[1]);
  if (message.includes('end of JSON') || position >= end) return 'is cut off before the end of its JSON';
  const where = Number.isNaN(position) ? '' : ` at line ${lineAt(text, position)}`;
  return message.includes('after JSON') ? `goes on${where}, after its JSON has ended` : `is not valid JSON${where}`;
}

/** Throws a `SavedJsonError` that names the cause. */
export function readSavedJson(path: string, options: SavedJsonOptions = {}): unknown {
  const { isCommandOutput, maxMegabytes = MAX_MEGABYTES } = options;
  const text = readText(path, maxMegabytes);
  if (text.startsWith(ZIP_START)) throw new SavedJsonError('is a zip archive, not JSON', 'archive');
  const span: Span = isCommandOutput ? jsonSpanIn(text) : [0, text.trimEnd().length];
  try {
    return JSON.parse(text.slice(...span));
  } catch (error) {
    const marker = text.search(MERGE_MARKER);
    if (marker >= 0) throw new SavedJsonError(`has a merge marker on line ${lineAt(text, marker)}`, 'unmerged');
    throw new SavedJsonError(whyNotParsed(text, span, error as Error));
  }
}

/** The items of the Azure CLI's bare list, or of the REST reply's `value`. `items` says what they should be. */
export function readSavedList(path: string, items: string): unknown[] {
  const json = readSavedJson(path, { isCommandOutput: true });
  const list = isObject(json) ? json.value : json;
  if (!Array.isArray(list)) throw new SavedJsonError(`holds JSON, but not a list of ${items}`);
  if (isObject(json) && json.nextLink) throw new SavedJsonError('holds only the first page of the list');
  return list;
}

/** What `read` gives, or an empty map and the fault of the file. */
export function listOrFault<List>(read: () => List): { list: List | Map<never, never>; fault?: string } {
  try {
    return { list: read() };
  } catch (error) {
    if (error instanceof SavedJsonError) return { list: new Map<never, never>(), fault: error.message };
    throw error;
  }
}
