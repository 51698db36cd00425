import {
  derive,
  IDENTITY,
  IdentityFacts,
  isStatedOnly,
  isUnknown,
  isUnstated,
  ResourceSpec,
  resourceSpec,
  SUBNET,
  SubnetFacts,
  withDefaults,
  WithDefaults,
} from '@azcompute/core/internal';
import { NodePoolSpec, systemPoolSpec } from '../pool/spec';
import { KEY_VAULT_SECRETS_FIELDS, KeyVaultSecretsOptions } from './props/add-ons';
import { ClusterAuthorization, usesEntra } from './props/authentication';
import { AksClusterProps, CLUSTER_FIELDS } from './props/cluster';
import { MONITORING_FIELDS, MonitoringSpec } from './props/monitoring';
import { VirtualNodeSpec } from './props/platform';
import { UpgradeChannel } from './props/upgrades';
import { API_ACCESS, ApiAccessSpec } from './values/api-access';
import { BOOTSTRAP, BootstrapSpec } from './values/bootstrap';
import { CLUSTER_IDENTITY, ClusterIdentitySpec } from './values/cluster-identity';
import { CLUSTER_NETWORK, ClusterNetworkSpec } from './values/cluster-network';
import { DEFENDER, DefenderSpec } from './values/defender';
import { EGRESS, EgressSpec } from './values/egress';
import { GATEWAY_INGRESS, GatewayIngressSpec } from './values/gateway-ingress';
import { MAINTENANCE_WINDOW, WindowSpec } from './values/maintenance-window';
import { NODE_PROVISIONING, NodeProvisioningSpec } from './values/node-provisioning';
import { istioOf, SERVICE_MESH, ServiceMeshSpec } from './values/service-mesh';

/** What the spec holds in place of a prop, or beside the props. Every other prop is in it as given, or as its row's default. */
interface Derived extends ResourceSpec {
  readonly systemPool: NodePoolSpec;
  readonly subnet?: SubnetFacts;
  readonly podSubnet?: SubnetFacts;
  readonly network: ClusterNetworkSpec;
  readonly egress: EgressSpec;
  readonly apiAccess: ApiAccessSpec;
  /** Absent when a subdomain takes its place. */
  readonly dnsPrefix?: string;
  /** Absent when it follows from the name. */
  readonly chosenDnsPrefix?: string;
  readonly identity: ClusterIdentitySpec;
  readonly kubeletIdentity?: IdentityFacts;
  readonly localAccounts: boolean;
  /** Whether the upgrade channel changes the minor version, so that Terraform must leave versions alone. */
  readonly azureMovesVersion: boolean;
  /** `ignore_changes` takes no token, so the version is then not left to Azure. */
  readonly isChannelUnknown: boolean;
  readonly upgradeWindow?: WindowSpec;
  readonly nodeOsWindow?: WindowSpec;
  readonly monitoring?: MonitoringSpec;
  readonly defender?: DefenderSpec;
  readonly keyVaultSecrets?: WithDefaults<KeyVaultSecretsOptions, typeof KEY_VAULT_SECRETS_FIELDS>;
  readonly gatewayIngress?: GatewayIngressSpec;
  readonly bootstrap?: BootstrapSpec;
  readonly nodeProvisioning?: NodeProvisioningSpec;
  readonly serviceMesh?: ServiceMeshSpec;
  readonly virtualNodes?: VirtualNodeSpec;
}

export interface ClusterSpec
  extends Omit<WithDefaults<AksClusterProps, typeof CLUSTER_FIELDS>, keyof Derived>, Derived {}

export const LONGEST_DNS_PREFIX = 54;

function dnsPrefixOf(name: string): string {
  return derive(
    name,
    (known) =>
      known
        .replaceAll('_', '-')
        .slice(0, LONGEST_DNS_PREFIX)
        .replace(/^-+|-+$/g, ''),
    (term) => `trim(substr(replace(${term}, "_", "-"), 0, ${LONGEST_DNS_PREFIX}), "-")`,
  );
}

/** To the provider, a group or a tenant alone means Microsoft Entra ID without Azure RBAC. */
function withImpliedAuthorization(props: AksClusterProps): AksClusterProps {
  const isImplied = isUnstated(props, 'authorization') && (props.adminGroupIds ?? props.tenantId) !== undefined;
  return isImplied ? { ...props, authorization: ClusterAuthorization.KUBERNETES_RBAC } : props;
}

export function clusterSpec(checked: AksClusterProps): ClusterSpec {
  const props = withDefaults(CLUSTER_FIELDS, withImpliedAuthorization(checked));
  const { kubernetesVersion, upgradeChannel, monitoring } = props;
  const resource = resourceSpec(checked);
  const network = CLUSTER_NETWORK.of(props.network);
  const subnets = { subnet: props.subnet && SUBNET.of(props.subnet), podSubnet: network.podSubnet };
  const apiAccess = API_ACCESS.of(props.apiAccess);
  const identity: ClusterIdentitySpec = props.identity
    ? CLUSTER_IDENTITY.of(props.identity)
    : { kind: isStatedOnly(props) ? 'systemAssigned' : 'owned' };
  const serviceMesh = props.serviceMesh && SERVICE_MESH.of(props.serviceMesh);
  // Istio reads its certificate authority through this add-on.
  const keyVaultSecrets = props.keyVaultSecrets ?? (istioOf(serviceMesh)?.certificateAuthority && {});
  return {
    ...props,
    ...resource,
    ...subnets,
    systemPool: systemPoolSpec(checked.systemPool, { kubernetesVersion, tags: resource.tags, ...subnets }),
    network,
    egress: EGRESS.of(props.egress),
    apiAccess,
    dnsPrefix: apiAccess.subdomain === undefined ? (props.dnsPrefix ?? dnsPrefixOf(props.name)) : undefined,
    chosenDnsPrefix: props.dnsPrefix,
    identity,
    kubeletIdentity: props.kubeletIdentity && IDENTITY.of(props.kubeletIdentity),
    localAccounts: props.localAccounts ?? (isStatedOnly(props) || !usesEntra(props.authorization)),
    azureMovesVersion: upgradeChannel === UpgradeChannel.STABLE || upgradeChannel === UpgradeChannel.RAPID,
    isChannelUnknown: isUnknown(upgradeChannel),
    upgradeWindow: props.upgradeWindow && MAINTENANCE_WINDOW.of(props.upgradeWindow),
    nodeOsWindow: props.nodeOsWindow && MAINTENANCE_WINDOW.of(props.nodeOsWindow),
    monitoring: monitoring && {
      ...withDefaults(MONITORING_FIELDS, monitoring),
      workspaceLocation: monitoring.workspaceLocation ?? resource.location,
      usesManagedIdentity: identity.kind !== 'servicePrincipal' && !isUnstated(monitoring, 'containerInsights'),
    },
    defender: props.defender && DEFENDER.of(props.defender),
    keyVaultSecrets: keyVaultSecrets && withDefaults(KEY_VAULT_SECRETS_FIELDS, keyVaultSecrets),
    gatewayIngress: props.gatewayIngress && GATEWAY_INGRESS.of(props.gatewayIngress),
    bootstrap: props.bootstrap && BOOTSTRAP.of(props.bootstrap),
    nodeProvisioning: props.nodeProvisioning && NODE_PROVISIONING.of(props.nodeProvisioning),
    serviceMesh,
    virtualNodes: props.virtualNodes && { subnet: SUBNET.of(props.virtualNodes.subnet) },
  };
}
