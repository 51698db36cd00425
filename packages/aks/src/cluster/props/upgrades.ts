import { byChoice, Codec, Mapping, unlessStatedOnly } from '@azcompute/core/internal';
import type { KubernetesClusterConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';

/** What the control plane costs and promises. */
export enum ClusterTier {
  /** No charge and no SLA. For trials of up to about 10 nodes. */
  FREE = 'Free',
  /** An SLA, and up to 5,000 nodes. */
  STANDARD = 'Standard',
  /** The Premium tier with its support plan, which keeps each version supported for a second year. */
  LONG_TERM_SUPPORT = 'Premium',
}

/** Who moves the Kubernetes version. */
export enum UpgradeChannel {
  /** You do, by editing `kubernetesVersion`. */
  NONE = 'none',
  /** AKS applies patches. You choose the minor, as in `1.36`. */
  PATCH = 'patch',
  /** AKS follows the second newest minor. `kubernetesVersion` counts only at creation. */
  STABLE = 'stable',
  /** AKS follows the newest minor. `kubernetesVersion` counts only at creation. */
  RAPID = 'rapid',
  /** You move the version, and AKS the node images. It is the older form of `NodeOsChannel.NODE_IMAGE`, which it needs. */
  NODE_IMAGE = 'node-image',
}

/** How nodes get operating system updates. */
export enum NodeOsChannel {
  /** AKS moves nodes to each new node image. */
  NODE_IMAGE = 'NodeImage',
  /** AKS applies security patches, and reimages only when it must. */
  SECURITY_PATCH = 'SecurityPatch',
  /** The operating system patches itself, and you reboot it. */
  UNMANAGED = 'Unmanaged',
  /** No updates. */
  NONE = 'None',
}

/** The provider has no word for none. */
export const asUpgradeChannel: Codec<UpgradeChannel, UpgradeChannel, string> = {
  render: (channel) => (channel === UpgradeChannel.NONE ? undefined : channel),
  read: (channel) => channel as UpgradeChannel,
};

export const TIER_MAPPING = {
  to: ['skuTier', 'supportPlan'],
  render: (tier, cluster) => ({
    skuTier: tier,
    supportPlan: byChoice(tier, (each) =>
      each === ClusterTier.LONG_TERM_SUPPORT ? 'AKSLongTermSupport' : unlessStatedOnly(cluster, 'KubernetesOfficial'),
    ),
  }),
  read: ({ skuTier }) => skuTier as ClusterTier | undefined,
} satisfies Mapping<ClusterTier, ClusterTier, KubernetesClusterConfig, object>;
