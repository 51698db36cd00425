// A guard's review of its stack: what the edit does, which findings that makes, and the next record.
import { Findings, GuardFinding } from './findings';
import { ChangeGroup, Grouping, idOf } from './grouping';
import { recordedNodes } from './next-record';
import { Comparison } from './plan/comparison';
import { Order } from './plan/order';
import { FORMAT_VERSION, StackRecord } from './record-format';
import { ReviewedChange, reviewedChanges } from './reviewed-changes';
import { TABLES_REVISION } from './tables/watch';

export class ChangeReview {
  private readonly groups: readonly ChangeGroup[];
  /** The second id of each approved group whose apply would fail. */
  private readonly obstructed = new Map<ChangeGroup, string>();
  private readonly found: Findings;

  public constructor(
    private readonly comparison: Comparison,
    private readonly record: StackRecord | undefined,
    private readonly approvals: ReadonlySet<string>,
  ) {
    const grouping = new Grouping(this.comparison.resources);
    const order = new Order(this.comparison, this.comparison.resources);
    this.groups = grouping.groups(comparison.graph.app.home.node.path, new Set(record?.usedApprovals));
    this.found = new Findings(this.comparison, grouping, order);
    for (const group of this.groups) {
      if (approvals.has(group.id) && order.obstaclesTo(group.changes).length > 0)
        this.obstructed.set(group, idOf(`${group.id} fails`));
    }
  }

  public staleApprovals(): string[] {
    const ids = new Set(this.changeIds());
    return [...this.approvals].filter((id) => !ids.has(id));
  }

  public findings(): GuardFinding[] {
    return this.withApproved().filter(({ changeId }) => changeId === undefined || !this.approvals.has(changeId));
  }

  /** The findings by resource, approved or not, and what is only added or changed. Worst first. */
  public changes(): ReviewedChange[] {
    return reviewedChanges(this.comparison.resources, this.withApproved(), this.approvals, this.found.callersProp);
  }

  public nextRecord(): StackRecord {
    const used = [...(this.record?.usedApprovals ?? []), ...this.changeIds()];
    const usedApprovals = used.filter((id) => this.approvals.has(id)).sort();
    return {
      formatVersion: FORMAT_VERSION,
      ...recordedNodes(this.comparison),
      stack: this.comparison.graph.app.home.node.path,
      tablesRevision: TABLES_REVISION,
      usedApprovals: usedApprovals.length > 0 ? usedApprovals : undefined,
    };
  }

  private withApproved(): GuardFinding[] {
    const { found } = this;
    return [
      ...this.groups.flatMap((group) => found.errorsOf(group)),
      ...[...this.obstructed].map(([group, id]) => found.obstacleTo(group, id)),
      ...found.warnings(),
    ];
  }

  private changeIds(): string[] {
    return [...this.groups.map(({ id }) => id), ...this.obstructed.values()];
  }
}
