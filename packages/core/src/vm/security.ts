import { flag, optional } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { valueClass } from '../engine/checks/value-class';
import { withDefaults } from '../engine/fields/defaults';
import { diskEncryptionSetId } from '../values/os-disk';

/** The parts of trusted launch. */
export interface TrustedLaunchOptions {
  /**
   * Boots only signed kernels and drivers. Changing it replaces the scale set or fleet.
   * @default true
   */
  readonly secureBoot?: boolean;
  /**
   * Gives the VM a virtual TPM. Changing it replaces the scale set or fleet.
   * @default true
   */
  readonly vtpm?: boolean;
}

/** The options of a confidential VM whose OS disk is not encrypted by its TPM. */
export interface ConfidentialOptions {
  /**
   * Boots only signed kernels and drivers. Changing it replaces the scale set or fleet.
   * @default true
   */
  readonly secureBoot?: boolean;
}

/** The options of a confidential VM whose OS disk is encrypted by its TPM. */
export interface ConfidentialDiskOptions {
  /**
   * The confidential disk encryption set that holds your own key. Changing it replaces the scale set or fleet.
   * @default - a key that Azure manages
   */
  readonly diskEncryptionSetId?: string;
}

export interface SecuritySpec {
  readonly type: 'TrustedLaunch' | 'ConfidentialVM';
  readonly secureBoot: boolean;
  readonly vtpm: boolean;
  /** Set exactly for a confidential VM. */
  readonly encryptionType?: 'VMGuestStateOnly' | 'DiskWithVMGuestState';
  readonly diskEncryptionSetId?: string;
}

const TRUSTED_FIELDS = {
  secureBoot: { check: optional(flag), default: true },
  vtpm: { check: optional(flag), default: true },
} satisfies Table<TrustedLaunchOptions>;
const TRUSTED_OPTIONS = struct<TrustedLaunchOptions>(TRUSTED_FIELDS);
const CONFIDENTIAL_OPTIONS = struct<ConfidentialOptions>({ secureBoot: TRUSTED_FIELDS.secureBoot });
const DISK_OPTIONS = struct<ConfidentialDiskOptions>({ diskEncryptionSetId: optional(diskEncryptionSetId) });
const ALL_ON = withDefaults<TrustedLaunchOptions, typeof TRUSTED_FIELDS>(TRUSTED_FIELDS, {});

/** The spec is undefined for standard security. */
export const SECURITY = valueClass<Security, SecuritySpec | undefined>('Security', 'Security.trustedLaunch()');

/** How a VM's boot and memory are protected. A Flexible scale set has only standard security. */
export class Security {
  /** No secure boot and no TPM. */
  public static standard(): Security {
    return SECURITY.make(new Security(), 'standard', () => undefined);
  }

  /** Secure boot and a virtual TPM. It needs a Generation 2 image from the marketplace or a gallery. */
  public static trustedLaunch(options?: TrustedLaunchOptions): Security {
    return SECURITY.make(new Security(), 'trustedLaunch', (args) => ({
      type: 'TrustedLaunch',
      ...ALL_ON,
      ...args.options(options, TRUSTED_OPTIONS),
    }));
  }

  /** Encrypted memory and guest state. It needs a confidential size and image. */
  public static confidential(options?: ConfidentialOptions): Security {
    return SECURITY.make(new Security(), 'confidential', (args) => ({
      type: 'ConfidentialVM',
      encryptionType: 'VMGuestStateOnly',
      ...ALL_ON,
      ...args.options(options, CONFIDENTIAL_OPTIONS),
    }));
  }

  /** As `confidential`, with the OS disk encrypted too, by a key that is bound to the VM's TPM. */
  public static confidentialWithEncryptedDisk(options?: ConfidentialDiskOptions): Security {
    return SECURITY.make(new Security(), 'confidentialWithEncryptedDisk', (args) => ({
      type: 'ConfidentialVM',
      encryptionType: 'DiskWithVMGuestState',
      ...ALL_ON,
      ...args.options(options, DISK_OPTIONS),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}
