import {
  anyAzureId,
  asDurationWithDays,
  asWords,
  Attributes,
  azureId,
  Fields,
  flag,
  known,
  listOf,
  nonEmptyListOf,
  oneOf,
  optional,
  Part,
  readFields,
  renderFields,
  struct,
  text,
  valueClass,
  wholeNumber,
  WithDefaults,
  withDefaults,
} from '@azcompute/core/internal';
import type {
  MonitorAutoscaleSettingProfileRuleMetricTrigger as MetricConfig,
  MonitorAutoscaleSettingProfileRuleMetricTriggerDimensions as DimensionConfig,
} from '@cdktf/provider-azurerm/lib/monitor-autoscale-setting';

/** How the samples of one time grain, and of all VMs, become one value. */
export enum MetricStatistic {
  /** Their mean. */
  AVERAGE = 'Average',
  /** The lowest. */
  MINIMUM = 'Min',
  /** The highest. */
  MAXIMUM = 'Max',
  /** Their sum. */
  SUM = 'Sum',
}

/** How the time grains of a window become the value that is compared with a threshold. */
export enum MetricAggregation {
  /** Their mean. */
  AVERAGE = 'Average',
  /** The lowest. */
  MINIMUM = 'Minimum',
  /** The highest. */
  MAXIMUM = 'Maximum',
  /** Their sum. */
  TOTAL = 'Total',
  /** How many there are. */
  COUNT = 'Count',
  /** The latest. */
  LAST = 'Last',
}

/** A filter on one dimension of a metric. */
export interface MetricDimension {
  /** The dimension, such as `EntityName`. */
  readonly name: string;
  /** The values to count. */
  readonly values: string[];
  /**
   * Counts everything but those values.
   * @default false
   */
  readonly exclude?: boolean;
}

const DIMENSION_FIELDS = {
  name: { check: text, to: 'name' },
  values: { check: nonEmptyListOf(text), to: 'values' },
  exclude: {
    check: optional(flag),
    to: 'operator',
    as: asWords('NotEquals', 'Equals'),
    default: false,
    needed: true,
  },
} satisfies Fields<MetricDimension, DimensionConfig>;

/** How a metric is read. */
export interface MetricSampling {
  /**
   * The time grain, which is the length of one sample, from 1 to 720. The metric has to offer it.
   * @default 1
   */
  readonly grainMinutes?: number;
  /**
   * How the samples of one time grain become one value.
   * @default MetricStatistic.AVERAGE
   */
  readonly statistic?: MetricStatistic;
  /**
   * How the time grains of a window become one value.
   * @default MetricAggregation.AVERAGE
   */
  readonly aggregation?: MetricAggregation;
}

const SAMPLING_FIELDS = {
  grainMinutes: { check: optional(wholeNumber), to: 'timeGrain', as: asDurationWithDays, default: 1, needed: true },
  statistic: {
    check: optional(oneOf('MetricStatistic', MetricStatistic)),
    to: 'statistic',
    default: MetricStatistic.AVERAGE,
    needed: true,
  },
  aggregation: {
    check: optional(oneOf('MetricAggregation', MetricAggregation)),
    to: 'timeAggregation',
    default: MetricAggregation.AVERAGE,
    needed: true,
  },
} satisfies Fields<MetricSampling, MetricConfig>;

/** How a queue's length is read. */
export interface QueueMetricOptions extends MetricSampling {
  /**
   * Divides the length by the number of VMs, so that thresholds are messages for each VM.
   * @default true
   */
  readonly perVm?: boolean;
}

const QUEUE_METRIC_FIELDS = {
  ...SAMPLING_FIELDS,
  perVm: { check: optional(flag), to: 'divideByInstanceCount', default: true, omit: false },
} satisfies Fields<QueueMetricOptions, MetricConfig>;

/** Where a metric is, and how it is read. */
export interface ScaleMetricOptions extends MetricSampling {
  /**
   * The id of the resource that has the metric.
   * @default - the scale set
   */
  readonly resourceId?: string;
  /**
   * The metric's namespace, which guest and custom metrics need.
   * @default - the platform metrics of the resource
   */
  readonly metricNamespace?: string;
  /**
   * Filters on the metric's dimensions.
   * @default - none
   */
  readonly dimensions?: MetricDimension[];
  /**
   * Divides the value by the number of VMs.
   * @default false
   */
  readonly perVm?: boolean;
  /**
   * Whether a lower value means more load, as with free memory. `ScaleRule.keepBetween` then adds VMs at the low end.
   * @default false
   */
  readonly fallsUnderLoad?: boolean;
}

const METRIC_FIELDS = {
  ...SAMPLING_FIELDS,
  resourceId: { check: optional(anyAzureId), to: 'metricResourceId', needed: true },
  metricNamespace: { check: optional(text), to: 'metricNamespace' },
  dimensions: {
    check: optional(listOf(struct<MetricDimension>(DIMENSION_FIELDS))),
    to: 'dimensions',
    fields: DIMENSION_FIELDS,
  },
  perVm: { check: optional(flag), to: 'divideByInstanceCount', default: false, omit: false, needed: true },
  fallsUnderLoad: {
    check: optional(known(flag, 'which rule scales out')),
    default: false,
    usedBy: 'ScaleRule.keepBetween',
  },
} satisfies Fields<ScaleMetricOptions, MetricConfig>;

