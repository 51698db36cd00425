import { Capacity } from '@azcompute/core';
import { Fn } from 'cdktf';
import { describe, expect, test } from 'vitest';
import { POOL, poolIn, clusterIn, setUp } from '../../packages/aks/test/support';
import { deploymentWith, evaluated, profileOf } from '../../packages/fleet/test/support';
import { legacy } from '../../packages/scaleset/test/legacy/support';
import { findings, ruleIds, testStack } from '../support/stack';
import { takesToken } from './mutation';
import { differsUntyped, placesWhere } from './token-places';

describe('a token with no type', () => {
  test('stands for text, a number, a list and a map', () => {
    const { cluster, stack, variable } = setUp();
    const [name, counts, zones, tags] = ['name', 'counts', 'zones', 'tags'].map((each) => variable(each, 'any').value);
    cluster({
      name,
      tags: Fn.merge([tags, { team: 'web' }]),
      systemPool: { ...POOL, zones, capacity: Capacity.exactly(Fn.lookup(counts, 'system', 3)) },
    });
    expect(findings(stack)).toEqual([]);
    expect(clusterIn(stack)).toMatchObject({
      name: '${var.name}',
      tags: '${merge(var.tags, {"team" = "web"})}',
      default_node_pool: { zones: '${var.zones}', node_count: '${lookup(var.counts, "system", 3)}' },
    });
  });

  test('gives what a typed one gives, at every place of the frozen programs', () => {
    const sites = placesWhere(takesToken);
    expect(sites.length).toBeGreaterThan(500);
    expect(sites.filter(differsUntyped).map(({ name }) => name)).toEqual([]);
  });

  test("gets its row's range as a precondition", () => {
    const { pool, stack, variable } = setUp();
    pool({ soakMinutes: variable('soak', 'any').value });
    expect(poolIn(stack).lifecycle.precondition).toEqual([
      expect.objectContaining({ condition: expect.stringContaining('var.soak <= 30') }),
    ]);
  });

  test('is refused for a list of structs, with the cause', () => {
    const context = testStack();
    expect(() => legacy({ dataDisks: context.variable('disks', 'any').value }, context)).toThrow(
      'dataDisks: expected a list, got a token, but synth has to know this value',
    );
  });
});

describe('a token for a flag', () => {
  test('is still refused by a construct that cannot express the prop', () => {
    const context = testStack();
    const stack = legacy({ ultraSsd: context.variable('ultra', 'bool').booleanValue }, context);
    expect(ruleIds(stack)).toContain('legacy/unsupported');
  });

  test("reaches a fleet's template as a parameter", () => {
    const deployment = deploymentWith(({ variable }) => ({
      vm: { encryptionAtHost: variable('on', 'bool').booleanValue },
    }));
    const [[name, { type }]] = Object.entries<any>(JSON.parse(deployment.template_content).parameters);
    expect(type).toBe('Bool');
    expect(profileOf(evaluated(deployment)).securityProfile.encryptionAtHost).toBe(`<${name}>`);
    expect(deployment.parameters_content).toContain('${jsonencode(tobool(var.on))}');
  });
});
