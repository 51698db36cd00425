// The resources of an app, for one judgement: the edits to ours, and the plain ones by what they are attached to.
import { TerraformResource, TerraformResourceLifecycle, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { getOrCreate, groupedBy, valueAt } from '../../base/collections';
import { isInTree } from '../../base/construct-tree';
import { Block } from '../../terraform/block';
import { Edit, editsBetween, instancesOf, madeOf, writtenBody } from '../../terraform/edits';
import { Locals } from '../../terraform/locals';
import { LIFECYCLE_KEYS } from './unknown-keys';

const FOR_TERRAFORM = new Set('// connection depends_on lifecycle provider provisioner'.split(' '));

/** Whether the edit says nothing of what Azure gets. A misspelt key of `lifecycle` stays, to be named. */
function isForTerraform({ steps: [argument, key] }: Edit): boolean {
  const isMisspelt = argument === 'lifecycle' && typeof key === 'string' && !LIFECYCLE_KEYS.includes(key);
  return FOR_TERRAFORM.has(`${argument}`) && !isMisspelt;
}

const isOfTags = (path: unknown): boolean => typeof path === 'string' && /^tags\b/.test(path);

export class AppResources {
  public readonly edited = new Map<TerraformResource, Edit[]>();

  private readonly plain = new Map<string, TerraformResource[]>();
  private readonly bodies = new Map<TerraformResource, Block>();
  private readonly locals = new Locals();
  private readonly indexes = new Map<string, Map<string, TerraformResource[]>>();

  public constructor(app: IConstruct) {
    for (const resource of app.node.findAll()) {
      if (!TerraformResource.isTerraformResource(resource)) continue;
      const made = madeOf(resource);
      if (made) this.noteEdits(resource, made.body);
      else getOrCreate(this.plain, resource.terraformResourceType, (): TerraformResource[] => []).push(resource);
    }
  }

  public get isUntouched(): boolean {
    return this.edited.size === 0 && this.plain.size === 0;
  }

  public hasPlain(type: string): boolean {
    return this.plain.has(type);
  }

  public bodyOf(resource: TerraformResource): Block {
    return getOrCreate(this.bodies, resource, () => writtenBody(resource));
  }

  /** An argument of text, which may be a token. */
  public textOf(resource: TerraformResource, argument: string): string {
    return Token.asString(this.bodyOf(resource)[argument] ?? '');
  }

  /**
   * False where Azure may have something else than the rules read: no instance, a `dynamic` block, or an argument whose
   * changes the user has Terraform ignore. `ofProps` is the `lifecycle` prop, without what the library ignores itself.
   */
  public isAsWritten(resource: TerraformResource, ofProps?: TerraformResourceLifecycle): boolean {
    if (!isInTree(resource) || !instancesOf(resource)) return false;
    const [made, body] = [madeOf(resource), this.bodyOf(resource)];
    const edits = made ? (this.edited.get(resource) ?? []) : editsBetween({}, body);
    const lifecycle = made && made.lifecycle === resource.lifecycle ? ofProps : resource.lifecycle;
    const ignored = [lifecycle?.ignoreChanges ?? [], valueAt(body, ['lifecycle', 'ignore_changes']) ?? []].flat();
    return !edits.some(({ steps }) => steps.includes('dynamic')) && ignored.every(isOfTags);
  }

  /** The plain resources of the type whose argument is `value`, as `host` has it. One with a count of 0 is left out. */
  public attached(type: string, argument: string, host: IConstruct, value: string): TerraformResource[] {
    const all = this.plain.get(type);
    if (!all) return [];
    const index = getOrCreate(this.indexes, `${type}.${argument}`, () =>
      groupedBy(
        all.filter((resource) => instancesOf(resource) !== 0),
        (resource) => this.locals.keyOf(resource, this.textOf(resource, argument)),
      ),
    );
    return index.get(this.locals.keyOf(host, value)) ?? [];
  }

  private noteEdits(resource: TerraformResource, made: Block): void {
    const edits = editsBetween(made, writtenBody(resource)).filter((edit) => !isForTerraform(edit));
    if (edits.length > 0) this.edited.set(resource, edits);
  }
}
