import {
  anyAzureId,
  azureId,
  Fields,
  flag,
  ifStated,
  known,
  listOf,
  location,
  optional,
  struct,
  text,
} from '@azcompute/core/internal';
import type { KubernetesClusterConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { workspaceId } from '../values/defender';

/** An event hub that gets the control plane's logs. It has to be in the cluster's region. */
export interface EventHubDestination {
  /** The id of an authorization rule of the namespace, with the rights Manage, Send and Listen. */
  readonly authorizationRuleId: string;
  /**
   * The event hub's name.
   * @default - Azure makes one for each log category
   */
  readonly name?: string;
}

const EVENT_HUB = struct<EventHubDestination>({
  authorizationRuleId: azureId('Microsoft.EventHub/namespaces/authorizationRules'),
  name: optional(text),
});

/** What the cluster sends to Azure Monitor. */
export interface MonitoringOptions {
  /** The Log Analytics workspace that gets it. */
  readonly workspaceId: string;
  /**
   * Collects container logs and inventory, with Container insights and a data collection rule for it.
   * @default true
   */
  readonly containerInsights?: boolean;
  /**
   * False leaves the data collection rule of Container Insights to you, as when the cluster already has one.
   * @default true
   */
  readonly collectionRule?: boolean;
  /**
   * The workspace's region, where the data collection rule has to be. Changing it replaces the rule.
   * @default - the cluster's
   */
  readonly workspaceLocation?: string;
  /**
   * The control plane's logs to collect, through a diagnostic setting. `[]` collects none.
   * @default ['kube-apiserver', 'kube-audit-admin', 'kube-controller-manager', 'cluster-autoscaler', 'guard']
   */
  readonly logCategories?: string[];
  /**
   * Also copies the platform metrics to the workspace.
   * @default false
   */
  readonly metrics?: boolean;
  /**
   * Writes the control plane's logs to the tables `AKSAudit`, `AKSAuditAdmin` and `AKSControlPlane`, in place of
   * `AzureDiagnostics`. To go back give false, since the provider ignores its removal.
   * @default - as the setting has it, and `AzureDiagnostics` for a new one
   */
  readonly resourceSpecificTables?: boolean;
  /**
   * The diagnostic setting's name. Changing it replaces the setting.
   * @default control-plane
   */
  readonly settingName?: string;
  /**
   * A storage account in the cluster's region that also gets what the diagnostic setting collects.
   * @default - none
   */
  readonly storageAccountId?: string;
  /**
   * An event hub that also gets it.
   * @default - none
   */
  readonly eventHub?: EventHubDestination;
  /**
   * The resource id of a partner's monitoring solution that also gets it.
   * @default - none
   */
  readonly partnerSolutionId?: string;
}

export const DEFAULT_SETTING_NAME = 'control-plane';

export interface MonitoringSpec extends MonitoringOptions {
  readonly containerInsights: boolean;
  readonly workspaceLocation: string;
  readonly logCategories: string[];
  readonly metrics: boolean;
  readonly settingName: string;
  /** Whether the agent signs in with the cluster's managed identity, which a service principal rules out. */
  readonly usesManagedIdentity: boolean;
}

export const hasDiagnostics = ({ logCategories, metrics }: MonitoringSpec): boolean =>
  logCategories.length > 0 || metrics;

export const hasInsightsRule = ({ containerInsights, usesManagedIdentity, collectionRule }: MonitoringSpec): boolean =>
  containerInsights && usesManagedIdentity && collectionRule !== false;

export const MONITORING_FIELDS = {
  workspaceId: {
    check: workspaceId,
    to: ['omsAgent'],
    render(id: string, monitoring: MonitoringSpec) {
      const msiAuthForMonitoringEnabled = ifStated(monitoring, 'containerInsights') && monitoring.usesManagedIdentity;
      return monitoring.containerInsights
        ? { omsAgent: { logAnalyticsWorkspaceId: id, msiAuthForMonitoringEnabled } }
        : undefined;
    },
    read: ({ omsAgent }) => omsAgent?.logAnalyticsWorkspaceId,
  },
  containerInsights: {
    check: optional(known(flag, "whether the agent's block is written")),
    usedBy: 'the row of workspaceId, and the data collection rule',
    default: true,
  },
  collectionRule: {
    check: optional(known(flag, 'whether the rule is made')),
    usedBy: 'the data collection rule',
    default: true,
  },
  workspaceLocation: { check: optional(location), usedBy: 'the data collection rule' },
  logCategories: {
    check: optional(listOf(text)),
    usedBy: 'the diagnostic setting',
    // `kube-audit` is left out: it logs every read, and costs accordingly.
    default: ['kube-apiserver', 'kube-audit-admin', 'kube-controller-manager', 'cluster-autoscaler', 'guard'],
    providerDefault: [],
  },
  metrics: {
    check: optional(known(flag, "whether the metrics' block is written")),
    usedBy: 'the diagnostic setting',
    default: false,
  },
  resourceSpecificTables: { check: optional(flag), usedBy: 'the diagnostic setting' },
  settingName: { check: optional(text), usedBy: 'the diagnostic setting', default: DEFAULT_SETTING_NAME },
  storageAccountId: { check: optional(azureId('Microsoft.Storage/storageAccounts')), usedBy: 'the diagnostic setting' },
  eventHub: { check: optional(EVENT_HUB), usedBy: 'the diagnostic setting' },
  partnerSolutionId: { check: optional(anyAzureId), usedBy: 'the diagnostic setting' },
} satisfies Fields<MonitoringOptions, KubernetesClusterConfig>;
