import { TerraformLocal, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { addIfNew } from '../base/collections';
import { localValue } from './cdktf-private';
import { isLocal } from './elements';
import { comparisonKey } from './expression';

/** The locals of an app that no longer changes. */
export class Locals {
  private byKey?: Map<string, TerraformLocal>;

  /** The `comparisonKey` of the value, or of what it holds if it is just a local. */
  public keyOf(scope: IConstruct, value: string): string {
    const seen = new Set<string>();
    let key = comparisonKey(scope, value);
    while (key.includes(':local.') && addIfNew(seen, key)) {
      const local = this.localsOf(scope.node.root).get(key);
      if (local) key = comparisonKey(local, Token.asString(localValue(local)));
    }
    return key;
  }

  private localsOf(app: IConstruct): Map<string, TerraformLocal> {
    const entryOf = (local: TerraformLocal): [string, TerraformLocal] => [comparisonKey(local, local.asString), local];
    return (this.byKey ??= new Map(app.node.findAll().filter(isLocal).map(entryOf)));
  }
}
