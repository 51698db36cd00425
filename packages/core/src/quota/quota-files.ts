// Which quota files apply to which constructs of an app.
import { IConstruct } from 'constructs';
import { resolve } from 'node:path';
import { getOrCreate } from '../base/collections';
import { appState, findUpwards } from '../base/construct-tree';
import { listOrFault } from '../base/saved-json';
import { readUsageList, UsageList } from './usage-list';

export interface QuotaFile {
  /** Absolute. */
  readonly path: string;
  readonly region: string;
  /** Empty when the file has a fault. */
  readonly list: UsageList;
  /** Completes "The quota file FILE ...". */
  readonly fault?: string;
}

export const usageCommand = (region: string): string => `az vm list-usage --location ${region} -o json`;

const quotaFilesOf = appState(() => ({
  byPath: new Map<string, QuotaFile>(),
  byScope: new Map<IConstruct, QuotaFile[]>(),
}));

export function addQuotaFile(scope: IConstruct, given: string, region: string): QuotaFile {
  const { byPath, byScope } = quotaFilesOf(scope);
  const path = resolve(given);
  const first = getOrCreate(byPath, path, () => ({ path, region, ...listOrFault(() => readUsageList(path)) }));
  const fault = `is given for ${first.region} too, and each region has quotas of its own`;
  const file = first.region === region ? first : { path, region, list: new Map(), fault };
  getOrCreate(byScope, scope, (): QuotaFile[] => []).unshift(file);
  return file;
}

export function hasQuotaFiles(scope: IConstruct): boolean {
  return quotaFilesOf(scope).byScope.size > 0;
}

/** The files of the nearest scope that has any, latest first. An outer scope's may be of another subscription. */
export function quotaFilesFor(construct: IConstruct): readonly QuotaFile[] {
  const { byScope } = quotaFilesOf(construct);
  return findUpwards(construct, (scope) => byScope.get(scope)) ?? [];
}
