// Props take certificates as PEM text, and the provider takes that text in base64.
import {
  cleaned,
  Codec,
  decodeBase64,
  derive,
  encodeBase64,
  formula,
  freeText,
  isListToken,
} from '@azcompute/core/internal';
import { Token } from 'cdktf';

export const PEM_HEADER = '-----BEGIN CERTIFICATE-----';

/** A file's text without the byte order mark of a Windows editor, behind which parsers miss the first line. */
export const fileText = cleaned(freeText, (given) => given.replace(/^\uFEFF/, ''));

/** Not trimmed, since one newline less would reimage an adopted cluster's nodes. Text that is in base64 already is decoded. */
export const pem = cleaned(fileText, (given) =>
  /^[A-Za-z\d+/=\s]+$/.test(given) && decodeBase64(given).includes(PEM_HEADER) ? decodeBase64(given) : given,
);

const toBase64 = (certificate: string): string => derive(certificate, encodeBase64, (term) => `base64encode(${term})`);
const fromBase64 = (encoded: string): string => derive(encoded, decodeBase64, (term) => `base64decode(${term})`);

export const asBase64: Codec<string, string, string> = { render: toBase64, read: fromBase64 };

export const asBase64List: Codec<string[], string[], string[]> = {
  render(certificates) {
    if (!isListToken(certificates)) return certificates.length === 0 ? undefined : certificates.map(toBase64);
    return Token.asList(formula([certificates], ([list]) => `[for pem in ${list} : base64encode(pem)]`));
  },
  read: (list) => (isListToken(list) ? list : list.map(fromBase64)),
};
