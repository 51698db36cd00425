import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installationOf } from '../src/command/installation';
import { runCommand } from '../src/command/run-command';
import { version } from '../package.json';
import { AUTOSCALE, saved, SCALE_SET, scratchFolder } from './states';

const SHOP = join(__dirname, 'fixtures/shop.json');

async function azcompute(args: string[], installation = installationOf()) {
  const result = { status: 0, out: '', err: '' };
  result.status = await runCommand(args, installation, {
    writeOut: (text) => (result.out += text),
    writeErr: (text) => (result.err += text),
  });
  return result;
}

async function imported(state: string, ...options: string[]) {
  const app = join(scratchFolder(), 'app');
  const result = await azcompute(['import', state, '--out', app, ...options]);
  const names = existsSync(app) ? readdirSync(app) : [];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(app, name), 'utf8')]));
  return { ...result, out: result.out.replaceAll(app, 'app'), app, files };
}

/** The sample, after an edit to its list of resources. */
function shopWith(edit: (resources: any[], web: any) => void) {
  const state = JSON.parse(readFileSync(SHOP, 'utf8'));
  const { resources } = state.values.root_module;
  edit(
    resources,
    resources.find(({ type }: any) => type === SCALE_SET),
  );
  return saved(state);
}

test('--version and --help', async () => {
  expect(await azcompute(['--version'])).toEqual({ status: 0, out: `${version}\n`, err: '' });
  expect(await azcompute(['--help'])).toMatchObject({
    status: 0,
    out: expect.stringContaining('import [options] <state>'),
  });
  const { out } = await azcompute(['import', '--help']);
  for (const text of ['--out', '--only', '--same-state', '--force', '200 MB']) expect(out).toContain(text);
});

test.each([
  [[], 'Usage: azcompute'],
  [['improt'], 'Did you mean import?'],
  [['import', '--out', 'app'], "missing required argument 'state'"],
  [['import', SHOP], "required option '--out <folder>'"],
  [['import', SHOP, '--out', 'app', '--same-stat'], 'Did you mean --same-state?'],
  [['import', SHOP, '--out', 'app', '--only', 'a.b', 'c.d'], 'too many arguments'],
  [['import', 'none.json', '--out', 'app'], 'error: The file none.json does not exist.\n'],
])('%j fails with its cause', async (args, cause) => {
  expect(await azcompute(args)).toEqual({ status: 1, out: '', err: expect.stringContaining(cause) });
});

