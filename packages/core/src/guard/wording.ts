// The words of the guard's findings.
import { TerraformStack } from 'cdktf';
import { groupedBy } from '../base/collections';
import { firstFew, inWords } from '../base/words';
import { holderPath, propOf, setsSeveral } from './blame';
import { Change, Compared, Difference } from './plan/model';
import { named } from './plan/order';
import { withoutStack } from './references';
import { canonical, LIVE, sameValue, soleExpression, stringsIn, Value, WITHHELD } from './values';
import { enclosingConstruct, Node } from './written/graph';

/** Long enough for any Azure id. */
const LONGEST_VALUE = 400;
const READ_THE_PLAN = 'Read the plan before you apply it.';

/** Explains a finding at `id`, though the id has not changed. */
export const OTHER_KIND = 'Another kind of construct now has this id, and a change of kind cannot be applied in place.';

/** The prop behind a change, as the caller wrote it. */
export type PropOf = (change: Change) => string;

function show(value: Value | undefined): string {
  if (value === undefined) return 'unset';
  if (value === WITHHELD) return 'a secret';
  if (value === LIVE) return 'whatever Azure has now';
  const text = (typeof value === 'string' ? soleExpression(value) : undefined) ?? JSON.stringify(value);
  const half = LONGEST_VALUE / 2;
  return text.length > LONGEST_VALUE ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
const withoutDefault = (path: string): string => path.replace(/(\/Default)+$/, '');

/** The prop, and which part of it where it sets several attributes: `upgrades (upgrade mode)`. */
function subjectOf(change: Change, prop: PropOf): string {
  const { resource, watch, key = '' } = change;
  if (!resource.isOwned) return `${key} of ${named(resource)}`;
  if (!watch || propOf(change) === 'resource') return key;
  const part = /(\w+)(\[[^\]]*\])?$/.exec(key)?.[1] ?? key;
  const [ofProp, ofPart] = [prop(change).split('.').pop() ?? '', part].map(letters);
  const isPlain = ofProp.includes(ofPart) || ofPart.startsWith(ofProp) || !setsSeveral(change, watch);
  return isPlain ? prop(change) : `${prop(change)} (${part.replaceAll('_', ' ')})`;
}

function pathOf(subject: string, { trail, reason }: Difference): string {
  return `${subject} comes from ${trail.join(' <- ')}, and ${reason}`;
}

function instancesGone({ resource, key, before, after }: Change): string {
  const staying = new Set(stringsIn(after));
  const gone = stringsIn(before).filter((instance) => !staying.has(instance));
  return `With its new ${key}, the program no longer has ${inWords(gone.map((instance) => resource.recorded.address + instance))}`;
}

/** Such as `zones changes from ["1","2"] to ["1"]`. */
function editIn(change: Change, prop: PropOf): string {
  const { before, after, cause, watch, effect, resource, upstream, key } = change;
  if (cause && change.isOfHolder) return editIn(cause, prop);
  if (effect === 'deletes' && resource.present) return instancesGone(change);
  if (effect === 'deletes' && cause && !cause.resource.isOwned) return editIn(cause, prop);
  if (effect === 'deletes') return `"${withoutDefault(resource.path)}" is no longer in the stack`;
  if (cause && sameValue(before, after)) {
    const why = cause.resource.isOwned ? '' : `, since ${editIn(cause, prop)}`;
    return `This depends on ${named(cause.resource)}, which is ${cause.effect === 'deletes' ? 'deleted' : 'recreated'}${why}`;
  }
  if (upstream && key === 'provider' && upstream.trail.length === 1)
    return "The provider's subscription or cloud changes";
  const place = `${resource.address}.${key}`;
  if (upstream && !watch && upstream.trail[0] === place) return upstream.reason;
  if (upstream?.trail.at(-1) === place) return upstream.reason.replace(place, () => subjectOf(change, prop));
  if (upstream) return pathOf(key === undefined ? 'lifecycle.replaceTriggeredBy' : subjectOf(change, prop), upstream);

  if (before === LIVE && after === undefined) return `Terraform no longer ignores ${prop(change)}`;
  const subject = subjectOf(change, prop);
  if (before === WITHHELD && after === WITHHELD) return `${subject} is a secret that the record does not hold`;
  const isHashed = stringsIn([before, after]).some((text) => text.startsWith('sha256:'));
  if (isHashed && before !== undefined && after !== undefined) return `${subject} changes`;
  if (isHashed || (watch?.form === 'presence' && [before, after].includes(true)))
    return `${subject} is ${after === undefined ? 'removed' : 'added'}`;
  return `${subject} changes from ${show(before)} to ${show(after)}`;
}

export function editsIn(changes: readonly Change[], prop: PropOf): string {
  // One edit of a resource group's name reads the same in each of a construct's resources.
  const distinct = new Map(changes.map((each) => [canonical([propOf(each), [each.before], [each.after]]), each]));
  const clauses = [...new Set([...distinct.values()].map((change) => editIn(change, prop)))];
  return `${inWords(clauses.map((clause, index) => (index === 0 ? clause : clause.replace(/^This/, 'this'))))}.`;
}

