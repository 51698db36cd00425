import { azureId } from '../engine/checks/azure-checks';
import { flag, known, listOf, oneOf, optional, spelledAs, text, wholeNumber } from '../engine/checks/checks';
import { struct, Table } from '../engine/checks/struct';
import { IDENTITY, IdentityRef } from '../identity/identity-ref';
import { OS_DISK, OsDisk } from '../values/os-disk';
import { Admin, ADMIN } from './admin';
import { BOOT_DIAGNOSTICS, BootDiagnostics } from './boot-diagnostics';
import { CUSTOM_DATA, CustomData } from './custom-data';
import { DATA_DISK, DataDisk } from './data-disk';
import { EXTENSION, Extension } from './extension';
import {
  CERTIFICATE,
  GALLERY_APPLICATION,
  GalleryApplication,
  KeyVaultCertificate,
  WINDOWS_SETTINGS,
  WindowsSettings,
} from './guest-settings';
import { IMAGE, Image } from './image';
import { PATCHING, Patching } from './patching';
import { SECURITY, Security } from './security';
import { VM_NETWORK, VmNetwork } from './vm-network';

/** How a VM reaches its disks. */
export enum DiskController {
  /** SCSI. */
  SCSI = 'SCSI',
  /** NVMe, which the image has to support. */
  NVME = 'NVMe',
}

/**
 * What each VM is like. The same object suits a Flexible or Uniform scale set and a fleet.
 *
 * A construct that cannot express a setting refuses it, and names the construct that can.
 * Any change to a fleet's profile, but for its identities, `waitForGrants` and the values of its secrets, replaces the fleet.
 */
export interface VmProfile {
  /** What the VMs boot from. Changing its publisher, offer or plan replaces the scale set. */
  readonly image: Image;
  /** The administrator. Changing the name or password replaces the scale set. */
  readonly admin: Admin;
  /** The primary network interface. */
  readonly network: VmNetwork;
  /**
   * More interfaces, in the same virtual network. Adding or reordering them replaces the scale set.
   * @default - none
   */
  readonly additionalNetworks?: VmNetwork[];
  /**
   * The OS disk. Changing between managed and ephemeral replaces the scale set.
   * @default OsDisk.managed()
   */
  readonly osDisk?: OsDisk;
  /**
   * More disks.
   * @default - none
   */
  readonly dataDisks?: DataDisk[];
  /**
   * Whether the VMs can take Ultra disks. Changing it replaces the scale set.
   * @default - on when a data disk is an Ultra disk
   */
  readonly ultraSsd?: boolean;
  /**
   * The managed identities that code on the VMs can sign in as.
   * @default - none
   */
  readonly identities?: IdentityRef[];
  /**
   * Starts the VMs only after each role assignment and Key Vault access policy that the app makes for `identities`.
   * Azure can take some minutes more to honour a new role, so code that needs it at boot should still retry.
   * @default false
   */
  readonly waitForGrants?: boolean;
  /**
   * What each VM's host name starts with. Changing it replaces the scale set.
   * @default - the resource's name, made legal for the operating system
   */
  readonly computerNamePrefix?: string;
  /**
   * Data for a VM's first boot, such as cloud-init. A change reaches a running VM only when it is reimaged.
   * @default - none
   */
  readonly customData?: CustomData;
  /**
   * Data that a VM can read from the metadata service at any time.
   * @default - none
   */
  readonly userData?: CustomData;
  /**
   * Extensions, in the order that they run.
   * @default - none
   */
  readonly extensions?: Extension[];
  /**
   * The time that all extensions together have to start.
   * @default 90
   */
  readonly extensionsTimeBudgetMinutes?: number;
  /**
   * Whether extensions may be installed. Changing it replaces the scale set.
   * @default - on when the VM agent is
   */
  readonly extensionOperations?: boolean;
  /**
   * Whether the image's VM agent is set up. Changing it replaces the scale set.
   * @default true
   */
  readonly vmAgent?: boolean;
  /**
   * Whether Azure updates the VM agent. Only a fleet can ask for it.
   * @default false
   */
  readonly vmAgentUpdates?: boolean;
  /**
   * Certificates from Key Vault.
   * @default - none
   */
  readonly certificates?: KeyVaultCertificate[];
  /**
   * Applications from a compute gallery. A Flexible scale set has none. Changing it replaces the scale set.
   * @default - none
   */
  readonly galleryApplications?: GalleryApplication[];
  /**
   * Who installs the operating system's patches.
   * @default Patching.byOs()
   */
  readonly patching?: Patching;
  /**
   * Settings that only Windows has.
   * @default - Azure's
   */
  readonly windows?: WindowsSettings;
  /**
   * A licence that you bring: `Windows_Server` or `Windows_Client`, or for a fleet also `RHEL_BYOS` or `SLES_BYOS`.
   * @default - the licence is paid by the hour
   */
  readonly licenseType?: string;
  /**
   * Trusted launch or a confidential VM. Changing it replaces the scale set.
   * @default Security.standard()
   */
  readonly security?: Security;
  /**
   * Also encrypts the temporary disk and the disk caches. The subscription needs the `EncryptionAtHost` feature.
   * @default false
   */
  readonly encryptionAtHost?: boolean;
  /**
   * Where the serial log and screenshot go.
   * @default BootDiagnostics.managed()
   */
  readonly bootDiagnostics?: BootDiagnostics;
  /**
   * How long before its deletion a VM is told, through scheduled events.
   * @default - it is not told
   */
  readonly terminationNoticeMinutes?: number;
  /**
   * Tells a VM 15 minutes before its OS image is upgraded. Only a fleet can ask for it.
   * @default false
   */
  readonly osImageNotice?: boolean;
  /**
   * The capacity reservation group that the VMs draw on. Changing it replaces the scale set.
   * @default - none
   */
  readonly capacityReservationGroupId?: string;
  /**
   * Whether the VMs can hibernate. Only a fleet can ask for it.
   * @default false
   */
  readonly hibernation?: boolean;
  /**
   * How the VMs reach their disks. Only a fleet can choose.
   * @default - what the VM size prefers
   */
  readonly diskController?: DiskController;
  /**
   * Whether the OS disk outlives its VM. Only a fleet can keep it.
   * @default false
   */
  readonly keepOsDisk?: boolean;
}

