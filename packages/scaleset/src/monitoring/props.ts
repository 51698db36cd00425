import { IdentityRef } from '@azcompute/core';
import {
  azureId,
  freeText,
  IDENTITY,
  known,
  listOf,
  location,
  oneOf,
  optional,
  struct,
  Table,
  text,
  wholeNumber,
} from '@azcompute/core/internal';

/** The least severe entries to collect, of syslog or of Windows' System and Application logs. */
export enum VmLogLevel {
  /** None at all. */
  NONE = 'None',
  /** Errors and worse. */
  ERROR = 'Error',
  /** Warnings and worse. */
  WARNING = 'Warning',
  /** All but debug entries. */
  INFORMATION = 'Information',
}

/** What the VMs of a scale set send to Azure Monitor. */
export interface VmMonitoringOptions {
  /** The Log Analytics workspace that gets it. */
  readonly workspaceId: string;
  /**
   * The workspace's region, where the data collection rule has to be. Changing it replaces the rule.
   * @default - the scale set's
   */
  readonly workspaceLocation?: string;
  /**
   * The identity that the agent signs in with. It needs no role, and is added to the VMs if they lack it.
   * @default - a new one
   */
  readonly identity?: IdentityRef;
  /**
   * The performance counters to collect, such as `Memory(*)\% Used Memory`. `[]` collects none.
   * @default - the use of CPU, memory, disks and network
   */
  readonly counters?: string[];
  /**
   * How often the counters are read, from 1 to 1800.
   * @default 60
   */
  readonly samplingSeconds?: number;
  /**
   * Which entries of the operating system's log to collect.
   * @default VmLogLevel.WARNING
   */
  readonly logLevel?: VmLogLevel;
  /**
   * The name of the data collection rule, of its association and of a new identity. Changing it replaces the three.
   * @default - the scale set's name, followed by `-monitoring`
   */
  readonly name?: string;
}

export const MONITORING_FIELDS = {
  workspaceId: azureId('Microsoft.OperationalInsights/workspaces'),
  workspaceLocation: optional(location),
  identity: optional(IDENTITY),
  counters: optional(listOf(freeText)),
  samplingSeconds: { check: optional(wholeNumber), default: 60, range: [1, 1800, 'scaleset/monitoring-data'] },
  logLevel: {
    check: optional(known(oneOf('VmLogLevel', VmLogLevel), 'which data sources are written')),
    default: VmLogLevel.WARNING,
  },
  name: optional(text),
} satisfies Table<VmMonitoringOptions>;

/** The row of `monitoring`, on every kind of set. */
export const MONITORING_ROW = {
  check: optional(struct<VmMonitoringOptions>(MONITORING_FIELDS)),
  usedBy: "the agent among the VM's extensions, its identity, and the data collection rule",
};
