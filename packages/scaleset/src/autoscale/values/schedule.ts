import { Weekday } from '@azcompute/core';
import {
  Check,
  cleaned,
  divideDown,
  Fields,
  formula,
  isListToken,
  isUnknown,
  listOf,
  minus,
  MINUTES_IN_DAY,
  nonEmptyListOf,
  oneOf,
  optional,
  Part,
  remainder,
  struct,
  sum,
  text,
  valueClass,
  wholeNumber,
  withDefaults,
} from '@azcompute/core/internal';
import type { MonitorAutoscaleSettingProfile as ProfileConfig } from '@cdktf/provider-azurerm/lib/monitor-autoscale-setting';
import { Token } from 'cdktf';
import { renderScaleRules, SCALE_RULE, ScaleRule } from './scale-rule';

/** What holds while a schedule is in force. */
export interface ScheduledCapacity {
  /**
   * The fewest VMs.
   * @default - the capacity's minimum, or `max` if that is lower
   */
  readonly min?: number;
  /**
   * The most VMs. It may be above the capacity's maximum: subnets and outbound ports are then sized by it.
   * @default - the capacity's maximum, or `min` if that is higher
   */
  readonly max?: number;
  /**
   * The count that Azure raises the scale set to when it cannot read the metrics.
   * @default - the scale set's `defaultCount`, brought within the schedule's bounds
   */
  readonly defaultCount?: number;
  /**
   * The rules, in place of the scale set's.
   * @default - the scale set's
   */
  readonly rules?: ScaleRule[];
}

/** A stretch of time that comes back every week. Schedules whose times are tokens must neither overlap nor touch. */
export interface WeeklyScheduleOptions extends ScheduledCapacity {
  /** The days on which it starts. */
  readonly days: Weekday[];
  /**
   * The time at which it starts, such as `08:00`.
   * @default 00:00
   */
  readonly start?: string;
  /**
   * The time at which it ends. One that is not after `start` is on the next day.
   * @default 24:00
   */
  readonly end?: string;
}

/** A stretch of time that comes once, of at most 365 days. A token has to hold the form `2030-11-29T08:00:00Z`. */
export interface DatedScheduleOptions extends ScheduledCapacity {
  /** When it starts, on the clock of `timeZone`: `2030-11-29T08:00`, or `2030-11-29` for the start of that day. */
  readonly start: string;
  /** When it ends, on the clock of `timeZone`: `2030-11-29T20:00`, or `2030-11-29` for the end of that day. */
  readonly end: string;
}

function timeOfDay(pattern: RegExp, latest: string): Check<string> {
  const expected = `a time from "00:00" to "${latest}"`;
  return {
    parse: (value, path, log) =>
      isUnknown(value) || (typeof value === 'string' && pattern.test(value.trim()))
        ? text.parse(value, path, log)
        : log.mistyped(path, expected, value, true),
  };
}

function minutesOf(time: string): number {
  if (isUnknown(time)) {
    return Token.asNumber(formula([time], ([term]) => `split(":", ${term})[0] * 60 + split(":", ${term})[1]`));
  }
  const [hours, minutes] = time.split(':').map(Number);
  return hours * 60 + minutes;
}

