import {
  asOpposite,
  AZURE_RESOURCE_FIELDS,
  byChoice,
  diskEncryptionSetId,
  Fields,
  flag,
  IDENTITY,
  isUnstated,
  known,
  listOf,
  nameProps,
  oneOf,
  optional,
  struct,
  SUBNET,
  text,
  TIMEOUTS_ROW,
} from '@azcompute/core/internal';
import type { KubernetesClusterConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { drainOverrides } from '../../../pool/props/pool';
import { SYSTEM_POOL_FIELDS, SystemPoolOptions } from '../../../pool/props/system-pool';
import { asSubnetId } from '../../../shared/subnets';
import { API_ACCESS, API_ACCESS_MAPPING } from '../../values/api-access';
import { BOOTSTRAP, BOOTSTRAP_MAPPING } from '../../values/bootstrap';
import { CLUSTER_IDENTITY, IDENTITY_MAPPING, KUBELET_IDENTITY_MAPPING } from '../../values/cluster-identity';
import { CLUSTER_NETWORK, ClusterNetwork, NETWORK_MAPPING } from '../../values/cluster-network';
import { asDefenderWorkspace, DEFENDER } from '../../values/defender';
import { Egress, EGRESS, EGRESS_MAPPING } from '../../values/egress';
import { GATEWAY_INGRESS, GATEWAY_INGRESS_MAPPING } from '../../values/gateway-ingress';
import { MAINTENANCE_WINDOW, windowMapping } from '../../values/maintenance-window';
import { NODE_PROVISIONING, NODE_PROVISIONING_MAPPING, NodeProvisioningConfig } from '../../values/node-provisioning';
import { SERVICE_MESH, SERVICE_MESH_MAPPING } from '../../values/service-mesh';
import {
  APP_ROUTING_FIELDS,
  AppRoutingOptions,
  IMAGE_CLEANER_FIELDS,
  ImageCleanerOptions,
  KEY_VAULT_SECRETS_FIELDS,
  KeyVaultSecretsOptions,
  KMS_FIELDS,
  KmsOptions,
} from '../add-ons';
import {
  ADMIN_GROUPS_MAPPING,
  AUTHORIZATION_MAPPING,
  ClusterAuthorization,
  LINUX_PROFILE_FIELDS,
  LinuxProfile,
  WINDOWS_PROFILE_FIELDS,
  WindowsProfile,
} from '../authentication';
import { AUTOSCALER_FIELDS, AutoscalerProfile } from '../autoscaler';
import { asBase64List, pem } from '../certificates';
import { HTTP_PROXY_FIELDS, HttpProxyOptions } from '../http-proxy';
import { MONITORING_FIELDS, MonitoringOptions } from '../monitoring';
import {
  ADVANCED_NETWORKING_FIELDS,
  AdvancedNetworkingOptions,
  CONFIDENTIAL_COMPUTING_FIELDS,
  ConfidentialComputingOptions,
  STORAGE_DRIVER_FIELDS,
  StorageDrivers,
  VERTICAL_AUTOSCALER_FIELDS,
  VerticalPodAutoscalerOptions,
  VIRTUAL_NODE_FIELDS,
  VIRTUAL_NODE_MAPPING,
  VirtualNodeOptions,
} from '../platform';
import { PROMETHEUS_FIELDS, PrometheusOptions } from '../prometheus';
import { ROLE_SELECTOR_FIELDS, RoleSelector } from '../roles';
import { RELEASE_WINDOW_FIELDS, ReleaseWindow, UPGRADE_OVERRIDE_FIELDS, UpgradeOverride } from '../schedules';
import { asUpgradeChannel, ClusterTier, NodeOsChannel, TIER_MAPPING, UpgradeChannel } from '../upgrades';
import { AksClusterProps } from './props';

export type ClusterConfig = KubernetesClusterConfig & NodeProvisioningConfig;

export const CLUSTER_FIELDS = {
  ...AZURE_RESOURCE_FIELDS,
  kubernetesVersion: { check: text, to: 'kubernetesVersion' },
  systemPool: {
    check: struct<SystemPoolOptions>(SYSTEM_POOL_FIELDS),
    to: 'defaultNodePool',
    fields: SYSTEM_POOL_FIELDS,
  },
  apiAccess: { check: API_ACCESS, ...API_ACCESS_MAPPING },
  subnet: { check: optional(SUBNET), to: 'defaultNodePool.vnetSubnetId', as: asSubnetId },
  network: {
    check: optional(CLUSTER_NETWORK),
    ...NETWORK_MAPPING,
    default: ClusterNetwork.overlay(),
    // The provider takes no other network setting without the plugin.
    needed: (cluster: { readonly egress: unknown; readonly advancedNetworking?: unknown }) =>
      !isUnstated(cluster, 'egress') || !isUnstated(cluster, 'advancedNetworking'),
  },
  egress: { check: optional(EGRESS), ...EGRESS_MAPPING, default: Egress.managedIps(1) },
  advancedNetworking: {
    check: optional(struct<AdvancedNetworkingOptions>(ADVANCED_NETWORKING_FIELDS)),
    to: 'networkProfile.advancedNetworking',
    fields: ADVANCED_NETWORKING_FIELDS,
  },
  httpProxy: {
    check: optional(struct<HttpProxyOptions>(HTTP_PROXY_FIELDS)),
    to: 'httpProxyConfig',
    fields: HTTP_PROXY_FIELDS,
  },
  customCaCertificates: { check: optional(listOf(pem)), to: 'customCaTrustCertificatesBase64', as: asBase64List },
  bootstrap: { check: optional(BOOTSTRAP), ...BOOTSTRAP_MAPPING },
  runCommand: { check: optional(flag), to: 'runCommandEnabled', providerDefault: true },
  adminGroupIds: { check: optional(listOf(text)), ...ADMIN_GROUPS_MAPPING },
  authorization: {
    check: optional(
      known(oneOf('ClusterAuthorization', ClusterAuthorization), 'which blocks and role assignments are written'),
    ),
    ...AUTHORIZATION_MAPPING,
    default: ClusterAuthorization.AZURE_RBAC,
    providerDefault: ClusterAuthorization.LOCAL_ACCOUNTS,
  },
  localAccounts: { check: optional(flag), to: 'localAccountDisabled', as: asOpposite },
  tenantId: { check: optional(text), to: 'azureActiveDirectoryRoleBasedAccessControl.tenantId', needed: true },
  identity: { check: optional(CLUSTER_IDENTITY), ...IDENTITY_MAPPING, needed: true },
  kubeletIdentity: { check: optional(IDENTITY), ...KUBELET_IDENTITY_MAPPING },
  grantRoles: {
    check: optional(known(flag, 'whether role assignments are made')),
    usedBy: 'the role grants',
    default: true,
  },
  requestRoles: { check: optional(listOf(struct<RoleSelector>(ROLE_SELECTOR_FIELDS))), usedBy: 'the role grants' },
  oidcIssuer: {
    check: optional(flag),
    to: 'oidcIssuerEnabled',
    default: true,
    needed: (cluster: Pick<AksClusterProps, 'workloadIdentity'>) =>
      byChoice(cluster.workloadIdentity, (isOn) => isOn !== false),
  },
  workloadIdentity: {
    check: optional(flag),
    to: 'workloadIdentityEnabled',
    default: true,
    providerDefault: false,
  },
  tier: {
    check: optional(oneOf('ClusterTier', ClusterTier)),
    ...TIER_MAPPING,
    default: ClusterTier.STANDARD,
    providerDefault: ClusterTier.FREE,
  },
  upgradeChannel: {
    check: optional(oneOf('UpgradeChannel', UpgradeChannel)),
    to: 'automaticUpgradeChannel',
    default: UpgradeChannel.NONE,
    as: asUpgradeChannel,
  },
  upgradeWindow: { check: optional(MAINTENANCE_WINDOW), ...windowMapping('maintenanceWindowAutoUpgrade') },
  nodeOsChannel: {
    check: optional(oneOf('NodeOsChannel', NodeOsChannel)),
    to: 'nodeOsUpgradeChannel',
    default: NodeOsChannel.NODE_IMAGE,
  },
  nodeOsWindow: { check: optional(MAINTENANCE_WINDOW), ...windowMapping('maintenanceWindowNodeOs') },
  releaseWindow: {
    check: optional(struct<ReleaseWindow>(RELEASE_WINDOW_FIELDS)),
    to: 'maintenanceWindow',
    fields: RELEASE_WINDOW_FIELDS,
  },
  upgradeOverride: {
    check: optional(struct<UpgradeOverride>(UPGRADE_OVERRIDE_FIELDS)),
    to: 'upgradeOverride',
    fields: UPGRADE_OVERRIDE_FIELDS,
  },
  nodeProvisioning: { check: optional(NODE_PROVISIONING), ...NODE_PROVISIONING_MAPPING },
  imageCleaner: {
    check: optional(struct<ImageCleanerOptions>(IMAGE_CLEANER_FIELDS)),
    fields: IMAGE_CLEANER_FIELDS,
    turnsOn: 'imageCleanerEnabled',
  },
  autoscalerProfile: {
    check: optional(struct<AutoscalerProfile>(AUTOSCALER_FIELDS)),
    to: 'autoScalerProfile',
    fields: AUTOSCALER_FIELDS,
  },
  monitoring: { check: optional(struct<MonitoringOptions>(MONITORING_FIELDS)), fields: MONITORING_FIELDS },
  prometheus: {
    check: optional(struct<PrometheusOptions>(PROMETHEUS_FIELDS)),
    to: 'monitorMetrics',
    fields: PROMETHEUS_FIELDS,
  },
  costAnalysis: { check: optional(flag), to: 'costAnalysisEnabled', providerDefault: false },
  azurePolicy: { check: optional(flag), to: 'azurePolicyEnabled', providerDefault: false },
  defender: { check: optional(DEFENDER), to: 'microsoftDefender.logAnalyticsWorkspaceId', as: asDefenderWorkspace },
  keyVaultSecrets: {
    check: optional(struct<KeyVaultSecretsOptions>(KEY_VAULT_SECRETS_FIELDS)),
    to: 'keyVaultSecretsProvider',
    fields: KEY_VAULT_SECRETS_FIELDS,
    // Istio may need it.
    needed: true,
  },
  kms: { check: optional(struct<KmsOptions>(KMS_FIELDS)), to: 'keyManagementService', fields: KMS_FIELDS },
  appRouting: {
    check: optional(struct<AppRoutingOptions>(APP_ROUTING_FIELDS)),
    to: 'webAppRouting',
    fields: APP_ROUTING_FIELDS,
  },
  gatewayIngress: { check: optional(GATEWAY_INGRESS), ...GATEWAY_INGRESS_MAPPING },
  keda: { check: optional(flag), to: 'workloadAutoscalerProfile.kedaEnabled', default: false, omit: false },
  verticalPodAutoscaler: {
    check: optional(struct<VerticalPodAutoscalerOptions>(VERTICAL_AUTOSCALER_FIELDS)),
    fields: VERTICAL_AUTOSCALER_FIELDS,
  },
  serviceMesh: { check: optional(SERVICE_MESH), ...SERVICE_MESH_MAPPING },
  storageDrivers: {
    check: optional(struct<StorageDrivers>(STORAGE_DRIVER_FIELDS)),
    to: 'storageProfile',
    fields: STORAGE_DRIVER_FIELDS,
  },
  virtualNodes: { check: optional(struct<VirtualNodeOptions>(VIRTUAL_NODE_FIELDS)), ...VIRTUAL_NODE_MAPPING },
  confidentialComputing: {
    check: optional(struct<ConfidentialComputingOptions>(CONFIDENTIAL_COMPUTING_FIELDS)),
    to: 'confidentialComputing',
    fields: CONFIDENTIAL_COMPUTING_FIELDS,
  },
  aiToolchainOperator: { check: optional(flag), to: 'aiToolchainOperatorEnabled', providerDefault: false },
  dnsPrefix: { check: optional(text), to: 'dnsPrefix', needed: true },
  nodeResourceGroup: { check: optional(text), to: 'nodeResourceGroup' },
  linuxProfile: {
    check: optional(struct<LinuxProfile>(LINUX_PROFILE_FIELDS)),
    to: 'linuxProfile',
    fields: LINUX_PROFILE_FIELDS,
  },
  windowsProfile: {
    check: optional(struct<WindowsProfile>(WINDOWS_PROFILE_FIELDS)),
    to: 'windowsProfile',
    fields: WINDOWS_PROFILE_FIELDS,
  },
  diskEncryptionSetId: { check: optional(diskEncryptionSetId), to: 'diskEncryptionSetId' },
  edgeZone: { check: optional(text), to: 'edgeZone' },
  timeouts: TIMEOUTS_ROW,
} satisfies Fields<AksClusterProps, ClusterConfig>;

nameProps({
  type: 'azurerm_kubernetes_cluster',
  fields: CLUSTER_FIELDS,
  derived: drainOverrides('default_node_pool.'),
});
