import { TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { isInTree } from '../../base/construct-tree';
import { INTERNET, isAnywhere } from '../../network/inbound/sources';
import { FEWEST_PORTS_PER_VM, NAT_PORT_RULES, PORTS_PER_NAT_ADDRESS } from '../../network/nat/ports';
import { NETWORK_RULES } from '../../network/rules/settings';
import { TrafficAccess, TrafficDirection } from '../../network/security-rules/props';
import { membersIn } from '../../network/subnet-members';
import { SUBNET_RANGE_RULES } from '../../network/subnet/rules/addresses';
import { loadOf, SUBNET_MEMBER_RULES, SubnetMember } from '../../network/subnet/rules/members';
import { SubnetSpec } from '../../network/subnet/spec';
import { Subnet } from '../../network/subnet/subnet';
import { SubnetFacts } from '../../resource/refs/subnet-ref';
import { sum, times } from '../../terraform/arithmetic';
import { isUnknown } from '../../terraform/unknown';
import { Gauge, outlineWith, portsInWords } from './outline';

/** Undefined for a subnet that no `Network` made. */
export function constructOfSubnet({ element }: SubnetFacts): IConstruct | undefined {
  return element?.node.scope instanceof Subnet ? element.node.scope : undefined;
}

function addressGauge(name: string, prefixes: readonly string[] = [], members: readonly SubnetMember[]): Gauge {
  const shares = members.map(({ construct, arithmetic }) => `${construct.node.id}: ${arithmetic}`);
  return {
    limit: 'Addresses',
    name: [name, ...prefixes].join(' '),
    used: sum(...members.map(({ addresses }) => addresses)),
    available: isUnknown(prefixes) ? undefined : loadOf(members, prefixes)?.room,
    note: shares.join('; ') || 'No construct is in it',
  };
}

function exposureOf({ allowInbound, securityRules }: SubnetSpec): string | undefined {
  const hasInternet = (sources: readonly string[]): boolean =>
    sources.some((source) => isAnywhere(source) || source.toLowerCase() === INTERNET.toLowerCase());
  // A token may turn out to allow.
  const allowing = securityRules.filter(
    ({ access, direction }) => access !== TrafficAccess.DENY && direction !== TrafficDirection.OUTBOUND,
  );
  const ports = [
    ...allowInbound.filter(({ sources }) => hasInternet(sources)),
    ...allowing.filter(({ source }) => hasInternet(source.values)),
  ].flatMap((rule): (number | string)[] => rule.ports);
  return ports.length === 0 ? undefined : portsInWords(ports);
}

outlineWith(NETWORK_RULES, (network) => ({
  parts: [{ noun: 'virtual network', network, details: [network.addressSpace.join(', ')] }],
}));

outlineWith(NAT_PORT_RULES, ({ addresses, capacities }) => {
  const vms = sum(...capacities);
  const available = addresses && times(addresses, PORTS_PER_NAT_ADDRESS);
  const note = `NAT gateway: ${vms} VMs x ${FEWEST_PORTS_PER_VM} ports at the least. It hands out more on demand`;
  return { gauges: [{ limit: 'Outbound ports', used: times(vms, FEWEST_PORTS_PER_VM), available, note }] };
});

outlineWith(SUBNET_RANGE_RULES, ({ spec, network }, construct) => {
  const { name, addressPrefix, applicationGateway, natGateway, reserved, delegations } = spec;
  const isPlain = !(construct instanceof Subnet);
  const members = membersIn({ element: isPlain ? (construct as TerraformResource) : construct.resource });
  const gauge = addressGauge(`${network.name}/${name}`, [addressPrefix], members);
  const details = [addressPrefix, ...(natGateway ? ['NAT'] : []), ...(applicationGateway ? ['gateways'] : [])];
  const holdsService = reserved !== undefined || delegations.length > 0;
  const note = holdsService ? `${gauge.note}. What Azure's service takes is not counted` : gauge.note;
  return {
    parts: [{ noun: 'subnet', name, network, details, exposure: exposureOf(spec) }],
    // The members of a plain subnet give it its row, below.
    gauges: isPlain && members.length > 0 ? [] : [{ ...gauge, note }],
  };
});

outlineWith(SUBNET_MEMBER_RULES, ({ member, all }) => {
  const isLive = ({ construct }: SubnetMember): boolean => isInTree(construct);
  if (constructOfSubnet(member.subnet) || member !== all.find(isLive)) return {};
  const members = all.filter(isLive);
  const { name, id, addressPrefixes } = members.find(({ subnet }) => subnet.addressPrefixes)?.subnet ?? member.subnet;
  const gauge = addressGauge(name ?? id, addressPrefixes, members);
  return { gauges: [{ ...gauge, note: `${gauge.note}. What others have in it is not counted` }] };
});
