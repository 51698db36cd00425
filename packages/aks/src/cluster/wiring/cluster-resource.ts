import {
  addOwnOverride,
  attribute,
  binding,
  claimName,
  declareIn,
  declaring,
  enrol,
  enrolRefusals,
  enrolResource,
  judgeAsWritten,
  mainMeta,
  NAT_PORT_RULES,
  reading,
  refusalsIn,
  replaceSpec,
  SSH_KEY_RULES,
  struct,
} from '@azcompute/core/internal';
import type { KubernetesClusterConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { ITerraformDependable, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { plainPoolReadings } from '../../pool/plain-pools';
import { livePools } from '../../pool/rules/view';
import { enrolPool } from '../../pool/wiring';
import { AksClusterProps, CLUSTER_FIELDS } from '../props/cluster';
import { readCluster } from '../read';
import { dynamicAutoscalerProfile, ignoredInCluster, renderCluster } from '../render';
import { CLUSTER_RULES } from '../rules';
import { ClusterSpec, clusterSpec } from '../spec';
import { dynamicAccessProfile } from '../values/api-access';
import { CLUSTER_TYPE, DeclaredPool, registerCluster } from '../values/cluster-ref';
import { addMonitoring } from './monitoring';
import { SupportingResources } from './supporting-resources';

export const CLUSTER_PROPS = struct<AksClusterProps>(CLUSTER_FIELDS);

const kubernetesCluster = binding<KubernetesClusterConfig>('kubernetes-cluster');

function enrolCoreRules(cluster: Construct, spec: ClusterSpec): void {
  const { linuxProfile, nodeResourceGroup: name, provider } = spec;
  enrolResource(cluster, spec, CLUSTER_TYPE);
  if (linuxProfile) enrol(cluster, SSH_KEY_RULES, () => [{ path: 'linuxProfile.sshKey', key: linuxProfile.sshKey }]);
  if (name === undefined) return;
  const type = 'Microsoft.Resources/resourceGroups';
  claimName(cluster, { type, parents: [], name, provider, path: 'nodeResourceGroup' });
}

/** The cluster has only this subnet's name, from which Terraform learns no order. */
function virtualNodeSubnet({ virtualNodes }: ClusterSpec): readonly (ITerraformDependable | undefined)[] {
  return virtualNodes?.subnet.owned?.ready ?? [virtualNodes?.subnet.element];
}

/** Gives what the system pool has to wait for in its subnets. */
function enrolCluster(
  construct: Construct,
  spec: ClusterSpec,
  pools: DeclaredPool[],
  { roles, madeElsewhere, accesses }: SupportingResources,
): ITerraformDependable[] {
  const { systemPool: pool, location } = spec;
  declareIn(pools, { construct, pool });
  enrol(construct, CLUSTER_RULES, () => ({
    spec,
    pools: livePools(pools),
    ungranted: roles.ungranted,
    madeElsewhere,
    accesses,
  }));
  const { egress } = spec;
  if (egress.kind === 'managedNatGateway') {
    const capacities = (): number[] => livePools(pools).map((each) => each.pool.capacity.max);
    enrol(construct, NAT_PORT_RULES, () => ({
      path: 'egress.ipCount',
      addresses: egress.ipCount,
      capacities: capacities(),
    }));
  }
  const subnetsReady = enrolPool({ construct, pool, cluster: spec, pools, location });
  enrolRefusals(construct, 'AksCluster', refusalsIn(CLUSTER_FIELDS, spec));
  enrolCoreRules(construct, spec);
  return subnetsReady;
}

/** The system pool keeps the version that the prop had, when only the cluster's is overridden. */
function withWrittenVersion(written: AksClusterProps, { kubernetesVersion }: AksClusterProps): AksClusterProps {
  const { systemPool } = written;
  if (written.kubernetesVersion === kubernetesVersion || systemPool.kubernetesVersion !== undefined) return written;
  return { ...written, systemPool: { ...systemPool, kubernetesVersion } };
}

/** Makes the cluster's resource between what it waits for and what waits for it, and has the cluster judged. */
export function addClusterResource(
  construct: Construct,
  props: AksClusterProps,
  spec: ClusterSpec,
  supporting: SupportingResources,
): TerraformResource {
  const pools: DeclaredPool[] = [];
  const [subnetsReady, declared] = declaring(() => enrolCluster(construct, spec, pools, supporting));
  const wired = supporting.wiredSpec();
  const resource = kubernetesCluster(construct, 'Default', {
    ...renderCluster(wired),
    ...mainMeta(construct, spec, {
      dependsOn: [...subnetsReady, ...virtualNodeSubnet(spec), ...supporting.beforeCluster()],
      ignoreChanges: ignoredInCluster(spec),
    }),
  });
  const accessProfile = dynamicAccessProfile(spec.apiAccess);
  if (accessProfile) addOwnOverride(resource, 'dynamic.api_server_access_profile', accessProfile);
  const autoscalerProfile = dynamicAutoscalerProfile(spec);
  if (autoscalerProfile) addOwnOverride(resource, 'dynamic.workload_autoscaler_profile', autoscalerProfile);
  supporting.afterCluster(resource);
  addMonitoring(construct, spec, attribute(resource, 'id'));

  registerCluster(resource, { construct, spec, pools, prepare: supporting.beforePool.bind(supporting) });
  const { tenantId, identity, windowsProfile } = wired;
  const render = (each: AksClusterProps): object =>
    renderCluster({ ...clusterSpec(withWrittenVersion(each, props)), tenantId, identity, windowsProfile });
  judgeAsWritten(construct, (resources) => [
    reading<AksClusterProps>({
      construct,
      props,
      check: CLUSTER_PROPS,
      parts: [{ resource, fields: CLUSTER_FIELDS, read: readCluster, render }],
      declared,
      enrol(written) {
        replaceSpec(spec, clusterSpec(withWrittenVersion(written, props)));
        enrolCluster(construct, spec, pools, supporting);
      },
    }),
    ...plainPoolReadings(resources, resource),
  ]);
  return resource;
}