export interface Destruction {
  readonly id: string;
  /** The edits themselves. */
  readonly edits: readonly Change[];
  readonly all: readonly Change[];
  /** The main resources that live in a destroyed holder. */
  readonly tenants: readonly Compared[];
  readonly createsFirst: (resource: Compared) => boolean;
  readonly notes: readonly string[];
  readonly obstacles: readonly string[];
}

function consequences({ all, tenants, createsFirst, obstacles }: Destruction): string {
  const isInherited = ({ effect }: Change): boolean => effect === 'lost' || effect === 'stranded';
  const ofHolders = all.filter(isInherited).flatMap(({ cause }) => cause ?? []);
  const destroyed = [...ofHolders, ...all.filter((change) => !isInherited(change))];
  const clauses = [...groupedBy(destroyed, ({ effect }) => effect)].map(
    ([effect, changes]) => `${effect} ${inWords([...new Set(changes.map(({ resource }) => named(resource)))])}`,
  );
  const [loss = 'What depends on that stops working while it is gone.'] = destroyed.flatMap(
    ({ resource, effect }) =>
      (effect === 'replaces' && createsFirst(resource) ? resource.table.lossIfCreatedFirst : undefined) ??
      resource.table.loss ??
      [],
  );
  const used = [...new Set(all.flatMap((change) => change.used ?? []))];
  const contents = [...tenants.map(named), ...(used.length > 0 ? [`${inWords(used)}, which this uses`] : [])];
  const held = contents.length > 0 ? ` It holds ${inWords(contents)}.` : '';
  return `That ${clauses.join(', and ')}.${held}${obstacles.length > 0 ? '' : ` ${loss}`}`;
}

const approval = (id: string): string => `guard.approve({ changeId: '${id}', reason: '...' })`;

export function destructiveMessage(destruction: Destruction, prop: PropOf): string {
  const { id, edits, notes, obstacles } = destruction;
  const details = new Set(edits.flatMap(({ detail }) => detail ?? []));
  const advice =
    obstacles.length > 0
      ? `The apply would fail. ${obstacles.join(' ')} While that is so, ${approval(id)} accepts the loss, and synth still stops.`
      : `Undo the edit, or accept it with ${approval(id)}.`;
  return [editsIn(edits, prop), consequences(destruction), ...details, ...notes, advice].join(' ');
}

export function renamedMessage(destruction: Destruction, gone: Change): string {
  const oldPath = withoutDefault(holderPath(gone.resource));
  return `This looks like "${oldPath}" under a new id. ${consequences(destruction)} To keep everything, call renamedFrom('${oldPath}') on this construct. To delete and recreate it, use ${approval(destruction.id)}, and expect to deploy twice: a create fails as "already exists" while the old one is there.`;
}

/** For a plain resource, or a construct of another stack, that has a new id. */
export function moveAdvice(gone: Compared, { element, path }: Node): string {
  const outermost = element?.node.scopes.find((scope) => enclosingConstruct(scope) === scope);
  const call = outermost
    ? `renamedFrom on ${outermost.node.path}`
    : `moveFromId('${withoutStack(gone.address)}') on it`;
  return `"${withoutDefault(path)}" looks like the same ${gone.table.noun} under a new id. To keep it, call ${call}.`;
}

export function handoverAdvice({ node }: TerraformStack): string {
  return `The stack "${node.id}" has a construct at the same path. If this one has moved there, call movedFrom on that construct, with this stack.`;
}

export function refusedMessage(id: string, edits: string, detail: string | undefined): string {
  return `${edits} The apply would fail. ${detail} Undo the edit, or, if you know that Azure accepts it, accept it with ${approval(id)}.`;
}

export function warningMessage(changes: readonly Change[], prop: PropOf): string {
  return `${editsIn(changes, prop)} ${changes[0].detail}`;
}

/** The first resource, and the others that may be replaced because they take the same value. */
function targetsOf([first, ...rest]: readonly Change[]): string {
  const trailOf = ({ upstream }: Change): string | undefined => upstream?.trail.join();
  const alike = rest.filter((change) => change.mayDestroy && !change.isOfHolder && trailOf(change) === trailOf(first));
  return firstFew([...new Set([first, ...alike].map(({ resource }) => resource.table.standsFor ?? named(resource)))]);
}

export function unknownMessage(changes: readonly Change[], prop: PropOf): string {
  const [first] = changes;
  const { resource, detail, effect, key, upstream, cause, isOfHolder, used } = first;
  const isHidden = effect === 'hidden';
  if (key === undefined && !upstream)
    return isHidden
      ? `Not checked. ${detail}`
      : `"${withoutDefault(resource.path)}" moves into a module. ${detail} ${READ_THE_PLAN}`;
  const destroys = changes.some(
    (change) => change.mayDestroy ?? change.watch?.outcomes.some((each) => each.effect === 'replaces'),
  );
  const target =
    isOfHolder && cause
      ? `${named(cause.resource)}, which holds ${used ? `${used} that this uses` : 'this'}`
      : targetsOf(changes);
  const risk =
    detail ??
    `The guard cannot tell the outcome, which ${destroys ? 'may replace' : 'may disrupt, or be refused for,'} ${target}.`;
  const edits = editsIn(upstream ? [first] : changes, prop);
  return isHidden ? `Not checked: ${edits} ${risk}` : `${edits} ${risk} ${READ_THE_PLAN}`;
}
