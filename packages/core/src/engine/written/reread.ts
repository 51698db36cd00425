// From a construct's resources as they will be written to the props that would have written them.
import { asBindingConfig } from '../../terraform/binding-config';
import { Block, isBlock } from '../../terraform/block';
import { Edit, editsBetween, madeOf, pathOfSteps, Steps, valueAtSteps, withValueAt } from '../../terraform/edits';
import { CheckLog, InvalidPropsError } from '../checks/check-log';
import { propBehind } from '../fields/prop-behind';
import { readingRowByRow, Unreadable } from '../fields/read';
import { markedIfAsked } from '../fields/stated';
import { AppResources } from './app-resources';
import { guessedAt } from './guesses';
import { isSameProp, mergeProps } from './merge-props';
import { WrittenPart, Reading } from './reading';
import { Referents } from './referents';
import { asTypeOf, withWholeTokens } from './typed-values';

/** An edit to a resource of ours, or a whole plain resource. */
export interface Change {
  readonly part: WrittenPart;
  readonly edit?: Edit;
}

/** A resource that has changed what the rules see. */
export interface Source {
  readonly part: WrittenPart;
  /** Where its props are among the construct's. */
  readonly at: string;
  /** For a plain resource, every argument. */
  readonly edits: readonly Edit[];
}

interface WrittenProps {
  readonly props: unknown;
  readonly log: CheckLog;
  readonly sources: readonly Source[];
}

export interface Reread extends WrittenProps {
  /** The changes that no prop could take, each with the check's words. */
  readonly unreadable: ReadonlyMap<Change, string>;
}

/** A binding renders a key for every argument, set or not. */
const setIn = (body: Block): Edit[] => editsBetween({}, body).filter(({ value }) => !isBlock(value));

/** Whether the edit writes out the very value of its prop, which the library may leave unwritten. */
function restatesProp({ fields, at = [] }: WrittenPart, { steps, value }: Edit, props: unknown): boolean {
  const prop = propBehind(fields, pathOfSteps(steps));
  return (
    prop !== undefined && value !== undefined && valueAtSteps(props, [...at, ...(prop.match(/\w+/g) ?? [])]) === value
  );
}

export class Rereader {
  public readonly changes: readonly Change[];

  private readonly asMade = new Map<WrittenPart, unknown>();

  public constructor(
    private readonly reading: Reading,
    private readonly resources: AppResources,
    private readonly referents: Referents,
  ) {
    this.changes = reading.parts.flatMap((part): Change[] =>
      madeOf(part.resource) ? (resources.edited.get(part.resource) ?? []).map((edit) => ({ part, edit })) : [{ part }],
    );
  }

  public reread(): Reread {
    const unreadable = new Map<Change, string>();
    const withAll = this.attempt(this.changes);
    const taken = typeof withAll === 'string' ? this.usable(unreadable) : this.changes;
    const whole = typeof withAll === 'string' ? this.attempt(taken) : withAll;
    if (typeof whole === 'string') return { props: undefined, log: new CheckLog(), sources: [], unreadable };
    const reaches = ({ part, edit }: Change): boolean => {
      // That spares a reading for each tag of a tagging aspect.
      if (!edit || (edit.steps[0] === 'tags' && 'tags' in part.fields)) return true;
      if (restatesProp(part, edit, whole.props)) return true;
      const without = this.attempt(taken.filter((other) => other.edit !== edit));
      return typeof without === 'string' || !isSameProp(part.resource, without.props, whole.props);
    };
    const reached = new Set(taken.filter(reaches).map(({ edit }) => edit));
    const sources = whole.sources.map((source) =>
      madeOf(source.part.resource) ? { ...source, edits: source.edits.filter((edit) => reached.has(edit)) } : source,
    );
    return { ...whole, sources: sources.filter(({ edits }) => edits.length > 0), unreadable };
  }

  /** One bad value must not hide the other changes. Those of one block may need each other, so they go together. */
  private usable(unreadable: Map<Change, string>): Change[] {
    const taken: Change[] = [];
    const take = (changes: readonly Change[]): string | undefined => {
      const result = this.attempt([...taken, ...changes]);
      return typeof result === 'string' ? result : void taken.push(...changes);
    };
    for (const change of this.changes) {
      if (taken.includes(change)) continue;
      if (!change.edit) {
        // A plain resource needs no other change.
        const alone = this.attempt([change]);
        if (typeof alone === 'string') unreadable.set(change, alone);
        else taken.push(change);
        continue;
      }
      const isBeside = ({ part, edit }: Change): boolean =>
        part === change.part && edit?.steps[0] === change.edit?.steps[0];
      const block = this.changes.filter((each) => isBeside(each) && !taken.includes(each) && !unreadable.has(each));
      const problem = take(block) && take([change]);
      if (problem) unreadable.set(change, problem);
    }
    return taken;
  }

  /** The props with these changes, or what is wrong with them. */
  private attempt(changes: readonly Change[]): WrittenProps | string {
    try {
      const { props, sources } = this.propsWith(changes);
      const log = new CheckLog();
      const checked = this.reading.check.parse(props, '', log);
      return log.problems[0] ?? { props: markedIfAsked(checked, this.reading.check.members, props), log, sources };
    } catch (error) {
      const { name, message } = error as Error;
      // A reader takes apart what it expects to be literal.
      return name === 'InvalidPropsError' && !message.includes(Unreadable.name)
        ? (message.split('\n  ')[1] ?? message)
        : 'no prop takes a value of this form.';
    }
  }

  private propsWith(changes: readonly Change[]): Omit<WrittenProps, 'log'> {
    let { props } = this.reading;
    const sources: Source[] = [];
    for (const part of new Set(changes.map((change) => change.part))) {
      const { resource, at: place = [] } = part;
      const adopt = (value: unknown): unknown => this.referents.completed(resource, value);
      const made = madeOf(resource)?.body;
      if (made) {
        const edits = changes.flatMap((change) => (change.part === part && change.edit ? [change.edit] : []));
        const body = edits.reduce<unknown>(
          (all, { steps, value }) => withValueAt(all, steps, asTypeOf(valueAtSteps(made, steps), value)),
          made,
        );
        if (!this.asMade.has(part)) this.asMade.set(part, read(part, made, made));
        const merged = mergeProps(valueAtSteps(props, place), this.asMade.get(part), read(part, body as Block, made), {
          scope: resource,
          adopt,
        });
        props = withValueAt(props, place, merged);
        sources.push({ part, at: pathOfSteps(place), edits });
      } else {
        const body = this.resources.bodyOf(resource);
        const { addedTo } = part;
        const list = (addedTo && (valueAtSteps(props, addedTo) as unknown[] | undefined)) ?? [];
        const at: Steps = addedTo ? [...addedTo, list.length] : place;
        if (addedTo) props = withValueAt(props, addedTo, list);
        props = withValueAt(props, at, adopt(read(part, body, {})));
        sources.push({ part, at: pathOfSteps(at), edits: setIn(body) });
      }
    }
    return { props, sources };
  }
}

function read(part: WrittenPart, body: Block, made: Block): unknown {
  const config = asBindingConfig(part.resource.terraformResourceType, withWholeTokens(body));
  const props = readingRowByRow(() => part.read(config as never));
  const guessed = guessedAt(part, made, body, props);
  if (guessed !== undefined) throw new InvalidPropsError(`${guessed} is a token, and its value picks among props`);
  return props;
}