describe('an import', () => {
  test('writes the app and the removed blocks, and says what to do next', async () => {
    const { status, out, err, files } = await imported(SHOP);
    expect({ status, err }).toEqual({ status: 0, err: '' });
    expect(Object.keys(files).sort()).toEqual(['cdktf.json', 'main.ts', 'removed.tf']);
    expect(files['removed.tf'].match(/(?<=from = ).*/g)!.sort()).toEqual([
      'azurerm_kubernetes_cluster.apps',
      'azurerm_kubernetes_cluster_node_pool.batch',
      `${SCALE_SET}.web`,
      `${AUTOSCALE}.web`,
    ]);
    expect(out).toMatchInlineSnapshot(`
      "Wrote main.ts, cdktf.json and removed.tf to app.
      The app imports 1 cluster, 1 node pool, 1 scale set and 1 autoscale setting.

      Ignored changes, so an edit to these does nothing:
        azurerm_linux_virtual_machine_scale_set.web: admin_password, custom_data

      Secrets, to set before a plan:
        TF_VAR_web_admin_password: The value of admin_password in azurerm_linux_virtual_machine_scale_set.web.
        TF_VAR_web_custom_data: The value of custom_data in azurerm_linux_virtual_machine_scale_set.web.

      Next steps:
        1. In app, give the stack a backend of its own.
        2. Copy what state does not hold: the provider's release and features, and each prevent_destroy and ignore_changes.
        3. Read the plan, which should only import: cdktf diff
        4. Apply it: cdktf deploy
        5. Record the change guard, and commit records/compute.json: AZCOMPUTE_RECORD=compute cdktf synth
        6. Copy removed.tf to the old configuration, delete the blocks that it names, and apply there.
      "
    `);
  });

  test.each([[[]], [['--same-state']]])('with %j lets no secret out', async (options) => {
    const { values } = JSON.parse(readFileSync(SHOP, 'utf8')).values.root_module.resources.find(
      ({ type }: any) => type === SCALE_SET,
    );
    const { status, out, files } = await imported(SHOP, ...options);
    expect(status).toBe(0);
    for (const secret of [values.admin_password, values.custom_data, 'Made-up-secret', 'bWFkZS11cA']) {
      expect([out, ...Object.values(files)].join()).not.toContain(secret);
    }
  });

  test('overwrites an earlier one only with --force', async () => {
    const { app, files } = await imported(SHOP);
    writeFileSync(join(app, 'main.ts'), 'edited');
    const again = ['import', SHOP, '--out', app];
    expect(await azcompute(again)).toEqual({ status: 1, out: '', err: expect.stringContaining('add --force') });
    expect(readFileSync(join(app, 'main.ts'), 'utf8')).toBe('edited');
    expect((await azcompute([...again, '--force'])).status).toBe(0);
    expect(readFileSync(join(app, 'main.ts'), 'utf8')).toBe(files['main.ts']);
  });

  test('leaves no removed blocks behind when --same-state takes its place', async () => {
    const { app } = await imported(SHOP);
    expect((await azcompute(['import', SHOP, '--out', app, '--same-state', '--force'])).status).toBe(0);
    expect(readdirSync(app).sort()).toEqual(['cdktf.json', 'main.ts']);
  });

  test('takes --only twice, and names what belongs to the chosen and stays behind', async () => {
    const { out, files } = await imported(SHOP, '--only', `${SCALE_SET}.web`, '--only=azurerm_kubernetes_cluster.apps');
    expect(out).toContain('The app imports 1 cluster and 1 scale set.');
    expect(out).toContain('  azurerm_kubernetes_cluster_node_pool.batch: ');
    expect(out).toContain(`  ${AUTOSCALE}.web: `);
    expect(files['removed.tf']).not.toMatch(/node_pool|autoscale/);
  });

  test('keeps its lists short', async () => {
    const state = shopWith((resources, web) => {
      for (let index = 0; index < 12; index++) {
        const values = { ...web.values, name: `api${index}`, id: `${web.values.id}${index}` };
        resources.push({ ...web, name: 'api', index, values, tainted: true });
      }
    });
    const { out } = await imported(state);
    expect(out).toContain('13 scale sets');
    expect(out.match(/is tainted/g)).toHaveLength(10);
    expect(out).toContain('api[9] is tainted. It is imported as it is, and will not be replaced.\n  and 2 more\n');
  });

  test('says where the rest of a list is', async () => {
    const state = shopWith((resources, web) => {
      for (let index = 0; index < 5; index++) {
        const values = { ...web.values, name: `api${index}`, id: `${web.values.id}${index}` };
        resources.push({ ...web, name: 'api', index, values });
      }
    });
    const { out, files } = await imported(state);
    expect(out).toMatch(/TF_VAR_.*\n {2}and 2 more, which main.ts has\n/);
    expect(files['main.ts'].match(/new TerraformVariable/g)).toHaveLength(12);
  });

  test('imports the libraries as the package that it came in does', async () => {
    const manifest = saved({ name: '@azcompute-cdktn/cli', version, peerDependencies: { cdktn: '*' } });
    const app = scratchFolder();
    const { out } = await azcompute(['import', SHOP, '--out', app], installationOf(manifest));
    const modules = readFileSync(join(app, 'main.ts'), 'utf8').match(/(?<= from ').*(?=';)/g);
    expect(modules).toEqual(['@azcompute-cdktn/aks', '@azcompute-cdktn/core', '@azcompute-cdktn/scaleset', 'cdktn']);
    expect(out).toContain('cdktn deploy');
    expect(installationOf(join(__dirname, '../../../package.json')).modules.library).toBe('azcompute/');
  });

  test("keeps an unexpected error's message to itself", async () => {
    const modules = {
      ...installationOf().modules,
      get library(): string {
        throw new TypeError('got "hunter2\n    at hunter2"');
      },
    };
    const { status, err } = await azcompute(['import', SHOP, '--out', scratchFolder()], { version, modules });
    expect(status).toBe(1);
    expect(err).toMatch(/unexpected TypeError[^]*\n +at .*command\.test\.ts/);
    expect(err).not.toContain('hunter2');
  });
});

