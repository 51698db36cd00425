// The conversions that rows of several tables name under `as`.
import { formula } from '../../terraform/arithmetic';
import { withUnit } from '../../terraform/derive';
import { durationWithDays, minutesDuration, secondsDuration, secondsIn } from '../../terraform/duration';
import { escapeMap, escapeText, unescapeText } from '../../terraform/free-text';
import { isUnknown } from '../../terraform/unknown';
import { Codec } from './rows';

type TextMap = Record<string, string>;

/** As text, so that two readings of one token can be compared. */
const flagFrom = (token: unknown, test: string): boolean =>
  formula([token], ([term]) => `${term} ${test}`).toString() as unknown as boolean;

/** A flag that is one of two words. Give undefined for the one that is not written. */
export function asWords(ifTrue: string | undefined, ifFalse: string | undefined): Codec<boolean, boolean, string> {
  return {
    render: (isOn) => (isOn ? ifTrue : ifFalse),
    read(word) {
      if (isUnknown(word)) return flagFrom(word, ifTrue === undefined ? `!= "${ifFalse}"` : `== "${ifTrue}"`);
      return word === ifTrue || (ifTrue === undefined && word !== ifFalse);
    },
  };
}

/** For an attribute that says the opposite, such as `localAccountDisabled`. */
export const asOpposite: Codec<boolean, boolean, boolean> = {
  render: (isOn) => !isOn,
  read: (isOff) => (isUnknown(isOff) ? flagFrom(isOff, '? false : true') : !isOff),
};

/** A number as text, such as `10m`. */
export function asNumberWith(unit: string): Codec<number, number, string> {
  return {
    render: (amount) => withUnit(amount, unit),
    read(text) {
      const amount = text.slice(0, text.length - unit.length);
      return text.endsWith(unit) && /^\d+(\.\d+)?$/.test(amount) ? Number(amount) : undefined;
    },
  };
}

export const asSecondsDuration: Codec<number, number, string> = { render: secondsDuration, read: secondsIn };

export const asMinutesDuration: Codec<number, number, string> = {
  render: minutesDuration,
  read(duration) {
    const seconds = secondsIn(duration);
    return seconds === undefined ? undefined : seconds / 60;
  },
};

export const asDurationWithDays: Codec<number, number, string> = { ...asMinutesDuration, render: durationWithDays };

/** Text that has to reach Azure as typed. */
export const asFreeText: Codec<string, string, string> = { render: escapeText, read: unescapeText };

export const asFreeTextMap: Codec<TextMap, Readonly<TextMap>, TextMap> = {
  render: escapeMap,
  read: (map) => Object.fromEntries(Object.entries(map).map((entry) => entry.map(unescapeText) as [string, string])),
};

/** A value class that the spec holds as one string, such as a disk type. */
export function asNameOf<Prop>(fromName: (name: string) => Prop): Codec<Prop, string, string> {
  return { render: (name) => name, read: fromName };
}

/** A reference, of which the attribute is the id. */
export function asIdOf<Ref>(fromId: (id: string) => Ref): Codec<Ref, { readonly id: string }, string> {
  return { render: ({ id }) => id, read: fromId };
}

/** For a list whose `[]` has to be written. */
export const asListEvenIfEmpty: Codec<string[], readonly string[], string[]> = {
  render: (list) => [...list],
  read: (list) => list,
};

/** One value where the attribute is a list. */
export const asOnlyItem: Codec<string, string, string[], 'one-way'> = { render: (item) => [item] };
