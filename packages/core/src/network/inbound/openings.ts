// What the openings of one subnet mean for each other.
import { Construct, IConstruct } from 'constructs';
import { getOrCreate, groupedBy } from '../../base/collections';
import { outsideCases } from '../../engine/choices/cases';
import { Opening } from '../../resource/refs/subnet-ref';
import { stableKey } from '../names';
import { itemOrItsList } from './ports';
import { HEALTH_PROBES, SourceSet, VIRTUAL_NETWORK } from './sources';

export interface OpeningRequest {
  readonly opening: Opening;
  /** The member that asked for it, or the subnet for `allowInbound`. */
  readonly by: IConstruct;
  /** The prop to report on. */
  readonly path: string;
}

/** Either can be `*`. */
interface Traffic {
  readonly protocol: string;
  readonly portKey: string;
}

/** All that is opened for one protocol and port. */
interface OpenTraffic extends Traffic {
  /** Of its requests, among all of the subnet's. */
  readonly positions: readonly number[];
  readonly sources: SourceSet;
  readonly deniesOthers: boolean;
}

const addressSpaces = new WeakMap<readonly string[], SourceSet>();

function coversTraffic(outer: Traffic, inner: Traffic): boolean {
  return (
    (outer.protocol === '*' || outer.protocol === inner.protocol) &&
    (outer.portKey === '*' || outer.portKey === inner.portKey)
  );
}

/** What a subnet's own network security group is asked to allow. */
export class Openings {
  public readonly requests: OpeningRequest[] = [];
  /** Built when a rule first asks. */
  private byPort?: Map<string, OpenTraffic[]>;

  public constructor(
    private readonly subnet: Construct,
    private readonly addressSpace: readonly string[],
  ) {}

  /** Equal for two ports or two sources that are surely the same, whichever tokens carry them. */
  public readonly keyOf = (value: string | number): string => stableKey(this.subnet, itemOrItsList(value));

  public add(request: OpeningRequest): void {
    this.requests.push(request);
    this.byPort = undefined;
  }

  /** Whether the traffic gets in, and stays limited as it asks to be. */
  public admits(wanted: Opening): boolean {
    const traffic = this.trafficOf(wanted);
    const shared = this.sharedWith(traffic);
    const covering = shared.filter((open) => coversTraffic(open, traffic));
    if (wanted.denyOthers && !covering.some(({ deniesOthers }) => deniesOthers)) return false;
    const isDenied = shared.some(({ deniesOthers }) => deniesOthers);
    return wanted.sources.every(
      (source) =>
        (!isDenied && this.isAllowedByDefault(source)) || covering.some(({ sources }) => sources.covers(source)),
    );
  }

  /** The requests whose protocol and port cover this opening's or are covered by them, in the order that they came. */
  public requestsSharing(opening: Opening): OpeningRequest[] {
    const positions = this.sharedWith(this.trafficOf(opening)).flatMap((open) => open.positions);
    return positions.sort((a, b) => a - b).map((position) => this.requests[position]);
  }

  /** Azure allows these unless a rule denies them. */
  public isAllowedByDefault(source: string): boolean {
    if (source === VIRTUAL_NETWORK || source === HEALTH_PROBES) return true;
    const { addressSpace } = this;
    return getOrCreate(addressSpaces, addressSpace, () => new SourceSet(String, addressSpace)).covers(source);
  }

  /** It is kept, so a protocol that is a token is compared by its expression, as a port is. */
  private trafficOf(opening: Opening): Traffic {
    return outsideCases(() => ({ protocol: this.keyOf(opening.protocol), portKey: this.keyOf(opening.port) }));
  }

  private sharedWith(traffic: Traffic): OpenTraffic[] {
    const byPort = (this.byPort ??= groupedBy(this.openTraffic(), ({ portKey }) => portKey));
    const portKeys = traffic.portKey === '*' ? [...byPort.keys()] : [traffic.portKey, '*'];
    return portKeys
      .flatMap((portKey) => byPort.get(portKey) ?? [])
      .filter((open) => coversTraffic(open, traffic) || coversTraffic(traffic, open));
  }

  private openTraffic(): OpenTraffic[] {
    const all = this.requests.map(({ opening }, position) => ({ opening, position, ...this.trafficOf(opening) }));
    return [...groupedBy(all, ({ protocol, portKey }) => `${protocol} ${portKey}`).values()].map((alike) => {
      const openings = [...new Set(alike.map(({ opening }) => opening))];
      return {
        protocol: alike[0].protocol,
        portKey: alike[0].portKey,
        positions: alike.map(({ position }) => position),
        sources: new SourceSet(
          this.keyOf,
          openings.flatMap(({ sources }) => sources),
        ),
        deniesOthers: openings.some(({ denyOthers }) => denyOthers),
      };
    });
  }
}
