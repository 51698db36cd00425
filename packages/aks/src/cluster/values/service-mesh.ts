import {
  azureId,
  Fields,
  flag,
  Mapping,
  optional,
  propBehind,
  readFields,
  renderFields,
  struct,
  text,
  valueClass,
  withDefaults,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfig,
  KubernetesClusterServiceMeshProfile,
  KubernetesClusterServiceMeshProfileCertificateAuthority,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** Your own certificate authority for Istio, as four secrets of one Key Vault. */
export interface IstioCertificateAuthority {
  /** The id of the vault, which must use Azure RBAC for the add-on's role on it to count. */
  readonly vaultId: string;
  /** The secret with the root certificate. */
  readonly rootCertificateName: string;
  /** The secret with the chain from the intermediate certificate to the root. */
  readonly certificateChainName: string;
  /** The secret with the intermediate certificate. */
  readonly certificateName: string;
  /** The secret with the intermediate certificate's private key. */
  readonly keyName: string;
}

const AUTHORITY_FIELDS = {
  vaultId: { check: azureId('Microsoft.KeyVault/vaults'), to: 'keyVaultId' },
  rootCertificateName: { check: text, to: 'rootCertObjectName' },
  certificateChainName: { check: text, to: 'certChainObjectName' },
  certificateName: { check: text, to: 'certObjectName' },
  keyName: { check: text, to: 'keyObjectName' },
} satisfies Fields<IstioCertificateAuthority, KubernetesClusterServiceMeshProfileCertificateAuthority>;

/** The settings of the Istio add-on. */
export interface IstioOptions {
  /** The revision that workloads use, such as `asm-1-30`. Move to another by way of `canaryRevision`. */
  readonly revision: string;
  /**
   * A later revision that runs beside `revision` while you relabel and restart workloads.
   * To finish the upgrade make it the `revision`, and to go back remove it.
   * @default - no upgrade is under way
   */
  readonly canaryRevision?: string;
  /**
   * Runs an ingress gateway with a private address.
   * @default false
   */
  readonly internalIngress?: boolean;
  /**
   * Runs an ingress gateway on the internet.
   * @default false
   */
  readonly externalIngress?: boolean;
  /**
   * Signs workloads' certificates, and turns on `keyVaultSecrets`. A running mesh has to be turned off before it gains one.
   * @default - a self-signed root
   */
  readonly certificateAuthority?: IstioCertificateAuthority;
}

type Profile = KubernetesClusterServiceMeshProfile;

const ISTIO_FIELDS = {
  revision: {
    check: text,
    to: ['revisions'],
    render: (revision: string) => ({ revisions: [revision] }),
    read: ({ revisions }) => revisions?.[0],
  },
  canaryRevision: {
    check: optional(text),
    to: ['revisions'],
    render: (revision?: string) => (revision === undefined ? undefined : { revisions: [revision] }),
    read: ({ revisions }) => revisions?.[1],
  },
  internalIngress: { check: optional(flag), to: 'internalIngressGatewayEnabled', default: false },
  externalIngress: { check: optional(flag), to: 'externalIngressGatewayEnabled', default: false },
  certificateAuthority: {
    check: optional(struct<IstioCertificateAuthority>(AUTHORITY_FIELDS)),
    to: 'certificateAuthority',
    fields: AUTHORITY_FIELDS,
  },
} satisfies Fields<IstioOptions, Profile>;

export type ServiceMeshSpec = ({ readonly kind: 'istio' } & IstioOptions) | { readonly kind: 'openServiceMesh' };

export const istioOf = (mesh: ServiceMeshSpec | undefined): IstioOptions | undefined =>
  mesh?.kind === 'istio' ? mesh : undefined;

const ISTIO_OPTIONS = struct<IstioOptions>(ISTIO_FIELDS);

export const SERVICE_MESH = valueClass<ServiceMesh, ServiceMeshSpec>(
  'ServiceMesh',
  "ServiceMesh.istio({ revision: 'asm-1-30' })",
);

/** A service mesh that AKS manages. */
export class ServiceMesh {
  /** Istio. Pods on Windows nodes and on virtual nodes cannot join it. */
  public static istio(options: IstioOptions): ServiceMesh {
    return SERVICE_MESH.make(new ServiceMesh(), 'istio', (args) => ({
      kind: 'istio',
      ...withDefaults(ISTIO_FIELDS, args.options(options, ISTIO_OPTIONS)),
    }));
  }

  /** Open Service Mesh, which is being retired. For clusters that already have it. */
  public static openServiceMesh(): ServiceMesh {
    return SERVICE_MESH.make(new ServiceMesh(), 'openServiceMesh', () => ({ kind: 'openServiceMesh' }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

export const SERVICE_MESH_MAPPING: Mapping<ServiceMesh, ServiceMeshSpec | undefined, KubernetesClusterConfig> = {
  to: ['serviceMeshProfile', 'openServiceMeshEnabled'],
  memberBehind: (name) => propBehind(ISTIO_FIELDS, name.replace('service_mesh_profile.', '')) ?? '',
  render(mesh) {
    if (mesh?.kind !== 'istio') return mesh && { openServiceMeshEnabled: true };
    return {
      serviceMeshProfile: renderFields<IstioOptions, Profile, IstioOptions>(ISTIO_FIELDS, mesh, { mode: 'Istio' }),
    };
  },
  read({ serviceMeshProfile, openServiceMeshEnabled }) {
    if (serviceMeshProfile)
      return ServiceMesh.istio(readFields<IstioOptions, Profile>(ISTIO_FIELDS, serviceMeshProfile));
    return openServiceMeshEnabled ? ServiceMesh.openServiceMesh() : undefined;
  },
};
