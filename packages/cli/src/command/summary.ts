// What the command says when it has written an app.
import { counted, groupedBy, inWords } from '@azcompute/core/internal';
import { RECORD_FILE, STACK_NAME } from '../code/write-program';
import { Adoption, adoptionsOf, Program } from '../program';
import { AUTOSCALE, CLUSTER, LiveResource, POOL } from '../state/live-resource';
import { SavedState } from '../state/read-state';
import { REMOVED_FILE } from './removed-blocks';

export interface Outcome {
  readonly state: SavedState;
  readonly program: Program;
  readonly out: string;
  readonly files: readonly string[];
  readonly sameState: boolean;
  /** The CLI that runs the app. */
  readonly tool: string;
}

const MOST_LINES = 10;
const IN_MAIN = ', which main.ts has';
const CARRY_OVER =
  "Copy what state does not hold: the provider's release and features, and each prevent_destroy and ignore_changes.";
const NO_REVERT =
  'Once the moves are applied, reverting the commit DESTROYS what moved. To go back, swap from and to in each moved block.';

const NOUNS: Readonly<Record<string, string | undefined>> = {
  [AUTOSCALE]: 'autoscale setting',
  [CLUSTER]: 'cluster',
  [POOL]: 'node pool',
};

/** @param rest Where to find the lines that are cut off. */
function section(title: string, lines: readonly string[], rest = ''): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more${rest}`] : [];
  // A path may hold a map's key, which is text from the state.
  const shown = [...lines.slice(0, MOST_LINES), ...more].map((line) => `  ${line.replace(/\p{Cc}/gu, ' ')}`);
  return [[title, ...shown].join('\n')];
}

function pathsBy(adoptions: readonly Adoption[], member: 'overrides' | 'ignored'): string[] {
  return adoptions
    .filter((adoption) => adoption[member].length > 0)
    .map((adoption) => `${adoption.live.address}: ${adoption[member].map(({ path }) => path).join(', ')}`);
}

function opening({ out, files, sameState }: Outcome, adopted: readonly LiveResource[]): string {
  const kinds = [...groupedBy(adopted, ({ type }) => NOUNS[type] ?? 'scale set')];
  const counts = inWords(kinds.map(([noun, resources]) => counted(resources.length, noun)));
  return `Wrote ${inWords(files)} to ${out}.\nThe app ${sameState ? 'moves' : 'imports'} ${counts}.`;
}

function cautionsFor({ address, isTainted, hasDeposed }: LiveResource): string[] {
  return [
    ...(isTainted ? [`${address} is tainted. It is imported as it is, and will not be replaced.`] : []),
    ...(hasDeposed
      ? [`${address} has a deposed object. Apply the old configuration first, or it stays in Azure.`]
      : []),
  ];
}

/** Pools and autoscale settings that `--only` left out, though it picked what they belong to. */
function leftByOnly({ resources, chosen }: SavedState): string[] {
  const ids = new Set(chosen.map(({ id }) => id.toLowerCase()));
  return resources
    .filter(({ mode, type, id, values }) => {
      const owner = values.kubernetes_cluster_id ?? values.target_resource_id;
      const isOwned = typeof owner === 'string' && ids.has(owner.toLowerCase());
      return mode === 'managed' && type in NOUNS && isOwned && !ids.has(id.toLowerCase());
    })
    .map(({ address }) => `${address}: --only did not pick it.`);
}

/** Deleting such a block with the others would destroy the instances that stay. */
function splitBlocks({ managed }: SavedState, adopted: readonly LiveResource[]): string[] {
  const addresses = new Set(adopted.map(({ address }) => address));
  const blocks = new Set(adopted.map(({ blockAddress }) => blockAddress));
  const staying = managed.filter(({ address, blockAddress }) => blocks.has(blockAddress) && !addresses.has(address));
  return [...groupedBy(staying, ({ blockAddress }) => blockAddress)].map(
    ([block, { length }]) => `${block} keeps ${counted(length, 'instance')}, which deleting the block DESTROYS.`,
  );
}

/** Beside the old files, the app's first provider is the default for their resources too. */
function otherSubscriptions({ resources }: SavedState, [first]: readonly LiveResource[]): string[] {
  const own = first.subscriptionId?.toLowerCase();
  return resources.some(({ subscriptionId }) => subscriptionId && subscriptionId.toLowerCase() !== own)
    ? [`The app's default provider is for subscription ${own}. What stays in another needs a provider with an alias.`]
    : [];
}

function nextSteps({ out, sameState, tool }: Outcome): string[] {
  const record = `Record the change guard, and commit ${RECORD_FILE}: AZCOMPUTE_RECORD=${STACK_NAME} ${tool} synth`;
  const steps = sameState
    ? [
        CARRY_OVER,
        `In ${out}, run: ${tool} synth`,
        `Copy cdktf.out/stacks/${STACK_NAME}/cdk.tf.json into the old configuration's folder.`,
        'There, delete the blocks of what moves, the azurerm provider and its entry in required_providers.',
        'Read the plan, which should only move, and apply it: terraform init && terraform apply',
        record,
      ]
    : [
        `In ${out}, give the stack a backend of its own.`,
        CARRY_OVER,
        `Read the plan, which should only import: ${tool} diff`,
        `Apply it: ${tool} deploy`,
        record,
        `Copy ${REMOVED_FILE} to the old configuration, delete the blocks that it names, and apply there.`,
      ];
  return steps.map((step, index) => `${index + 1}. ${step}`);
}

export function summaryOf(outcome: Outcome): string {
  const { state, program, sameState } = outcome;
  const adoptions = adoptionsOf(program);
  const adopted = adoptions.map(({ live }) => live);
  const addresses = new Set(adopted.map(({ address }) => address));
  const undeclared = sameState
    ? state.managed.map(({ address }) => address).filter((each) => !addresses.has(each))
    : [];
  const sections = [
    opening(outcome, adopted),
    ...section('Overrides, where no prop reaches the live value:', pathsBy(adoptions, 'overrides'), IN_MAIN),
    ...section('Ignored changes, so an edit to these does nothing:', pathsBy(adoptions, 'ignored'), IN_MAIN),
    ...section(
      'Secrets, to set before a plan:',
      program.variables.map(({ name, description }) => `TF_VAR_${name}: ${description}`),
      IN_MAIN,
    ),
    ...section('Left outside the app:', [
      ...program.leftOutside.map(({ live, reason }) => `${live.address}: ${reason}`),
      ...leftByOnly(state),
    ]),
    ...section('Check these:', [
      ...(sameState ? otherSubscriptions(state, adopted) : []),
      ...splitBlocks(state, adopted),
      ...adopted.flatMap(cautionsFor),
    ]),
    ...section(
      'The state also holds these. Keep them declared beside the app, or its plan DESTROYS them:',
      undeclared,
      ': terraform state list',
    ),
    ...section('Next steps:', nextSteps(outcome)),
    ...(sameState ? [NO_REVERT] : []),
  ];
  return `${sections.join('\n\n')}\n`;
}
