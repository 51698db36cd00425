import { byChoice, flag, Mapping, optional, struct, Table, valueClass, withDefaults } from '@azcompute/core/internal';

/** The settings of node auto-provisioning. */
export interface AutoProvisioningOptions {
  /**
   * Has AKS make its two Karpenter `NodePool` objects. Without them, no node is provisioned until you declare one.
   * @default true
   */
  readonly defaultNodePools?: boolean;
}

const AUTO_PROVISIONING_FIELDS = {
  defaultNodePools: { check: optional(flag), default: true },
} satisfies Table<AutoProvisioningOptions>;

export interface NodeProvisioningSpec extends AutoProvisioningOptions {
  readonly isAutomatic: boolean;
}

const OPTIONS = struct<AutoProvisioningOptions>(AUTO_PROVISIONING_FIELDS);

export const NODE_PROVISIONING = valueClass<NodeProvisioning, NodeProvisioningSpec>(
  'NodeProvisioning',
  'NodeProvisioning.automatic()',
);

/** Who decides which nodes a cluster has. */
export class NodeProvisioning {
  /** Node auto-provisioning: Karpenter picks and starts VMs for pending pods, beside the pools that you declare. */
  public static automatic(options?: AutoProvisioningOptions): NodeProvisioning {
    return NODE_PROVISIONING.make(new NodeProvisioning(), 'automatic', (args) => ({
      isAutomatic: true,
      ...withDefaults(AUTO_PROVISIONING_FIELDS, args.options(options, OPTIONS)),
    }));
  }

  /** Only the pools that you declare. Azure turns auto-provisioning off only once none of its nodes is left. */
  public static manual(): NodeProvisioning {
    return NODE_PROVISIONING.make(new NodeProvisioning(), 'manual', () => ({ isAutomatic: false }));
  }

  declare private readonly brand: never;

  private constructor() {}
}

/** The bindings are older than this block. */
export interface NodeProvisioningConfig {
  readonly nodeProvisioningProfile?: { readonly mode?: string; readonly defaultNodePools?: string };
}

export const NODE_PROVISIONING_MAPPING: Mapping<
  NodeProvisioning,
  NodeProvisioningSpec | undefined,
  NodeProvisioningConfig
> = {
  to: { 'nodeProvisioningProfile.mode': '', 'nodeProvisioningProfile.defaultNodePools': 'defaultNodePools' },
  render: (provisioning) =>
    provisioning && {
      nodeProvisioningProfile: provisioning.isAutomatic
        ? {
            mode: 'Auto',
            defaultNodePools: byChoice(provisioning.defaultNodePools, (isOn) => (isOn ? 'Auto' : 'None')),
          }
        : { mode: 'Manual' },
    },
  read: ({ nodeProvisioningProfile: profile }) =>
    profile?.mode === 'Auto'
      ? NodeProvisioning.automatic({ defaultNodePools: profile.defaultNodePools !== 'None' })
      : profile && NodeProvisioning.manual(),
};
