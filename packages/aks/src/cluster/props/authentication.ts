import { Secret } from '@azcompute/core';
import {
  asSecret,
  asWords,
  Codec,
  Fields,
  flag,
  isStatedOnly,
  Mapping,
  optional,
  SECRET,
  sshPublicKey,
  struct,
  text,
  unlessEmpty,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfig,
  KubernetesClusterLinuxProfile,
  KubernetesClusterWindowsProfile,
  KubernetesClusterWindowsProfileGmsa,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** Who may do what in Kubernetes. */
export enum ClusterAuthorization {
  /** Sign-in with Microsoft Entra ID, and rights from Azure roles. */
  AZURE_RBAC = 'AzureRbac',
  /** Sign-in with Microsoft Entra ID, and rights from Kubernetes role bindings. */
  KUBERNETES_RBAC = 'KubernetesRbac',
  /** Sign-in with the cluster's own certificates, and rights from Kubernetes role bindings. */
  LOCAL_ACCOUNTS = 'LocalAccounts',
  /** Sign-in with the cluster's own certificates, and no RBAC. Leaving or entering it replaces the cluster. */
  NO_RBAC = 'NoRbac',
}

export function usesEntra(authorization: ClusterAuthorization): boolean {
  return authorization === ClusterAuthorization.AZURE_RBAC || authorization === ClusterAuthorization.KUBERNETES_RBAC;
}

export const AUTHORIZATION_MAPPING = {
  to: ['roleBasedAccessControlEnabled', 'azureActiveDirectoryRoleBasedAccessControl'],
  render: (authorization) => ({
    roleBasedAccessControlEnabled: authorization !== ClusterAuthorization.NO_RBAC,
    azureActiveDirectoryRoleBasedAccessControl: usesEntra(authorization)
      ? { azureRbacEnabled: authorization === ClusterAuthorization.AZURE_RBAC }
      : undefined,
  }),
  read({ roleBasedAccessControlEnabled: hasRbac = true, azureActiveDirectoryRoleBasedAccessControl: entra }) {
    if (entra) return entra.azureRbacEnabled ? ClusterAuthorization.AZURE_RBAC : ClusterAuthorization.KUBERNETES_RBAC;
    return hasRbac ? ClusterAuthorization.LOCAL_ACCOUNTS : ClusterAuthorization.NO_RBAC;
  },
} satisfies Mapping<ClusterAuthorization, ClusterAuthorization, KubernetesClusterConfig>;

/** Without Microsoft Entra ID they are not written, since the block alone would turn it on. */
export const ADMIN_GROUPS_MAPPING = {
  to: ['azureActiveDirectoryRoleBasedAccessControl.adminGroupObjectIds'],
  render: (ids, cluster) =>
    usesEntra(cluster.authorization)
      ? {
          azureActiveDirectoryRoleBasedAccessControl: {
            adminGroupObjectIds: isStatedOnly(cluster) ? ids : unlessEmpty(ids),
          },
        }
      : undefined,
  read: ({ azureActiveDirectoryRoleBasedAccessControl: entra }) => entra?.adminGroupObjectIds,
} satisfies Mapping<
  string[],
  string[] | undefined,
  KubernetesClusterConfig,
  { readonly authorization: ClusterAuthorization }
>;

/** The account for SSH on Linux nodes. */
export interface LinuxProfile {
  /** The user's name. Changing it replaces the cluster. */
  readonly adminUsername: string;
  /** The contents of a `.pub` file. Changing it replaces the cluster. */
  readonly sshKey: string;
}

export const LINUX_PROFILE_FIELDS = {
  adminUsername: { check: text, to: 'adminUsername' },
  sshKey: { check: sshPublicKey, to: 'sshKey.keyData' },
} satisfies Fields<LinuxProfile, KubernetesClusterLinuxProfile>;

/** Group managed service accounts on Windows nodes. Give both props, or neither to use the network's DNS. */
export interface GmsaOptions {
  /**
   * The address of the domain's DNS server. Removing it replaces the cluster.
   * @default - the virtual network's
   */
  readonly dnsServer?: string;
  /**
   * The Active Directory root domain. Removing it replaces the cluster.
   * @default - the virtual network's
   */
  readonly rootDomain?: string;
}

/** The provider demands both attributes, and takes empty text for the virtual network's. */
const asTextOrEmpty: Codec<string, string, string> = { render: (value) => value, read: (value) => value || undefined };

const GMSA_FIELDS = {
  dnsServer: {
    check: optional(text),
    to: 'dnsServer',
    as: asTextOrEmpty,
    default: '',
    guardedAsStruct: true,
    needed: true,
  },
  rootDomain: {
    check: optional(text),
    to: 'rootDomain',
    as: asTextOrEmpty,
    default: '',
    guardedAsStruct: true,
    needed: true,
  },
} satisfies Fields<GmsaOptions, KubernetesClusterWindowsProfileGmsa>;

/** What a cluster needs, from its creation, to take Windows pools. */
export interface WindowsProfile {
  /** The administrator's name. Changing it replaces the cluster. */
  readonly adminUsername: string;
  /** 14 to 123 characters, with three of: lowercase, uppercase, digits, other signs. */
  readonly adminPassword: Secret;
  /**
   * Uses your own Windows Server licences.
   * @default false
   */
  readonly hybridBenefit?: boolean;
  /**
   * Turns on group managed service accounts. Removing it replaces the cluster.
   * @default - off
   */
  readonly gmsa?: GmsaOptions;
}

export const WINDOWS_PROFILE_FIELDS = {
  adminUsername: { check: text, to: 'adminUsername' },
  adminPassword: { check: SECRET, to: 'adminPassword', as: asSecret },
  hybridBenefit: {
    check: optional(flag),
    to: 'license',
    as: asWords('Windows_Server', undefined),
    default: false,
  },
  gmsa: { check: optional(struct<GmsaOptions>(GMSA_FIELDS)), to: 'gmsa', fields: GMSA_FIELDS },
} satisfies Fields<WindowsProfile, KubernetesClusterWindowsProfile>;
