// The statements of one construct: its declaration, its overrides, and how it takes over the live resources.
import { ClusterRef } from '@azcompute/aks';
import { ResourceGroupRef } from '@azcompute/core';
import { escapeText, groupedBy } from '@azcompute/core/internal';
import { kindNamed } from '../kinds';
import { AdoptingConstruct, Adoption, IgnoredChange } from '../program';
import { LiveResource } from '../state/live-resource';
import { Imports } from './imports';
import { constructId, identifier, Names } from './names';
import { Code, joined, Sheet } from './sheet';
import { comment, quoted } from './text';
import { Values } from './values';

interface Props {
  readonly name: string;
  readonly resourceGroup?: ResourceGroupRef;
  readonly cluster?: ClusterRef;
  readonly location?: string;
  readonly statedOnly?: boolean;
}

export interface Surroundings {
  readonly sheet: Sheet;
  readonly imports: Imports;
  readonly values: Values;
  readonly constants: Names;
  readonly ids: Names;
  readonly sameState: boolean;
  /** The addresses that are in use in the state that the stack will have. */
  readonly oldAddresses: ReadonlySet<string>;
  /** The constant of a provider that is not the stack's default. */
  readonly providerOf: (live: LiveResource) => string | undefined;
}

const propsOf = ({ props }: AdoptingConstruct): Props => props as Props;

/** A reason that several entries share stands once, above the first. */
const reasonOf = (entries: readonly IgnoredChange[], index: number): string =>
  entries[index].reason === entries[index - 1]?.reason ? '' : comment(entries[index].reason);

const lifecycleOf = (ignored: readonly IgnoredChange[]): string =>
  `{ ignoreChanges: [\n${ignored.map(({ path }, index) => `${reasonOf(ignored, index)}${quoted(path)},\n`).join('')}] }`;

class ConstructWriter {
  public constructor(private readonly file: Surroundings) {}

  public write(construct: AdoptingConstruct, pools: readonly AdoptingConstruct[]): void {
    const { sheet, imports } = this.file;
    const { kind, main, autoscale, acknowledged = [] } = construct;
    const { name, resourceGroup, cluster } = propsOf(construct);
    const { noun } = kindNamed(kind);
    const owner = resourceGroup?.name ?? cluster?.id.split('/').at(-1) ?? '';
    const constant = this.startSection(construct, owner);
    const id = this.idFor(main.live, [constructId(name, noun), constructId(`${owner} ${name}`, noun)]);
    const staysPut = this.file.sameState && main.live.address === `${main.live.type}.${id}`;
    const isUsed = !staysPut || autoscale || [main.overrides, acknowledged, pools].some(({ length }) => length > 0);
    const start = `${isUsed ? `const ${constant} = ` : ''}new ${imports.use(kind)}(stack, ${quoted(id)}, `;
    sheet.statement(start, ...this.props(construct), ');');
    this.acknowledge(constant, construct);
    this.override(`${constant}.resource`, main);
    if (!staysPut) this.takeOver(`${constant}.resource`, main);
    if (autoscale) this.writeAutoscale(constant, identifier('autoscale', name), autoscale);
    for (const pool of pools) this.writePool(pool, constant, propsOf(construct));
  }

  private writePool(pool: AdoptingConstruct, clusterConstant: string, cluster: Props): void {
    const { name, statedOnly } = propsOf(pool);
    const constant = this.startSection(pool, cluster.name);
    const implied = { name: undefined, cluster: undefined };
    const options = this.props(pool, {
      ...implied,
      ...(statedOnly === cluster.statedOnly && { statedOnly: undefined }),
    });
    this.file.sheet.statement(`const ${constant} = ${clusterConstant}.addNodePool(${quoted(name)}, `, ...options, ');');
    this.acknowledge(constant, pool);
    this.override(`${constant}.resource`, pool.main);
    this.takeOver(`${constant}.resource`, pool.main);
  }

  private writeAutoscale(set: string, wish: string, setting: Adoption): void {
    const { sheet, imports, constants } = this.file;
    const constant = constants.take(wish);
    sheet.statement(`\nconst ${constant} = ${set}.node.findChild('autoscale') as ${imports.use('TerraformResource')};`);
    if (setting.ignored.length > 0) sheet.statement(`${constant}.lifecycle = ${lifecycleOf(setting.ignored)};`);
    this.override(constant, setting);
    this.takeOver(constant, setting);
  }

  /** Gives the construct's constant. `owner` tells it from another of its name. */
  private startSection(construct: AdoptingConstruct, owner: string): string {
    const { name } = propsOf(construct);
    const { noun } = kindNamed(construct.kind);
    this.file.sheet.startSection(name);
    return this.file.constants.take(identifier(noun, name), identifier(noun, `${owner} ${name}`));
  }

  /** Terraform would take a move to the old address of another resource for a step in a chain of moves. */
  private idFor({ type, address }: LiveResource, wishes: readonly string[]): string {
    const { ids, oldAddresses } = this.file;
    let id: string;
    do id = ids.take(...wishes);
    while (`${type}.${id}` !== address && oldAddresses.has(`${type}.${id}`));
    return id;
  }

  private props(construct: AdoptingConstruct, changes: object = {}): Code {
    const { kind, main } = construct;
    const { noun, check } = kindNamed(kind);
    const props = propsOf(construct);
    const location = props.location === props.resourceGroup?.location ? undefined : props.location;
    const members = this.file.values.members({ ...props, location, ...changes }, noun, check);
    const provider = this.file.providerOf(main.live);
    if (provider) members.push([`provider: ${provider}.provider`]);
    if (main.ignored.length > 0) members.push([`lifecycle: ${lifecycleOf(main.ignored)}`]);
    return ['{\n', ...joined(members), '}'];
  }

  private acknowledge(constant: string, { acknowledged = [] }: AdoptingConstruct): void {
    for (const { ruleId, reason } of acknowledged) {
      const options = `{ ruleId: ${quoted(ruleId)}, reason: ${quoted(reason)} }`;
      this.file.sheet.statement(`${this.file.imports.use('Rules')}.of(${constant}).acknowledge(${options});`);
    }
  }

  private override(resource: string, { overrides }: Adoption): void {
    const { sheet, values } = this.file;
    overrides.forEach(({ path, value }, index) => {
      const written = values.of(value, 'override');
      sheet.statement(`${reasonOf(overrides, index)}${resource}.addOverride(${quoted(path)}, `, written, ');');
    });
  }

  private takeOver(resource: string, { live }: Adoption): void {
    const { sheet, values, sameState } = this.file;
    if (sameState) sheet.statement(`${resource}.moveFromId(${quoted(live.address)});`);
    else sheet.statement(`${resource}.importFrom(`, values.of(escapeText(live.id), 'id'), ');');
  }
}

/** In the order of the state, but with each cluster's pools after it. */
export function writeConstructs(constructs: readonly AdoptingConstruct[], file: Surroundings): void {
  const keyOf = ({ main }: AdoptingConstruct): string => main.live.id.toLowerCase();
  const clusters = new Set(constructs.map(keyOf));
  const byCluster = groupedBy(constructs, (construct) => {
    const key = propsOf(construct).cluster?.id.toLowerCase();
    return key !== undefined && clusters.has(key) ? key : undefined;
  });
  const writer = new ConstructWriter(file);
  for (const construct of byCluster.get(undefined) ?? [])
    writer.write(construct, byCluster.get(keyOf(construct)) ?? []);
}
