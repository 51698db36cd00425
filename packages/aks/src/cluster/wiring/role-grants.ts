import { PrincipalType, RoleGrant } from '@azcompute/core';
import {
  appState,
  comparisonKey,
  getOrCreate,
  isUnstated,
  MetaProps,
  Referent,
  requestRole,
} from '@azcompute/core/internal';
import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { RolePurpose, RoleSelector } from '../props/roles';
import { MadeElsewhere, SharedChildren } from './shared-children';

export interface Principal {
  /** For messages, such as `the cluster's identity`. */
  readonly label: string;
  /** Absent when nobody said. */
  readonly id?: string;
  readonly type?: PrincipalType;
  /** Set for an identity that the caller gave, which another cluster may have too. */
  readonly isShareable?: boolean;
}

export interface RoleNeed {
  /** Starts the grant's construct id. */
  readonly kind: string;
  readonly purpose: RolePurpose;
  readonly role: string;
  readonly target: Referent;
  /** The prop that brings the need. */
  readonly path: string;
  /** Set when the target is a list that only Terraform can count. */
  readonly isList?: boolean;
  /** Set when only Terraform knows whether the role is needed. */
  readonly isUncertain?: boolean;
  /** Set when the cluster or the pool waits for the role. */
  readonly comesFirst?: boolean;
}

/** No resource can be made for it at synth. */
export const isOpen = ({ isList = false, isUncertain = false }: RoleNeed): boolean => isList || isUncertain;

/** A construct that needs a role, and the meta-arguments that hold in its stack. */
export interface Requester {
  readonly construct: Construct;
  readonly meta: MetaProps;
}

/** Which roles the deployer may grant. */
export interface GrantChoices {
  readonly grantRoles: boolean;
  readonly requestRoles?: readonly RoleSelector[];
}

export interface UngrantedRole {
  readonly principal: Principal;
  readonly need: RoleNeed;
  /** Whether `requestRoles` picks it. */
  readonly isRequested: boolean;
}

export const NETWORK_CONTRIBUTOR = 'Network Contributor';

/** The grants to identities that several clusters may have. Azure refuses a second grant of one role on one scope. */
const sharedGrantsOf = appState(() => new Map<string, RoleGrant>());

/** Grants a cluster's roles, each once, and keeps a list of those that it cannot or may not grant. */
export class RoleGrants {
  public readonly ungranted: UngrantedRole[] = [];
  /** Every need so far, granted or not. */
  public readonly needs: RoleNeed[] = [];
  /** The calls, such as `grantAccess("ci")`, of which a role is not granted although `requestRoles` does not pick it. */
  public readonly unmetCalls = new Set<string>();
  private readonly grants: SharedChildren<RoleGrant[]>;

  public constructor(
    private readonly cluster: Construct,
    private readonly choices: GrantChoices,
    private readonly madeElsewhere: MadeElsewhere[],
  ) {
    this.grants = new SharedChildren(cluster);
  }

  /** Gives what has to exist before the role is used. `call` is the method call that asks for the roles, if one does. */
  public grant(
    requester: Requester,
    principal: Principal,
    needs: readonly RoleNeed[],
    call?: string,
  ): TerraformResource[] {
    // An adopted cluster has the roles that it needs, and Azure refuses to assign one twice.
    const isAssumed = call === undefined && isUnstated(this.choices, 'grantRoles');
    return needs.flatMap((need) => {
      if (isAssumed && !this.isRequested(need)) return [];
      const grants = this.grantOnce(requester, principal, need);
      if (call !== undefined && grants.length === 0 && !this.isRequested(need)) this.unmetCalls.add(call);
      return grants.map(({ resource }) => resource);
    });
  }

  private isRequested(need: RoleNeed): boolean {
    return this.choices.requestRoles?.some((selector) => picks(this.cluster, selector, need)) ?? false;
  }

  private grantOnce({ construct, meta }: Requester, principal: Principal, need: RoleNeed): RoleGrant[] {
    const { kind, role, target, path } = need;
    let isAnotherClusters = false;
    const grants = this.grants.once(construct, { kind: `${kind}-role`, referent: target, role }, (scope, id) => {
      this.needs.push(need);
      const principalId = principal.id;
      if (!this.choices.grantRoles || this.isRequested(need) || principalId === undefined || isOpen(need)) {
        this.leaveToOthers(construct, principal, need);
        return [];
      }
      const { provider, dependsOn } = meta;
      const props = { role, scopeId: target.id, principalId, principalType: principal.type, provider, dependsOn };
      const make = (): RoleGrant => new RoleGrant(scope, id, props);
      if (!principal.isShareable) return [make()];
      const key = [principalId, role, target.id].map((part) => comparisonKey(scope, part)).join('|');
      isAnotherClusters = sharedGrantsOf(scope).has(key);
      return [getOrCreate(sharedGrantsOf(scope), key, make)];
    });
    for (const child of grants.filter((each) => isAnotherClusters || this.grants.isOutOfReach(construct, each))) {
      this.madeElsewhere.push({ neededBy: construct, path, what: `${role} on ${target.id}`, child });
    }
    return grants;
  }

  private leaveToOthers(requester: Construct, principal: Principal, need: RoleNeed): void {
    this.ungranted.push({ principal, need, isRequested: this.isRequested(need) });
    requestRole(this.cluster, {
      role: need.role,
      scopeId: need.target.id,
      principalId: principal.id,
      principalDescription: principal.label,
      constructPath: requester.node.path,
      neededFirst: need.comesFirst ?? false,
    });
  }
}

export function picks(scope: Construct, { purpose, scopeId }: RoleSelector, need: RoleNeed): boolean {
  if (purpose !== need.purpose) return false;
  return scopeId === undefined || comparisonKey(scope, scopeId) === comparisonKey(scope, need.target.id);
}

export function managedIdentity(label: string, id: string | undefined, isShareable = false): Principal {
  return { label, id, type: PrincipalType.SERVICE_PRINCIPAL, isShareable };
}
