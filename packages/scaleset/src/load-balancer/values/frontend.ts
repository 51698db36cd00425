import { PublicIpPrefixRef, PublicIpRef, SubnetRef } from '@azcompute/core';
import {
  asWords,
  Attributes,
  Fields,
  flag,
  known,
  optional,
  Part,
  propBehind,
  PUBLIC_IP,
  PUBLIC_IP_PREFIX,
  PublicIpFacts,
  PublicIpPrefixFacts,
  readFields,
  renderFields,
  struct,
  SUBNET,
  SubnetFacts,
  text,
  valueClass,
  WithDefaults,
  withDefaults,
  zones,
} from '@azcompute/core/internal';
import type { LbConfig, LbFrontendIpConfiguration } from '@cdktf/provider-azurerm/lib/lb';
import type { PublicIpConfig } from '@cdktf/provider-azurerm/lib/public-ip';

const IPV6 = optional(known(flag, 'which backend pools and outbound rules there are'));

/** What every kind of frontend takes. */
export interface FrontendOptions {
  /**
   * The frontend's name, by which rules choose it. Azure refuses to rename a frontend that a rule uses.
   * @default default
   */
  readonly name?: string;
  /**
   * Whether the address is IPv6. Its rules then serve `ipv6BackendPool`. Changing it replaces the address.
   * @default - false, unless an existing address is known to be IPv6
   */
  readonly ipv6?: boolean;
}

const FRONTEND_FIELDS = {
  name: { check: optional(text), to: 'name', default: 'default', needed: true },
  ipv6: { check: IPV6, usedBy: 'the choice of backend pool' },
} satisfies Fields<FrontendOptions, LbFrontendIpConfiguration>;

/** The options of a frontend with a new public IP address. */
export interface PublicFrontendOptions extends FrontendOptions {
  /**
   * The name of the public IP address resource. Changing it replaces the address.
   * @default - the load balancer's name, followed for an additional frontend by that frontend's name
   */
  readonly publicIpName?: string;
  /**
   * Gives the address the DNS name `LABEL.REGION.cloudapp.azure.com`.
   * @default - no DNS name
   */
  readonly dnsLabel?: string;
  /**
   * The availability zones that serve the address. Changing it replaces the address: change `publicIpName` with it.
   * @default - Azure places the address
   */
  readonly zones?: string[];
}

/** The options that go to the public IP address. The others go to the load balancer. */
export type FrontendIpOptions = Omit<PublicFrontendOptions, keyof FrontendOptions> & Pick<FrontendOptions, 'ipv6'>;

export const FRONTEND_IP_FIELDS = {
  ipv6: { check: IPV6, to: 'ipVersion', as: asWords('IPv6', 'IPv4'), omit: false },
  publicIpName: { check: optional(text), to: 'name' },
  dnsLabel: { check: optional(text), to: 'domainNameLabel' },
  zones: { check: optional(zones), to: 'zones' },
} satisfies Fields<FrontendIpOptions, PublicIpConfig, 'one-way'>;

const PUBLIC_FRONTEND_FIELDS = { ...FRONTEND_FIELDS, ...FRONTEND_IP_FIELDS };

/** The options of a frontend in a subnet. */
export interface PrivateFrontendOptions extends FrontendOptions {
  /**
   * A fixed address in the subnet.
   * @default - Azure picks a free one
   */
  readonly address?: string;
  /**
   * The availability zones that serve the address. Changing it replaces the load balancer.
   * @default - Azure places the address
   */
  readonly zones?: string[];
}

const PRIVATE_FRONTEND_FIELDS = {
  ...FRONTEND_FIELDS,
  // Left out, the IP version and the allocation would keep their old values.
  ipv6: { check: IPV6, to: 'privateIpAddressVersion', as: asWords('IPv6', 'IPv4') },
  address: {
    check: optional(text),
    to: ['privateIpAddress', 'privateIpAddressAllocation'],
    render: (address?: string): Part<LbFrontendIpConfiguration> => ({
      privateIpAddress: address,
      privateIpAddressAllocation: address === undefined ? 'Dynamic' : 'Static',
    }),
    read: ({ privateIpAddress, privateIpAddressAllocation: allocation }) =>
      (allocation !== 'Dynamic' && privateIpAddress) || undefined,
    guardedAsStruct: true,
  },
  zones: { check: optional(zones), to: 'zones' },
} satisfies Fields<PrivateFrontendOptions, LbFrontendIpConfiguration>;

const EXISTING_OPTIONS = struct<FrontendOptions>(FRONTEND_FIELDS);
const PUBLIC_OPTIONS = struct<PublicFrontendOptions>(PUBLIC_FRONTEND_FIELDS);
const PRIVATE_OPTIONS = struct<PrivateFrontendOptions>(PRIVATE_FRONTEND_FIELDS);

type ExistingChoice = WithDefaults<FrontendOptions, typeof FRONTEND_FIELDS>;
type PublicChoice = WithDefaults<PublicFrontendOptions, typeof PUBLIC_FRONTEND_FIELDS>;
type PrivateChoice = WithDefaults<PrivateFrontendOptions, typeof PRIVATE_FRONTEND_FIELDS>;
type FrontendChoice =
  | (PublicChoice & { readonly kind: 'public' })
  | (ExistingChoice & { readonly kind: 'existing'; readonly publicIp: PublicIpFacts })
  | (ExistingChoice & { readonly kind: 'prefix'; readonly prefix: PublicIpPrefixFacts })
  | (PrivateChoice & { readonly kind: 'private'; readonly subnet: SubnetFacts });

/** `path` is its prop, such as `additionalFrontends[0]`. */
export type FrontendSpec = FrontendChoice & { readonly path: string; readonly ipv6: boolean };
export type PublicFrontendSpec = FrontendSpec & { readonly kind: 'public' };
export type PrivateFrontendSpec = FrontendSpec & { readonly kind: 'private' };

