export const encodeBase64 = (text: string): string => Buffer.from(text).toString('base64');

export const decodeBase64 = (encoded: string): string => Buffer.from(encoded, 'base64').toString();
