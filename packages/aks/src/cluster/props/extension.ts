import { Secret } from '@azcompute/core';
import {
  asFreeTextMap,
  byChoice,
  cleaned,
  Fields,
  flag,
  freeText,
  isMapToken,
  mapOf,
  nameProps,
  optional,
  SECRET,
  struct,
  text,
  unlessEmpty,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterExtensionConfig,
  KubernetesClusterExtensionPlan,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster-extension';
import { EXTENSION_RELEASE, ExtensionRelease } from '../values/extension-release';
import { INSTALLATION_FIELDS, InstallationOptions } from './installation';

/** The marketplace offer that an extension is bought under. Its terms have to be accepted in the subscription. */
export interface ExtensionPlan {
  /** The plan's id. */
  readonly name: string;
  /** The offer's id. */
  readonly product: string;
  /** The publisher's id. */
  readonly publisher: string;
  /**
   * A code from the publisher.
   * @default - none
   */
  readonly promotionCode?: string;
  /**
   * The version of the offer.
   * @default - none
   */
  readonly version?: string;
}

const PLAN_FIELDS = {
  name: { check: text, to: 'name' },
  product: { check: text, to: 'product' },
  publisher: { check: text, to: 'publisher' },
  promotionCode: { check: optional(text), to: 'promotionCode' },
  version: { check: optional(text), to: 'version' },
} satisfies Fields<ExtensionPlan, KubernetesClusterExtensionPlan>;

/** A cluster extension. A replacement uninstalls it, and then installs it again. */
export interface ClusterExtensionOptions extends InstallationOptions {
  /** Which extension it is, such as `Microsoft.Dapr`. Changing it replaces the extension. */
  readonly extensionType: string;
  /**
   * Its version or release train. Changing it replaces the extension.
   * @default - the stable train
   */
  readonly release?: ExtensionRelease;
  /**
   * The namespace that it is installed in. Changing it replaces the extension.
   * @default - the one that its type prefers
   */
  readonly kubernetesNamespace?: string;
  /**
   * Has it serve only `kubernetesNamespace`, and not the whole cluster. Changing it replaces the extension.
   * @default false
   */
  readonly namespaceScoped?: boolean;
  /**
   * Its settings, which are values of its Helm chart.
   * @default - none
   */
  readonly settings?: Record<string, string>;
  /**
   * Settings that Azure never shows.
   * @default - none
   */
  readonly protectedSettings?: Record<string, Secret>;
  /**
   * For an extension from the marketplace. Changing it replaces the extension.
   * @default - none
   */
  readonly plan?: ExtensionPlan;
}

/** The options, with each secret as a Terraform argument. */
export interface WiredExtension extends Omit<ClusterExtensionOptions, 'protectedSettings'> {
  readonly protectedSettings?: Record<string, string>;
}

const SECRETS = cleaned(mapOf(SECRET), (map, path, log) =>
  isMapToken(map) ? log.mistyped(path, 'a plain object of secrets', map) : map,
);

export const EXTENSION_FIELDS = {
  ...INSTALLATION_FIELDS,
  extensionType: { check: text, to: 'extensionType' },
  release: {
    check: optional(EXTENSION_RELEASE),
    to: ['version', 'releaseTrain'],
    render: (release?: ExtensionRelease) => release && EXTENSION_RELEASE.of(release),
  },
  kubernetesNamespace: {
    check: optional(text),
    to: ['releaseNamespace'],
    render: (name: string | undefined, { namespaceScoped }: WiredExtension) => ({
      releaseNamespace: byChoice(namespaceScoped, (isScoped) => (isScoped ? undefined : name)),
    }),
  },
  namespaceScoped: {
    check: optional(flag),
    default: false,
    to: ['targetNamespace'],
    render: (namespaceScoped: boolean | undefined, { kubernetesNamespace }: WiredExtension) => ({
      targetNamespace: byChoice(namespaceScoped, (isScoped) => (isScoped ? kubernetesNamespace : undefined)),
    }),
  },
  settings: { check: optional(mapOf(freeText)), to: 'configurationSettings', as: asFreeTextMap },
  protectedSettings: {
    check: optional(SECRETS),
    to: ['configurationProtectedSettings'],
    render: (secrets: Record<string, string> = {}) =>
      unlessEmpty(Object.keys(secrets)) && { configurationProtectedSettings: secrets },
  },
  plan: { check: optional(struct<ExtensionPlan>(PLAN_FIELDS)), to: 'plan', fields: PLAN_FIELDS },
} satisfies Fields<ClusterExtensionOptions, KubernetesClusterExtensionConfig, 'one-way'>;

nameProps({
  type: 'azurerm_kubernetes_cluster_extension',
  madeBy: 'addExtension',
  fields: EXTENSION_FIELDS,
  derived: { cluster_id: 'name' },
});
