import type { NetworkSecurityRule } from '@cdktf/provider-azurerm/lib/network-security-rule';
import { dependable } from 'cdktf';
import { addIfNew, getOrCreate } from '../../base/collections';
import { isInTree } from '../../base/construct-tree';
import { knownHere } from '../../engine/choices/choice';
import { Opening } from '../../resource/refs/subnet-ref';
import { isUnknown } from '../../terraform/unknown';
import { joinedName, shortHash, stableKey } from '../names';
import { RangeSet } from '../range-set';
import { Pin } from '../security-rules/rules/clashes';
import { GroupRules, RuleOrigin } from '../security-rules/wiring';
import { OpeningRequest } from './openings';
import { itemOrItsList, PortList } from './ports';
import { homePriority, Priorities } from './priorities';
import { renderAllowRule, renderDenyRule, renderOutboundRule, SecurityRuleName } from './render';
import { HashedRule } from './rules/shared-priority';
import { HEALTH_PROBES, shareableRange } from './sources';
import { allowRuleSpec } from './spec';

interface AllowRule {
  readonly resource: NetworkSecurityRule;
  readonly ranges: RangeSet;
  readonly origin: RuleOrigin;
  readonly isPinned: boolean;
}

interface DenyRule {
  readonly resource: NetworkSecurityRule;
  readonly ports: PortList;
  readonly after: Set<NetworkSecurityRule>;
}

type Direction = HashedRule['direction'];

/** The security rules that follow from openings. Each keeps its name and priority as others come and go. */
export class DerivedRules {
  public readonly pins: Pin[] = [];

  private readonly opened = new Set<Opening>();
  private readonly allows = new Map<string, AllowRule>();
  private readonly denies = new Map<string, DenyRule>();
  private readonly priorities = { Inbound: new Priorities(), Outbound: new Priorities() };

  public constructor(private readonly rules: GroupRules) {}

  /** The rules that allow, and whose priority nobody states. */
  public get hashed(): HashedRule[] {
    return [...this.allows]
      .filter(([, { isPinned, resource }]) => !isPinned && isInTree(resource))
      .map(([name, { resource, origin }]) => ({
        by: origin.by,
        path: origin.path,
        name,
        direction: resource.directionInput as Direction,
        home: homePriority(name),
        priority: resource.priorityInput as number,
      }));
  }

  /** Gives the rules that allow it, unless it is open already. One with a priority has to come before those without. */
  public open(request: OpeningRequest): NetworkSecurityRule[] {
    const { opening, path } = request;
    // Every member of a backend pool asks for the same openings.
    if (!addIfNew(this.opened, opening)) return [];
    const allows = opening.sources.map((source) => this.allow('Inbound', request, source));
    const { priority } = opening;
    if (priority !== undefined) {
      for (const { nameInput = '' } of new Set(allows)) this.pins.push({ path, priority, name: nameInput });
    }
    if (!opening.denyOthers) return allows;
    const probes = this.allow('Inbound', { ...request, opening: { ...opening, priority: undefined } }, HEALTH_PROBES);
    this.deny(request, [...allows, probes]);
    return allows;
  }

  /** Lets the subnet reach what the opening has as its sources. */
  public letOut(request: OpeningRequest): void {
    for (const destination of request.opening.sources) this.allow('Outbound', request, destination);
  }

  private allow(direction: Direction, request: OpeningRequest, remote: string): NetworkSecurityRule {
    const { protocol, port } = request.opening;
    const range = shareableRange(remote);
    const [verb, preposition] = direction === 'Inbound' ? ['allow', 'from'] : ['allow-out', 'to'];
    const name = joinedName(
      verb,
      this.label(protocol),
      this.label(port),
      preposition,
      range ? `ipv${range.version}` : this.label(remote),
    );
    const { resource, ranges } = this.allows.get(name) ?? this.createAllowRule(name, direction, request, remote);
    if (range) {
      ranges.add(remote, range);
      // Azure refuses a rule whose ranges overlap.
      resource[direction === 'Inbound' ? 'sourceAddressPrefixes' : 'destinationAddressPrefixes'] = ranges.outermost;
    }
    return resource;
  }

  private createAllowRule(name: string, direction: Direction, request: OpeningRequest, remote: string): AllowRule {
    const home = homePriority(name);
    const render = direction === 'Inbound' ? renderAllowRule : renderOutboundRule;
    const config = render(allowRuleSpec(request.opening, remote), this.inGroup(name), home);
    const isPinned = request.opening.priority !== undefined;
    const rule = { resource: this.rules.derive(config, request), ranges: new RangeSet(), origin: request, isPinned };
    this.allows.set(name, rule);
    if (isPinned) return rule;
    for (const [moved, priority] of this.priorities[direction].add(name, home)) {
      (this.allows.get(moved) as AllowRule).resource.priority = priority;
    }
    return rule;
  }

  /** One rule for each protocol lists its ports, since the 97 priorities from 4000 are too few to hash into. */
  private deny(request: OpeningRequest, allows: readonly NetworkSecurityRule[]): void {
    const { port } = request.opening;
    const protocol = knownHere(request.opening.protocol, 'which rule denies the other sources');
    const name = `deny-${this.label(protocol)}-from-others`;
    const { resource, ports, after } = getOrCreate(this.denies, name, () => ({
      resource: this.rules.derive(renderDenyRule(protocol, this.inGroup(name)), request),
      ports: new PortList(),
      after: new Set<NetworkSecurityRule>(),
    }));
    ports.add(this.label(port), port);
    resource.destinationPortRanges = ports.ranges;
    // A port in use must not be denied before its sources are allowed.
    for (const allow of allows) if (addIfNew(after, allow)) (resource.dependsOn ??= []).push(dependable(allow));
  }

  private inGroup(name: string): SecurityRuleName {
    return { name, ...this.rules.group };
  }

  /** Part of a rule's name. What a name cannot hold is told apart by a hash. */
  private label(value: number | string): string {
    if (value === '*') return 'any';
    const key = stableKey(this.rules.subnet, itemOrItsList(value));
    if (!isUnknown(value) && /^([\w.]*\w|\d+-\d+)$/.test(key)) return key.toLowerCase();
    return `${key.replace(/[^\w.]+/g, '_').slice(0, 20)}_${shortHash(key)}`;
  }
}
