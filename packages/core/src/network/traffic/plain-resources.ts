// The plain resources of an app that bear on the traffic of a `Network`'s subnets.
import { TerraformProvider, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { groupedBy } from '../../base/collections';
import { Judge } from '../../engine/rules/rule';
import { comparisonKey } from '../../terraform/expression';
import { Locals } from '../../terraform/locals';
import { isUnknown } from '../../terraform/unknown';
import { isLibraryRule } from '../security-rules/wiring';
import { GroupRule, groupRuleOf, textArgumentOf } from './group-rule';

/** The ways in which a plain rule can name a group. */
export interface GroupNames {
  /** The resource's attribute, which no other group has. */
  readonly reference: string;
  /** A group in another resource group may have this name too. */
  readonly given: string;
  /** The spellings of its resource group's name. */
  readonly resourceGroups: readonly string[];
  readonly provider?: TerraformProvider;
}

const resourcesByType = (app: IConstruct): Map<string, TerraformResource[]> =>
  groupedBy(
    app.node.findAll().filter((each) => TerraformResource.isTerraformResource(each)),
    ({ terraformResourceType }) => terraformResourceType,
  );

export function resourcesOfType(judge: Judge, type: string): readonly TerraformResource[] | undefined {
  return judge.once(resourcesByType, judge.scope.node.root).get(type);
}

const newLocals = (): Locals => new Locals();
const localsIn = (judge: Judge): Locals => judge.once(newLocals, judge.scope.node.root);

function byGroupName(rules: readonly TerraformResource[], judge: Judge): Map<string, TerraformResource[]> {
  return groupedBy(
    rules.filter((rule) => !isLibraryRule(rule)),
    (rule) => localsIn(judge).keyOf(rule, textArgumentOf(rule, 'networkSecurityGroupName')),
  );
}

const plainRule = (resource: TerraformResource): GroupRule =>
  groupRuleOf({ resource, by: resource, path: 'access', kind: 'plain' });

export function plainRulesOf(judge: Judge, { reference, given, resourceGroups, provider }: GroupNames): GroupRule[] {
  const all = resourcesOfType(judge, 'azurerm_network_security_rule');
  const byName = all && judge.once(byGroupName, all);
  if (!byName?.size) return [];
  const naming = (name: string): TerraformResource[] => byName.get(localsIn(judge).keyOf(judge.scope, name)) ?? [];
  const homes = resourceGroups.map((name) => comparisonKey(judge.scope, name));
  const namesakes = naming(given).flatMap((resource): GroupRule[] => {
    const home = textArgumentOf(resource, 'resourceGroupName');
    const isAtHome = homes.includes(comparisonKey(resource, home));
    // Another stack or provider may deploy the same names to another subscription.
    const isBeside =
      resource.cdktfStack === TerraformStack.of(judge.scope) && resource.provider?.alias === provider?.alias;
    if (isAtHome && isBeside) return [plainRule(resource)];
    const mayBeHere = isAtHome || isUnknown(home) || resourceGroups.every(isUnknown);
    return mayBeHere ? [{ ...plainRule(resource), isConditional: true }] : [];
  });
  return [...naming(reference).map(plainRule), ...namesakes];
}
