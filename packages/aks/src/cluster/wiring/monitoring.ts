import {
  attribute,
  binding,
  byChoice,
  childMeta,
  claimInGroup,
  derive,
  enrol,
  isListToken,
  nameProps,
  placement,
  taggedMeta,
  unlessEmpty,
} from '@azcompute/core/internal';
import type { MonitorDataCollectionRuleConfig } from '@cdktf/provider-azurerm/lib/monitor-data-collection-rule';
import type { MonitorDataCollectionRuleAssociationConfig } from '@cdktf/provider-azurerm/lib/monitor-data-collection-rule-association';
import type { MonitorDiagnosticSettingConfig } from '@cdktf/provider-azurerm/lib/monitor-diagnostic-setting';
import { TerraformIterator } from 'cdktf';
import { Construct } from 'constructs';
import { hasDiagnostics, hasInsightsRule, MonitoringSpec } from '../props/monitoring';
import { MONITORING_RULES } from '../rules/monitoring';
import { ClusterSpec } from '../spec';
import { addPrometheus } from './prometheus';

const diagnosticSetting = binding<MonitorDiagnosticSettingConfig>('monitor-diagnostic-setting');
const collectionRule = binding<MonitorDataCollectionRuleConfig>('monitor-data-collection-rule');
const ruleAssociation = binding<MonitorDataCollectionRuleAssociationConfig>('monitor-data-collection-rule-association');

const ON_CLUSTER = { name: 'monitoring', target_resource_id: 'name' };

nameProps(
  {
    type: 'azurerm_monitor_diagnostic_setting',
    madeBy: 'monitoring',
    derived: {
      ...ON_CLUSTER,
      name: 'monitoring.settingName',
      log_analytics_destination_type: 'monitoring.resourceSpecificTables',
    },
  },
  {
    type: 'azurerm_monitor_data_collection_rule',
    madeBy: 'monitoring',
    derived: { location: 'monitoring.workspaceLocation' },
  },
  { type: 'azurerm_monitor_data_collection_rule_association', madeBy: 'monitoring', derived: ON_CLUSTER },
);

const STREAMS = ['Microsoft-ContainerInsights-Group-Default'];
const INSIGHTS_SETTINGS = {
  dataCollectionSettings: { interval: '1m', namespaceFilteringMode: 'Off', enableContainerLogV2: true },
};
const LONGEST_RULE_NAME = 64;

function renderLogs(categories: string[]): MonitorDiagnosticSettingConfig['enabledLog'] {
  if (!isListToken(categories)) return unlessEmpty([...new Set(categories)])?.map((category) => ({ category }));
  const each = TerraformIterator.fromList(categories);
  return each.dynamic({ category: each.value as string });
}

function addDiagnostics(scope: Construct, spec: ClusterSpec, clusterId: string, monitoring: MonitoringSpec): void {
  const { resourceSpecificTables, eventHub } = monitoring;
  const tables = byChoice(resourceSpecificTables, (isOn) => (isOn ? 'Dedicated' : 'AzureDiagnostics'));
  diagnosticSetting(scope, 'diagnostics', {
    name: monitoring.settingName,
    targetResourceId: clusterId,
    logAnalyticsWorkspaceId: monitoring.workspaceId,
    logAnalyticsDestinationType: resourceSpecificTables === undefined ? undefined : tables,
    storageAccountId: monitoring.storageAccountId,
    eventhubAuthorizationRuleId: eventHub?.authorizationRuleId,
    eventhubName: eventHub?.name,
    partnerSolutionId: monitoring.partnerSolutionId,
    enabledLog: renderLogs(monitoring.logCategories),
    enabledMetric: monitoring.metrics ? [{ category: 'AllMetrics' }] : undefined,
    ...childMeta(scope, spec),
  });
}

/** An agent that signs in with a managed identity collects nothing until a rule tells it what to collect. */
function addInsightsRule(scope: Construct, spec: ClusterSpec, clusterId: string, monitoring: MonitoringSpec): void {
  const name = derive(
    spec.name,
    (known) => `MSCI-${known}`.slice(0, LONGEST_RULE_NAME).replace(/[-_]+$/, ''),
    (term) => `trim(substr(format("MSCI-%s", ${term}), 0, ${LONGEST_RULE_NAME}), "-_")`,
  );
  const rule = collectionRule(scope, 'insights', {
    name,
    ...placement(spec),
    location: monitoring.workspaceLocation,
    destinations: { logAnalytics: [{ name: 'workspace', workspaceResourceId: monitoring.workspaceId }] },
    dataFlow: [{ streams: STREAMS, destinations: ['workspace'] }],
    dataSources: {
      extension: [
        {
          name: 'ContainerInsightsExtension',
          extensionName: 'ContainerInsights',
          streams: STREAMS,
          extensionJson: JSON.stringify(INSIGHTS_SETTINGS),
        },
      ],
    },
    ...childMeta(scope, spec),
    ...taggedMeta(spec),
  });
  claimInGroup(scope, spec, 'Microsoft.Insights/dataCollectionRules', name);
  ruleAssociation(scope, 'insights-association', {
    name: 'ContainerInsightsExtension',
    targetResourceId: clusterId,
    dataCollectionRuleId: attribute(rule, 'id'),
    ...childMeta(scope, spec),
  });
}

export function addMonitoring(scope: Construct, spec: ClusterSpec, clusterId: string): void {
  const { monitoring, prometheus } = spec;
  if (monitoring || prometheus) enrol(scope, MONITORING_RULES, () => spec);
  addPrometheus(scope, spec, clusterId);
  if (!monitoring) return;
  if (hasDiagnostics(monitoring)) addDiagnostics(scope, spec, clusterId, monitoring);
  if (hasInsightsRule(monitoring)) {
    addInsightsRule(scope, spec, clusterId, monitoring);
  }
}
