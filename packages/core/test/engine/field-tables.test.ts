import { Rules } from '@azcompute/core';
import * as engine from '@azcompute/core/internal';
import { Testing } from 'cdktf';
import { Construct } from 'constructs';
import { describe, expect, test } from 'vitest';
import { findings, testStack } from '../../../../test/support/stack';
import { propBehind } from '../../src/engine/fields/prop-behind';
import { judgeApp } from '../../src/engine/rules/judge-app';

const { optional, flag, wholeNumber, text, struct, listOf } = engine;

const RULES = engine.defineRules<unknown>(
  { id: 'table/range', severity: 'error', catches: 'A test.', sources: ['tests'] },
  { id: 'table/unsupported', severity: 'error', catches: 'A test.', sources: ['tests'] },
);

const DISK: any = {
  sizeGib: { check: wholeNumber, to: 'diskSizeGb', range: [1, 64, 'table/range'] },
  cached: { check: optional(flag), default: false, to: 'caching', as: engine.asWords('ReadOnly', 'None') },
  kept: { check: optional(flag), default: false, ...engine.unsupported('table/unsupported', 'Other', 'a kept disk') },
};
const CLEANER: any = {
  hours: { check: optional(wholeNumber), default: 24, to: 'cleanerHours', guardedAsStruct: true },
};
const FIELDS: any = {
  fips: { check: optional(flag), to: 'fipsEnabled', omit: false },
  zones: { check: optional(listOf(text)), to: 'zones' },
  soakMinutes: { check: optional(wholeNumber), default: 0, to: 'upgrade.soak', range: [0, 30, 'table/range'] },
  pauseMinutes: { check: optional(wholeNumber), to: 'upgrade.pause', as: engine.asMinutesDuration },
  disks: { check: optional(listOf(struct(DISK))), to: 'dataDisk', fields: DISK },
  cleaner: { check: optional(struct(CLEANER)), turnsOn: 'cleanerEnabled', fields: CLEANER },
  count: {
    check: optional(wholeNumber),
    to: { minCount: '', maxCount: 'max' },
    render: (count) => ({ minCount: count, maxCount: count }),
    read: ({ minCount }) => minCount,
    refuse: (count) => (count === 0 ? [{ ruleId: 'table/unsupported', fix: 'Use 1.' }] : []),
  },
};

const render = (props: object, constants?: object) =>
  engine.renderFields<any, any, any>(FIELDS, engine.withDefaults(FIELDS, props), constants);

function judged(given: (context: any) => object, paths?: engine.PropPaths) {
  const context = testStack();
  const props = engine.checkProps(context.stack, 'a/thing', given(context), struct<any>(FIELDS));
  const thing = new Construct(context.stack, 'a/thing');
  engine.binding<object>('route-table')(thing, 'Default', {});
  engine.enrol(thing, RULES, () => props);
  engine.enrolRefusals(thing, 'Thing', engine.refusalsIn(FIELDS, engine.withDefaults(FIELDS, props)), paths);
  return thing;
}
const lines = (thing: Construct) => findings(thing).map(({ propertyPath, message }) => `${propertyPath}: ${message}`);

describe('a table', () => {
  const props = { fips: true, soakMinutes: 5, pauseMinutes: 90, disks: [{ sizeGib: 8, cached: true }], count: 3 };
  const attributes = {
    fipsEnabled: true,
    upgrade: { soak: 5, pause: 'PT1H30M' },
    dataDisk: [{ diskSizeGb: 8, caching: 'ReadOnly' }],
    minCount: 3,
    maxCount: 3,
  };

  test('renders each kind of row, and reads it back', () => {
    expect(render(props)).toStrictEqual(attributes);
    expect(engine.readFields<any, any>(FIELDS, attributes)).toStrictEqual(props);
  });

  test('writes defaults, in nested structs too, but no omitted value and no empty list', () => {
    expect(render({ fips: false, zones: [], disks: [] })).toStrictEqual({ upgrade: { soak: 0 } });
    expect(render({ disks: [{ sizeGib: 8 }] }).dataDisk).toEqual([{ diskSizeGb: 8, caching: 'None' }]);
  });

  test('turns a switch on for a struct that is given, and reads the struct only when it is on', () => {
    expect(render({ cleaner: {} })).toMatchObject({ cleanerEnabled: true, cleanerHours: 24 });
    expect(engine.readFields<any, any>(FIELDS, { cleanerEnabled: true })).toEqual({ cleaner: {} });
    expect(engine.readFields<any, any>(FIELDS, { cleanerEnabled: false, cleanerHours: 48 })).toEqual({});
  });

  test('keeps the order of the constants, and leaves them as they are', () => {
    const constants = { upgrade: { mode: 'Auto' }, fipsEnabled: undefined };
    expect(JSON.stringify(render({ fips: true }, constants))).toBe(
      '{"upgrade":{"mode":"Auto","soak":0},"fipsEnabled":true}',
    );
    expect(constants.upgrade).toEqual({ mode: 'Auto' });
  });

  test.each([
    ['fips_enabled', 'fips'],
    ['upgrade.pause', 'pauseMinutes'],
    ['upgrade.other', undefined],
    ['data_disk', 'disks'],
    ['data_disk[1].disk_size_gb', 'disks[1].sizeGib'],
    ['data_disk[lun=1].disk_size_gb', 'disks'],
    ['data_disk[1].other', undefined],
    ['cleaner_enabled', 'cleaner'],
    ['cleaner_hours', 'cleaner'],
    ['max_count', 'count.max'],
    ['fips', undefined],
  ])('has behind %s the prop %s', (attribute, prop) => expect(propBehind(FIELDS, attribute)).toBe(prop));
});