/** The options of every factory, and their rows. */
type AnyMetricOptions = QueueMetricOptions & ScaleMetricOptions;
const ANY_METRIC_FIELDS = { ...QUEUE_METRIC_FIELDS, ...METRIC_FIELDS };

export interface MetricSpec extends WithDefaults<AnyMetricOptions, Omit<typeof METRIC_FIELDS, 'perVm'>> {
  readonly name: string;
  /** Whether a factory chose the name, so that the metric is known to exist. */
  readonly isReadyMade: boolean;
  /** Whether it is a metric of the scale set itself. The setting's spec then gives it that `resourceId`. */
  readonly isOfScaleSet: boolean;
}

export const CPU_METRIC = 'Percentage CPU';

const SAMPLING = struct<MetricSampling>(SAMPLING_FIELDS);
const QUEUE_OPTIONS = struct<QueueMetricOptions>(QUEUE_METRIC_FIELDS);
const OPTIONS = struct<ScaleMetricOptions>(METRIC_FIELDS);
const STORAGE_ACCOUNT_ID = azureId('Microsoft.Storage/storageAccounts');
const SERVICE_BUS_ID = azureId('Microsoft.ServiceBus/namespaces');

export const SCALE_METRIC = valueClass<ScaleMetric, MetricSpec>('ScaleMetric', 'ScaleMetric.cpu()');

function metricSpec(name: string, options: AnyMetricOptions, isReadyMade = true): MetricSpec {
  return { ...withDefaults(METRIC_FIELDS, options), name, isReadyMade, isOfScaleSet: options.resourceId === undefined };
}

/** Something that Azure Monitor measures, and that a scale set can scale on. */
export class ScaleMetric {
  /** The CPU use of the scale set's VMs, from 0 to 100. */
  public static cpu(options?: MetricSampling): ScaleMetric {
    return SCALE_METRIC.make(new ScaleMetric(), 'cpu', (args) => ({
      ...metricSpec(CPU_METRIC, args.options(options, SAMPLING)),
      // It is no option here, so `statedOnly` would take its default for stated.
      perVm: undefined,
    }));
  }

  /** The messages in a Storage queue, for each VM unless `perVm` is false. */
  public static storageQueue(storageAccountId: string, queueName: string, options?: QueueMetricOptions): ScaleMetric {
    return SCALE_METRIC.make(new ScaleMetric(), 'storageQueue', (args) => {
      const account = args.value('storageAccountId', storageAccountId, STORAGE_ACCOUNT_ID);
      // Autoscale has its own form of a queue's id. It refuses the queue's real one, with `queueServices/default`.
      const resourceId = `${account}/services/queue/queues/${args.value('queueName', queueName, text)}`;
      return metricSpec('ApproximateMessageCount', {
        resourceId,
        ...withDefaults(QUEUE_METRIC_FIELDS, args.options(options, QUEUE_OPTIONS)),
      });
    });
  }

  /** The messages that wait in a Service Bus queue or topic, without dead letters, for each VM unless `perVm` is false. */
  public static serviceBusQueue(namespaceId: string, queueName: string, options?: QueueMetricOptions): ScaleMetric {
    return SCALE_METRIC.make(new ScaleMetric(), 'serviceBusQueue', (args) =>
      metricSpec('ActiveMessages', {
        resourceId: args.value('namespaceId', namespaceId, SERVICE_BUS_ID),
        metricNamespace: 'microsoft.servicebus/namespaces',
        dimensions: [{ name: 'EntityName', values: [args.value('queueName', queueName, text)] }],
        ...withDefaults(QUEUE_METRIC_FIELDS, args.options(options, QUEUE_OPTIONS)),
      }),
    );
  }

  /** Any metric, of the scale set or of another resource, named as `az monitor metrics list-definitions` prints it. */
  public static of(name: string, options?: ScaleMetricOptions): ScaleMetric {
    return SCALE_METRIC.make(new ScaleMetric(), 'of', (args) =>
      metricSpec(args.value('name', name, text), args.options(options, OPTIONS), false),
    );
  }

  declare private readonly brand: never;

  private constructor() {}
}

export const isCpu = ({ name, isOfScaleSet }: MetricSpec): boolean =>
  isOfScaleSet && name.toLowerCase() === CPU_METRIC.toLowerCase();

/** What the metric decides of a rule's trigger. */
export function renderMetric(metric: MetricSpec): Part<MetricConfig> {
  return renderFields<AnyMetricOptions, MetricConfig, MetricSpec>(ANY_METRIC_FIELDS, metric, {
    metricName: metric.name,
  });
}

export function readMetric(trigger: Attributes<MetricConfig>, scaleSetId: string | undefined): ScaleMetric {
  const { resourceId, ...options } = readFields<ScaleMetricOptions, MetricConfig>(METRIC_FIELDS, trigger);
  return ScaleMetric.of(trigger.metricName ?? '', resourceId === scaleSetId ? options : { ...options, resourceId });
}
