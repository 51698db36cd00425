// Tells a secret that has no mark of its own: by its looks, or as a copy of one that has.
import { decodeBase64, groupedBy } from '@azcompute/core/internal';
import { textsIn } from './props-tree';

/** A signed URL, a password in a URL, or a connection string. */
const CREDENTIAL = /[?&](?:sig|code|token|key)=|:\/\/[^/\s:@]+:[^/\s@]+@|(?:AccountKey|SharedAccessKey)=/i;
const SECRET_NAME =
  '(?:passw(?:or)?d|pwd|secret|token|(?:access|account|activation|api|licen[cs]e|registration|routing|workspace)[_-]?key)';
const NAMED = new RegExp(`${SECRET_NAME}$`, 'i');
/** As a member of JSON or YAML, an option of a command, or a variable of a script. */
const ASSIGNED = new RegExp(`${SECRET_NAME}(?:"\\s*:\\s*"[^"]|(?::? |\\s?=\\s?)\\S)`, 'i');
/** A shorter secret could be part of other text by chance. */
const TELLING_LENGTH = 8;

const isTelling = ({ length }: string): boolean => length >= TELLING_LENGTH;
/** JSON spells some characters as escapes, and a script may be in base64. */
function readingsOf(name: string, text: string): string[] {
  if (name === 'user_data') return [decodeBase64(text)];
  if (name !== 'settings') return [];
  try {
    const settings = JSON.parse(text) as { script?: unknown };
    return [text, ...textsIn(settings), ...textsIn(settings.script).map(decodeBase64)];
  } catch {
    return [text];
  }
}

export const isNamedAsSecret = (name: string): boolean => NAMED.test(name);

export class KnownSecrets {
  /** So that a search takes no longer for a state with many. */
  private readonly byStart: ReadonlyMap<string, string[]>;

  public constructor(secrets: readonly string[]) {
    this.byStart = groupedBy(secrets.filter(isTelling), (secret) => secret.slice(0, TELLING_LENGTH));
  }

  public areIn(text: string): boolean {
    for (let at = 0; this.byStart.size > 0 && at + TELLING_LENGTH <= text.length; at++) {
      const alike = this.byStart.get(text.slice(at, at + TELLING_LENGTH));
      if (alike?.some((secret) => text.startsWith(secret, at))) return true;
    }
    return false;
  }
}

/**
 * @param own The secrets of the attribute's resource.
 * @param all Those of the whole state. They may be parts of ids, so only settings and scripts are searched for them.
 */
export function holdsSecret(name: string, text: string, own: readonly string[], all: KnownSecrets): boolean {
  const isTold = (reading: string): boolean =>
    CREDENTIAL.test(reading) || own.some((secret) => isTelling(secret) && reading.includes(secret));
  return (
    isTold(text) ||
    readingsOf(name, text).some((reading) => isTold(reading) || ASSIGNED.test(reading) || all.areIn(reading))
  );
}
