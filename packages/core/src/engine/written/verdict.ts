// Judges an app as it will be written. One with no edit and no attached plain resource is judged once, as declared.
// Any other is judged as declared and as written, and what is new in the second judgement is blamed on what was written.
import { TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { getOrCreate } from '../../base/collections';
import { isInTree } from '../../base/construct-tree';
import { Edit, instancesOf, pathOfSteps } from '../../terraform/edits';
import { redeclareChecks } from '../checks/check-props';
import { Redeclaration } from '../rules/declarations';
import { judgeApp } from '../rules/judge-app';
import { Verdict } from '../rules/judgement';
import { Enrolment, ledgerOf } from '../rules/ledger';
import { AppResources } from './app-resources';
import { Blame, BlamedSource } from './blame';
import { Family } from './family';
import { leftBehind } from './left-behind';
import { readersOf, Reading } from './reading';
import { Referents } from './referents';
import { Reread, Rereader } from './reread';
import { Unread, WRITTEN_RULES } from './rules';
import { tagReadings } from './tags';
import { unknownKeysIn } from './unknown-keys';

const LEFT = 'Only `terraform plan` and Azure will judge it.';
const NO_PROP = `no prop stands for what is set there. ${LEFT}`;
const LEFT_BEHIND =
  'a prop would have changed that too, where an edit leaves it. The rules judged what the prop would write: edit that as well, or use the prop.';
const REPEATED = 'count or for_each decides how many there are. The rules and sums count one, and give no error.';

class WrittenApp {
  public readonly unread: Unread = { unknownKeys: [], unjudged: [] };
  public readonly sources: BlamedSource[] = [];
  public readonly rereads = new Map<Reading, Reread>();

  private readonly families = new Map<IConstruct, Family>();
  private readonly referents = new Referents();
  private readonly accountedFor = new Set<Edit>();
  private readonly reread = new Set<IConstruct | undefined>();

  public constructor(
    app: IConstruct,
    private readonly resources: AppResources,
  ) {
    for (const { construct, readings } of readersOf(app)) {
      for (const reading of readings(resources)) if (isInTree(construct)) this.read(reading, construct);
    }
    for (const reading of tagReadings(resources, (edit) => !this.accountedFor.has(edit))) {
      this.read(reading, reading.construct);
    }
    for (const [resource, edits] of resources.edited) for (const edit of edits) this.noteIfUnread(resource, edit);
  }

  private read(reading: Reading, owner: IConstruct): void {
    const { construct, follows } = reading;
    const family = getOrCreate(this.families, follows ?? owner, () => new Family(this.resources));
    family.readings.push(reading);
    const rereader = new Rereader(reading, this.resources, this.referents);
    if (rereader.changes.length === 0 && !(follows && this.reread.has(follows))) return;

    const reread = rereader.reread();
    for (const [{ part, edit }, problem] of reread.unreadable) {
      const { resource } = part;
      if (edit && unknownKeysIn(resource, edit).length > 0) continue;
      if (edit) this.accountedFor.add(edit);
      if (edit && edit.steps[0] !== 'tags') family.hasUnreadableEdit = true;
      const attribute = edit ? pathOfSteps(edit.steps) : 'name';
      this.unread.unjudged.push({
        resource,
        attribute,
        text: `the props cannot express it (${problem.replace(/\.$/, '')}). ${LEFT}`,
      });
    }
    for (const source of reread.sources) {
      const { resource } = source.part;
      for (const edit of source.edits) {
        this.accountedFor.add(edit);
        const text = source.part.readsInPart;
        if (text) this.unread.unjudged.push({ resource, attribute: pathOfSteps(edit.steps), text });
      }
      const instances = instancesOf(resource);
      if (instances !== 1 && !this.resources.edited.has(resource)) {
        const attribute = (resource.forEach ?? this.resources.bodyOf(resource).for_each) ? 'for_each' : 'count';
        this.unread.unjudged.push({ resource, attribute, text: REPEATED });
      }
      for (const attribute of leftBehind(source.part, reading.props, reread.props, this.resources)) {
        this.unread.unjudged.push({ resource, attribute, text: LEFT_BEHIND });
      }
      this.sources.push({ ...source, construct, isSure: () => family.isSure });
    }
    if (reread.props === undefined || (reread.sources.length === 0 && !this.reread.has(follows))) return;
    this.rereads.set(reading, reread);
    this.reread.add(construct);
  }

  private noteIfUnread(resource: TerraformResource, edit: Edit): void {
    const unknown = unknownKeysIn(resource, edit);
    this.unread.unknownKeys.push(...unknown.map((key) => ({ ...key, resource })));
    if (unknown.length > 0 || this.accountedFor.has(edit) || edit.steps[0] === 'timeouts') return;
    this.unread.unjudged.push({ resource, attribute: pathOfSteps(edit.steps), text: NO_PROP });
  }
}

function whileRedeclared<Result>({ rereads }: WrittenApp, run: () => Result): Result {
  const redeclaration = new Redeclaration();
  try {
    for (const [reading, { props, log }] of rereads) {
      redeclaration.replace(reading.declared ?? [], () => {
        redeclareChecks(reading.construct, reading.props, reading.check, log);
        reading.enrol(props);
      });
    }
    redeclaration.apply();
    return run();
  } finally {
    redeclaration.undo();
  }
}

/** Runs `look` while the enrolments and their specs are as they will be written. It must render nothing. */
export function asWritten<Result>(app: IConstruct, look: () => Result): Result {
  return whileRedeclared(new WrittenApp(app, new AppResources(app)), look);
}

function judgeRedeclared(app: IConstruct, written: WrittenApp): Verdict {
  const ofProps = (): Enrolment[] => ledgerOf(app).enrolments.filter(({ readsOutput }) => !readsOutput);
  if (written.rereads.size === 0) return judgeApp(app, ofProps());
  const blame = new Blame(written.sources);
  judgeApp(app, ofProps(), (located) => blame.noteDeclared(located));
  return whileRedeclared(written, () => judgeApp(app, ofProps(), (located) => blame.restate(located)));
}

export function judgeWritten(scope: IConstruct): Verdict {
  const app = scope.node.root;
  const resources = new AppResources(app);
  if (resources.isUntouched) return judgeApp(app);
  const written = new WrittenApp(app, resources);
  if (written.rereads.size === 0 && Object.values(written.unread).flat().length === 0) return judgeApp(app);

  const verdict = judgeRedeclared(app, written);
  // Rendering reads the declarations too, so the rules that render run after those are back.
  const { findings } = judgeApp(app, [
    { construct: app, rules: WRITTEN_RULES, spec: () => written.unread } as Enrolment,
    ...ledgerOf(app).enrolments.filter(({ readsOutput }) => readsOutput),
  ]);
  return { ...verdict, findings: [...verdict.findings, ...findings] };
}
