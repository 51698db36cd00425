// A stack that is never synthesized, in which constructs show what they write and what the rules find.
import { AzureProvider, AzureResource } from '@azcompute/core';
import { getOrCreate, inTableSpelling, resolveQuietly, valueAt } from '@azcompute/core/internal';
import { App, TerraformProvider, TerraformResource, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KINDS } from '../kinds';
import { FIRST_RELEASES } from '../program';
import { Json, JsonObject, LiveResource } from '../state/live-resource';
import { Release } from './release';

/** An app makes its folder at once, even if it never writes there. */
export function scratchApp(): App {
  const outdir = mkdtempSync(join(tmpdir(), 'azcompute-'));
  try {
    return new App({ outdir, stackTraces: false });
  } finally {
    rmSync(outdir, { recursive: true });
  }
}

export class Workbench {
  public readonly stack: TerraformStack;
  private readonly providers = new Map<string | undefined, TerraformProvider>();
  private count = 0;

  /** Only the rules need an app as the root. */
  public constructor(
    private readonly release: Release,
    root = new Construct(undefined as never, ''),
  ) {
    this.stack = new TerraformStack(root, 'import');
  }

  public add(live: LiveResource, props: object): AzureResource {
    const provider = this.providerOf(live);
    return new KINDS[live.type].Class(this.stack, `r${++this.count}`, { ...props, provider } as never);
  }

  /** The resource's arguments, in the spelling of azurerm 4. */
  public written(resource: TerraformResource): JsonObject {
    const { terraformResourceType: type, friendlyUniqueId: id } = resource;
    const body = this.resolved(valueAt(resource.toTerraform(), ['resource', type, id]));
    return inTableSpelling(type, body as JsonObject) as JsonObject;
  }

  public resolved(value: unknown): Json {
    return resolveQuietly(this.stack, value).value as Json;
  }

  private providerOf({ subscriptionId }: LiveResource): TerraformProvider {
    return getOrCreate(this.providers, subscriptionId?.toLowerCase(), () => {
      const { azurermMajor, azurermVersion = FIRST_RELEASES[azurermMajor] } = this.release;
      const id = `provider${this.providers.size}`;
      const settings = this.providers.size === 0 ? { azurermVersion } : { alias: id };
      return new AzureProvider(this.stack, id, { ...settings, subscriptionId }).provider;
    });
  }
}

/** For a value that refers to no resource. */
export const resolvedAlone = (value: unknown): Json =>
  resolveQuietly(new TerraformStack(new Construct(undefined as never, ''), 'import'), value).value as Json;

export const autoscaleIn = ({ node }: AzureResource): TerraformResource | undefined =>
  node.tryFindChild('autoscale') as TerraformResource | undefined;
