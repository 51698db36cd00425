import type { NetworkSecurityRule, NetworkSecurityRuleConfig } from '@cdktf/provider-azurerm/lib/network-security-rule';
import { dependable, TerraformResource } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { isInTree } from '../../base/construct-tree';
import { nameProps } from '../../resource/prop-names';
import { attribute, binding } from '../../terraform/binding';
import { isUnknown } from '../../terraform/unknown';
import { namedChildId } from '../names';
import { NetworkSpec, partMeta } from '../spec';
import { SECURITY_RULE_FIELDS, TrafficAccess } from './props';
import { GroupOfRule, renderSecurityRule } from './render';
import { SecurityRuleSpec } from './spec';

/** The prop that a security rule comes from, which is where a finding about it goes. */
export interface RuleOrigin {
  readonly by: IConstruct;
  readonly path: string;
}

export interface DeclaredRule extends RuleOrigin {
  /** An `azurerm_network_security_rule`. */
  readonly resource: TerraformResource;
  /** It follows from an opening, is an item of `securityRules`, or is the user's own resource. */
  readonly kind: 'derived' | 'stated' | 'plain';
}

const securityRule = binding<NetworkSecurityRuleConfig, NetworkSecurityRule>('network-security-rule');
const IN_GROUP = { network_security_group_name: 'securityGroup.name' };
nameProps(
  {
    type: 'azurerm_network_security_rule',
    madeBy: 'allowInbound',
    derived: { ...IN_GROUP, name: 'allowInbound', priority: 'allowInbound[].priority' },
  },
  {
    type: 'azurerm_network_security_rule',
    child: 'allow-out-',
    madeBy: 'allowTraffic',
    derived: { ...IN_GROUP, name: 'allowTraffic', priority: 'allowTraffic' },
  },
  {
    type: 'azurerm_network_security_rule',
    child: 'rule-',
    madeBy: 'securityRules',
    fields: SECURITY_RULE_FIELDS,
    paths: { '': 'securityRules[]' },
    derived: IN_GROUP,
  },
);

const madeByLibrary = new WeakSet<TerraformResource>();

export const isLibraryRule = (resource: TerraformResource): boolean => madeByLibrary.has(resource);

/** Makes and lists every rule of a subnet's own network security group, stated or derived. */
export class GroupRules {
  public readonly group: GroupOfRule;

  private readonly made: DeclaredRule[] = [];
  private readonly statedDenies: NetworkSecurityRule[] = [];

  public constructor(
    public readonly subnet: Construct,
    private readonly network: NetworkSpec,
    group: TerraformResource,
  ) {
    this.group = {
      resourceGroupName: network.resourceGroup.reference,
      networkSecurityGroupName: attribute(group, 'name'),
    };
  }

  public get all(): DeclaredRule[] {
    return this.made.filter(({ resource }) => isInTree(resource));
  }

  public get hasStatedRules(): boolean {
    return this.made.at(0)?.kind === 'stated';
  }

  /** Call it before any rule is derived. */
  public state(specs: readonly SecurityRuleSpec[]): void {
    // One that is a token may turn out to be either, so it comes between those that deny and those that allow.
    const rank = ({ access }: SecurityRuleSpec): number =>
      isUnknown(access) ? 1 : access === TrafficAccess.DENY ? 0 : 2;
    for (const spec of specs.toSorted((a, b) => rank(a) - rank(b))) {
      const id = namedChildId(this.subnet, 'rule', spec.name);
      const resource = this.create(
        id,
        renderSecurityRule(spec, this.group),
        { by: this.subnet, path: spec.path },
        'stated',
      );
      if (spec.access !== TrafficAccess.ALLOW) this.statedDenies.push(resource);
    }
  }

  public derive(config: NetworkSecurityRuleConfig, origin: RuleOrigin): NetworkSecurityRule {
    return this.create(config.name, config, origin, 'derived');
  }

  private create(
    id: string,
    config: NetworkSecurityRuleConfig,
    { by, path }: RuleOrigin,
    kind: DeclaredRule['kind'],
  ): NetworkSecurityRule {
    const resource = securityRule(this.subnet, id, { ...config, ...partMeta(this.network) });
    madeByLibrary.add(resource);
    this.made.push({ by, path, resource, kind });
    // Traffic in use must not be denied before its exceptions are allowed.
    for (const deny of config.access === 'Deny' ? [] : this.statedDenies) {
      const mayMeet = deny.directionInput === config.direction || isUnknown([deny.directionInput, config.direction]);
      if (mayMeet) (deny.dependsOn ??= []).push(dependable(resource));
    }
    return resource;
  }
}
