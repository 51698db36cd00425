// Writes the files of an app, all or none.
import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ImportError } from '../import-error';

/** Text by file name. A file without text is one that an earlier run may have left, and has to go. */
export type Files = Readonly<Record<string, string | undefined>>;

function expectRoom(paths: readonly string[], force: boolean): void {
  const taken = paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  const folder = taken.find((path) => lstatSync(path).isDirectory());
  if (folder) throw new ImportError(`${folder} is a folder, so nothing was written.\nGive --out another folder.`);
  if (taken.length > 0 && !force) {
    throw new ImportError(
      `That would overwrite ${taken.join(', ')}, so nothing was written.\nGive --out another folder, or add --force.`,
    );
  }
}

/** Drafts every file before it touches any, and keeps each old one until all the new are in place. */
function replaceAll(folder: string, files: Files): void {
  const drafts = mkdtempSync(join(folder, '.azcompute-draft-'));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    moves.unshift([from, to]);
  };
  try {
    for (const [name, text] of Object.entries(files)) {
      if (text !== undefined) writeFileSync(join(drafts, name), text, { flush: true });
    }
    for (const name of Object.keys(files)) {
      const target = join(folder, name);
      if (lstatSync(target, { throwIfNoEntry: false })) move(target, join(drafts, `${name}.old`));
      if (files[name] !== undefined) move(join(drafts, name), target);
    }
  } catch (error) {
    try {
      for (const [from, to] of moves) renameSync(to, from);
    } catch {
      throw new ImportError(`${folder} was left half written.\nThe files that it had are in ${drafts}, as NAME.old.`);
    }
    rmSync(drafts, { recursive: true });
    throw error;
  }
  rmSync(drafts, { recursive: true });
}

export function writeFiles(folder: string, files: Files, force: boolean): void {
  let madeFolder: string | undefined;
  try {
    expectRoom(
      Object.keys(files).map((name) => join(folder, name)),
      force,
    );
    madeFolder = mkdirSync(folder, { recursive: true });
    replaceAll(folder, files);
  } catch (error) {
    if (error instanceof ImportError) throw error;
    if (madeFolder) rmSync(madeFolder, { recursive: true });
    throw new ImportError(
      `${folder} could not be written, and is as it was: ${(error as Error).message}\n` +
        'Give --out a folder that you may write to.',
    );
  }
}
