// From the schemas, `CustomizeDiff` functions and rotation lists of azurerm 4.74.0, internal/services/containers.
import { sameValue, stringsIn, Value } from '../values';
import { REIMAGE } from './aks-platform';
import { LOWERED, minorsGained, UPGRADED, VERSION } from './aks-versions';
import { ceiling, count, isSharpCut, setsLiveCount } from './capacity';
import { disrupts, Edit, Outcome, removed, replaces, ResourceTable, since, Watch, watch, WatchOptions } from './watch';

const ROTATION =
  'The provider rotates the node pool: it moves to a temporary pool and back, deleting every node without draining it, and needs quota and IP addresses for both pools.';

export const isRotation = ({ detail }: Pick<Outcome, 'detail'>): boolean => detail === ROTATION;

const isLinux = (sku: Value | undefined): boolean => typeof sku === 'string' && /^(Ubuntu|AzureLinux)/.test(sku);
const leavesLinux = ({ before, after }: Edit): boolean => !isLinux(before) || !isLinux(after);

/** Microsoft's pages disagree on whether Windows Server 2025 is the default from 1.36 or from 1.37. */
function defaultOsSku(read: (key: string) => Value | undefined): Value | undefined {
  if (read('os_type') !== 'Windows') return 'Ubuntu';
  return minorsGained({ before: read('orchestrator_version'), after: '1.36' }) > 0 ? 'Windows2022' : undefined;
}

const KEEPS_SURGE: Outcome = {
  effect: 'replaces',
  when: ({ after, ignores }) => after === 'Spot' && ignores('upgrade_settings'),
  obstacle:
    'The provider sees the surge of the old pool, which a Spot pool cannot have. Add the Spot pool under another construct id and name, and remove this one.',
};

const gainsEvictingTaint = ({ before, after }: Edit): boolean =>
  stringsIn(after).some((taint) => taint.endsWith(':NoExecute') && !stringsIn(before).includes(taint));

function poolSize(block: string): Watch[] {
  const nodes = `${block}node_count`;
  return [
    count(nodes, 'nodes'),
    ceiling(`${block}max_count`, 'nodes', {
      when: ({ before, after, other }) => isSharpCut(before ?? other(nodes).before, after),
    }),
    disrupts(`${block}auto_scaling_enabled`, setsLiveCount('nodes'), {
      default: false,
      when: ({ before, ignores }) => before === true && !ignores(nodes),
    }),
  ];
}

const UNNAMED_ROTATION =
  'The provider has to rotate the node pool, and fails the apply without a temporary name. Give rotationName.';

export function rotation(block: string, name: string, options?: WatchOptions): Watch {
  const named = disrupts(block + name, ROTATION, options);
  const when = (edit: Edit): boolean =>
    !edit.writes(`${block}temporary_name_for_rotation`) && (options?.when?.(edit) ?? true);
  return { ...named, outcomes: [{ effect: 'refused', when, detail: UNNAMED_ROTATION }, ...named.outcomes] };
}

export function poolWatches(block: string): Watch[] {
  const rotates = (name: string, options?: WatchOptions): Watch => rotation(block, name, options);
  const fixed = (name: string, options?: WatchOptions): Watch => replaces(block + name, options);
  return [
    fixed('name'),
    fixed('capacity_reservation_group_id'),
    fixed('host_group_id'),
    fixed('proximity_placement_group_id'),
    fixed('gpu_instance', { derivedFrom: `${block}gpu_driver` }),
    fixed('gpu_driver'),
    fixed('node_public_ip_prefix_id'),
    fixed('node_network_profile.node_public_ip_tags'),
    fixed('upgrade_settings.drain_timeout_in_minutes', {
      default: 0,
      when: ({ after }) => sameValue(after, 0),
    }),
    fixed('upgrade_settings.undrainable_node_behavior', { when: removed }),
    rotates('vm_size'),
    rotates('zones', { form: 'set' }),
    rotates('max_pods', { computed: true, azureChooses: [30, 110, 250] }),
    rotates('os_disk_size_gb', { computed: true, azureChooses: [128, 256, 512, 1024] }),
    rotates('os_disk_type', { default: 'Managed' }),
    rotates('fips_enabled', { default: false }),
    rotates('host_encryption_enabled', { default: false }),
    rotates('node_public_ip_enabled', { default: false }),
    rotates('ultra_ssd_enabled', { default: false }),
    rotates('kubelet_config'),
    rotates('vnet_subnet_id'),
    rotates('pod_subnet_id'),
    rotates('kubelet_disk_type', { computed: true, default: 'OS' }),
    rotates('linux_os_config'),
    rotates('snapshot_id'),
    ...since(2, [
      ...poolSize(block),
      disrupts(
        `${block}workload_runtime`,
        'The provider sends this to the running pool without rotating it, which Azure may refuse. A new pool is the sure way.',
        {
          default: 'OCIContainer',
        },
      ),
    ]),
  ];
}

export const NODE_POOL: ResourceTable = {
  noun: 'node pool',
  loss: 'Its nodes are lost, and their pods stop unless another node pool has room.',
  occupies: true,
  watches: [
    replaces('kubernetes_cluster_id'),
    ...poolWatches(''),
    replaces('os_type', { default: 'Linux' }),
    watch('priority', [KEEPS_SURGE, { effect: 'replaces' }], { default: 'Regular' }),
    replaces('eviction_policy'),
    replaces('spot_max_price', { default: -1 }),
    replaces('windows_profile', { form: 'presence' }),
    replaces('windows_profile.outbound_nat_enabled', { default: true }),
    watch(
      'os_sku',
      [
        { effect: 'replaces', when: leavesLinux },
        { effect: 'disrupts', detail: REIMAGE },
      ],
      {
        computed: true,
        default: defaultOsSku,
        azureChooses: ['Windows2022', 'Windows2025'],
        derivedFrom: 'os_type',
      },
    ),
    watch('orchestrator_version', [LOWERED, UPGRADED], VERSION),
    ...since(2, [
      disrupts(
        'node_taints',
        'Every pod on the pool that does not tolerate the new NoExecute taint is evicted at once.',
        {
          form: 'set',
          when: gainsEvictingTaint,
        },
      ),
    ]),
  ],
};
