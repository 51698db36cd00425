import { PrincipalType } from '@azcompute/core';
import { anyAzureId, azureId, flag, known, oneOf, optional, Table, text } from '@azcompute/core/internal';

/** A container registry that nodes pull from. */
export interface ImagePullOptions {
  /** The registry's id. Changing it replaces the grant. */
  readonly registryId: string;
  /**
   * Whether the registry has per-repository (ABAC) permissions, which ignore `AcrPull`. Changing it replaces the grant.
   * @default false
   */
  readonly repositoryPermissions?: boolean;
}

export const IMAGE_PULL_FIELDS = {
  registryId: azureId('Microsoft.ContainerRegistry/registries'),
  repositoryPermissions: { check: optional(flag), default: false },
} satisfies Table<ImagePullOptions>;

/** Who may use a cluster, and for what. */
export interface ClusterAccessOptions {
  /**
   * The object id of the user, group or service principal. Changing it replaces the grants.
   * @default - whoever runs Terraform, which suits a stack that one identity both plans and applies
   */
  readonly principalId?: string;
  /**
   * What the principal is. Stating it lets Azure accept one that is only seconds old. Changing it replaces the grants.
   * @default - Azure looks it up
   */
  readonly principalType?: PrincipalType;
  /**
   * The role inside Kubernetes, such as `Azure Kubernetes Service RBAC Reader`. It needs Azure RBAC. Changing it replaces the grant.
   * @default - Azure Kubernetes Service RBAC Cluster Admin
   */
  readonly role?: string;
  /**
   * Limits the role to one namespace. It needs Azure RBAC. Changing it replaces the grant.
   * @default - the whole cluster
   */
  readonly kubernetesNamespace?: string;
}

export const CLUSTER_ACCESS_FIELDS = {
  principalId: optional(text),
  principalType: optional(oneOf('PrincipalType', PrincipalType)),
  role: optional(text),
  kubernetesNamespace: optional(text),
} satisfies Table<ClusterAccessOptions>;

/** A further role for the control plane's identity. */
export interface ClusterRoleOptions {
  /** The role's name, such as `Network Contributor`, or the full id of its definition. Changing it replaces the grant. */
  readonly role: string;
  /** The id of the resource, resource group or subscription. Changing it replaces the grant. */
  readonly scopeId: string;
  /**
   * Has the cluster wait for the role, for one that AKS uses while it creates or deletes the cluster. The scope must
   * then not depend on the cluster.
   * @default false
   */
  readonly beforeCluster?: boolean;
}

export const CLUSTER_ROLE_FIELDS = {
  role: text,
  scopeId: anyAzureId,
  beforeCluster: { check: optional(known(flag, 'the order of resources')), default: false },
} satisfies Table<ClusterRoleOptions>;
