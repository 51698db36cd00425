import type { NetworkSecurityRuleConfig } from '@cdktf/provider-azurerm/lib/network-security-rule';
import { flag, known, nonEmptyListOf, oneOf, optional, wholeNumber } from '../../engine/checks/checks';
import { struct, Table } from '../../engine/checks/struct';
import { Fields } from '../../engine/fields/rows';
import { SubnetRef } from '../../resource/refs/subnet-ref';
import { SUBNET_WITH_RANGES } from '../subnet/ranges';
import { PORT_MAPPING } from './ports';
import { SOURCE_MAPPING, sourceList } from './sources';

/** The protocol of a port. */
export enum TransportProtocol {
  /** TCP. */
  TCP = 'Tcp',
  /** UDP. */
  UDP = 'Udp',
}

export const transportProtocol = oneOf('TransportProtocol', TransportProtocol);

/** Traffic that a subnet's network security group allows. */
export interface InboundRule {
  /** The ports on the VMs. */
  readonly ports: number[];
  /** IP addresses, address ranges, or service tags such as `Internet`. A list that is one token holds no service tags. */
  readonly sources: string[];
  /**
   * The protocol of the ports.
   * @default TransportProtocol.TCP
   */
  readonly protocol?: TransportProtocol;
  /**
   * Also denies the ports to the rest of the virtual network, which Azure allows by default.
   * @default false
   */
  readonly denyOthers?: boolean;
  /**
   * The security rule's priority, from 100 to 3999, also where a load balancer opens the same port.
   * The item must then have one port and one kind of source: ranges of one IP version, or one service tag.
   * @default - a hash of the rule's name, from 1000 to 3999
   */
  readonly priority?: number;
}

/** It renders each of the security rules that an inbound rule is split into. */
export const INBOUND_RULE_FIELDS = {
  ports: { check: nonEmptyListOf(wholeNumber), ...PORT_MAPPING },
  sources: { check: sourceList, ...SOURCE_MAPPING },
  protocol: {
    check: optional(transportProtocol),
    default: TransportProtocol.TCP,
    to: 'protocol',
    as: { render: (protocol: string) => protocol },
    needed: true,
  },
  denyOthers: {
    check: optional(known(flag, 'whether there is a rule that denies')),
    default: false,
    usedBy: 'the security rule that denies',
  },
  priority: { check: optional(wholeNumber), to: 'priority', range: [100, 3999, 'network/rule-priority'] },
} satisfies Fields<InboundRule, NetworkSecurityRuleConfig, 'one-way'>;

/** The options of `Network.allowTraffic`. */
export interface AllowTrafficOptions {
  /** The subnet that opens the connections. */
  readonly source: SubnetRef;
  /** The subnet that accepts them. */
  readonly destination: SubnetRef;
  /** The ports on the destination's VMs. */
  readonly ports: number[];
  /**
   * The protocol of the ports.
   * @default TransportProtocol.TCP
   */
  readonly protocol?: TransportProtocol;
  /**
   * Also denies the ports to the rest of the virtual network, which Azure allows by default.
   * @default false
   */
  readonly denyOthers?: boolean;
}

export const ALLOW_TRAFFIC_FIELDS = {
  source: SUBNET_WITH_RANGES,
  destination: SUBNET_WITH_RANGES,
  ports: INBOUND_RULE_FIELDS.ports,
  protocol: INBOUND_RULE_FIELDS.protocol,
  denyOthers: INBOUND_RULE_FIELDS.denyOthers,
} satisfies Table<AllowTrafficOptions>;

export const ALLOW_TRAFFIC_OPTIONS = struct<AllowTrafficOptions>(ALLOW_TRAFFIC_FIELDS);
