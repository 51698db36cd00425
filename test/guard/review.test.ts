// The review as data, and what a record holds of the program.
import { Admin, Capacity, Extension, Secret } from '@azcompute/core';
import { KeyVaultSecret } from '@cdktf/provider-azurerm/lib/key-vault-secret';
import { Fn, TerraformIterator, TerraformLocal, TerraformVariable } from 'cdktf';
import { expect, test } from 'vitest';
import { Comparison } from '../../packages/core/src/guard/plan/comparison';
import { ChangeReview } from '../../packages/core/src/guard/review';
import { WrittenApp } from '../../packages/core/src/guard/written/written-app';
import { project, Scene } from '../../packages/core/test/guard/support';
import { idOf } from '../support/stack';
import { cluster, fleet, flexible, pool, set } from './scenes';

test('a review is plain data, worst first', () => {
  const { record, build, text } = project();
  const named = (id: string, patch = {}) => set({ id, name: id, ...patch });
  const all =
    (...programs: ((scene: Scene) => unknown)[]) =>
    (scene: Scene) =>
      programs.map((program) => program(scene));
  record(all(...['gone', 'zoned', 'tagged', 'doubted', 'same'].map((id) => named(id)), cluster(), pool(), flexible()));
  const { stack } = build(
    all(
      named('zoned', { zoneBalance: true }),
      named('tagged', { tags: { a: 'b' } }),
      named('doubted', { hostGroupId: '${var.hosts}' }),
      named('same'),
      named('fresh'),
      cluster({ kubernetesVersion: '1.34' }),
      pool({ capacity: Capacity.exactly(0) }),
      flexible({ vmSize: 'Standard_D4s_v5' }),
    ),
  );

  const recorded = JSON.parse(text());
  const comparison = new Comparison(new WrittenApp(stack), recorded, () => undefined);
  const changes = new ChangeReview(comparison, recorded, new Set()).changes();
  expect(changes.map(({ kind, constructPath, props }) => [kind, constructPath, ...props].join(' '))).toEqual([
    'deleted gone id',
    'replaced zoned zoneBalance',
    'refused aks kubernetesVersion',
    'disruptive pool capacity',
    'ignored web vmSize',
    'cannot tell doubted hostGroupId',
    'added fresh',
    'changed tagged tags',
  ]);
  expect(JSON.parse(JSON.stringify(changes[1]))).toEqual({
    kind: 'replaced',
    constructPath: 'zoned',
    address: 'azurerm_linux_virtual_machine_scale_set.zoned',
    noun: 'scale set',
    props: ['zoneBalance'],
    edit: 'zoneBalance changes from false to true.',
    changeId: expect.stringMatching(/^\w{10}$/),
    isApproved: false,
  });
});

test.each<[string, (scene: Scene, text: string) => string]>([
  ["a variable's default", ({ stack }, text) => new TerraformVariable(stack, 'x', { default: text }).stringValue],
  [
    'a local behind a local',
    ({ stack }, text) =>
      new TerraformLocal(stack, 'y', Fn.sha1(new TerraformLocal(stack, 'x', text).asString)).asString,
  ],
  [
    'a plain resource',
    ({ stack }, value) =>
      new KeyVaultSecret(stack, 'x', { name: 'x', keyVaultId: idOf('Microsoft.KeyVault/vaults/keys'), value }).value,
  ],
  [
    'the values of a for_each',
    ({ stack }, text) => {
      const forEach = TerraformIterator.fromMap({ admin: text });
      const keyVaultId = idOf('Microsoft.KeyVault/vaults/keys');
      new KeyVaultSecret(stack, 'x', { forEach, name: forEach.key, keyVaultId, value: forEach.value });
      return '${azurerm_key_vault_secret.x["admin"].value}';
    },
  ],
])('a secret that comes from %s leaves no trace in the record, not even a hash', (_label, source) => {
  const [one, other] = ['First-Text-1', 'Other-Text-2'].map((secret) => {
    const { record, text } = project();
    record((scene) => {
      const password = Secret.fromToken(source(scene, secret));
      const vm = { admin: Admin.withPassword('ops', password), extensions: [Extension.secretScript(password)] };
      return [set({ vm })(scene), fleet({ id: 'batch', name: 'batch', vm })(scene)];
    });
    return text();
  });
  expect(one).toBe(other);
  expect(one).toContain('(secret)');
});

test('recording an unchanged program again gives the same bytes', () => {
  const { record, text } = project();
  const program = (scene: Scene) => [
    set({ capacity: Capacity.autoscale(1, 3) })(scene),
    cluster({ identity: undefined })(scene),
  ];
  record(program);
  const first = text();
  record(program);
  expect(text()).toBe(first);
});
