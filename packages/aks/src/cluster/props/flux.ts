import {
  asFreeText,
  asFreeTextMap,
  asOpposite,
  asWords,
  Fields,
  flag,
  freeText,
  known,
  listOf,
  mapOf,
  nameProps,
  nonEmptyListOf,
  oneOf,
  optional,
  struct,
  text,
  unlessEmpty,
  wholeNumber,
} from '@azcompute/core/internal';
import type {
  KubernetesFluxConfigurationConfig,
  KubernetesFluxConfigurationKustomizations,
  KubernetesFluxConfigurationKustomizationsPostBuildSubstituteFrom,
} from '@cdktf/provider-azurerm/lib/kubernetes-flux-configuration';
import { FLUX_SOURCE, FluxSource } from '../values/flux-source';
import { INSTALLATION_FIELDS, InstallationOptions } from './installation';

/** The kinds of Kubernetes object that hold variables. */
export enum SubstitutionKind {
  /** A ConfigMap. */
  CONFIG_MAP = 'ConfigMap',
  /** A Secret. */
  SECRET = 'Secret',
}

/** An object in the configuration's namespace whose entries are variables of a kustomization. */
export interface SubstitutionSource {
  /** What it is. */
  readonly kind: SubstitutionKind;
  /** Its name. */
  readonly name: string;
  /**
   * Lets the kustomization go on without it.
   * @default false
   */
  readonly optional?: boolean;
}

const SUBSTITUTION_FIELDS = {
  kind: { check: oneOf('SubstitutionKind', SubstitutionKind), to: 'kind' },
  name: { check: text, to: 'name' },
  optional: { check: optional(flag), to: 'optional', providerDefault: false },
} satisfies Fields<SubstitutionSource, KubernetesFluxConfigurationKustomizationsPostBuildSubstituteFrom>;

/** A folder of the source that Flux applies. */
export interface Kustomization {
  /** Up to 30 lowercase letters, digits and hyphens. */
  readonly name: string;
  /**
   * The folder, such as `./clusters/production`.
   * @default - the source's root
   */
  readonly path?: string;
  /**
   * The names of this configuration's kustomizations that have to be ready first: what Flux calls `dependsOn`.
   * @default - none
   */
  readonly after?: string[];
  /**
   * Deletes objects that leave the folder, and all of them when the kustomization or its configuration goes.
   * @default false
   */
  readonly prune?: boolean;
  /**
   * Deletes and recreates an object whose immutable field has changed.
   * @default false
   */
  readonly recreate?: boolean;
  /**
   * Counts as ready only once its objects are healthy.
   * @default true
   */
  readonly waitUntilHealthy?: boolean;
  /**
   * How often it is applied again.
   * @default 600
   */
  readonly syncSeconds?: number;
  /**
   * How soon it is applied again after a failure.
   * @default 600
   */
  readonly retrySeconds?: number;
  /**
   * How long applying it may take.
   * @default 600
   */
  readonly timeoutSeconds?: number;
  /**
   * Values for the `${name}` variables in its manifests, such as an identity's `clientId`.
   * @default - none
   */
  readonly substitute?: Record<string, string>;
  /**
   * Objects in the cluster that hold more such values.
   * @default - none
   */
  readonly substituteFrom?: SubstitutionSource[];
}

const SECONDS = {
  check: optional(wholeNumber),
  providerDefault: 600,
  range: [1, 35_791_394, 'aks/flux-setting'],
} as const;

const renderOrder = (names: string[] = []): object => ({ dependsOn: unlessEmpty(names) });

const KUSTOMIZATION_FIELDS = {
  name: { check: text, to: 'name' },
  path: { check: optional(text), to: 'path', as: asFreeText },
  // A path cannot name it, since it is spelt as a meta-argument is.
  after: { check: optional(listOf(text)), to: [], render: renderOrder },
  prune: { check: optional(flag), to: 'garbageCollectionEnabled', providerDefault: false },
  recreate: { check: optional(flag), to: 'recreatingEnabled', providerDefault: false },
  waitUntilHealthy: { check: optional(flag), to: 'wait', providerDefault: true },
  syncSeconds: { ...SECONDS, to: 'syncIntervalInSeconds' },
  retrySeconds: { ...SECONDS, to: 'retryIntervalInSeconds' },
  timeoutSeconds: { ...SECONDS, to: 'timeoutInSeconds' },
  substitute: { check: optional(mapOf(freeText)), to: 'postBuild.substitute', as: asFreeTextMap },
  substituteFrom: {
    check: optional(listOf(struct<SubstitutionSource>(SUBSTITUTION_FIELDS))),
    to: 'postBuild.substituteFrom',
    fields: SUBSTITUTION_FIELDS,
  },
} satisfies Fields<Kustomization, KubernetesFluxConfigurationKustomizations, 'one-way'>;

/** A Flux configuration. A replacement deletes the objects of each kustomization that has `prune`. */
export interface FluxOptions extends InstallationOptions {
  /** Where the manifests are. */
  readonly source: FluxSource;
  /** The folders to apply: at least one. */
  readonly kustomizations: Kustomization[];
  /**
   * The namespace that holds the configuration's own objects. Changing it replaces the configuration.
   * @default flux-system
   */
  readonly kubernetesNamespace?: string;
  /**
   * Lets it change only `kubernetesNamespace`, and not the whole cluster. Changing it replaces the configuration.
   * @default false
   */
  readonly namespaceScoped?: boolean;
  /**
   * How often the source is fetched.
   * @default 600
   */
  readonly fetchSeconds?: number;
  /**
   * How long a fetch may take.
   * @default 600
   */
  readonly fetchTimeoutSeconds?: number;
  /**
   * Stops Flux from applying anything, and leaves what is there.
   * @default false
   */
  readonly suspended?: boolean;
  /**
   * False for a cluster that gets its Flux extension from elsewhere, since it takes only one.
   * @default true
   */
  readonly installExtension?: boolean;
}

export const FLUX_FIELDS = {
  ...INSTALLATION_FIELDS,
  source: { check: FLUX_SOURCE, usedBy: "the source's block" },
  kustomizations: {
    check: nonEmptyListOf(struct<Kustomization>(KUSTOMIZATION_FIELDS)),
    to: 'kustomizations',
    fields: KUSTOMIZATION_FIELDS,
  },
  kubernetesNamespace: { check: optional(text), to: 'namespace', default: 'flux-system' },
  namespaceScoped: { check: optional(flag), to: 'scope', as: asWords('namespace', 'cluster'), default: false },
  fetchSeconds: { ...SECONDS, usedBy: "the source's block" },
  fetchTimeoutSeconds: { ...SECONDS, usedBy: "the source's block" },
  suspended: { check: optional(flag), to: 'continuousReconciliationEnabled', as: asOpposite, default: false },
  installExtension: {
    check: optional(known(flag, 'whether the extension is made')),
    usedBy: 'the Flux extension',
    default: true,
  },
} satisfies Fields<FluxOptions, KubernetesFluxConfigurationConfig, 'one-way'>;

nameProps({
  type: 'azurerm_kubernetes_flux_configuration',
  madeBy: 'addFlux',
  fields: FLUX_FIELDS,
  derived: { cluster_id: 'name' },
});
