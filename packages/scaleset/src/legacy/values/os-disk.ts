import { Caching, DiskType, Image, ImagePlan, OsType } from '@azcompute/core';
import {
  caching,
  IMAGE,
  IMAGE_PLAN,
  MANAGED_OS_DISK_FIELDS,
  nonEmptyListOf,
  optional,
  imageOsType,
  struct,
  Table,
  text,
  valueClass,
  withDefaults,
} from '@azcompute/core/internal';

/** The settings of a legacy set's managed OS disk. */
export interface LegacyManagedDiskOptions {
  /**
   * The storage: `STANDARD_LRS`, `STANDARD_SSD_LRS` or `PREMIUM_LRS`.
   * @default DiskType.STANDARD_SSD_LRS
   */
  readonly diskType?: DiskType;
  /**
   * How the host caches the disk.
   * @default Caching.READ_WRITE
   */
  readonly caching?: Caching;
}

/** The settings of an OS disk that is a blob in a storage account. */
export interface UnmanagedDiskOptions {
  /**
   * What the names of the blobs start with.
   * @default osdisk
   */
  readonly name?: string;
  /**
   * How the host caches the disk.
   * @default Caching.READ_WRITE
   */
  readonly caching?: Caching;
}

/** The settings of an OS disk that is a copy of your own VHD. */
export interface VhdDiskOptions extends UnmanagedDiskOptions {
  /**
   * The plan of the vendor's image that the VHD was made from.
   * @default - none
   */
  readonly plan?: ImagePlan;
}

/** Where an unmanaged disk's blobs go: into the given containers, or beside the VHD that they are copied from. */
export type Blobs = { readonly name: string } & (
  | { readonly containers: string[]; readonly vhd?: undefined }
  | { readonly containers?: undefined; readonly vhd: string }
);

export interface LegacyOsDiskSpec extends LegacyManagedDiskOptions {
  readonly image: Image;
  readonly blobs?: Blobs;
}

const MANAGED_FIELDS = {
  diskType: MANAGED_OS_DISK_FIELDS.diskType,
  caching: { check: optional(caching), default: Caching.READ_WRITE },
} satisfies Table<LegacyManagedDiskOptions>;
const UNMANAGED_FIELDS = {
  name: { check: optional(text), default: 'osdisk' },
  caching: MANAGED_FIELDS.caching,
} satisfies Table<UnmanagedDiskOptions>;
const VHD_FIELDS = { ...UNMANAGED_FIELDS, plan: optional(IMAGE_PLAN) } satisfies Table<VhdDiskOptions>;

const MANAGED = struct<LegacyManagedDiskOptions>(MANAGED_FIELDS);
const UNMANAGED = struct<UnmanagedDiskOptions>(UNMANAGED_FIELDS);
const VHD = struct<VhdDiskOptions>(VHD_FIELDS);
const CONTAINERS = nonEmptyListOf(text);

export const LEGACY_OS_DISK = valueClass<LegacyOsDisk, LegacyOsDiskSpec>(
  'LegacyOsDisk',
  'LegacyOsDisk.managed(Image.ubuntu2404())',
);

/** What a legacy set's VMs boot from, and where their OS disks are kept. */
export class LegacyOsDisk {
  /** A managed disk, from a marketplace, managed or gallery image. */
  public static managed(image: Image, options?: LegacyManagedDiskOptions): LegacyOsDisk {
    return LEGACY_OS_DISK.make(new LegacyOsDisk(), 'managed', (args) => ({
      image: args.value('image', image, IMAGE),
      ...withDefaults(MANAGED_FIELDS, args.options(options, MANAGED)),
    }));
  }

  /**
   * An unmanaged disk, from a marketplace image. Azure's retirement date for unmanaged disks is 2026-03-31.
   *
   * @param vhdContainers The URLs of the blob containers that the disks are spread over.
   */
  public static inContainers(image: Image, vhdContainers: string[], options?: UnmanagedDiskOptions): LegacyOsDisk {
    return LEGACY_OS_DISK.make(new LegacyOsDisk(), 'inContainers', (args) => {
      const { name, ...settings } = withDefaults(UNMANAGED_FIELDS, args.options(options, UNMANAGED));
      return {
        image: args.value('image', image, IMAGE),
        blobs: { name, containers: args.value('vhdContainers', vhdContainers, CONTAINERS) },
        ...settings,
      };
    });
  }

  /**
   * An unmanaged disk, copied from your own VHD into that VHD's storage account.
   * Azure's retirement date for unmanaged disks is 2026-03-31.
   */
  public static fromVhd(imageUri: string, osType: OsType, options?: VhdDiskOptions): LegacyOsDisk {
    return LEGACY_OS_DISK.make(new LegacyOsDisk(), 'fromVhd', (args) => {
      const { name, plan, ...settings } = withDefaults(VHD_FIELDS, args.options(options, VHD));
      const vhd = args.value('imageUri', imageUri, text);
      // This image only carries the OS type and the plan to the shared rules. It is never rendered as a reference.
      const image = Image.fromId(vhd, { osType: args.value('osType', osType, imageOsType), plan });
      return { image, blobs: { name, vhd }, ...settings };
    });
  }

  declare private readonly brand: never;

  private constructor() {}
}
