// Holds the needs of each subscription and region against its quota file.
import { IConstruct } from 'constructs';
import { appState } from '../base/construct-tree';
import { Judge } from '../engine/rules/rule';
import { asWritten } from '../engine/written/verdict';
import { Comparisons, comparisonsIn } from '../guard/comparisons';
import { Account, accountsOf } from './accounts';
import { Census, takeCensus } from './census';
import { deployedOf } from './deployed';
import { addedTo, heldIn, Running } from './growth';
import { Need, needsOf, Stage, STAGES } from './needs';
import { hasQuotaFiles } from './quota-files';
import { Usage } from './usage-list';

/** The need of one quota that the file has. */
export interface Balance {
  readonly need: Need;
  readonly usage: Usage;
  /** What the usage comes to, with what the app is believed to run already. */
  readonly after: Readonly<Record<Stage, number>>;
  /** The same, counting as new whatever no record vouches for. */
  readonly atWorst: Readonly<Record<Stage, number>>;
  /** The first stage that goes over the limit. */
  readonly short?: Stage;
  /** The first stage before that which fits only if enough of the usage is the app's own. */
  readonly doubtful?: Stage;
}

export interface AssessedAccount extends Account {
  readonly needs: readonly Need[];
  readonly balances: readonly Balance[];
  /** What is believed to run already. */
  readonly running: Running;
  /** Set where the usage is too low to hold what a record says is deployed, or the part of the program that has none. */
  readonly disproved?: 'record' | 'program';
}

export interface Assessment extends Census {
  readonly accounts: readonly AssessedAccount[];
}

const NOTHING: Running = new Map();

function usageAfter(need: Need, { used }: Usage, running: Running): Record<Stage, number> {
  // Evicted Spot VMs may have left the usage, and have to come back.
  const before = Math.max(used, heldIn(need, running).low);
  const at = (stage: Stage): number => before + addedTo(need, stage, running);
  return { start: at('start'), largest: at('largest'), peak: at('peak') };
}

function balanceOf(need: Need, usage: Usage, running: Running, vouched: Running): Balance {
  const { used, limit } = usage;
  const [after, atWorst] = [running, vouched].map((each) => usageAfter(need, usage, each));
  const held = heldIn(need, running);
  // All of the usage may be the app's own VMs, scaled out.
  const mayBeOwn = (stage: Stage): boolean => held.low < used && used <= held.high && need[stage].high <= limit;
  const isOver = (sum: number, stage: Stage): boolean => sum > limit && (sum > used || need[stage].low > limit);
  const short = STAGES.find((stage) => isOver(after[stage], stage) && !mayBeOwn(stage));
  const first = STAGES.find((stage) => isOver(atWorst[stage], stage));
  return { need, usage, after, atWorst, short, doubtful: first === short ? undefined : first };
}

function assess(account: Account, deployed: Running): AssessedAccount {
  const needs = needsOf(account.groups);
  const listed = needs.flatMap((need) => {
    const usage = need.quota.kind === 'size' ? undefined : account.file.list.get(need.quota.key);
    return usage ? [{ need, usage }] : [];
  });
  const isInUsage = (running: Running): boolean =>
    listed.every(({ need, usage }) => need.quota.kind === 'spot' || heldIn(need, running).low <= usage.used);

  const recorded = new Map([...deployed].filter(([, { isRecorded }]) => isRecorded));
  const vouched = isInUsage(recorded) ? recorded : NOTHING;
  const running = isInUsage(deployed) ? deployed : vouched;
  return {
    ...account,
    needs,
    balances: listed.map(({ need, usage }) => balanceOf(need, usage, running, vouched)),
    running,
    disproved: vouched === NOTHING ? 'record' : running === vouched ? 'program' : undefined,
  };
}

/** It renders resources to compare them with their records, so call it outside `asWritten`. */
export function assessApp(scope: IConstruct, plans = new Comparisons()): Assessment {
  const census = asWritten(scope.node.root, () => takeCensus(scope));
  const accounts = hasQuotaFiles(scope) ? accountsOf(census.groups) : [];
  return { ...census, accounts: accounts.map((account) => assess(account, deployedOf(account.groups, plans))) };
}

const keptIn = appState<{ assessment?: Assessment }>(() => ({}));

/** For the rules. It is kept because a synth that records replaces the records before it writes its report. */
export function assessAndKeep(app: IConstruct, judge: Judge): Assessment {
  return (keptIn(app).assessment = assessApp(app, comparisonsIn(judge)));
}

/** That of the latest judgement. Call it within `asWritten`: an app without quota files has none, and is counted now. */
export function keptAssessment(scope: IConstruct): Assessment {
  return keptIn(scope).assessment ?? { ...takeCensus(scope), accounts: [] };
}
