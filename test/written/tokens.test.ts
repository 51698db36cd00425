import { Priority, Rules, Severity } from '@azcompute/core';
import { KubernetesClusterNodePool } from '@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool';
import { TerraformResource, TerraformVariable } from 'cdktf';
import { expect, test } from 'vitest';
import { setUp } from '../../packages/aks/test/support';
import { VALID } from '../frozen/topics';
import { set } from '../guard/scenes';
import { ENUM_VALUES } from '../properties/mutation';
import { newStack } from '../properties/token-places';
import { findings, ruleIds, synth } from '../support/stack';

/** Values that pick a factory or stand for a flag, beside the members of enums. */
const WORDS = ['FromImage', 'Empty', 'IPv4', 'Spot', 'Regular', 'Manual', 'Rolling', 'Ephemeral', 'Managed', 'overlay'];
const isChoice = (value) => typeof value === 'boolean' || ENUM_VALUES.has(value) || WORDS.includes(value);

function choicesIn(value, path: string[] = []): string[] {
  if (typeof value !== 'object' || value === null) return isChoice(value) ? [path.join('.')] : [];
  return Object.entries(value).flatMap(([key, inner]) => (key === 'lifecycle' ? [] : choicesIn(inner, [...path, key])));
}

function built(program) {
  const stack = newStack();
  program(stack);
  return { stack, resources: stack.node.findAll().filter(TerraformResource.isTerraformResource) };
}

test('a variable that overrides any flag or word of the frozen programs brings no error', () => {
  const [tried, errors] = [new Set<string>(), [] as string[]];
  for (const program of Object.values(VALID).flatMap(Object.values)) {
    const { stack, resources } = built(program);
    const output = synth(stack).resource;
    resources.forEach(({ terraformResourceType: type, friendlyUniqueId: name }, index) => {
      for (const path of choicesIn(output[type][name])) {
        const argument = `${type}.${path.replace(/\.\d+/g, '')}`;
        if (tried.has(argument)) continue;
        tried.add(argument);
        const edited = built(program);
        edited.resources[index].addOverride(path, new TerraformVariable(edited.stack, 'choice', {}).value);
        const found = findings(edited.stack).filter(({ severity }) => severity === Severity.ERROR);
        errors.push(...found.map(({ ruleId }) => `${argument}: ${ruleId}`));
      }
    });
  }
  expect(errors).toEqual([]);
  expect(tried.size).toBeGreaterThan(250);
}, 120_000);

const notJudged = (stack) =>
  Rules.of(stack)
    .findings()
    .filter(({ ruleId }) => ruleId === 'core/not-judged')
    .map(({ message }) => message);

test('an override whose token would pick the factory is named as not judged, and its literal is judged', () => {
  const withPlugin = (plugin) => {
    const { cluster, stack, variable } = setUp();
    cluster().resource.addOverride('network_profile.network_plugin', plugin(variable));
    return stack;
  };
  const unknown = withPlugin((variable) => variable('plugin').stringValue);
  expect(ruleIds(unknown)).toEqual([]);
  expect(notJudged(unknown)).toEqual([expect.stringContaining('network_profile.network_plugin is a token')]);
  expect(ruleIds(withPlugin(() => 'kubenet'))).toContain('aks/network-policy');
});

test('so is one that is a template, a directive or an expression with braces', () => {
  const withPriority = (priority: string) => {
    const context = setUp();
    set({ priority: Priority.spot(), spotRestore: {} })(context as any).resource.addOverride('priority', priority);
    return context.stack;
  };
  const unknown = ['Sp${var.rest}', '%{ if var.spot }Spot%{ else }Regular%{ endif }', '${{ dev = "Spot" }[var.stage]}'];
  for (const stack of unknown.map(withPriority)) {
    expect(ruleIds(stack)).not.toContain('scaleset/spot-restore');
    expect(notJudged(stack)).toEqual([expect.stringContaining('priority is a token')]);
  }
  expect(ruleIds(withPriority('Regular'))).toContain('scaleset/spot-restore');
});

function withPlainPool(configOf) {
  const { cluster, stack, variable } = setUp();
  const pool = { kubernetesClusterId: cluster().id, vmSize: 'Standard_D4s_v5', nodeCount: 3 };
  new KubernetesClusterNodePool(stack, 'plain', { ...pool, ...configOf(variable) });
  return stack;
}

test('a plain pool whose autoscaling is a token is named as not judged', () => {
  const stack = withPlainPool((variable) => ({
    name: 'plain',
    mode: 'System',
    autoScalingEnabled: variable('scales', 'bool').booleanValue,
  }));
  expect(ruleIds(stack)).toEqual([]);
  expect(notJudged(stack)).toEqual([expect.stringContaining('auto_scaling_enabled is a token')]);
});

test('a plain pool is judged although a word that stands for a flag is a token', () => {
  const stack = withPlainPool((variable) => ({ name: 'system', scaleDownMode: variable('mode').stringValue }));
  expect([ruleIds(stack), notJudged(stack)]).toEqual([['aks/pool-name-taken'], []]);
});