test('--same-state writes no removed blocks, and warns of what else the state holds', async () => {
  const { out, files } = await imported(SHOP, '--same-state');
  expect(Object.keys(files).sort()).toEqual(['cdktf.json', 'main.ts']);
  expect(out.slice(out.indexOf('The state also holds'))).toMatchInlineSnapshot(`
    "The state also holds these. Keep them declared beside the app, or its plan DESTROYS them:
      azurerm_resource_group.main
      azurerm_subnet.main["nodes"]
      azurerm_subnet.main["web"]
      azurerm_virtual_network.main

    Next steps:
      1. Copy what state does not hold: the provider's release and features, and each prevent_destroy and ignore_changes.
      2. In app, run: cdktf synth
      3. Copy cdktf.out/stacks/compute/cdk.tf.json into the old configuration's folder.
      4. There, delete the blocks of what moves, the azurerm provider and its entry in required_providers.
      5. Read the plan, which should only move, and apply it: terraform init && terraform apply
      6. Record the change guard, and commit records/compute.json: AZCOMPUTE_RECORD=compute cdktf synth

    Once the moves are applied, reverting the commit DESTROYS what moved. To go back, swap from and to in each moved block.
    "
  `);
});

test.each([[[]], [['--same-state']]])('with %j a block that keeps an instance gets a caution', async (options) => {
  const state = shopWith((resources, web) => {
    web.index = 0;
    resources.push({ ...web, index: 1, values: { ...web.values, name: 'other', id: `${web.values.id}2` } });
  });
  const outFor = async (only: string) => (await imported(state, '--only', only, ...options)).out;
  expect(await outFor(`${SCALE_SET}.web[0]`)).toContain(`${SCALE_SET}.web keeps 1 instance, which deleting`);
  expect(await outFor(`${SCALE_SET}.web`)).not.toContain('Check these');
});

test('--same-state warns when its default provider is not that of all that stays', async () => {
  const state = shopWith((resources) => {
    const values = { id: '/subscriptions/11111111-0000-4000-8000-000000000000/resourceGroups/hub' };
    resources.push({ mode: 'managed', type: 'azurerm_resource_group', name: 'hub', values });
  });
  expect((await imported(state, '--same-state')).out).toContain('default provider is for subscription 00000000-');
  expect((await imported(SHOP, '--same-state')).out).not.toContain('default provider');
});

test.each<[string, Parameters<typeof shopWith>[0], string]>([
  ['is tainted', (_, web) => (web.tainted = true), `terraform untaint '${SCALE_SET}.web'`],
  ['has a deposed object', (all, web) => all.push({ ...web, deposed_key: '0badf00d' }), 'terraform apply'],
])('a resource that %s is imported with a caution, and not moved', async (condition, edit, command) => {
  const state = shopWith(edit);
  expect((await imported(state)).out).toContain(`${SCALE_SET}.web ${condition}`);
  const { status, err, files } = await imported(state, '--same-state');
  expect({ status, files }).toEqual({ status: 1, files: {} });
  expect(err).toContain(`${SCALE_SET}.web ${condition}`);
  expect(err).toContain(command);
});
