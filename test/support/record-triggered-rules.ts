// Notes which rules a test file makes fail, for the reporter that insists on a test for every rule.
import { afterAll, beforeAll } from 'vitest';
import { RuleJudge } from '../../packages/core/src/engine/rules/judgement';
import { ruleCatalogue } from '../../packages/core/src/engine/rules/rule';

/** Rules whose only verdict is "not checked". */
const ONLY_NOT_CHECKED = ['guard/unknown-change', 'core/not-judged', 'quota/not-counted'];

// Test files share their modules, but this file runs anew for each.
const judge: any = RuleJudge.prototype;
if (!judge.triggered) {
  const { fail } = judge;
  judge.triggered = new Set();
  judge.fail = function (...args) {
    judge.triggered.add(this.rule.id);
    fail.apply(this, args);
  };
  for (const name of ['notChecked', 'sayNotChecked']) {
    const original = judge[name];
    judge[name] = function (...args) {
      if (ONLY_NOT_CHECKED.includes(this.rule.id)) judge.triggered.add(this.rule.id);
      original.apply(this, args);
    };
  }
}

beforeAll(() => judge.triggered.clear());

// eslint-disable-next-line no-empty-pattern
afterAll(({}, file) => {
  Object.assign(file.meta, { rules: [...ruleCatalogue().keys()], triggered: [...judge.triggered] });
});
