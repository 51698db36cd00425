import { anyAzureId, known, oneOf, optional, Table } from '@azcompute/core/internal';

/** What a cluster grants a role for. */
export enum RolePurpose {
  /** Network Contributor on a node, pod or API server subnet. */
  SUBNET = 'subnet',
  /** Network Contributor on the virtual network, for your own private DNS zone or for node auto-provisioning. */
  VIRTUAL_NETWORK = 'virtualNetwork',
  /** Network Contributor on the route table, with kubenet. */
  ROUTE_TABLE = 'routeTable',
  /** Private DNS Zone Contributor on the API server's zone. */
  PRIVATE_DNS_ZONE = 'privateDnsZone',
  /** Network Contributor on an address or prefix of `egress` or `nodePublicIps`. */
  PUBLIC_IP = 'publicIp',
  /** Managed Identity Operator on `kubeletIdentity`. */
  KUBELET_IDENTITY = 'kubeletIdentity',
  /** Reader on the disk encryption set. */
  DISK_ENCRYPTION_SET = 'diskEncryptionSet',
  /** Key Vault Crypto User on the key of `kms`, and Key Vault Contributor on its private vault. */
  KMS = 'kms',
  /** A DNS zone's contributor role, for application routing. */
  APP_ROUTING = 'appRouting',
  /** The ingress controller's roles on its gateway, the gateway's group and its subnet. */
  GATEWAY_INGRESS = 'gatewayIngress',
  /** Key Vault Secrets User on the vault of Istio's own certificate authority. */
  ISTIO_CERTIFICATES = 'istioCertificates',
  /** Network Contributor on the subnet of `virtualNodes`, for their connector. */
  VIRTUAL_NODES = 'virtualNodes',
  /** The role of `grantImagePull`, or AcrPull on the registry that nodes bootstrap from. */
  IMAGE_PULL = 'imagePull',
  /** The roles of `grantAccess`. */
  ACCESS = 'access',
  /** The role of `grantRole`. */
  GRANT_ROLE = 'grantRole',
}

/** Picks some of the roles that a cluster would grant. */
export interface RoleSelector {
  /** What the roles are for. */
  readonly purpose: RolePurpose;
  /**
   * Picks only the role on this resource. Give the id as the cluster gets it: the same literal, or the same token.
   * @default - every role of that purpose
   */
  readonly scopeId?: string;
}

export const ROLE_SELECTOR_FIELDS = {
  purpose: known(oneOf('RolePurpose', RolePurpose), 'which role assignments are made'),
  scopeId: optional(anyAzureId),
} satisfies Table<RoleSelector>;
