// The roles that AKS needs on what it is given. Microsoft Learn, "Use a managed identity in AKS" and each feature's page.
import {
  byChoice,
  isListToken,
  isUnknown,
  nameInId,
  Referent,
  referentOfId,
  renamePath,
  SubnetFacts,
} from '@azcompute/core/internal';
import { Token } from 'cdktf';
import { NodePoolSpec, pathsOf } from '../../pool/spec';
import { ID_PART, idPart, idUpTo } from '../../shared/expressions';
import { networkOf } from '../../shared/subnets';
import { AppRoutingOptions, KmsOptions } from '../props/add-ons';
import { ClusterAuthorization } from '../props/authentication';
import { ClusterAccessOptions, ClusterRoleOptions, ImagePullOptions } from '../props/grants';
import { RolePurpose } from '../props/roles';
import { ClusterSpec } from '../spec';
import { GatewayIngressSpec } from '../values/gateway-ingress';
import { istioOf } from '../values/service-mesh';
import { NETWORK_CONTRIBUTOR, RoleNeed } from './role-grants';

const PRIVATE_ZONE_ROLE = 'Private DNS Zone Contributor';

/** What each kind of grant is for. A kind starts the grant's address, so it never changes. */
const PURPOSES = {
  subnet: RolePurpose.SUBNET,
  network: RolePurpose.VIRTUAL_NETWORK,
  routes: RolePurpose.ROUTE_TABLE,
  zone: RolePurpose.PRIVATE_DNS_ZONE,
  address: RolePurpose.PUBLIC_IP,
  prefix: RolePurpose.PUBLIC_IP,
  kubelet: RolePurpose.KUBELET_IDENTITY,
  disks: RolePurpose.DISK_ENCRYPTION_SET,
  key: RolePurpose.KMS,
  vault: RolePurpose.KMS,
  'routing-zone': RolePurpose.APP_ROUTING,
  'routing-private-zone': RolePurpose.APP_ROUTING,
  gateway: RolePurpose.GATEWAY_INGRESS,
  'gateway-subnet': RolePurpose.GATEWAY_INGRESS,
  'gateway-group': RolePurpose.GATEWAY_INGRESS,
  istio: RolePurpose.ISTIO_CERTIFICATES,
  connector: RolePurpose.VIRTUAL_NODES,
  pull: RolePurpose.IMAGE_PULL,
};
type Kind = keyof typeof PURPOSES;

function need(kind: Kind, role: string, path: string, given: Referent | string | undefined): RoleNeed[] {
  if (given === undefined) return [];
  const target = typeof given === 'string' ? referentOfId(given) : given;
  return [{ kind, purpose: PURPOSES[kind], role, path, target }];
}

function subnetNeeds(cluster: ClusterSpec, path: string, subnet: SubnetFacts | undefined): RoleNeed[] {
  // With its own DNS zone the cluster holds the role on the whole network.
  if (cluster.apiAccess.privateDnsZoneId !== undefined) return [];
  return need('subnet', NETWORK_CONTRIBUTOR, path, subnet);
}

/** `routeTableId` is that of the table which the cluster makes. */
export function poolNeeds(cluster: ClusterSpec, pool: NodePoolSpec, routeTableId: string | undefined): RoleNeed[] {
  const table = routeTableId ?? pool.subnet?.owned?.routeTableId;
  return [
    ...subnetNeeds(cluster, 'subnet', pool.subnet),
    ...subnetNeeds(cluster, 'network', pool.podSubnet),
    ...need('routes', NETWORK_CONTRIBUTOR, 'network', cluster.network.kind === 'kubenet' ? table : undefined),
    ...need(
      'prefix',
      NETWORK_CONTRIBUTOR,
      renamePath(pathsOf(pool), 'nodePublicIps.prefix'),
      pool.nodePublicIps?.prefix,
    ),
  ];
}

function kmsNeeds(kms: KmsOptions | undefined): RoleNeed[] {
  if (!kms) return [];
  const keyId = `${kms.vaultId}/keys/${idPart(kms.keyId, ID_PART.keyName)}`;
  const onVault = need('vault', 'Key Vault Contributor', 'kms', kms.privateVault ? kms.vaultId : undefined);
  return [
    ...need('key', 'Key Vault Crypto User', 'kms', { id: keyId, name: nameInId(keyId) ?? 'kms' }),
    ...onVault.map((each) => ({ ...each, isUncertain: isUnknown(kms.privateVault) })),
  ];
}

