// `azcompute import`: state file, live resources, program, files.
import { writeProgram } from '../code/write-program';
import { ImportError } from '../import-error';
import { ModuleNames } from '../module-names';
import { adoptionsOf, Program } from '../program';
import { LiveResource } from '../state/live-resource';
import { readState } from '../state/read-state';
import { SAVE_STATE } from '../state/state-file';
import { translate } from '../translate/translate';
import { REMOVED_FILE, removedBlocks } from './removed-blocks';
import { summaryOf } from './summary';
import { writeFiles } from './write-files';

export interface ImportOptions {
  readonly out: string;
  readonly only?: readonly string[];
  readonly sameState?: boolean;
  readonly force?: boolean;
}

/** A taint and a deposed object move with their instance, and the first plan would act on them. */
function expectMovable({ address, isTainted, hasDeposed }: LiveResource): void {
  const again = `Then save the state again: ${SAVE_STATE}`;
  if (hasDeposed) {
    throw new ImportError(
      `${address} has a deposed object, which the first plan would destroy.\n` +
        `Finish its replacement with terraform apply. ${again}`,
    );
  }
  if (isTainted) {
    throw new ImportError(
      `${address} is tainted, so the first plan would replace it.\n` +
        `If it is sound, run terraform untaint '${address}'. ${again}`,
    );
  }
}

function expectConstructs({ constructs, leftOutside }: Program): void {
  if (constructs.length > 0) return;
  const reasons = leftOutside.map(({ live, reason }) => `\n  ${live.address}: ${reason}`);
  throw new ImportError(`No construct can take over what was chosen, so nothing was written.${reasons.join('')}`);
}

/** Writes the app, and gives the summary. */
export async function importState(path: string, options: ImportOptions, modules: ModuleNames): Promise<string> {
  const { out, only, sameState = false, force = false } = options;
  const state = readState(path, only);
  const program = translate(state, sameState);
  expectConstructs(program);
  const adopted = adoptionsOf(program).map(({ live }) => live);
  if (sameState) adopted.forEach(expectMovable);
  const addresses = state.managed.map(({ address }) => address);
  const files = {
    ...(await writeProgram(program, { sameState, addresses, modules })),
    ...(sameState ? {} : { [REMOVED_FILE]: removedBlocks(adopted, state.managed) }),
  };
  writeFiles(out, { [REMOVED_FILE]: undefined, ...files }, force);
  return summaryOf({ state, program, out, files: Object.keys(files), sameState, tool: modules.framework });
}
