/** `1`, `1 and 2`, `1, 2 and 3`. */
export function inWords(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items[items.length - 1]}`;
}

const MOST_LISTED = 10;

/** The first few items that are wanted, so that a message stays short however long the list is. */
export function firstFew(items: readonly string[], isWanted: (item: string) => boolean = () => true): string {
  const listed: string[] = [];
  for (const item of items) {
    if (!isWanted(item)) continue;
    if (listed.length === MOST_LISTED) return `${listed.join(', ')} and more`;
    listed.push(item);
  }
  return listed.join(', ');
}

/** `1,234` in every locale. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
