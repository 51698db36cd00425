import { defineRules, isGuid, isInTree, isUnknown, learnPage, providerFile } from '@azcompute/core/internal';
import { isOpen, UngrantedRole } from '../wiring/role-grants';
import { clusterNeeds } from '../wiring/role-needs';
import { ClusterView } from './view';

const MAKE_IDENTITY_FIRST =
  ' A new cluster makes its identity in the same apply, so give it ClusterIdentity.userAssigned with one that exists.';

function describeGrant({ principal, need }: UngrantedRole): string {
  return `${need.role} on ${need.isList ? 'each of ' : ''}${need.target.id} to ${principal.label}`;
}

function causeOf({ spec, ungranted }: ClusterView): [path: string, cause: string] {
  if (!spec.grantRoles) return ['grantRoles', 'The cluster grants no roles'];
  const unasked = ungranted.filter(({ isRequested }) => !isRequested);
  if (unasked.length === 0) return ['requestRoles', 'The cluster leaves some roles to others'];
  if (unasked.every(({ need }) => isOpen(need))) {
    const [{ need }] = unasked;
    return [need.path, `${need.isList ? 'The list' : 'Whether the role is needed'} is known only when Terraform runs`];
  }
  return ['identity', 'The identity was given without its principalId, so it cannot be granted roles'];
}

export const IDENTITY_RULES = defineRules<ClusterView>(
  {
    id: 'aks/roles-not-granted',
    severity: 'warning',
    catches: 'Roles that the cluster needs and does not grant. The finding lists them.',
    sources: [learnPage('azure/aks/managed-identity-overview'), learnPage('azure/aks/concepts-network-cni-overview')],
    check(view, judge) {
      if (view.ungranted.length === 0) return;
      const [path, cause] = causeOf(view);
      const isTooLate = view.spec.identity.kind === 'owned' && view.ungranted.some(({ need }) => need.comesFirst);
      judge.fail(
        path,
        `${cause}. Have someone grant these, the cluster identity's before the cluster or pool is created: ${view.ungranted.map(describeGrant).join('; ')}.${isTooLate ? MAKE_IDENTITY_FIRST : ''}`,
      );
    },
  },
  {
    id: 'aks/made-by-another',
    severity: 'warning',
    catches: 'A role or route that a cluster or pool needs, and that another cluster or a pool in another stack makes.',
    sources: [providerFile('authorization/role_assignment_resource.go'), providerFile('network/route_resource.go')],
    check({ madeElsewhere }, judge) {
      for (const { neededBy, path, what, child } of madeElsewhere.filter((each) => isInTree(each.neededBy))) {
        judge
          .at(neededBy)
          .fail(
            path,
            `${what} can exist only once, and ${child.node.path} makes it. Deploy that first, and keep it while this needs it.`,
          );
      }
    },
  },
  {
    id: 'aks/oidc-issuer-off',
    severity: 'error',
    catches: 'Workload identity on a cluster without the OIDC issuer.',
    sources: [providerFile('containers/kubernetes_cluster_resource.go')],
    check({ spec: { oidcIssuer, workloadIdentity } }, judge) {
      if (oidcIssuer || !workloadIdentity) return;
      judge.fail('oidcIssuer', 'Workload identity needs the issuer. Remove this, or set workloadIdentity: false.');
    },
  },
  {
    id: 'aks/identity-kind',
    severity: 'error',
    catches: 'A feature that does not work with a system-assigned identity or with a service principal.',
    sources: [
      providerFile('containers/kubernetes_cluster_resource.go'),
      learnPage('azure/aks/use-kms-etcd-encryption'),
      learnPage('azure/aks/app-routing'),
    ],
    check({ spec: { identity, apiAccess, kms, appRouting, kubeletIdentity, statedOnly } }, judge) {
      const { kind } = identity;
      if (kind !== 'systemAssigned' && kind !== 'servicePrincipal') return;
      const features =
        kind === 'systemAssigned'
          ? { 'apiAccess.privateDnsZoneId': apiAccess.privateDnsZoneId, kms, kubeletIdentity }
          : { appRouting, kubeletIdentity };
      const what = kind === 'systemAssigned' ? 'a system-assigned identity' : 'a service principal';
      const fix = `${statedOnly ? 'Use' : 'Leave identity out, or use'} ClusterIdentity.userAssigned`;
      for (const [path, value] of Object.entries(features)) {
        if (value !== undefined) judge.fail(path, `This does not work with ${what}. ${fix}.`);
      }
    },
  },
  {
    id: 'aks/roles-come-late',
    severity: 'warning',
    onlyWhenNew: true,
    catches:
      'A system-assigned identity on a cluster that needs a role on a route table, its network or its API server subnet while it is created.',
    sources: [learnPage('azure/aks/managed-identity-overview')],
    check({ spec }, judge) {
      if (spec.identity.kind !== 'systemAssigned') return;
      // The provider's tests create clusters before any role on node subnets, addresses, prefixes or disk encryption sets.
      const needs = clusterNeeds(spec, undefined).filter(
        ({ kind, path }) => kind === 'routes' || path === 'apiAccess.apiServerSubnet' || path === 'nodeProvisioning',
      );
      const paths = new Set(needs.map(({ path }) => path));
      if (spec.network.kind === 'kubenet' && ['firewall', 'subnetRoute'].includes(spec.egress.kind))
        paths.add('egress');
      if (paths.size === 0) return;
      judge.fail(
        'identity',
        `A system-assigned identity gets its roles for ${[...paths].join(', ')} only after the cluster is built, so creating it may fail. For a new cluster, leave identity out.`,
      );
    },
  },
  {
    id: 'aks/identity-ids',
    severity: 'error',
    catches: 'A kubelet identity without its ids, or a client, tenant or group id that is no GUID.',
    sources: [providerFile('containers/kubernetes_cluster_resource.go')],
    check({ spec: { kubeletIdentity: kubelet, identity, tenantId, adminGroupIds = [] } }, judge) {
      if (kubelet && (kubelet.principalId === undefined || kubelet.clientId === undefined)) {
        judge.fail(
          'kubeletIdentity',
          'AKS needs all three of its ids. Use IdentityRef.fromId(id, { principalId, clientId }).',
        );
      }
      const ids: [string, string | undefined][] = [
        ['tenantId', tenantId],
        ['identity.clientId', identity.kind === 'servicePrincipal' ? identity.clientId : undefined],
        ...adminGroupIds.map((id, index): [string, string] => [`adminGroupIds[${index}]`, id]),
      ];
      for (const [at, id] of ids) {
        if (id !== undefined && !isUnknown(id) && !isGuid(id))
          judge.fail(at, `"${id}" is not a GUID. Use the id from Microsoft Entra ID.`);
      }
    },
  },
);