function dateTime(timeOfBareDate: string): Check<string> {
  return {
    parse(value, path, log) {
      if (isUnknown(value)) return text.parse(value, path, log);
      const typed = typeof value === 'string' ? value.trim() : '';
      const [, date, time, seconds = ':00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?Z?)?$/.exec(typed) ?? [];
      const local = `${date}T${time ? time + seconds : timeOfBareDate}`;
      // `Date` would roll 30 February over into March.
      if (new Date(`${local}Z`).toJSON() === `${local}.000Z`) return `${local}Z`;
      return log.mistyped(path, 'a date such as "2030-11-29" or "2030-11-29T08:00", with no offset', value, true);
    },
  };
}

export const SCHEDULED_CAPACITY_FIELDS = {
  min: { check: optional(wholeNumber), to: 'capacity.minimum', needed: true },
  max: { check: optional(wholeNumber), to: 'capacity.maximum', needed: true },
  defaultCount: { check: optional(wholeNumber), to: 'capacity.default', needed: true },
  rules: { check: optional(listOf(SCALE_RULE)), to: ['rule'], render: renderScaleRules, needed: true },
} satisfies Fields<ScheduledCapacity, ProfileConfig, 'one-way'>;

/** One day that is a token leaves the layout of the week as unknown as a whole list does. */
const DAYS_CHECK = cleaned(nonEmptyListOf(oneOf('Weekday', Weekday)), (days) =>
  isUnknown(days) && !isListToken(days) ? (Token.asList(formula([days], String)) as Weekday[]) : days,
);

export const WEEKLY_SCHEDULE_FIELDS = {
  ...SCHEDULED_CAPACITY_FIELDS,
  days: { check: DAYS_CHECK, to: 'recurrence.days' },
  start: {
    check: optional(timeOfDay(/^([01]?\d|2[0-3]):[0-5]\d$/, '23:59')),
    default: '00:00',
    to: ['recurrence.hours', 'recurrence.minutes'],
    render: (minutes: number): Part<ProfileConfig> => ({
      recurrence: { hours: [divideDown(minutes, 60)], minutes: [remainder(minutes, 60)] },
    }),
    needed: true,
  },
  end: {
    check: optional(timeOfDay(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, '24:00')),
    default: '24:00',
    usedBy: 'the start of the profile that follows',
  },
} satisfies Fields<WeeklyScheduleOptions, ProfileConfig, 'one-way'>;

export const DATED_SCHEDULE_FIELDS = {
  ...SCHEDULED_CAPACITY_FIELDS,
  start: { check: dateTime('00:00:00'), to: 'fixedDate.start' },
  end: { check: dateTime('23:59:59'), to: 'fixedDate.end' },
} satisfies Fields<DatedScheduleOptions, ProfileConfig, 'one-way'>;

const WEEKLY = struct<WeeklyScheduleOptions>(WEEKLY_SCHEDULE_FIELDS);
const DATED = struct<DatedScheduleOptions>(DATED_SCHEDULE_FIELDS);

export interface WeeklyTimes extends Omit<WeeklyScheduleOptions, keyof ScheduledCapacity | 'start'> {
  readonly kind: 'weekly';
  /** Minutes after midnight. It and `durationMinutes` may be tokens. */
  readonly start: number;
  /** From 1 minute to a whole day. */
  readonly durationMinutes: number;
}

/** The dates are in the form that Azure returns. Their `Z` is only form: Azure reads them in the profile's zone. */
export interface DatedTimes extends Omit<DatedScheduleOptions, keyof ScheduledCapacity> {
  readonly kind: 'dated';
}

/** A schedule by itself, before the scale set's own bounds and rules fill in what it leaves out. */
export type ScheduleChoice = ScheduledCapacity & (WeeklyTimes | DatedTimes) & { readonly name: string };

export const SCALE_SCHEDULE = valueClass<ScaleSchedule, ScheduleChoice>(
  'ScaleSchedule',
  "ScaleSchedule.weekly('office', { ... })",
);

/** Other bounds or rules for a stretch of time. When it ends, the scale set's own come back. */
export class ScaleSchedule {
  /** Every week. Where two overlap, the first in the list holds. */
  public static weekly(name: string, options: WeeklyScheduleOptions): ScaleSchedule {
    return SCALE_SCHEDULE.make(new ScaleSchedule(), 'weekly', (args) => {
      const schedule = withDefaults(WEEKLY_SCHEDULE_FIELDS, args.options(options, WEEKLY));
      const [start, end] = [minutesOf(schedule.start), minutesOf(schedule.end)];
      // An end that is not after the start is on the next day.
      const durationMinutes = sum(remainder(sum(minus(end, start), MINUTES_IN_DAY - 1), MINUTES_IN_DAY), 1);
      return { ...schedule, kind: 'weekly', name: args.value('name', name, text), start, durationMinutes };
    });
  }

  /** Once. It holds over every weekly schedule, and where two dated ones overlap, the first in the list holds. */
  public static dated(name: string, options: DatedScheduleOptions): ScaleSchedule {
    return SCALE_SCHEDULE.make(new ScaleSchedule(), 'dated', (args) => ({
      ...withDefaults(DATED_SCHEDULE_FIELDS, args.options(options, DATED)),
      kind: 'dated',
      name: args.value('name', name, text),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}