export const FRONTEND = valueClass<Frontend, FrontendChoice>('Frontend', 'Frontend.publicIp()');

/** The address at which a load balancer receives traffic. */
export class Frontend {
  /** A new static public IP address. */
  public static publicIp(options?: PublicFrontendOptions): Frontend {
    return FRONTEND.make(new Frontend(), 'publicIp', (args) => ({
      kind: 'public',
      ...withDefaults(PUBLIC_FRONTEND_FIELDS, args.options(options, PUBLIC_OPTIONS)),
    }));
  }

  /** A Standard public IP address that is managed elsewhere, and so is kept when the load balancer is deleted. */
  public static existingIp(publicIp: PublicIpRef, options?: FrontendOptions): Frontend {
    return FRONTEND.make(new Frontend(), 'existingIp', (args) => ({
      kind: 'existing',
      publicIp: PUBLIC_IP.of(args.value('publicIp', publicIp, PUBLIC_IP)),
      ...withDefaults(FRONTEND_FIELDS, args.options(options, EXISTING_OPTIONS)),
    }));
  }

  /** A range of public IP addresses that is managed elsewhere. An outbound rule sends from all of them. */
  public static ipPrefix(prefix: PublicIpPrefixRef, options?: FrontendOptions): Frontend {
    return FRONTEND.make(new Frontend(), 'ipPrefix', (args) => ({
      kind: 'prefix',
      prefix: PUBLIC_IP_PREFIX.of(args.value('prefix', prefix, PUBLIC_IP_PREFIX)),
      ...withDefaults(FRONTEND_FIELDS, args.options(options, EXISTING_OPTIONS)),
    }));
  }

  /** A private IP address in a subnet, which makes the load balancer internal. */
  public static privateIp(subnet: SubnetRef, options?: PrivateFrontendOptions): Frontend {
    return FRONTEND.make(new Frontend(), 'privateIp', (args) => ({
      kind: 'private',
      subnet: SUBNET.of(args.value('subnet', subnet, SUBNET)),
      ...withDefaults(PRIVATE_FRONTEND_FIELDS, args.options(options, PRIVATE_OPTIONS)),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

/** The address or prefix behind a frontend, when it is managed elsewhere. */
export function existingAddressOf(frontend: FrontendChoice): PublicIpFacts | undefined {
  if (frontend.kind === 'prefix') return frontend.prefix;
  return frontend.kind === 'existing' ? frontend.publicIp : undefined;
}

export function frontendSpec(frontend: Frontend, path: string): FrontendSpec {
  const choice = FRONTEND.of(frontend);
  const ipv6 = choice.ipv6 ?? existingAddressOf(choice)?.ipVersion?.toLowerCase() === 'ipv6';
  return { ...choice, path, ipv6 };
}

/** What the wiring hands to render. */
export interface CreatedPublicIps {
  /** The id of the address that was created for each `Frontend.publicIp`. */
  readonly publicIpIds: ReadonlyMap<FrontendSpec, string>;
}

function renderFrontend(frontend: FrontendSpec, { publicIpIds }: CreatedPublicIps): LbFrontendIpConfiguration {
  if (frontend.kind === 'private') {
    return renderFields<PrivateFrontendOptions, LbFrontendIpConfiguration, PrivateFrontendSpec>(
      PRIVATE_FRONTEND_FIELDS,
      frontend,
      { subnetId: frontend.subnet.id },
    );
  }
  return renderFields<FrontendOptions, LbFrontendIpConfiguration, FrontendSpec>(FRONTEND_FIELDS, frontend, {
    publicIpAddressId: frontend.kind === 'existing' ? frontend.publicIp.id : publicIpIds.get(frontend),
    publicIpPrefixId: frontend.kind === 'prefix' ? frontend.prefix.id : undefined,
  });
}

/** A public address is another resource, so it is read as one that exists. Undefined for a block with no address. */
export function readFrontend(block: Attributes<LbFrontendIpConfiguration>): Frontend | undefined {
  const { subnetId, publicIpAddressId, publicIpPrefixId } = block;
  if (subnetId) {
    const options = readFields<PrivateFrontendOptions, LbFrontendIpConfiguration>(PRIVATE_FRONTEND_FIELDS, block);
    return Frontend.privateIp(SubnetRef.fromId(subnetId), options);
  }
  const options = readFields<FrontendOptions, LbFrontendIpConfiguration>(FRONTEND_FIELDS, block);
  if (publicIpPrefixId) return Frontend.ipPrefix(PublicIpPrefixRef.fromId(publicIpPrefixId), options);
  return publicIpAddressId ? Frontend.existingIp(PublicIpRef.fromId(publicIpAddressId), options) : undefined;
}

export const ADDITIONAL_FRONTENDS_MAPPING = {
  to: ['frontendIpConfiguration'],
  render: (frontends: readonly FrontendSpec[], created: CreatedPublicIps): Part<LbConfig> => ({
    frontendIpConfiguration: frontends.map((frontend) => renderFrontend(frontend, created)),
  }),
} as const;

export const FRONTEND_MAPPING = {
  to: ['frontendIpConfiguration'],
  render: (frontend: FrontendSpec, created: CreatedPublicIps): Part<LbConfig> =>
    ADDITIONAL_FRONTENDS_MAPPING.render([frontend], created),
  // The change guard tells frontends apart by name, not by position, so it names `frontend` for each of them.
  memberBehind: (attribute: string): string =>
    propBehind(PRIVATE_FRONTEND_FIELDS, attribute.slice(attribute.lastIndexOf('.') + 1)) ?? '',
} as const;
