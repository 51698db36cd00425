import { defineRules, expectRange, isListToken, Judge, learnPage, providerFile } from '@azcompute/core/internal';
import { daysUntil, timeOf } from '../../shared/calendar';
import { NodeOsChannel, UpgradeChannel } from '../props/upgrades';
import { NO_END } from '../read';
import { ClusterView } from './view';

const LONGEST_OVERRIDE_DAYS = 30;
const UNTIL = 'upgradeOverride.until';

/** Gives the time, if it is known and well formed. */
function checkTime(judge: Judge, path: string, text: string | undefined): number | undefined {
  if (text === undefined || !judge.known(path, text)) return undefined;
  const time = timeOf(text);
  if (time === undefined) judge.fail(path, `"${text}" is not a time. Use the form 2027-01-31T12:00:00Z.`);
  return time;
}

export const SCHEDULE_RULES = defineRules<ClusterView>(
  {
    id: 'aks/release-window',
    severity: 'error',
    catches: 'A release window that is empty, or has an hour outside 0 to 23, or a freeze with wrong times.',
    sources: [providerFile('containers/kubernetes_cluster_resource.go')],
    check({ spec: { releaseWindow } }, judge) {
      if (!releaseWindow) return;
      const { allowed = [], freezes = [] } = releaseWindow;
      if (allowed.length + freezes.length === 0)
        judge.fail('releaseWindow', 'It allows and forbids nothing. Give allowed or freezes, or remove it.');
      allowed.forEach(({ hours }, slot) => {
        const path = `releaseWindow.allowed[${slot}].hours`;
        if (isListToken(hours)) judge.known(path, hours);
        else hours.forEach((hour, index) => expectRange(judge, `${path}[${index}]`, hour, 0, 23));
      });
      freezes.forEach(({ start, end }, index) => {
        const at = `releaseWindow.freezes[${index}]`;
        const [from, to] = [checkTime(judge, `${at}.start`, start), checkTime(judge, `${at}.end`, end)];
        if (from !== undefined && to !== undefined && to < from)
          judge.fail(at, `It ends at ${end}, before it starts at ${start}. Swap the times.`);
      });
    },
  },
  {
    id: 'aks/upgrade-override',
    severity: 'error',
    catches: 'An upgrade override with no end, or whose end is not a time.',
    sources: [providerFile('containers/kubernetes_cluster_resource.go')],
    check({ spec: { upgradeOverride: { until } = {} } }, judge) {
      if (until !== NO_END) return void checkTime(judge, UNTIL, until);
      judge.fail(
        UNTIL,
        'upgrade_override has no effective_until, so the provider sends an empty date, which Azure refuses. Add one, or use upgradeOverride.',
      );
    },
  },
  {
    id: 'aks/upgrade-override-too-long',
    severity: 'warning',
    catches: 'An upgrade override that ends over 30 days from now.',
    sources: ['https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/kubernetes_cluster'],
    check({ spec: { upgradeOverride: { until = '' } = {} } }, judge) {
      const time = timeOf(until);
      if (time === undefined || daysUntil(time) <= LONGEST_OVERRIDE_DAYS) return;
      judge.fail(
        UNTIL,
        `${until} is over ${LONGEST_OVERRIDE_DAYS} days ahead, the most that AKS takes. Use an earlier time.`,
      );
    },
  },
  {
    id: 'aks/upgrade-channel-unknown',
    severity: 'warning',
    catches: 'An upgrade channel that is a token, where Terraform would undo the upgrades of `stable` or `rapid`.',
    sources: [learnPage('azure/aks/auto-upgrade-cluster')],
    check({ spec: { isChannelUnknown, lifecycle } }, judge) {
      if (!isChannelUnknown || lifecycle?.ignoreChanges?.includes('kubernetes_version')) return;
      judge.fail(
        'upgradeChannel',
        "The channel is known only at plan, so Terraform keeps managing the version, and would try to undo what stable or rapid upgrades. For those, give the channel as a literal, or list kubernetes_version and each pool's orchestrator_version in lifecycle.ignoreChanges. Else acknowledge this.",
      );
    },
  },
  {
    id: 'aks/node-image-channel',
    severity: 'error',
    catches: 'The `node-image` upgrade channel with another node OS channel than `NodeImage`.',
    sources: [providerFile('containers/kubernetes_cluster_resource.go'), learnPage('azure/aks/auto-upgrade-cluster')],
    check({ spec: { upgradeChannel, nodeOsChannel } }, judge) {
      if (upgradeChannel !== UpgradeChannel.NODE_IMAGE || nodeOsChannel === NodeOsChannel.NODE_IMAGE) return;
      judge.fail(
        'nodeOsChannel',
        `UpgradeChannel.NODE_IMAGE does not go with ${nodeOsChannel}. Use NodeOsChannel.NODE_IMAGE, or another upgradeChannel.`,
      );
    },
  },
);
