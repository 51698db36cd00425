import { known, oneOf } from '../engine/checks/checks';

/** The family of an operating system. */
export enum OsType {
  /** Linux. */
  LINUX = 'Linux',
  /** Windows. */
  WINDOWS = 'Windows',
}

/** A processor architecture. */
export enum Architecture {
  /** Intel and AMD. */
  X64 = 'x64',
  /** Arm, as on sizes with a `p` in their name. */
  ARM64 = 'Arm64',
}

/** How a VM boots. */
export enum HyperVGeneration {
  /** By BIOS. */
  V1 = 'V1',
  /** By UEFI. */
  V2 = 'V2',
}

export const osType = oneOf('OsType', OsType);
export const imageOsType = known(osType, 'which resource and blocks are written');
export const architecture = oneOf('Architecture', Architecture);
export const hyperVGeneration = oneOf('HyperVGeneration', HyperVGeneration);
