// A recurring profile in Azure has a start and no end: it holds until another one starts.
// So the week is laid out once, and a profile starts at each moment where the schedule in force changes.
import { Weekday } from '@azcompute/core';
import { formula, getOrCreate, isUnknown, MINUTES_IN_DAY, remainder, sum } from '@azcompute/core/internal';
import { Token } from 'cdktf';
import { WeeklyTimes } from './values/schedule';

const DAYS = Object.values(Weekday);
const MINUTES_IN_WEEK = DAYS.length * MINUTES_IN_DAY;

/** A time of day at which, on some days, one schedule takes over. */
interface Handover {
  /** The position of the schedule, or -1 when none is in force from then on. */
  readonly schedule: number;
  /** Minutes after midnight. It and `days` may be tokens. */
  readonly time: number;
  readonly days: Weekday[];
}

const inWeek = (minute: number): number => (minute + MINUTES_IN_WEEK) % MINUTES_IN_WEEK;
type Starts = Pick<WeeklyTimes, 'days' | 'start'>;
const startsOf = ({ days, start }: Starts): number[] => days.map((day) => DAYS.indexOf(day) * MINUTES_IN_DAY + start);

/** The shortest time for which a recurring profile holds, before one of them all starts. */
export function minutesUntilNext(profile: Starts, all: readonly Starts[]): number {
  const moments = all.flatMap(startsOf);
  return Math.min(
    ...startsOf(profile).flatMap((start) => moments.map((next) => inWeek(next - start) || MINUTES_IN_WEEK)),
  );
}

export const hasUnknownTime = ({ days, start, durationMinutes }: WeeklyTimes): boolean =>
  isUnknown([days, start, durationMinutes]);

/** The day after each, and those of them that are free: a schedule of whole days goes on into a day on which it starts again. */
function daysAfter(days: readonly Weekday[]): [next: unknown, free: unknown] {
  if (isUnknown(days)) {
    const next = formula([days, DAYS], ([own, all]) => `[for day in ${own} : element(${all}, index(${all}, day) + 1)]`);
    const free = ([own, after]: string[]): string => `coalescelist(tolist(setsubtract(${after}, ${own})), ${after})`;
    return [next, formula([days, next], free)];
  }
  const next = days.map((day) => DAYS[(DAYS.indexOf(day) + 1) % DAYS.length]);
  const free = next.filter((day) => !days.includes(day));
  return [next, free.length > 0 ? free : next];
}

/** A start and an end for each schedule by itself, which is all that can be laid out without knowing the times. */
function separateHandovers(schedules: readonly WeeklyTimes[]): Handover[] {
  const ends = schedules.map(({ days, start, durationMinutes }): Handover => {
    const end = sum(start, durationMinutes);
    const endDays = formula(
      [end, durationMinutes, days, ...daysAfter(days)],
      ([at, length, same, next, free]) =>
        `${at} < ${MINUTES_IN_DAY} ? ${same} : ${length} < ${MINUTES_IN_DAY} ? ${next} : ${free}`,
    );
    return { schedule: -1, time: remainder(end, MINUTES_IN_DAY), days: Token.asList(endDays) as Weekday[] };
  });
  return [...schedules.map(({ days, start }, schedule) => ({ schedule, time: start, days: [...days] })), ...ends];
}

/** In the order of the schedules, then of the time of day, with the returns to no schedule last. */
export function handovers(schedules: readonly WeeklyTimes[]): Handover[] {
  if (schedules.some(hasUnknownTime)) return separateHandovers(schedules);
  const starts = schedules.map(startsOf);
  const inForce = (moment: number): number =>
    schedules.findIndex(({ durationMinutes }, index) =>
      starts[index].some((start) => inWeek(moment - start) < durationMinutes),
    );
  const ends = schedules.flatMap(({ durationMinutes }, index) =>
    starts[index].map((start) => inWeek(start + durationMinutes)),
  );

  const found = new Map<string, Handover>();
  for (const moment of [...new Set([...starts.flat(), ...ends])].sort((a, b) => a - b)) {
    const schedule = inForce(moment);
    const isOwnStart = schedule >= 0 && starts[schedule].includes(moment);
    if (!isOwnStart && schedule === inForce(inWeek(moment - 1))) continue;
    const time = moment % MINUTES_IN_DAY;
    const handover = getOrCreate(found, `${schedule}@${time}`, (): Handover => ({ schedule, time, days: [] }));
    handover.days.push(DAYS[Math.floor(moment / MINUTES_IN_DAY)]);
  }
  const rank = ({ schedule }: Handover): number => (schedule < 0 ? schedules.length : schedule);
  return [...found.values()].sort((a, b) => rank(a) - rank(b) || a.time - b.time);
}
