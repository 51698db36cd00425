import { flag, optional, text, wholeNumber } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { byChoice } from '../engine/choices/choice';
import { withDefaults } from '../engine/fields/defaults';
import { isUnknown } from '../terraform/unknown';
import { Caching, caching, DISK_TYPE, DiskType } from '../values/disk-type';
import { diskEncryptionSetId } from '../values/os-disk';

/** A disk that each VM gets beside its OS disk. */
export interface DataDisk {
  /** The disk's size, up to 32,767, or 65,536 for a fleet's Ultra or PremiumV2 disk. It can grow but not shrink. */
  readonly sizeGib: number;
  /**
   * The storage behind the disk. The first Ultra disk replaces a scale set that was made without `ultraSsd`.
   * @default DiskType.STANDARD_SSD_LRS
   */
  readonly diskType?: DiskType;
  /**
   * The number that the guest finds the disk by. State it if you may later remove a disk listed before this one.
   * @default - the lowest that is free
   */
  readonly lun?: number;
  /**
   * How the host caches the disk.
   * @default - Caching.READ_ONLY for a premium disk that can be cached, else Caching.NONE
   */
  readonly caching?: Caching;
  /**
   * The operations a second of an Ultra or PremiumV2 disk.
   * @default - what Azure gives the size
   */
  readonly iops?: number;
  /**
   * The throughput of an Ultra or PremiumV2 disk, in megabytes a second.
   * @default - what Azure gives the size
   */
  readonly throughputMbps?: number;
  /**
   * The disk encryption set that holds your own key. Changing it replaces the scale set or fleet.
   * @default - a key that Azure manages
   */
  readonly diskEncryptionSetId?: string;
  /**
   * Lowers write latency on M sizes with a premium disk.
   * @default false
   */
  readonly writeAccelerator?: boolean;
  /**
   * Whether the disk is the image's data disk of the same LUN.
   * @default false, so the disk starts empty
   */
  readonly fromImage?: boolean;
  /**
   * The disk's name. Every construct refuses it, as Azure does, though the provider has it on a Uniform scale set.
   * @default - Azure names it
   */
  readonly name?: string;
  /**
   * Whether the disk outlives its VM. Only a fleet can keep it.
   * @default false
   */
  readonly keepOnDelete?: boolean;
}

const DATA_DISK_FIELDS = {
  sizeGib: wholeNumber,
  diskType: { check: optional(DISK_TYPE), default: DiskType.STANDARD_SSD_LRS },
  lun: optional(wholeNumber),
  caching: optional(caching),
  iops: optional(wholeNumber),
  throughputMbps: optional(wholeNumber),
  diskEncryptionSetId: optional(diskEncryptionSetId),
  writeAccelerator: { check: optional(flag), default: false },
  fromImage: { check: optional(flag), default: false },
  name: optional(text),
  keepOnDelete: { check: optional(flag), default: false },
} satisfies Table<DataDisk>;
export const DATA_DISK = struct<DataDisk>(DATA_DISK_FIELDS);

export interface DataDiskSpec extends Omit<DataDisk, 'diskType'> {
  /** The prop, as in `vmProfile.dataDisks[0]`. */
  readonly path: string;
  readonly diskType: string;
  readonly lun: number;
  readonly caching: Caching;
}

export const LARGEST_CACHED_GIB = 4095;

export const isUltra = (diskType: string): boolean => diskType === DiskType.ULTRA_SSD_LRS.name;
export const isPremiumV2 = (diskType: string): boolean => diskType === DiskType.PREMIUM_V2_LRS.name;
/** Premium SSD, not its v2. */
export const isPremium = (diskType: string): boolean => diskType.startsWith('Premium_');

export function dataDiskSpecs(disks: readonly DataDisk[], path: string): DataDiskSpec[] {
  const taken = new Set(disks.map(({ lun }) => lun));
  let next = 0;
  const freeLun = (): number => {
    while (taken.has(next)) next++;
    return next++;
  };
  return disks.map((disk, index) => {
    const diskType = withDefaults(DATA_DISK_FIELDS, disk).diskType.name;
    const isSmall = !isUnknown(disk.sizeGib) && disk.sizeGib <= LARGEST_CACHED_GIB;
    const usualCaching = (isAccelerated?: boolean): Caching =>
      isPremium(diskType) && isSmall && !isAccelerated ? Caching.READ_ONLY : Caching.NONE;
    return {
      ...disk,
      path: `${path}[${index}]`,
      diskType,
      lun: disk.lun ?? freeLun(),
      caching: disk.caching ?? byChoice(disk.writeAccelerator, usualCaching),
    };
  });
}
