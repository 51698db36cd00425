import { TerraformStack } from 'cdktf';
import { defineRules, Judge, Rule, RuleCheck } from '../engine/rules/rule';
import { learnPage, providerFile } from '../engine/rules/sources';
import { GuardFinding } from './findings';

/** What a guard has found. */
export interface GuardReport {
  /** Absolute. */
  readonly file: string;
  readonly isMissing: boolean;
  readonly fault?: string;
  /** An earlier guard, and what it shares with this one. */
  readonly duplicate?: { readonly path: string; readonly overlap: string };
  readonly findings: readonly GuardFinding[];
  readonly staleApprovals: readonly string[];
}

export const RECORD_VARIABLE = 'AZCOMPUTE_RECORD';
const APPROVE = 'Accept one change with guard.approve({ changeId, reason }), using the id that its finding prints.';

function report(...kinds: GuardFinding['kind'][]): RuleCheck<GuardReport> {
  return ({ findings }, judge) => {
    for (const { kind, construct, prop, message } of findings.filter((finding) => kinds.includes(finding.kind))) {
      if (kind === 'hidden') judge.at(construct).notChecked(prop, message);
      else judge.at(construct).fail(prop, message);
    }
  };
}

const REPORT_RULES = defineRules<GuardReport>(
  {
    id: 'guard/destructive-change',
    severity: 'error',
    catches:
      "An edit that replaces or deletes a resource in the change guard's record file, or the group, network or cluster that holds it.",
    sources: [
      providerFile('containers/kubernetes_cluster_resource.go'),
      providerFile('compute/orchestrated_virtual_machine_scale_set_resource.go'),
    ],
    insteadOfAcknowledging: APPROVE,
    check: report('destructive'),
  },
  {
    id: 'guard/renamed',
    severity: 'error',
    catches: 'A construct whose id changed without `renamedFrom`, which deletes and recreates its resources.',
    sources: ['https://developer.hashicorp.com/terraform/language/modules/develop/refactoring'],
    insteadOfAcknowledging: `Call renamedFrom on the construct. ${APPROVE}`,
    check: report('renamed'),
  },
  {
    id: 'guard/refused-change',
    severity: 'error',
    catches:
      'An edit that fails because of what is deployed, such as a skipped Kubernetes minor version or a smaller disk.',
    sources: [
      learnPage('azure/aks/upgrade-aks-control-plane'),
      learnPage('azure/aks/update-azure-cni'),
      providerFile('containers/kubernetes_cluster_resource.go'),
    ],
    insteadOfAcknowledging: APPROVE,
    check: report('refused'),
  },
  {
    id: 'guard/disruptive-change',
    severity: 'warning',
    catches:
      'An edit in place that hurts: it rotates a pool, reimages VMs, evicts pods, cuts capacity, or changes an identity or IP address.',
    sources: [
      providerFile('containers/kubernetes_cluster_node_pool_resource.go'),
      providerFile('compute/virtual_machine_scale_set_update.go'),
    ],
    check: report('disrupts'),
  },
  {
    id: 'guard/ignored-change',
    severity: 'warning',
    catches: 'An edit or removal that does not reach what is deployed, or reaches no running VM.',
    sources: [
      providerFile('containers/kubernetes_cluster_resource.go'),
      providerFile('compute/orchestrated_virtual_machine_scale_set_resource.go'),
    ],
    check: report('ignored'),
  },
  {
    id: 'guard/unknown-change',
    severity: 'warning',
    catches:
      'An edit upstream of a resource, whose effect only a plan can tell. A secret that the record does not hold is listed as not checked.',
    sources: [
      providerFile('containers/kubernetes_cluster_resource.go'),
      providerFile('compute/orchestrated_virtual_machine_scale_set_resource.go'),
    ],
    check: report('unknown', 'hidden'),
  },
  {
    id: 'guard/no-record',
    severity: 'warning',
    catches: 'A guard that has no record yet, and so checks nothing.',
    sources: [],
    check({ file, isMissing }, judge) {
      if (!isMissing) return;
      const stack = TerraformStack.of(judge.scope).node.id;
      const message = `There is no record at ${file}, so no edit is checked. Synthesize the deployed program with ${RECORD_VARIABLE}=${stack}, and commit the file.`;
      judge.fail('recordFile', message);
    },
  },
  {
    id: 'guard/unusable-record',
    severity: 'error',
    catches: 'A record that has merge markers, is cut off or damaged, belongs to another stack, or has a newer format.',
    sources: [],
    insteadOfAcknowledging: 'Repair the record, or delete it and record the deployed program again.',
    check({ file, fault }, judge) {
      if (fault) judge.fail('recordFile', `The record ${file} ${fault}`);
    },
  },
  {
    id: 'guard/duplicate-guard',
    severity: 'error',
    catches: 'Two guards of one stack, or with one record file.',
    sources: [],
    insteadOfAcknowledging: 'Give each stack one guard, with a file of its own.',
    check({ duplicate }, judge) {
      if (duplicate)
        judge.fail(
          'recordFile',
          `${duplicate.path} ${duplicate.overlap}. Give each stack one guard, with a file of its own.`,
        );
    },
  },
  {
    id: 'guard/stale-approval',
    severity: 'warning',
    catches: 'An approval that matches no change.',
    sources: [],
    check({ staleApprovals }, judge) {
      for (const id of staleApprovals) {
        judge.fail(
          'changeId',
          `No change has the id "${id}": it is recorded already, or the edit has changed. Remove the approval.`,
        );
      }
    },
  },
);

type Reporter = (judge: Judge) => GuardReport;

const reportOf = (reporter: Reporter, judge: Judge): GuardReport => reporter(judge);

/** They share one report of each guard. */
export const GUARD_RULES = REPORT_RULES.map((rule): Rule<Reporter> => ({
  ...rule,
  check: (reporter, judge) => rule.check?.(judge.once(reportOf, reporter), judge),
}));
