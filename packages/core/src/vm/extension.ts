import { cleaned, flag, freeText, jsonObject, listOf, optional, text } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { valueClass } from '../engine/checks/value-class';
import { withDefaults } from '../engine/fields/defaults';
import { ifStated, isStatedOnly } from '../engine/fields/stated';
import { IDENTITY, IdentityRef } from '../identity/identity-ref';
import { foldCase } from '../terraform/unknown';
import { HealthCheckSpec } from '../values/health-check';
import { OsType } from '../values/platform';
import { Secret, SECRET, SecretSpec } from '../values/secret';
import { PROTECTED_SETTINGS, ProtectedSettings, ProtectedSettingsSpec } from './protected-settings';

/** When an extension runs. */
export interface ExtensionRunOptions {
  /**
   * The names of the extensions that must finish first. An empty list lets it start at once.
   * @default - the extension listed before it, unless that one waits for it
   */
  readonly after?: string[];
  /**
   * Any text. A change to it runs the extension again.
   * @default - it runs again only when its settings change
   */
  readonly forceUpdateTag?: string;
  /**
   * Lets the VM succeed when the extension fails. A Uniform scale set cannot.
   * @default false
   */
  readonly suppressFailures?: boolean;
}

/** Which extension, and its settings. */
export interface ExtensionOptions extends ExtensionRunOptions {
  /** The publisher, such as `Microsoft.Azure.Monitor`. */
  readonly publisher: string;
  /** The type, such as `AzureMonitorLinuxAgent`. */
  readonly extensionType: string;
  /** The major and minor version, such as `1.0`. */
  readonly version: string;
  /**
   * Its public settings. Text in them arrives as typed.
   * @default - none
   */
  readonly settings?: Record<string, unknown>;
  /**
   * Its secret settings.
   * @default - none
   */
  readonly protectedSettings?: ProtectedSettings;
  /**
   * Whether a new VM gets the newest minor version.
   * @default true
   */
  readonly autoUpgradeMinorVersion?: boolean;
  /**
   * Whether Azure rolls new versions out to running VMs. A Flexible scale set cannot ask for it.
   * @default false
   */
  readonly automaticUpgrade?: boolean;
}

/** What a custom script needs besides its command. */
export interface CustomScriptOptions extends ExtensionRunOptions {
  /**
   * The extension's name.
   * @default custom-script
   */
  readonly name?: string;
  /**
   * Files to download into the command's working folder.
   * @default - none
   */
  readonly fileUris?: string[];
  /**
   * The identity that downloads the files from Azure Storage. It has to be one of the VM's `identities`.
   * @default - the files are fetched without signing in
   */
  readonly identity?: IdentityRef;
}

export interface ExtensionSpec extends Omit<ExtensionOptions, 'protectedSettings'> {
  /** The prop, as in `vmProfile.extensions[0]` or `healthCheck`. */
  readonly path: string;
  readonly name: string;
  readonly autoUpgradeMinorVersion: boolean;
  readonly protectedSettings?: ProtectedSettingsSpec;
}

/** A custom script's handler depends on the operating system, which the profile knows. */
type Declared = (os: OsType) => Omit<ExtensionSpec, 'path'>;

const RUN_FIELDS: Table<ExtensionRunOptions> = {
  after: optional(listOf(text)),
  forceUpdateTag: optional(text),
  suppressFailures: { check: optional(flag), providerDefault: false },
};
const FIELDS = {
  ...RUN_FIELDS,
  publisher: text,
  extensionType: text,
  version: text,
  settings: optional(jsonObject),
  protectedSettings: optional(PROTECTED_SETTINGS),
  autoUpgradeMinorVersion: { check: optional(flag), default: true },
  automaticUpgrade: { check: optional(flag), providerDefault: false },
} satisfies Table<ExtensionOptions>;
const OPTIONS = struct<ExtensionOptions>(FIELDS);
const SCRIPT_FIELDS = {
  ...RUN_FIELDS,
  name: { check: optional(text), default: 'custom-script' },
  fileUris: optional(listOf(text)),
  identity: optional(IDENTITY),
} satisfies Table<CustomScriptOptions>;
const SCRIPT_OPTIONS = struct<CustomScriptOptions>(SCRIPT_FIELDS);
const COMMAND = cleaned(freeText, (command, path, log) =>
  command.trim() === '' ? log.mistyped(path, 'a string', command) : command,
);