const LICENSE_TYPES = ['Windows_Server', 'Windows_Client', 'RHEL_BYOS', 'SLES_BYOS', 'None'];

/**
 * How each prop comes in. Each construct has a table of its own for where they go.
 * The ranges of a profile are in its rules, which run, and write their preconditions, once for each region of a fleet.
 */
export const VM_PROFILE_FIELDS = {
  image: IMAGE,
  admin: ADMIN,
  network: VM_NETWORK,
  additionalNetworks: optional(listOf(VM_NETWORK)),
  osDisk: { check: optional(OS_DISK), default: OsDisk.managed() },
  dataDisks: optional(listOf(DATA_DISK)),
  ultraSsd: optional(flag),
  identities: optional(listOf(IDENTITY)),
  waitForGrants: { check: optional(known(flag, 'the order of resources')), default: false },
  computerNamePrefix: optional(text),
  customData: optional(CUSTOM_DATA),
  userData: optional(CUSTOM_DATA),
  extensions: optional(listOf(EXTENSION)),
  extensionsTimeBudgetMinutes: { check: optional(wholeNumber), default: 90 },
  extensionOperations: optional(flag),
  vmAgent: { check: optional(flag), default: true },
  vmAgentUpdates: { check: optional(flag), default: false },
  certificates: optional(listOf(CERTIFICATE)),
  galleryApplications: optional(listOf(GALLERY_APPLICATION)),
  patching: { check: optional(PATCHING), default: Patching.byOs() },
  windows: optional(WINDOWS_SETTINGS),
  licenseType: optional(spelledAs(LICENSE_TYPES)),
  security: { check: optional(SECURITY), default: Security.standard() },
  encryptionAtHost: { check: optional(flag), default: false },
  bootDiagnostics: {
    check: optional(BOOT_DIAGNOSTICS),
    default: BootDiagnostics.managed(),
    providerDefault: BootDiagnostics.off(),
  },
  terminationNoticeMinutes: optional(wholeNumber),
  osImageNotice: { check: optional(known(flag, 'whether its block is written')), default: false },
  capacityReservationGroupId: optional(azureId('Microsoft.Compute/capacityReservationGroups')),
  hibernation: { check: optional(flag), default: false },
  diskController: optional(oneOf('DiskController', DiskController)),
  keepOsDisk: { check: optional(flag), default: false },
} satisfies Table<VmProfile>;
export const VM_PROFILE = struct(VM_PROFILE_FIELDS);