describe("a row's range", () => {
  test('takes both ends', () =>
    expect(lines(judged(() => ({ soakMinutes: 30, disks: [{ sizeGib: 1 }] })))).toEqual([]));

  test("is reported in the unit of the prop's name", () => {
    expect(lines(judged(() => ({ soakMinutes: 31, disks: [{ sizeGib: 0 }] })))).toEqual([
      'soakMinutes: 31 is out of range. Use 0 to 30 minutes.',
      'disks[0].sizeGib: 0 is out of range. Use 1 to 64 GiB.',
    ]);
  });

  test('becomes a precondition for a variable, and can be acknowledged', () => {
    const thing = judged(({ variable }) => ({ soakMinutes: variable('soak', 'number').numberValue }));
    expect(Testing.synth(thing.node.scope as any)).toContain('var.soak <= 30');
    Rules.of(thing).acknowledge({ ruleId: 'table/range', reason: 'A test.' });
    expect(Testing.synth(thing.node.scope as any)).not.toContain('precondition');
  });
});

describe('a range whose rule is not enrolled on its construct', () => {
  function unenrolled(ruleId = 'table/range') {
    const { stack } = testStack();
    const inner = struct<any>({ count: { check: wholeNumber, range: [1, 10, ruleId] } } as any);
    engine.checkProps(stack, 'thing', { inner: { count: 500 } }, struct<any>({ inner } as any));
    const thing = new Construct(stack, 'thing');
    engine.enrol(thing, [], () => undefined);
    return { thing, inner };
  }
  const OUT_OF_RANGE = 'inner.count: 500 is out of range. Use 1 to 10.';

  test('is judged all the same', () => expect(lines(unenrolled().thing)).toEqual([OUT_OF_RANGE]));

  test('throws when there is no such rule', () =>
    expect(() => lines(unenrolled('table/typo').thing)).toThrow('No rule has the id table/typo.'));

  test("is judged in a method's options", () => {
    const { thing, inner } = unenrolled();
    engine.checkOptions(thing, 'add', { count: 0 }, inner);
    expect(lines(thing)).toEqual([OUT_OF_RANGE, 'count: 0 is out of range. Use 1 to 10.']);
  });

  test('is left out of a judgement of other constructs', () => {
    const { thing } = unenrolled();
    const other = { construct: new Construct(thing, 'other'), rules: RULES, spec: () => undefined };
    expect(judgeApp(thing, [other]).findings).toEqual([]);
  });

  test('is not judged in a prop that is refused', () => {
    const { thing } = unenrolled();
    engine.enrolRefusals(thing, 'Thing', [{ ruleId: 'table/unsupported', path: 'inner', fix: 'Remove it.' }]);
    expect(lines(thing)).toEqual(['inner: Thing does not support inner. Remove it.']);
  });

  test.each([
    ['inner', []],
    ['in', [OUT_OF_RANGE]],
  ])('with %s marked as unused gives %j', (path, expected) => {
    const { thing } = unenrolled();
    engine.markUnused(thing, path);
    expect(lines(thing)).toEqual(expected);
  });
});

describe('a refusal', () => {
  const disks = [{ sizeGib: 8 }, { sizeGib: 8, kept: true }];

  test('names the prop in use, and the construct that has it', () => {
    expect(lines(judged(() => ({ disks, count: 0 })))).toEqual([
      'disks[1].kept: Thing does not support a kept disk. Use Other, or remove it.',
      'count: Thing does not support count. Use 1.',
    ]);
  });

  test("is under the caller's path, by the enrolment's paths and then the construct's", () => {
    const thing = judged(() => ({ disks, count: 0 }), { '': 'pool', count: 'count', disk: 'other' });
    engine.renameProps(thing, { 'pool.disks': 'volumes' });
    expect(findings(thing).map(({ propertyPath }) => propertyPath)).toEqual(['volumes[1].kept', 'count']);
  });

  test('names the prop as the caller wrote it', () => {
    const thing = judged(() => ({ count: 0 }), { '': 'pool' });
    expect(lines(thing)).toEqual(['pool.count: Thing does not support pool.count. Use 1.']);
  });
});

test.each(['plain', 'a ${VAR} and %{x}', '$${VAR} %%{x} $$', '${X:-${Y}}'])(
  'the free text %j is read back',
  (typed) => {
    expect(engine.asFreeText.read(engine.asFreeText.render(typed)!)).toBe(typed);
  },
);
