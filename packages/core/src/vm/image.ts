import { azureId, cleanId } from '../engine/checks/azure-checks';
import { Check, flag, known, optional, text, wholeNumber } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { valueClass } from '../engine/checks/value-class';
import { byChoice } from '../engine/choices/choice';
import { withDefaults } from '../engine/fields/defaults';
import { isUnknown } from '../terraform/unknown';
import {
  Architecture,
  architecture,
  HyperVGeneration,
  hyperVGeneration,
  imageOsType,
  OsType,
} from '../values/platform';

/** The purchase plan of a vendor's image, as `az vm image show` prints it. Its terms must be accepted first. */
export interface ImagePlan {
  /** The plan's name, which is usually the image's SKU. */
  readonly name: string;
  /** The product, which is usually the image's offer. */
  readonly product: string;
  /** The publisher. */
  readonly publisher: string;
}

/** What synth cannot read from an image's name or id. */
export interface ImageOptions {
  /** The operating system on the image. Changing it replaces the scale set or fleet. */
  readonly osType: OsType;
  /**
   * The plan of a vendor's image, or of the one that this image was built from. Changing it replaces the scale set or fleet.
   * @default - none
   */
  readonly plan?: ImagePlan;
  /**
   * The processor that the image was built for.
   * @default - read from the name of an Ubuntu or Windows Server image, and else not checked against the VM size
   */
  readonly architecture?: Architecture;
  /**
   * How the image boots.
   * @default - read from the name of an Ubuntu or Windows Server image, and else not checked against the VM size
   */
  readonly generation?: HyperVGeneration;
  /**
   * Whether it boots on sizes that attach disks only by NVMe. A gallery image does if its definition lists that controller.
   * @default - false for a managed image, read from the name of an Ubuntu or Windows Server image, and else not checked
   */
  readonly supportsNvme?: boolean;
  /**
   * The size of the image's OS disk.
   * @default - not checked against the OS disk
   */
  readonly sizeGib?: number;
  /**
   * Whether the gallery defines the image as trusted launch only.
   * @default false
   */
  readonly requiresTrustedLaunch?: boolean;
}

/** An image in the Azure Marketplace, as `az vm image list` prints it. */
export interface MarketplaceImageOptions extends ImageOptions {
  /** The publisher. Changing it replaces the scale set or fleet. */
  readonly publisher: string;
  /** The offer. Changing it replaces the scale set or fleet. */
  readonly offer: string;
  /** The SKU. */
  readonly sku: string;
  /**
   * The version.
   * @default latest
   */
  readonly version?: string;
}

/** The choices of a ready-made image. */
export interface ImagePresetOptions {
  /**
   * The version, for VMs that must all be alike.
   * @default latest
   */
  readonly version?: string;
}

/** The choices of a ready-made Linux image. */
export interface LinuxImageOptions extends ImagePresetOptions {
  /**
   * The processor of the VM size.
   * @default Architecture.X64
   */
  readonly architecture?: Architecture;
}

export interface MarketplaceReference {
  readonly publisher: string;
  readonly offer: string;
  readonly sku: string;
  readonly version: string;
}

/** `unknown` is an id that is a token. */
export type ImageIdKind = 'managed' | 'gallery' | 'communityGallery' | 'sharedGallery' | 'unknown';

export type ImageSpec = ImageOptions &
  (
    | { readonly kind: 'marketplace'; readonly reference: MarketplaceReference }
    | { readonly kind: ImageIdKind; readonly id: string }
  );

const VERSION = { check: optional(text), default: 'latest' };

export const IMAGE_PLAN = struct<ImagePlan>({ name: text, product: text, publisher: text });

const IMAGE_FIELDS: Table<ImageOptions> = {
  osType: imageOsType,
  plan: optional(IMAGE_PLAN),
  architecture: optional(architecture),
  generation: optional(hyperVGeneration),
  supportsNvme: optional(flag),
  sizeGib: optional(wholeNumber),
  requiresTrustedLaunch: { check: optional(known(flag, 'what the VMs need')), providerDefault: false },
};
const IMAGE_OPTIONS = struct(IMAGE_FIELDS);
const MARKETPLACE_OPTIONS = struct<MarketplaceImageOptions>({
  ...IMAGE_FIELDS,
  publisher: text,
  offer: text,
  sku: text,
  version: VERSION,
});
const PRESET_OPTIONS = struct<ImagePresetOptions>({ version: VERSION });
const LINUX_FIELDS = {
  version: VERSION,
  architecture: { check: optional(architecture), default: Architecture.X64 },
} satisfies Table<LinuxImageOptions>;
const LINUX_OPTIONS = struct<LinuxImageOptions>(LINUX_FIELDS);

const MANAGED_IMAGE = 'Microsoft.Compute/images';
const OWN_IMAGE_ID = azureId(
  MANAGED_IMAGE,
  'Microsoft.Compute/galleries/images',
  'Microsoft.Compute/galleries/images/versions',
);
const OTHERS_GALLERY = /^\/(community|shared)Galleries\/([^/]+)\/images\/([^/]+)(?:\/versions\/([^/]+))?$/i;

