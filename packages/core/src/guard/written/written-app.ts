// The stacks of an app from the standpoint of one of them, the home stack.
import { TerraformElement, TerraformStack } from 'cdktf';
import { addIfNew, getOrCreate, valueAt } from '../../base/collections';
import { stacksIn } from '../../terraform/stacks';
import { NAMING_ARGUMENTS } from '../descriptions';
import { inStack, kindOf, mapExpressions, mapReferences, splitInstance, stackIn, withoutStack } from '../references';
import { stringsIn } from '../values';
import { nameOfStack } from './resolution';
import { Body, WrittenStack } from './written-stack';

/** What others read of a resource again and again. Whole bodies are not kept, since they would double a synth's memory. */
const REMEMBERED = [...NAMING_ARGUMENTS, 'location'];

/** Lets the reviews of an app that no longer changes read each stack once. */
export class ReadStacks {
  public readonly written = new Map<TerraformStack, WrittenStack>();
  public named?: Map<string, TerraformStack>;
}

export class WrittenApp {
  private readonly views = new Map<string, WrittenStack | null>();
  private readonly remembered = new Map<string, Body | null>();

  public constructor(
    public readonly home: TerraformStack,
    public readonly read = new ReadStacks(),
  ) {}

  public stacks(): TerraformStack[] {
    return [...this.stacksByName().values()];
  }

  public isAlone(): boolean {
    return this.stacksByName().size === 1;
  }

  public homeAddresses(): string[] {
    return [...(this.viewOf('')?.elements.keys() ?? [])];
  }

  public declares(address: string): boolean {
    return this.viewOf(address)?.elements.has(withoutStack(address)) ?? false;
  }

  public elementAt(address: string): TerraformElement | undefined {
    return this.viewOf(address)?.elements.get(withoutStack(address));
  }

  public stackOf(address: string): TerraformStack | undefined {
    return this.viewOf(address)?.stack;
  }

  /** `provider` holds where an azurerm provider puts the resource, in place of that provider's name. */
  public body(address: string): Body | undefined {
    const view = this.viewOf(address);
    const own = withoutStack(address);
    const written = view?.body(own);
    if (!view || !written) return undefined;
    if (/^(data\.)?azurerm_/.test(own)) {
      written.provider = view.targetOf(typeof written.provider === 'string' ? written.provider : 'azurerm');
    } else if (kindOf(own) === 'module') {
      written.provider = stringsIn(written.providers ?? 'azurerm').map((each) => view.targetOf(each));
    }
    const body = this.fromHome(written, view);
    this.remembered.set(address, this.summary(address, body));
    return body;
  }

  /** A name, the location, `ignore_changes`, `create_before_destroy`, a local's value or a variable's default. */
  public argument(address: string, name: string): unknown {
    return getOrCreate(this.remembered, address, () => {
      const view = this.viewOf(address);
      const body = view?.body(withoutStack(address), [...REMEMBERED, 'lifecycle', 'value', 'default']);
      return view && body ? this.summary(address, this.fromHome(body, view)) : null;
    })?.[name];
  }

  /** Where the `moved` blocks take an address, which may name an instance. */
  public presentAddress(address: string): string {
    const moves = this.viewOf(address)?.moves;
    if (!moves?.size) return address;
    const visited = new Set<string>();
    let present = withoutStack(address);
    while (addIfNew(visited, present)) {
      const [whole, instance] = splitInstance(present);
      const ofWhole = moves.get(whole) ?? whole;
      // A move of the whole to one instance has no more to say about that instance.
      present = moves.get(present) ?? (ofWhole.includes('[') ? present : ofWhole + instance);
    }
    return inStack(stackIn(address), present);
  }

  /** Whether it stays in Azure although the program no longer has it. So it is with a whole stack. */
  public letsGoOf(address: string): boolean {
    return this.viewOf(address)?.forgotten.has(withoutStack(address)) ?? true;
  }

  /** Ask once its body has been read. */
  public isImported(address: string): boolean {
    return this.viewOf(address)?.imported.has(withoutStack(address)) ?? false;
  }

  public alsoIgnoredIn(address: string): readonly string[] {
    return this.viewOf(address)?.alsoIgnored.get(withoutStack(address)) ?? [];
  }

  private summary(address: string, body: Body): Body {
    if (kindOf(address) === 'local' || kindOf(address) === 'var') return body;
    const summary: Body = {};
    for (const name of ['ignore_changes', 'create_before_destroy']) summary[name] = valueAt(body.lifecycle, [name]);
    for (const name of REMEMBERED) if (body[name] !== undefined) summary[name] = body[name];
    return summary;
  }

  /** Another stack's references to itself gain its name, and those to the home stack lose theirs. */
  private fromHome(body: Body, view: WrittenStack): Body {
    if (view.stack === this.home) return body;
    const [own, home] = [view.stack, this.home].map(nameOfStack);
    const rewrite = (address: string): string => {
      if (stackIn(address) === home) return withoutStack(address);
      return view.elements.has(address) ? inStack(own, address) : address;
    };
    return mapExpressions(body, (expression) => mapReferences(expression, rewrite)) as Body;
  }

  private stacksByName(): Map<string, TerraformStack> {
    return (this.read.named ??= new Map(stacksIn(this.home.node.root).map((stack) => [nameOfStack(stack), stack])));
  }

  private viewOf(address: string): WrittenStack | undefined {
    const name = stackIn(address);
    const view = getOrCreate(this.views, name, () => {
      const stack = name === '' ? this.home : this.stacksByName().get(name);
      return stack ? getOrCreate(this.read.written, stack, () => new WrittenStack(stack)) : null;
    });
    return view ?? undefined;
  }
}
