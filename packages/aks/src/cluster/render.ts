import { formula, ignoredTags, isStatedOnly, isUnknown, renderFields } from '@azcompute/core/internal';
import { ignoredInPool } from '../pool/render';
import { WindowsProfile } from './props/authentication';
import { AksClusterProps, CLUSTER_FIELDS, ClusterConfig } from './props/cluster';
import { ClusterSpec } from './spec';
import { WiredIdentity } from './values/cluster-identity';
import { EgressSpec, isBalancerEgress } from './values/egress';

/** The spec, with the values that come from other resources: the identity's id, the tenant and the secrets. */
export interface WiredClusterSpec extends Omit<ClusterSpec, 'identity' | 'windowsProfile'> {
  readonly identity: WiredIdentity;
  readonly windowsProfile?: Omit<WindowsProfile, 'adminPassword'> & { readonly adminPassword: string };
}

/** A block with nothing turned on never leaves the plan. Where `keda` is a token, Terraform decides on the block. */
export function dynamicAutoscalerProfile(
  spec: Pick<ClusterSpec, 'keda' | 'verticalPodAutoscaler'>,
): object | undefined {
  if (!isUnknown(spec.keda) || spec.verticalPodAutoscaler || isStatedOnly(spec)) return undefined;
  const ifOn = formula([spec.keda], ([isOn]) => `tobool(${isOn}) == true ? [1] : []`);
  return { for_each: ifOn.toString(), content: { keda_enabled: spec.keda } };
}

export function renderCluster(wired: WiredClusterSpec): ClusterConfig {
  const spec = dynamicAutoscalerProfile(wired) ? { ...wired, keda: false } : wired;
  return renderFields<AksClusterProps, ClusterConfig, WiredClusterSpec>(CLUSTER_FIELDS, spec);
}

/**
 * The provider answers an emptied list of ids by asking for one managed IP, after it has read the new source.
 * Ignoring the lists that are not in use hides the emptying, so that the new source is all that it sends.
 */
function ignoredForEgress(egress: EgressSpec): string[] {
  if (!isBalancerEgress(egress)) return [];
  return Object.entries({ ipAddresses: 'outbound_ip_address_ids', ipPrefixes: 'outbound_ip_prefix_ids' })
    .filter(([kind]) => kind !== egress.kind)
    .map(([, list]) => `network_profile[0].load_balancer_profile[0].${list}`);
}

/** What others change in a cluster, such as a policy or an upgrade channel, so that Terraform must not undo it. */
export function ignoredInCluster({
  egress,
  defender,
  azurePolicy,
  azureMovesVersion,
  systemPool,
  httpProxy,
  bootstrap,
  tagsSetByPolicy,
}: ClusterSpec): string[] {
  const byPolicy = defender !== undefined && defender.workspaceId === undefined;
  return [
    ...ignoredForEgress(egress),
    azureMovesVersion && 'kubernetes_version',
    byPolicy && 'microsoft_defender',
    byPolicy && azurePolicy === undefined && 'azure_policy_enabled',
    // AKS adds entries of its own, and taking them out again would reimage the nodes at each apply.
    httpProxy !== undefined && !httpProxy.updateNoProxy && 'http_proxy_config[0].no_proxy',
    // AKS may report the registry that it has made.
    bootstrap?.isCached === true && bootstrap.registryId === undefined && 'bootstrap_profile[0].container_registry_id',
    ...[...ignoredInPool(systemPool, azureMovesVersion), ...ignoredTags(tagsSetByPolicy)].map(
      (name) => `default_node_pool[0].${name}`,
    ),
  ].filter((name) => name !== false);
}
