import { groupedBy } from '../../base/collections';
import { figure } from '../../base/words';
import { stackOf } from '../../terraform/stacks';
import { Rank, Section } from '../layout';
import { clipped, visible } from '../markdown';
import { readable } from '../stack-facts';
import { Box, Picture, Touch } from './picture';

const LONGEST_LINE = 48;

/** Fill and text colour go together, so that a box reads in a light theme and in a dark one. */
const STYLES = {
  network: 'fill:#f6f8fa,stroke:#8c959f,color:#1f2328',
  subnet: 'fill:#ffffff,stroke:#8c959f,color:#1f2328',
  plain: 'fill:#ddf4ff,stroke:#0969da,color:#1f2328',
  exposed: 'fill:#fbefff,stroke:#8250df,stroke-width:3px,color:#1f2328',
  lost: 'fill:#ffcecb,stroke:#cf222e,stroke-width:3px,color:#1f2328',
  hurt: 'fill:#fff1b3,stroke:#9a6700,stroke-width:3px,color:#1f2328',
  edited: 'fill:#dafbe1,stroke:#1a7f37,stroke-width:3px,color:#1f2328',
};

const ARROW_STYLE = 'stroke:#768390';

const STYLE_OF_KIND: Record<Touch['kind'], keyof typeof STYLES> = {
  deleted: 'lost',
  replaced: 'lost',
  refused: 'lost',
  disruptive: 'hurt',
  ignored: 'hurt',
  'cannot tell': 'hurt',
  added: 'edited',
  changed: 'edited',
};

/**
 * Mermaid reads HTML, Markdown, icons, formulas and its own `direction` even between quotes. So all is written as an
 * entity but letters, digits, spaces, and the signs that mean nothing where they stand.
 */
const MEANINGFUL = /[^a-z\d ,/._-]|(?<![a-z\d])[_-]|_(?![a-z\d])|\.(?!\d)|(?<=direction) /giu;

/** It looks for `$$`, `:fa-` and `\n` after it has decoded entities, so these are parted by an unseen character. */
const INSIDE_MARKUP = /(?<=\$)(?=\$)|(?<=:)(?=fa-)|(?<=\\)(?=n)/g;
const WORD_JOINER = '\u2060';

function label(text: string): string {
  return visible(clipped(text, LONGEST_LINE, '…'))
    .replace(INSIDE_MARKUP, WORD_JOINER)
    .replace(MEANINGFUL, (sign) => `#${sign.codePointAt(0)};`);
}

function styleOf({ noun, exposure }: Box, touch: Touch | undefined): keyof typeof STYLES {
  if (touch) return STYLE_OF_KIND[touch.kind];
  if (exposure) return 'exposed';
  if (noun === 'virtual network') return 'network';
  return noun === 'subnet' ? 'subnet' : 'plain';
}

/** Ids are numbers, since a name could be a keyword such as `end`. */
function flowchart({ stack, boxes, touches }: Required<Picture>): string[] {
  const ids = new Map(boxes.map((box, index) => [box, `n${index + 1}`]));
  const contents = groupedBy(boxes, ({ holder }) => holder);
  const textOf = (box: Box, text: string): string => label(readable(box.construct ?? stack, text));

  const linesOf = (box: Box, details = box.details): string[] => {
    const [touch, home] = [touches.get(box), box.construct && stackOf(box.construct)];
    const noun = box.noun.replace('virtual ', '');
    return [
      `${noun === box.name ? '' : `${noun} `}<b>${textOf(box, box.name)}</b>`,
      ...details.map((detail) => textOf(box, detail)),
      ...(home && home !== stack ? [`in stack ${label(home.node.path)}`] : []),
      ...(touch ? [`<b>${[touch.noun, touch.kind.toUpperCase()].filter(Boolean).join(' ')}</b>`] : []),
    ];
  };
  const declared = (box: Box, indent: string): string[] => {
    const inner = contents.get(box)?.flatMap((each) => declared(each, `${indent}  `));
    if (!inner) return [`${indent}${ids.get(box)}["${linesOf(box).join('<br>')}"]`];
    // A title is one line, which a mark and details together would overflow.
    const title = touches.has(box) ? linesOf(box, []).join(', ') : linesOf(box).join(' ');
    // Without a direction, Mermaid turns a box that no arrow enters, and it grows too wide to read.
    return [`${indent}subgraph ${ids.get(box)}["${title}"]`, `${indent}  direction LR`, ...inner, `${indent}end`];
  };
  const shown = (others: readonly Box[]): string[] => others.flatMap((other) => ids.get(other) ?? []);
  const arrows = boxes.flatMap((box) => [
    ...(box.exposure ? [`  internet ==>|"${textOf(box, box.exposure)}"| ${ids.get(box)}`] : []),
    ...shown(box.heads).map((head) => `  ${head} --> ${ids.get(box)}`),
    ...shown(box.alsoIn).map((subnet) => `  ${ids.get(box)} -.- ${subnet}`),
  ]);
  const styles = [...groupedBy(boxes, (box) => styleOf(box, touches.get(box)))].flatMap(([style, alike]) => [
    `  classDef ${style} ${STYLES[style]}`,
    `  class ${shown(alike).join()} ${style}`,
  ]);
  return [
    'flowchart LR',
    ...(boxes.some(({ exposure }) => exposure) ? ['  internet(("Internet"))'] : []),
    ...(contents.get(undefined) ?? []).flatMap((box) => declared(box, '  ')),
    ...arrows,
    ...(arrows.length > 0 ? [`  linkStyle default ${ARROW_STYLE}`] : []),
    ...styles,
  ];
}

export function diagramSection(picture: Picture): Section {
  const { stack, boxes, leftOut } = picture;
  if (!stack || boxes.length === 0) return { title: 'Diagram', entries: [] };
  const notice = `*Cut to stay readable: ${figure(leftOut)} more boxes. What the edit touches is drawn first.*`;
  const lines = ['```mermaid', ...flowchart({ ...picture, stack }), '```', ...(leftOut > 0 ? ['', notice] : [])];
  return { title: 'Diagram', entries: [{ rank: Rank.DIAGRAM, text: lines.join('\n') }] };
}