/** What the control plane's identity needs before the cluster is created. */
export function clusterNeeds(cluster: ClusterSpec, routeTableId: string | undefined): RoleNeed[] {
  const { apiAccess, egress, subnet } = cluster;
  const zoneId = apiAccess.privateDnsZoneId;
  const network = subnet && { ...networkOf(subnet), name: 'nodes' };
  const sourceKind = egress.kind === 'ipAddresses' ? 'address' : 'prefix';
  return [
    ...poolNeeds(cluster, cluster.systemPool, routeTableId),
    ...subnetNeeds(cluster, 'apiAccess.apiServerSubnet', apiAccess.apiServerSubnet),
    ...need('zone', PRIVATE_ZONE_ROLE, 'apiAccess.privateDnsZoneId', zoneId),
    ...need('network', NETWORK_CONTRIBUTOR, 'apiAccess.privateDnsZoneId', zoneId === undefined ? undefined : network),
    // A node class may name any subnet of the network, and synth never sees those.
    ...need(
      'network',
      NETWORK_CONTRIBUTOR,
      'nodeProvisioning',
      cluster.nodeProvisioning?.isAutomatic ? network : undefined,
    ),
    ...('sources' in egress ? egress.sources : []).flatMap((source) =>
      need(sourceKind, NETWORK_CONTRIBUTOR, 'egress', source),
    ),
    ...need('kubelet', 'Managed Identity Operator', 'kubeletIdentity', cluster.kubeletIdentity),
    ...need('disks', 'Reader', 'diskEncryptionSetId', cluster.diskEncryptionSetId),
    ...kmsNeeds(cluster.kms),
  ];
}

/** What the kubelet needs before the cluster is created, for the first node to pull its system images. */
export function bootstrapNeeds({ bootstrap }: ClusterSpec): RoleNeed[] {
  return need('pull', 'AcrPull', 'bootstrap', bootstrap?.registryId);
}

/** What the Key Vault secrets provider needs, since it mounts the certificates for Istio. */
export function istioNeeds({ serviceMesh }: ClusterSpec): RoleNeed[] {
  const vaultId = istioOf(serviceMesh)?.certificateAuthority?.vaultId;
  return need('istio', 'Key Vault Secrets User', 'serviceMesh.certificateAuthority', vaultId);
}

export function connectorNeeds({ virtualNodes }: ClusterSpec): RoleNeed[] {
  return need('connector', NETWORK_CONTRIBUTOR, 'virtualNodes', virtualNodes?.subnet);
}

function zoneNeeds(kind: Kind, role: string, path: string, ids: string[] = []): RoleNeed[] {
  if (!isListToken(ids)) return ids.flatMap((id) => need(kind, role, path, id));
  return need(kind, role, path, { id: Token.asString(Token.asAny(ids)) }).map((each) => ({ ...each, isList: true }));
}

export function appRoutingNeeds({ publicDnsZoneIds, privateDnsZoneIds }: AppRoutingOptions): RoleNeed[] {
  return [
    ...zoneNeeds('routing-zone', 'DNS Zone Contributor', 'appRouting.publicDnsZoneIds', publicDnsZoneIds),
    ...zoneNeeds('routing-private-zone', PRIVATE_ZONE_ROLE, 'appRouting.privateDnsZoneIds', privateDnsZoneIds),
  ];
}

export function gatewayNeeds({ gatewayId, subnet }: GatewayIngressSpec): RoleNeed[] {
  return [
    ...need('gateway-subnet', NETWORK_CONTRIBUTOR, 'gatewayIngress', subnet),
    ...need('gateway', 'Contributor', 'gatewayIngress', gatewayId),
    ...need('gateway-group', 'Reader', 'gatewayIngress', gatewayId && idUpTo(gatewayId, ID_PART.group)),
  ];
}

export function imagePullNeeds(key: string, { registryId, repositoryPermissions }: ImagePullOptions): RoleNeed[] {
  const role = byChoice(repositoryPermissions, (isOn) => (isOn ? 'Container Registry Repository Reader' : 'AcrPull'));
  return need('pull', role, 'registryId', { id: registryId, name: key });
}

export function ownRoleNeed(key: string, { role, scopeId, beforeCluster }: ClusterRoleOptions): RoleNeed {
  const target = { id: scopeId, name: 'cluster' };
  return {
    kind: `grant-${key}`,
    purpose: RolePurpose.GRANT_ROLE,
    role,
    path: 'role',
    target,
    comesFirst: beforeCluster,
  };
}

/** The right to fetch the cluster's address and certificate, which every kind of sign-in starts with. */
export function kubeconfigNeed(principalKey: string, clusterId: string): RoleNeed {
  const role = 'Azure Kubernetes Service Cluster User Role';
  return {
    kind: `kubeconfig-${principalKey}`,
    purpose: RolePurpose.ACCESS,
    role,
    path: 'principalId',
    target: { id: clusterId, name: 'cluster' },
  };
}

export function kubernetesNeeds(
  key: string,
  cluster: { readonly id: string; readonly authorization: ClusterAuthorization },
  { role = 'Azure Kubernetes Service RBAC Cluster Admin', kubernetesNamespace }: ClusterAccessOptions,
): RoleNeed[] {
  if (cluster.authorization !== ClusterAuthorization.AZURE_RBAC) return [];
  const id = kubernetesNamespace === undefined ? cluster.id : `${cluster.id}/namespaces/${kubernetesNamespace}`;
  return [
    { kind: `access-${key}`, purpose: RolePurpose.ACCESS, role, path: 'principalId', target: { id, name: 'cluster' } },
  ];
}
