// Which SKU files apply to which constructs of an app.
import { IConstruct } from 'constructs';
import { resolve } from 'node:path';
import { getOrCreate } from '../../base/collections';
import { appState, findUpwards } from '../../base/construct-tree';
import { listOrFault } from '../../base/saved-json';
import { addEnrolment } from '../../engine/rules/ledger';
import { defineRules } from '../../engine/rules/rule';
import { learnPage } from '../../engine/rules/sources';
import { readSkuList, SkuList } from './sku-list';

export interface SkuFile {
  /** Absolute. */
  readonly path: string;
  /** Empty when the file has a fault. */
  readonly list: SkuList;
  readonly fault?: string;
}

export const saveCommand = (region = '<region>'): string => `az vm list-skus --all -o json --location ${region}`;

const FILE_RULES = defineRules<SkuFile>({
  id: 'size/unusable-sku-file',
  severity: 'error',
  catches: 'A SKU file that is missing, empty, cut off, too large or not the JSON list of sizes.',
  sources: [learnPage('rest/api/compute/resource-skus/list')],
  check({ path, fault }, judge) {
    if (fault) judge.fail('useSkuFile', `The SKU file ${path} ${fault}. Save the output of: ${saveCommand()}`);
  },
});

const skuFilesOf = appState(() => ({
  byPath: new Map<string, SkuFile>(),
  byScope: new Map<IConstruct, SkuFile[]>(),
}));

export function addSkuFile(scope: IConstruct, path: string): void {
  const { byPath, byScope } = skuFilesOf(scope);
  const absolute = resolve(path);
  const file = getOrCreate(byPath, absolute, () => ({ path: absolute, ...listOrFault(() => readSkuList(absolute)) }));
  getOrCreate(byScope, scope, (): SkuFile[] => []).unshift(file);
  addEnrolment({ construct: scope, rules: FILE_RULES, spec: () => file });
}

/** The files of the nearest scope that has any, latest first. An outer scope's may be of another subscription. */
export function skuFilesFor(construct: IConstruct): readonly SkuFile[] {
  const { byScope } = skuFilesOf(construct);
  return (byScope.size > 0 && findUpwards(construct, (scope) => byScope.get(scope))) || [];
}
