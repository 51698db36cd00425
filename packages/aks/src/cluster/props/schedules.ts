// The settings that hold for a stated time.
import { Weekday } from '@azcompute/core';
import {
  cleaned,
  Fields,
  flag,
  listOf,
  nonEmptyListOf,
  oneOf,
  optional,
  struct,
  text,
  wholeNumber,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterMaintenanceWindow,
  KubernetesClusterMaintenanceWindowAllowed,
  KubernetesClusterMaintenanceWindowNotAllowed,
  KubernetesClusterUpgradeOverride,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { timeOf } from '../../shared/calendar';

/** In UTC, since the provider compares the text with what Azure returns. A rule refuses what is no time. */
const instant = cleaned(text, (given) => {
  const time = timeOf(given);
  return time === undefined ? given : new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
});

/** A time in which upgrades skip AKS's checks. */
export interface UpgradeOverride {
  /** When it ends, at most 30 days ahead, as `2027-01-31T12:00:00Z` or as a date. A past time is harmless. */
  readonly until: string;
  /**
   * Upgrades in spite of deprecated APIs in use and of pod disruption budgets.
   * @default true
   */
  readonly force?: boolean;
}

export const UPGRADE_OVERRIDE_FIELDS = {
  until: { check: instant, to: 'effectiveUntil' },
  force: { check: optional(flag), to: 'forceUpgradeEnabled', default: true, needed: true },
} satisfies Fields<UpgradeOverride, KubernetesClusterUpgradeOverride>;

/** Hours of one weekday. */
export interface ReleaseHours {
  /** The day, in UTC. */
  readonly day: Weekday;
  /** The hours of that day, from 0 to 23. `[1, 2]` is from 01:00 to 03:00. */
  readonly hours: number[];
}

const RELEASE_HOURS_FIELDS = {
  day: { check: oneOf('Weekday', Weekday), to: 'day' },
  hours: { check: nonEmptyListOf(wholeNumber), to: 'hours' },
} satisfies Fields<ReleaseHours, KubernetesClusterMaintenanceWindowAllowed>;

/** A time in which no release starts. */
export interface ReleaseFreeze {
  /** When it starts, as `2027-01-31T12:00:00Z`. A date stands for the start of that day in UTC. */
  readonly start: string;
  /** When it ends, in the same form. */
  readonly end: string;
}

const RELEASE_FREEZE_FIELDS = {
  start: { check: instant, to: 'start' },
  end: { check: instant, to: 'end' },
} satisfies Fields<ReleaseFreeze, KubernetesClusterMaintenanceWindowNotAllowed>;

/** When AKS may roll out its own releases of the control plane and add-ons. Give one member or both. */
export interface ReleaseWindow {
  /**
   * The hours in which it may.
   * @default - any
   */
  readonly allowed?: ReleaseHours[];
  /**
   * The times in which it may not.
   * @default - none
   */
  readonly freezes?: ReleaseFreeze[];
}

export const RELEASE_WINDOW_FIELDS = {
  allowed: {
    check: optional(listOf(struct<ReleaseHours>(RELEASE_HOURS_FIELDS))),
    to: 'allowed',
    fields: RELEASE_HOURS_FIELDS,
  },
  freezes: {
    check: optional(listOf(struct<ReleaseFreeze>(RELEASE_FREEZE_FIELDS))),
    to: 'notAllowed',
    fields: RELEASE_FREEZE_FIELDS,
  },
} satisfies Fields<ReleaseWindow, KubernetesClusterMaintenanceWindow>;
