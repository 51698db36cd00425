import { SubnetRef } from '@azcompute/core';
import {
  azureId,
  cleaned,
  Codec,
  Fields,
  flag,
  formula,
  isListToken,
  isUnknown,
  listOf,
  Mapping,
  optional,
  Outputs,
  propBehind,
  readFields,
  renderFields,
  struct,
  SUBNET,
  SubnetFacts,
  text,
  unlessEmpty,
  unlessStatedOnly,
  valueClass,
  withDefaults,
} from '@azcompute/core/internal';
import type { KubernetesClusterConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** What every kind of API server endpoint takes. */
export interface EndpointOptions {
  /**
   * Turns on VNet integration, with the API server in this subnet: a /28 or wider that holds nothing else and is
   * delegated to `Microsoft.ContainerService/managedClusters`. Removing it replaces the cluster.
   * @default - no VNet integration
   */
  readonly apiServerSubnet?: SubnetRef;
  /**
   * Turns on VNet integration in a network that AKS manages, where AKS makes the subnet. It cannot be turned off.
   * @default - true with an `apiServerSubnet`
   */
  readonly vnetIntegration?: boolean;
}

const ENDPOINT_FIELDS = {
  apiServerSubnet: {
    check: optional(SUBNET),
    to: ['apiServerAccessProfile.subnetId', 'apiServerAccessProfile.virtualNetworkIntegrationEnabled'],
    render: (subnet?: SubnetFacts) =>
      subnet && { apiServerAccessProfile: { subnetId: subnet.id, virtualNetworkIntegrationEnabled: true } },
    read: ({ apiServerAccessProfile: profile }) => (profile?.subnetId ? SubnetRef.fromId(profile.subnetId) : undefined),
  },
  vnetIntegration: {
    check: optional(flag),
    to: ['apiServerAccessProfile.virtualNetworkIntegrationEnabled'],
    render: (isOn: boolean | undefined, { apiServerSubnet }: EndpointOptions | ApiAccessSpec) =>
      isOn && !apiServerSubnet ? { apiServerAccessProfile: { virtualNetworkIntegrationEnabled: isOn } } : undefined,
    read: ({ apiServerAccessProfile: profile }) =>
      (profile?.virtualNetworkIntegrationEnabled && !profile.subnetId) || undefined,
  },
} satisfies Fields<EndpointOptions, KubernetesClusterConfig>;

/** The settings of an API server on the internet. */
export interface PublicEndpointOptions extends EndpointOptions {
  /**
   * The IPv4 addresses and ranges that may reach the API server. AKS adds its load balancer's addresses.
   * @default - anyone, with a warning
   */
  readonly authorizedIpRanges?: string[];
}

const range = cleaned(text, (given) => (isUnknown(given) || !/^[\d.]+$/.test(given) ? given : `${given}/32`));

const PUBLIC_ENDPOINT_FIELDS = {
  ...ENDPOINT_FIELDS,
  authorizedIpRanges: { check: optional(listOf(range)), to: 'apiServerAccessProfile.authorizedIpRanges' },
} satisfies Fields<PublicEndpointOptions, KubernetesClusterConfig>;

/** The settings of a private API server. */
export interface PrivateEndpointOptions extends EndpointOptions {
  /**
   * Your own private DNS zone, named `privatelink.<region>.azmk8s.io`, or `private.<region>.azmk8s.io` with VNet
   * integration. Changing it replaces the cluster.
   * @default - a zone that AKS makes in the node resource group
   */
  readonly privateDnsZoneId?: string;
  /**
   * The API server's exact name in your own zone, in place of `dnsPrefix`. Changing it replaces the cluster.
   * @default - the DNS prefix and a suffix that Azure picks
   */
  readonly subdomain?: string;
  /**
   * Also publishes the private address under a name in public DNS.
   * @default false
   */
  readonly publicFqdn?: boolean;
}

/** What the attribute holds in place of an id. */
const ZONE = { madeByAks: 'System', none: 'None' };
const asOwnZone: Codec<string, string, string> = {
  render: (id) => id,
  read: (id) => (Object.values(ZONE).includes(id) ? undefined : id),
};

const PRIVATE_ENDPOINT_FIELDS = {
  ...ENDPOINT_FIELDS,
  privateDnsZoneId: {
    check: optional(azureId('Microsoft.Network/privateDnsZones')),
    to: 'privateDnsZoneId',
    as: asOwnZone,
    guardedAsStruct: true,
  },
  subdomain: { check: optional(text), to: 'dnsPrefixPrivateCluster' },
  publicFqdn: { check: optional(flag), to: 'privateClusterPublicFqdnEnabled', default: false },
} satisfies Fields<PrivateEndpointOptions, KubernetesClusterConfig>;

type AnyEndpointOptions = PublicEndpointOptions & PrivateEndpointOptions;

export interface ApiAccessSpec extends Omit<AnyEndpointOptions, 'apiServerSubnet'> {
  readonly isPrivate: boolean;
  readonly withoutZone?: boolean;
  readonly apiServerSubnet?: SubnetFacts;
}

const ENDPOINT_OPTIONS = struct<EndpointOptions>(ENDPOINT_FIELDS);
const PUBLIC_OPTIONS = struct<PublicEndpointOptions>(PUBLIC_ENDPOINT_FIELDS);
const PRIVATE_OPTIONS = struct<PrivateEndpointOptions>(PRIVATE_ENDPOINT_FIELDS);
const ANY_ENDPOINT_FIELDS = { ...PUBLIC_ENDPOINT_FIELDS, ...PRIVATE_ENDPOINT_FIELDS };

function endpoint(isPrivate: boolean, { apiServerSubnet, ...options }: EndpointOptions): ApiAccessSpec {
  return { ...options, isPrivate, apiServerSubnet: apiServerSubnet && SUBNET.of(apiServerSubnet) };
}

export const API_ACCESS = valueClass<ApiAccess, ApiAccessSpec>('ApiAccess', 'ApiAccess.privateEndpoint()');

/** Who can reach the Kubernetes API server. */
export class ApiAccess {
  /** An API server on the internet. */
  public static publicEndpoint(options?: PublicEndpointOptions): ApiAccess {
    return API_ACCESS.make(new ApiAccess(), 'publicEndpoint', (args) =>
      endpoint(false, args.options(options, PUBLIC_OPTIONS)),
    );
  }

  /** An API server with only a private address, named in a private DNS zone. */
  public static privateEndpoint(options?: PrivateEndpointOptions): ApiAccess {
    return API_ACCESS.make(new ApiAccess(), 'privateEndpoint', (args) =>
      endpoint(true, withDefaults(PRIVATE_ENDPOINT_FIELDS, args.options(options, PRIVATE_OPTIONS))),
    );
  }

  /** An API server with only a private address, named in public DNS alone. */
  public static privateEndpointWithoutZone(options?: EndpointOptions): ApiAccess {
    return API_ACCESS.make(new ApiAccess(), 'privateEndpointWithoutZone', (args) => ({
      ...endpoint(true, args.options(options, ENDPOINT_OPTIONS)),
      withoutZone: true,
      publicFqdn: true,
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

export const hasVnetIntegration = ({ apiServerSubnet, vnetIntegration = false }: ApiAccessSpec): boolean =>
  vnetIntegration || apiServerSubnet !== undefined;

/** Tokens may leave the block empty, and an empty block never leaves the plan. Terraform then decides on the block. */
export function dynamicAccessProfile(access: ApiAccessSpec): object | undefined {
  const { apiServerSubnet, vnetIntegration = false, authorizedIpRanges: ranges = [] } = access;
  const isList = isListToken(ranges);
  if (apiServerSubnet || vnetIntegration === true || (ranges.length > 0 && !isList)) return undefined;
  if (!isList && !vnetIntegration) return undefined;
  const ifFilled = ([list, isOn]: string[]): string => {
    const tests = [isList && `try(length(${list}), 0) > 0`, vnetIntegration && `tobool(${isOn}) == true`];
    return `${tests.filter(Boolean).join(' || ')} ? [1] : []`;
  };
  return {
    for_each: formula([ranges, vnetIntegration], ifFilled).toString(),
    content: {
      authorized_ip_ranges: unlessEmpty(ranges),
      virtual_network_integration_enabled: vnetIntegration || undefined,
    },
  };
}

export const API_ACCESS_MAPPING: Mapping<ApiAccess, ApiAccessSpec, KubernetesClusterConfig> = {
  to: [
    'privateClusterEnabled',
    'privateDnsZoneId',
    'dnsPrefixPrivateCluster',
    'privateClusterPublicFqdnEnabled',
    'apiServerAccessProfile',
  ],
  memberBehind: (name) => (name === 'private_cluster_enabled' ? '' : propBehind(ANY_ENDPOINT_FIELDS, name)),
  render(access) {
    const spec = dynamicAccessProfile(access)
      ? { ...access, authorizedIpRanges: undefined, vnetIntegration: undefined }
      : access;
    const zone = access.withoutZone ? ZONE.none : unlessStatedOnly(access, ZONE.madeByAks);
    return renderFields<AnyEndpointOptions, KubernetesClusterConfig, ApiAccessSpec>(ANY_ENDPOINT_FIELDS, spec, {
      privateClusterEnabled: access.isPrivate,
      privateDnsZoneId: access.isPrivate ? zone : undefined,
    });
  },
  read(attributes) {
    const options = <Options>(table: Outputs<Options, KubernetesClusterConfig>): Options =>
      readFields(table, attributes);
    if (!attributes.privateClusterEnabled)
      return ApiAccess.publicEndpoint(options<PublicEndpointOptions>(PUBLIC_ENDPOINT_FIELDS));
    return attributes.privateDnsZoneId === ZONE.none
      ? ApiAccess.privateEndpointWithoutZone(options<EndpointOptions>(ENDPOINT_FIELDS))
      : ApiAccess.privateEndpoint(options<PrivateEndpointOptions>(PRIVATE_ENDPOINT_FIELDS));
  },
};