export const SCRIPT_HANDLERS = {
  Linux: { publisher: 'Microsoft.Azure.Extensions', extensionType: 'CustomScript', version: '2.1' },
  Windows: { publisher: 'Microsoft.Compute', extensionType: 'CustomScriptExtension', version: '1.10' },
};

function script(command: string | SecretSpec, options: CustomScriptOptions): Declared {
  const { name, fileUris, identity, ...run } = withDefaults(SCRIPT_FIELDS, options);
  const isPublic = typeof command === 'string';
  const settings = { ...(isPublic && { commandToExecute: command }), ...(fileUris?.length && { fileUris }) };
  const protectedSettings: ProtectedSettingsSpec = {
    kind: 'values',
    secrets: isPublic ? {} : { commandToExecute: command },
    plain: identity && { managedIdentity: { clientId: identity.clientId } },
  };
  return (os) => ({
    ...SCRIPT_HANDLERS[os],
    ...run,
    name,
    autoUpgradeMinorVersion: true,
    settings: Object.keys(settings).length > 0 ? settings : undefined,
    protectedSettings: !isPublic || identity ? protectedSettings : undefined,
  });
}

export const EXTENSION = valueClass<Extension, Declared>('Extension', "Extension.customScript('...')", (declared) =>
  declared(OsType.LINUX),
);

/** Software that the VM agent installs or runs. A profile's extensions run in the order of its list. */
export class Extension {
  /** Any extension. */
  public static of(name: string, options: ExtensionOptions): Extension {
    return EXTENSION.make(new Extension(), 'of', (args) => {
      const named = {
        name: args.value('name', name, text),
        ...withDefaults(FIELDS, args.options(options, OPTIONS)),
      };
      const protectedSettings = named.protectedSettings && PROTECTED_SETTINGS.of(named.protectedSettings);
      return () => ({ ...named, protectedSettings });
    });
  }

  /** Runs a command as the administrator: through `sh` on Linux, and as one line through `cmd` on Windows. */
  public static customScript(command: string, options?: CustomScriptOptions): Extension {
    return EXTENSION.make(new Extension(), 'customScript', (args) =>
      script(args.value('command', command, COMMAND), args.options(options, SCRIPT_OPTIONS)),
    );
  }

  /** As `customScript`, for a command that holds a secret. */
  public static secretScript(command: Secret, options?: CustomScriptOptions): Extension {
    return EXTENSION.make(new Extension(), 'secretScript', (args) =>
      script(SECRET.of(args.value('command', command, SECRET)), args.options(options, SCRIPT_OPTIONS)),
    );
  }

  declare private readonly brand: never;

  private constructor() {}
}

type Sequenced = Pick<ExtensionSpec, 'name' | 'after'>;

/** Whether an extension waits for the one named `target`, directly or through others. */
export function waitsFor(
  start: Sequenced,
  target: string,
  all: readonly Sequenced[],
  seen = new Set<string>(),
): boolean {
  return (start.after ?? []).map(foldCase).some((name) => {
    if (name === foldCase(target)) return true;
    const next = seen.has(name) ? undefined : all.find((extension) => foldCase(extension.name) === name);
    return next !== undefined && waitsFor(next, target, all, seen.add(name));
  });
}

export function extensionSpecs(extensions: readonly Extension[], os: OsType, path: string): ExtensionSpec[] {
  const specs = extensions.map((extension, index) => ({ ...EXTENSION.of(extension)(os), path: `${path}[${index}]` }));
  specs.forEach((spec, index) => {
    const follows = index > 0 && !isStatedOnly(spec) && !waitsFor(specs[index - 1], spec.name, specs);
    const after = spec.after ?? (follows ? [specs[index - 1].name] : []);
    spec.after = after.length > 0 ? after : undefined;
  });
  return specs;
}

export const isHealthExtension = ({ extensionType }: ExtensionSpec): boolean =>
  /^ApplicationHealth(Linux|Windows)$/i.test(extensionType);

/** Version 1.0, since 2.0 takes a bare 200 for "unknown", and has such VMs repaired. */
export function healthExtension(check: HealthCheckSpec, os: OsType): ExtensionSpec {
  return {
    path: 'healthCheck',
    name: 'health',
    publisher: 'Microsoft.ManagedServices',
    extensionType: `ApplicationHealth${os}`,
    version: '1.0',
    autoUpgradeMinorVersion: true,
    settings: {
      protocol: check.protocol.toLowerCase(),
      port: check.port,
      ...(check.path !== undefined && { requestPath: check.path }),
      intervalInSeconds: ifStated(check, 'intervalSeconds'),
      numberOfProbes: ifStated(check, 'threshold'),
    },
  };
}