const IMAGE_ID: Check<string> = {
  parse(value, path, log) {
    const [, kind, gallery, image, version] = (typeof value === 'string' && OTHERS_GALLERY.exec(value.trim())) || [];
    if (kind === undefined) return OWN_IMAGE_ID.parse(value, path, log);
    return `/${kind.toLowerCase()}Galleries/${gallery}/images/${image}${version ? `/versions/${version}` : ''}`;
  },
};

function kindOf(id: string): ImageIdKind {
  if (id.startsWith('/communityGalleries/')) return 'communityGallery';
  if (id.startsWith('/sharedGalleries/')) return 'sharedGallery';
  if (cleanId(id, MANAGED_IMAGE)) return 'managed';
  return isUnknown(id) && !id.includes('/galleries/') ? 'unknown' : 'gallery';
}

export const IMAGE = valueClass<Image, ImageSpec>('Image', 'Image.ubuntu2404()');

function marketplace({
  publisher,
  offer,
  sku,
  version = VERSION.default,
  ...facts
}: MarketplaceImageOptions): ImageSpec {
  return { ...facts, kind: 'marketplace', reference: { publisher, offer, sku, version } };
}

function ubuntu(offer: string, skus: Record<Architecture, string>, options: LinuxImageOptions): ImageSpec {
  const { architecture, version } = withDefaults(LINUX_FIELDS, options);
  const facts = { osType: OsType.LINUX, architecture, generation: HyperVGeneration.V2, sizeGib: 30 };
  const sku = byChoice(architecture, (each) => skus[each]);
  return marketplace({ publisher: 'Canonical', offer, sku, version, ...facts });
}

function windowsServer(offer: string, sku: string, { version }: ImagePresetOptions): ImageSpec {
  const facts = {
    osType: OsType.WINDOWS,
    architecture: Architecture.X64,
    generation: HyperVGeneration.V2,
    sizeGib: 127,
  };
  return marketplace({ publisher: 'MicrosoftWindowsServer', offer, sku, version, ...facts });
}

/** What a VM boots from. The ready-made ones are Generation 2, and take trusted launch. */
export class Image {
  /** Ubuntu Server 24.04 LTS. */
  public static ubuntu2404(options?: LinuxImageOptions): Image {
    return IMAGE.make(new Image(), 'ubuntu2404', (args) =>
      ubuntu('ubuntu-24_04-lts', { x64: 'server', Arm64: 'server-arm64' }, args.options(options, LINUX_OPTIONS)),
    );
  }

  /** Ubuntu Server 22.04 LTS. It is another offer than 24.04, so moving between them replaces a scale set. */
  public static ubuntu2204(options?: LinuxImageOptions): Image {
    const skus = { x64: '22_04-lts-gen2', Arm64: '22_04-lts-arm64' };
    return IMAGE.make(new Image(), 'ubuntu2204', (args) =>
      ubuntu('0001-com-ubuntu-server-jammy', skus, args.options(options, LINUX_OPTIONS)),
    );
  }

  /** Windows Server 2022 Datacenter: Azure Edition, from the offer that Microsoft moved it to in 2026. */
  public static windowsServer2022(options?: ImagePresetOptions): Image {
    return IMAGE.make(new Image(), 'windowsServer2022', (args) =>
      windowsServer('windowsserver2022', '2022-datacenter-azure-edition', args.options(options, PRESET_OPTIONS)),
    );
  }

  /** Windows Server 2025 Datacenter. */
  public static windowsServer2025(options?: ImagePresetOptions): Image {
    return IMAGE.make(new Image(), 'windowsServer2025', (args) =>
      windowsServer('WindowsServer', '2025-datacenter-g2', args.options(options, PRESET_OPTIONS)),
    );
  }

  /** Any image in the Azure Marketplace. */
  public static fromMarketplace(options: MarketplaceImageOptions): Image {
    return IMAGE.make(new Image(), 'fromMarketplace', (args) =>
      marketplace(args.options(options, MARKETPLACE_OPTIONS)),
    );
  }

  /** A managed image, or an image or image version in your own, a community or a directly shared gallery. */
  public static fromId(id: string, options: ImageOptions): Image {
    return IMAGE.make(new Image(), 'fromId', (args) => {
      const cleanedId = args.value('id', id, IMAGE_ID);
      return { ...args.options(options, IMAGE_OPTIONS), kind: kindOf(cleanedId), id: cleanedId };
    });
  }

  declare private readonly brand: never;

  private constructor() {}
}

const HOTPATCH_SKU =
  /^(2022-datacenter-azure-edition-(core|hotpatch)|2025-datacenter-azure-edition(-core)?)(-smalldisk)?$/;

/** Whether it is one of the Windows Server images that are made for hotpatching. Undefined when synth cannot tell. */
export function isHotpatchImage(image: ImageSpec): boolean | undefined {
  if (image.kind !== 'marketplace') return undefined;
  const { publisher, sku } = image.reference;
  if (isUnknown([publisher, sku])) return undefined;
  return publisher.toLowerCase() === 'microsoftwindowsserver' && HOTPATCH_SKU.test(sku.toLowerCase());
}
