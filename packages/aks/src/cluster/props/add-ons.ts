import {
  asNumberWith,
  asWords,
  azureId,
  Fields,
  flag,
  formula,
  isNumberToken,
  listOf,
  oneOf,
  optional,
  text,
  unlessEmpty,
  wholeNumber,
  withUnit,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfig,
  KubernetesClusterKeyManagementService,
  KubernetesClusterKeyVaultSecretsProvider,
  KubernetesClusterWebAppRouting,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { union, unreadable } from '../../shared/expressions';

/** The NGINX controller that application routing starts with. */
export enum NginxController {
  /** One with a private address. */
  INTERNAL = 'Internal',
  /** One on the internet. */
  EXTERNAL = 'External',
  /** One that its own annotations configure, which starts on the internet. */
  ANNOTATION_CONTROLLED = 'AnnotationControlled',
  /** None: you declare your own. */
  NONE = 'None',
}

/** The settings of the Key Vault provider for the Secrets Store CSI driver. */
export interface KeyVaultSecretsOptions {
  /**
   * How often mounted secrets are read again. 0 turns that off.
   * @default 2
   */
  readonly rotationMinutes?: number;
}

function renderRotation(minutes: number): KubernetesClusterKeyVaultSecretsProvider {
  if (minutes === 0) return { secretRotationEnabled: false };
  if (!isNumberToken(minutes)) return { secretRotationEnabled: true, secretRotationInterval: withUnit(minutes, 'm') };
  return {
    secretRotationEnabled: formula([minutes], ([term]) => `${term} > 0`),
    secretRotationInterval: formula([minutes], ([term]) => `${term} > 0 ? format("%dm", ${term}) : null`).toString(),
  };
}

export const KEY_VAULT_SECRETS_FIELDS = {
  rotationMinutes: {
    check: optional(wholeNumber),
    default: 2,
    to: ['secretRotationEnabled', 'secretRotationInterval'],
    render: renderRotation,
    read: ({ secretRotationEnabled: isOn, secretRotationInterval: interval = '' }) =>
      isOn ? asNumberWith('m').read(interval) : 0,
    needed: true,
  },
} satisfies Fields<KeyVaultSecretsOptions, KubernetesClusterKeyVaultSecretsProvider>;

/** The key that encrypts Kubernetes secrets in etcd. */
export interface KmsOptions {
  /** The key's URL, with its version. */
  readonly keyId: string;
  /** The id of its vault, which must use Azure RBAC for the cluster's role on the key to count. */
  readonly vaultId: string;
  /**
   * Whether the vault is closed to public networks.
   * @default false
   */
  readonly privateVault?: boolean;
}

export const KMS_FIELDS = {
  keyId: { check: text, to: 'keyVaultKeyId' },
  vaultId: {
    check: azureId('Microsoft.KeyVault/vaults'),
    usedBy: 'the role grants',
    read: () => unreadable('kms_vault_id'),
  },
  privateVault: {
    check: optional(flag),
    to: 'keyVaultNetworkAccess',
    as: asWords('Private', 'Public'),
    default: false,
  },
} satisfies Fields<KmsOptions, KubernetesClusterKeyManagementService>;

/** The settings of the application routing add-on. */
export interface AppRoutingOptions {
  /**
   * The controller to start with.
   * @default NginxController.INTERNAL
   */
  readonly nginxController?: NginxController;
  /**
   * The public DNS zones that it keeps records in, all in one resource group.
   * @default - none
   */
  readonly publicDnsZoneIds?: string[];
  /**
   * The private DNS zones that it keeps records in, all in one resource group.
   * @default - none
   */
  readonly privateDnsZoneIds?: string[];
}

/** By its id, or by the type of the resource that it refers to. */
const isPrivateZone = (id: string): boolean => /\/privateDnsZones\/|\bazurerm_private_dns_zone\./i.test(id);

export const APP_ROUTING_FIELDS = {
  nginxController: {
    check: optional(oneOf('NginxController', NginxController)),
    to: 'defaultNginxController',
    default: NginxController.INTERNAL,
    providerDefault: NginxController.ANNOTATION_CONTROLLED,
  },
  // The provider has one list for both kinds of zone, which the first of these rows writes.
  publicDnsZoneIds: {
    check: optional(listOf(azureId('Microsoft.Network/dnsZones'))),
    to: ['dnsZoneIds'],
    render: (ids: string[] = [], { privateDnsZoneIds = [] }: AppRoutingOptions) => ({
      dnsZoneIds: union(ids, privateDnsZoneIds),
    }),
    read: ({ dnsZoneIds }) => unlessEmpty(dnsZoneIds?.filter((id) => !isPrivateZone(id))),
    needed: true,
  },
  privateDnsZoneIds: {
    check: optional(listOf(azureId('Microsoft.Network/privateDnsZones'))),
    to: ['dnsZoneIds'],
    render: () => undefined,
    read: ({ dnsZoneIds }) => unlessEmpty(dnsZoneIds?.filter(isPrivateZone)),
  },
} satisfies Fields<AppRoutingOptions, KubernetesClusterWebAppRouting>;

/** The settings of the image cleaner, which removes unused, vulnerable images from nodes. */
export interface ImageCleanerOptions {
  /**
   * How often it runs, from 24 to 2160.
   * @default 168
   */
  readonly intervalHours?: number;
}

export const IMAGE_CLEANER_FIELDS = {
  intervalHours: {
    check: optional(wholeNumber),
    to: 'imageCleanerIntervalHours',
    default: 168,
    range: [24, 2160, 'aks/operations-setting'],
    needed: true,
  },
} satisfies Fields<ImageCleanerOptions, KubernetesClusterConfig>;
