// Puts a variable in the place of each value that the frozen programs pass.
import { Rules } from '@azcompute/core';
import { App, TerraformStack, TerraformVariable, Testing, Token } from 'cdktf';
import { tmpdir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { FrozenProgram, Topics } from '../frozen/topics';
import { editable, VALID } from './frozen-programs';
import { Edit, run, Site } from './mutation';

export interface Place {
  /** Such as `AksCluster(2).systemPool.fips`. */
  readonly name: string;
  readonly program: FrozenProgram;
  readonly site: Site;
}

export const newStack = () => new TerraformStack(new App({ outdir: tmpdir(), stackTraces: false }), 'main');

export const everyPlaceWhere = (isWanted: (site: Site) => boolean, topics: Topics): Place[] =>
  Object.values(topics)
    .flatMap((topic) => Object.values(topic))
    .flatMap((program) =>
      run(editable(program), newStack(), '')
        .filter(isWanted)
        .map((site) => ({ name: site.path.replace(/^\d+:|\[\d+\]/g, ''), program, site })),
    );

/** The first place at which each such value is given, on each construct. */
export function placesWhere(isWanted: (site: Site) => boolean): Place[] {
  const all = everyPlaceWhere(isWanted, VALID);
  return [...new Map(all.toReversed().map((place) => [place.name, place])).values()];
}

export function outcome({ program, site }: Place, edit: Edit) {
  const stack = newStack();
  try {
    run(editable(program), stack, '', new Map([[site.path, edit]]));
  } catch (error) {
    if ((error as Error).name !== 'InvalidPropsError') throw error;
    return { refusal: (error as Error).message.replace(/TOKEN\.\d+/g, '') };
  }
  const findings = Rules.of(stack).findings();
  const output = JSON.parse(Testing.synth(stack));
  delete output.variable;
  return { findings, output };
}

function typedAs(value: unknown, token: unknown): unknown {
  if (!Array.isArray(value)) return typeof value === 'number' ? Token.asNumber(token) : Token.asString(token);
  return typeof value[0] === 'number' ? Token.asNumberList(token) : Token.asList(token);
}

/** Whether `variable.value`, or the text that an untyped function gives, does anything else than a typed token. */
export function differsUntyped(place: Place): boolean {
  const [typed, ...untyped] = [typedAs, (_value, token) => token, (_value, token) => Token.asString(token)].map(
    (wrap) => outcome(place, ({ value }, stack) => wrap(value, new TerraformVariable(stack, 'given', {}).value)),
  );
  return untyped.some((each) => !isDeepStrictEqual(each, typed));
}
