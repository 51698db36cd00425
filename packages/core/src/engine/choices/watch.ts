// `if (spec.fips)` cannot be intercepted, but reading `fips` can: a member that holds a choice becomes a getter.
import { TerraformElement, Tokenization } from 'cdktf';
import { Node } from 'constructs';
import { addIfNew } from '../../base/collections';
import { outcomeOf } from './cases';
import { Choice, choiceIn } from './choice';

/** What is written, and the construct tree, keep their tokens. */
const isData = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  !(value instanceof Node || TerraformElement.isTerraformElement(value) || Tokenization.isResolvable(value));

function watchMember(holder: object, key: PropertyKey, token: unknown, choice: Choice): void {
  Object.defineProperty(holder, key, {
    get: () => outcomeOf(choice, token),
    set: (value: unknown) => Object.defineProperty(holder, key, { value, writable: true }),
  });
}

/** Has each choice that `spec` leads to give its outcome to a rule. `searched` holds the objects that are done. */
export function withChoicesWatched<Spec>(spec: Spec, searched: WeakSet<object>): Spec {
  if (!Choice.isAnyMade) return spec;
  for (const pending: unknown[] = [spec]; pending.length > 0;) {
    const holder = pending.pop();
    if (!isData(holder) || !addIfNew(searched, holder)) continue;
    if (holder instanceof Map || holder instanceof Set) for (const item of holder.values()) pending.push(item);
    for (const key of Reflect.ownKeys(holder)) {
      const value: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
      const choice = choiceIn(value);
      if (choice) watchMember(holder, key, value, choice);
      else pending.push(value);
    }
  }
  return spec;
}
