// The parts of the platform that AKS can run for a cluster's workloads.
import { SubnetRef } from '@azcompute/core';
import {
  asOpposite,
  Fields,
  flag,
  isUnknown,
  isUnstated,
  Mapping,
  optional,
  SUBNET,
  SubnetFacts,
  Table,
} from '@azcompute/core/internal';
import type {
  KubernetesClusterConfidentialComputing,
  KubernetesClusterConfig,
  KubernetesClusterNetworkProfileAdvancedNetworking,
  KubernetesClusterStorageProfile,
} from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { ID_PART, idPart, idUpTo, unreadable } from '../../shared/expressions';

/** The parts of Advanced Container Networking Services. */
export interface AdvancedNetworkingOptions {
  /**
   * Metrics and flow logs of pods' traffic.
   * @default true
   */
  readonly observability?: boolean;
  /**
   * Network policies by domain name. It needs `NetworkPolicy.CILIUM`.
   * @default false
   */
  readonly security?: boolean;
}

export const ADVANCED_NETWORKING_FIELDS = {
  observability: {
    check: optional(flag),
    to: 'observabilityEnabled',
    default: true,
    needed: (options: AdvancedNetworkingOptions) => isUnstated(options, 'security'),
  },
  security: { check: optional(flag), to: 'securityEnabled', default: false },
} satisfies Fields<AdvancedNetworkingOptions, KubernetesClusterNetworkProfileAdvancedNetworking>;

/** The CSI drivers that AKS runs. Remove a driver that you installed yourself before you turn its counterpart on. */
export interface StorageDrivers {
  /**
   * Azure Disks.
   * @default true
   */
  readonly disk?: boolean;
  /**
   * Azure Files.
   * @default true
   */
  readonly file?: boolean;
  /**
   * Azure Blob Storage.
   * @default false
   */
  readonly blob?: boolean;
  /**
   * The controller for volume snapshots.
   * @default true
   */
  readonly snapshotController?: boolean;
}

export const STORAGE_DRIVER_FIELDS = {
  disk: { check: optional(flag), to: 'diskDriverEnabled', default: true },
  file: { check: optional(flag), to: 'fileDriverEnabled', default: true },
  blob: { check: optional(flag), to: 'blobDriverEnabled', default: false },
  snapshotController: { check: optional(flag), to: 'snapshotControllerEnabled', default: true },
} satisfies Fields<StorageDrivers, KubernetesClusterStorageProfile>;

/** The settings of the Vertical Pod Autoscaler, which sets the requests of Linux pods. */
export interface VerticalPodAutoscalerOptions {
  /**
   * Turns it off in a cluster that has had it, or has had `keda`. In any other, each plan would show a change.
   * @default false
   */
  readonly turnedOff?: boolean;
}

export const VERTICAL_AUTOSCALER_FIELDS = {
  turnedOff: {
    check: optional(flag),
    to: 'workloadAutoscalerProfile.verticalPodAutoscalerEnabled',
    as: asOpposite,
    default: false,
    guardedAsStruct: true,
    needed: true,
  },
} satisfies Fields<VerticalPodAutoscalerOptions, KubernetesClusterConfig>;

/** The settings of the device plugin for Intel SGX enclaves. */
export interface ConfidentialComputingOptions {
  /**
   * Runs the helper that makes attestation quotes outside the application's process.
   * @default false
   */
  readonly quoteHelper?: boolean;
}

export const CONFIDENTIAL_COMPUTING_FIELDS = {
  quoteHelper: { check: optional(flag), to: 'sgxQuoteHelperEnabled', default: false, needed: true },
} satisfies Fields<ConfidentialComputingOptions, KubernetesClusterConfidentialComputing>;

/** The settings of virtual nodes, which run pods in Azure Container Instances. */
export interface VirtualNodeOptions {
  /** The pods' subnet: one of the cluster's virtual network, delegated to `Microsoft.ContainerInstance/containerGroups`. */
  readonly subnet: SubnetRef;
}

export const VIRTUAL_NODE_FIELDS = { subnet: SUBNET } satisfies Table<VirtualNodeOptions>;

export interface VirtualNodeSpec {
  readonly subnet: SubnetFacts;
}

/** The attribute is only a name, in the network of the system pool's subnet. */
export const VIRTUAL_NODE_MAPPING: Mapping<VirtualNodeOptions, VirtualNodeSpec | undefined, KubernetesClusterConfig> = {
  to: ['aciConnectorLinux'],
  render: (nodes) =>
    nodes && { aciConnectorLinux: { subnetName: nodes.subnet.name ?? idPart(nodes.subnet.id, ID_PART.child) } },
  read({ aciConnectorLinux: { subnetName } = {}, defaultNodePool: { vnetSubnetId } = {} }) {
    if (subnetName === undefined) return undefined;
    const networkId =
      vnetSubnetId === undefined || isUnknown(vnetSubnetId)
        ? unreadable('virtual_network_id')
        : idUpTo(vnetSubnetId, ID_PART.parent);
    return { subnet: SubnetRef.fromId(`${networkId}/subnets/${subnetName}`) };
  },
};
