// The VMs of an app that synth can count, and all that it cannot.
import { TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { addIfNew } from '../base/collections';
import { Enrolment } from '../engine/rules/ledger';
import { renamePath } from '../engine/rules/prop-paths';
import { VmCount } from '../sizes/demand';
import { Choice, enrolledSizes } from '../sizes/enrol-sizes';
import { instancesOf } from '../terraform/edits';
import { ifKnown, isUnknown } from '../terraform/unknown';
import { CountedSize, countedSize } from './shares';

/** The VMs of one construct in one region, or of one priority of a fleet. Its numbers are no tokens. */
export interface VmGroup {
  readonly construct: IConstruct;
  readonly resource?: TerraformResource;
  /** The prop of the count, as the caller wrote it. */
  readonly path: string;
  readonly choice: Choice;
  /** Undefined when only Terraform knows it. */
  readonly location?: string;
  readonly sizes: readonly CountedSize[];
  readonly count: VmCount;
}

/** Something that the sums leave out. */
export interface Gap {
  readonly construct: IConstruct;
  readonly path: string;
  /** Completes "The sums leave out". */
  readonly what: string;
}

export interface Census {
  readonly groups: VmGroup[];
  readonly gaps: Gap[];
}

type LeaveOut = (path: string, what: string) => void;

const VM_MAKERS =
  /^azurerm_((linux_|windows_|orchestrated_)?virtual_machine(_scale_set)?|kubernetes_cluster(_node_pool)?)$/;
const LATER = 'is known only when Terraform runs';

function countedSizes({ demand, catalogue }: Choice, count: VmCount, leaveOut: LeaveOut): CountedSize[] | undefined {
  const sizes = demand.sizes.map(({ name, path }) => {
    const size = isUnknown(name) ? undefined : countedSize(catalogue, name);
    if (size) return size;
    leaveOut(
      path,
      isUnknown(name) ? `VMs whose size ${LATER}` : `VMs of ${name}, whose vCPUs only a SKU file can tell`,
    );
    return undefined;
  });
  const others = count.vcpusOfOtherSizes;
  if (others) {
    const { path, min: low = 1, max: high } = others;
    const isBounded = high !== undefined && !isUnknown([low, high]);
    sizes.push(isBounded ? { vcpus: { low, high } } : undefined);
    if (!isBounded) leaveOut(path, 'VMs whose vCPUs have no upper end that synth knows');
    else if (!count.isSpot)
      leaveOut(path, 'the families of sizes that Azure chooses by attributes. The total has them');
  }
  return sizes.every((size) => size !== undefined) ? sizes : undefined;
}

/** As much of the count as is known. */
function knownCount(count: VmCount, leaveOut: LeaveOut): VmCount | undefined {
  const { path, start, isSpot, regularBase } = count;
  if (isUnknown([start, regularBase])) {
    leaveOut(path, `${isSpot && !regularBase ? 'Spot VMs' : 'VMs'} whose number ${LATER}`);
    return undefined;
  }
  if (isUnknown(count.largest)) leaveOut(path, `the growth to a maximum that ${LATER}`);
  else if (isUnknown(count.surge)) leaveOut(path, `a surge that ${LATER}`);
  const largest = Math.max(start, ifKnown(count.largest) ?? 0);
  return { ...count, least: ifKnown(count.least) ?? 0, largest, surge: ifKnown(count.surge) ?? 0 };
}

function mainResourceOf(construct: IConstruct): TerraformResource | undefined {
  return [construct, construct.node.defaultChild].find((each) => TerraformResource.isTerraformResource(each));
}

function groupsOf({ construct, spec, paths }: Enrolment<Choice>, gaps: Gap[]): VmGroup[] {
  const resource = mainResourceOf(construct);
  const instances = resource ? instancesOf(resource) : 1;
  if (instances === 0) return [];
  const choice = spec();
  const location = ifKnown(choice.demand.location);
  // A plain pool has no props.
  const pathOf = (path: string): string => (construct === resource ? 'resource' : renamePath(paths, path));
  const leaveOut: LeaveOut = (path, what) => gaps.push({ construct, path: pathOf(path), what });
  if (instances !== 1) gaps.push({ construct, path: 'resource', what: 'the further copies of a count or for_each' });
  return (choice.demand.counts ?? []).flatMap((given) => {
    const { moreAdded } = given;
    if (moreAdded) gaps.push({ construct, path: moreAdded.path, what: `the VMs that ${moreAdded.by} adds` });
    const [sizes, count] = [countedSizes(choice, given, leaveOut), knownCount(given, leaveOut)];
    return sizes && count ? [{ construct, resource, path: pathOf(count.path), choice, location, sizes, count }] : [];
  });
}

function plainMakers(scope: IConstruct, counted: ReadonlySet<IConstruct | undefined>): Gap[] {
  return scope.node.root.node.findAll().flatMap((construct) => {
    if (!TerraformResource.isTerraformResource(construct) || counted.has(construct)) return [];
    const type = construct.terraformResourceType;
    const makesVms = VM_MAKERS.test(type) && instancesOf(construct) !== 0;
    return makesVms ? [{ construct, path: 'resource', what: `the VMs of a plain ${type}` }] : [];
  });
}

/** A fleet has the same gaps for each priority and region. */
function withoutRepeats(gaps: readonly Gap[]): Gap[] {
  const seen = new Set<string>();
  return gaps.filter(({ construct, what }) => addIfNew(seen, `${construct.node.path} ${what}`));
}

/** Call it within `asWritten`, so that overrides and plain pools count. */
export function takeCensus(scope: IConstruct): Census {
  const enrolments = enrolledSizes(scope);
  const gaps: Gap[] = [];
  const groups = enrolments.flatMap((enrolment) => groupsOf(enrolment, gaps));
  const plain = plainMakers(scope, new Set(enrolments.map(({ construct }) => mainResourceOf(construct))));
  return { groups, gaps: [...withoutRepeats(gaps), ...plain] };
}
