import { groupedBy } from '../base/collections';
import { byChoice } from '../engine/choices/choice';
import { WithDefaults, withDefaults } from '../engine/fields/defaults';
import { unlessStatedOnly } from '../engine/fields/stated';
import { IDENTITY } from '../identity/identity-ref';
import { Caching, DiskType } from '../values/disk-type';
import { HealthCheckSpec } from '../values/health-check';
import {
  EPHEMERAL_OS_DISK_FIELDS,
  EphemeralOsDiskOptions,
  MANAGED_OS_DISK_FIELDS,
  ManagedOsDiskOptions,
  OS_DISK,
  OsDiskChoice,
} from '../values/os-disk';
import { OsType } from '../values/platform';
import { SECRET, SecretSpec } from '../values/secret';
import { ADMIN, AdminSpec } from './admin';
import { BOOT_DIAGNOSTICS, BootDiagnosticsSpec } from './boot-diagnostics';
import { derivePrefix } from './computer-name';
import { CUSTOM_DATA, CustomDataSpec } from './custom-data';
import { DataDiskSpec, dataDiskSpecs, isUltra } from './data-disk';
import { ExtensionSpec, extensionSpecs, healthExtension } from './extension';
import { GalleryApplication, KeyVaultCertificate, WindowsSettings } from './guest-settings';
import { IMAGE, ImageSpec, isHotpatchImage } from './image';
import { PATCHING, PatchingChoice, PlatformPatchingOptions } from './patching';
import { SECURITY, SecuritySpec } from './security';
import { InterfaceSpec, interfaceSpec } from './vm-network';
import { VM_PROFILE_FIELDS, VmProfile } from './vm-profile';

/** `placement` is set exactly when the disk is ephemeral. */
export interface OsDiskSpec extends Omit<ManagedOsDiskOptions, 'diskType'>, EphemeralOsDiskOptions {
  readonly diskType: string;
  readonly caching: Caching;
}

export interface PatchingSpec extends PlatformPatchingOptions {
  /** False when the profile leaves patching to its default. */
  readonly isChosen: boolean;
  readonly mode: 'ImageDefault' | 'AutomaticByOS' | 'AutomaticByPlatform' | 'Manual';
  readonly assessmentMode: 'ImageDefault' | 'AutomaticByPlatform';
  /** Whether Windows Update is on. */
  readonly automaticUpdates: boolean;
  readonly hotpatching: boolean;
}

/** `store` is set on Windows. */
export interface CertificateSpec extends KeyVaultCertificate {
  /** The prop, as in `vmProfile.certificates[0]`. */
  readonly path: string;
}

export interface VaultSpec {
  readonly vaultId: string;
  readonly certificates: readonly CertificateSpec[];
}

export interface WindowsSpec extends Omit<WindowsSettings, 'autoLogonXml'> {
  readonly autoLogonXml?: SecretSpec;
}

/** The values that are not just the prop or its default. */
interface Derived {
  readonly osType: OsType;
  readonly image: ImageSpec;
  readonly admin: AdminSpec;
  readonly computerNamePrefix: string;
  readonly isPrefixChosen: boolean;
  readonly network: InterfaceSpec;
  readonly additionalNetworks: readonly InterfaceSpec[];
  /** `network`, and then `additionalNetworks`. */
  readonly interfaces: readonly InterfaceSpec[];
  readonly osDisk: OsDiskSpec;
  readonly dataDisks: readonly DataDiskSpec[];
  readonly ultraSsd: boolean;
  /** Their ids, without repeats. */
  readonly identities: readonly string[];
  /** The object ids of the identities that have a known one. */
  readonly principalIds: readonly string[];
  readonly customData?: CustomDataSpec;
  readonly userData?: CustomDataSpec;
  /** The profile's own, and then the one for the health check. */
  readonly extensions: readonly ExtensionSpec[];
  readonly healthCheck?: HealthCheckSpec;
  readonly extensionOperations: boolean;
  readonly certificates: readonly CertificateSpec[];
  /** The same certificates by vault, since Azure refuses a vault that is listed twice. */
  readonly vaults: readonly VaultSpec[];
  readonly galleryApplications: readonly GalleryApplication[];
  readonly patching: PatchingSpec;
  readonly windows: WindowsSpec;
  readonly security?: SecuritySpec;
  readonly bootDiagnostics: BootDiagnosticsSpec;
}

/** A VM profile with its defaults applied and all that follows from other values derived. Free text is as typed. */
export interface VmSpec extends Derived, Omit<WithDefaults<VmProfile, typeof VM_PROFILE_FIELDS>, keyof Derived> {}

/** What the construct that holds the profile adds to it. */
export interface VmContext {
  /** The resource's name, which the computer name prefix is derived from. */
  readonly name: string;
  readonly longestDerivedPrefix?: number;
  /** Rendered as the application health extension. */
  readonly healthCheck?: HealthCheckSpec;
}

function osDiskSpec(choice: OsDiskChoice): OsDiskSpec {
  if (choice.kind === 'ephemeral') {
    // Azure wants these for an ephemeral disk, though no storage account is behind it.
    const fixed = {
      diskType: DiskType.STANDARD_LRS.name,
      caching: Caching.READ_ONLY,
      writeAccelerator: unlessStatedOnly(choice, false),
    };
    return { ...withDefaults(EPHEMERAL_OS_DISK_FIELDS, choice), ...fixed };
  }
  const disk = withDefaults(MANAGED_OS_DISK_FIELDS, choice);
  const caching = disk.caching ?? byChoice(disk.writeAccelerator, (isOn) => (isOn ? Caching.NONE : Caching.READ_WRITE));
  return { ...disk, diskType: disk.diskType.name, caching };
}

function patchingSpec(choice: PatchingChoice, image: ImageSpec, isChosen: boolean): PatchingSpec {
  const { by, ...options } = choice;
  const byOs = image.osType === OsType.WINDOWS ? 'AutomaticByOS' : 'ImageDefault';
  return {
    ...options,
    isChosen,
    mode: by === 'os' ? byOs : by === 'platform' ? 'AutomaticByPlatform' : 'Manual',
    assessmentMode: byChoice(options.periodicAssessment, (isOn) => (isOn ? 'AutomaticByPlatform' : 'ImageDefault')),
    automaticUpdates: by !== 'hand',
    hotpatching: options.hotpatching ?? (by === 'platform' && isHotpatchImage(image) === true),
  };
}

function certificateSpecs(certificates: readonly KeyVaultCertificate[], os: OsType): CertificateSpec[] {
  const store = os === OsType.WINDOWS ? 'My' : undefined;
  return certificates.map((certificate, index) => ({
    store,
    ...certificate,
    path: `vmProfile.certificates[${index}]`,
  }));
}

/** `given` has passed the `VM_PROFILE` check, as the prop `vmProfile`. */
export function vmSpec(given: VmProfile, context: VmContext): VmSpec {
  const profile = withDefaults(VM_PROFILE_FIELDS, given);
  const image = IMAGE.of(profile.image);
  const { osType } = image;
  const { healthCheck } = context;
  const { windows = {} } = profile;
  const network = interfaceSpec(profile.network, 'vmProfile.network', 0);
  const additionalNetworks = (profile.additionalNetworks ?? []).map((each, index) =>
    interfaceSpec(each, `vmProfile.additionalNetworks[${index}]`, index + 1),
  );
  const dataDisks = dataDiskSpecs(profile.dataDisks ?? [], 'vmProfile.dataDisks');
  const extensions = extensionSpecs(profile.extensions ?? [], osType, 'vmProfile.extensions');
  const certificates = certificateSpecs(profile.certificates ?? [], osType);
  const vaults = [...groupedBy(certificates, ({ vaultId }) => vaultId)];
  return {
    ...profile,
    osType,
    image,
    admin: ADMIN.of(profile.admin),
    computerNamePrefix: profile.computerNamePrefix ?? derivePrefix(context.name, osType, context.longestDerivedPrefix),
    isPrefixChosen: profile.computerNamePrefix !== undefined,
    network,
    additionalNetworks,
    interfaces: [network, ...additionalNetworks],
    osDisk: osDiskSpec(OS_DISK.of(profile.osDisk)),
    dataDisks,
    ultraSsd: profile.ultraSsd ?? dataDisks.some(({ diskType }) => isUltra(diskType)),
    identities: [...new Set(profile.identities?.map((identity) => IDENTITY.of(identity).id))],
    principalIds: (profile.identities ?? []).flatMap((identity) => IDENTITY.of(identity).principalId ?? []),
    customData: profile.customData && CUSTOM_DATA.of(profile.customData),
    userData: profile.userData && CUSTOM_DATA.of(profile.userData),
    extensions: healthCheck ? [...extensions, healthExtension(healthCheck, osType)] : extensions,
    healthCheck,
    extensionOperations: profile.extensionOperations ?? profile.vmAgent,
    certificates,
    vaults: vaults.map(([vaultId, inVault]) => ({ vaultId, certificates: inVault })),
    galleryApplications: profile.galleryApplications ?? [],
    patching: patchingSpec(PATCHING.of(profile.patching), image, given.patching !== undefined),
    windows: { ...windows, autoLogonXml: windows.autoLogonXml && SECRET.of(windows.autoLogonXml) },
    security: SECURITY.of(profile.security),
    bootDiagnostics: BOOT_DIAGNOSTICS.of(profile.bootDiagnostics),
  };
}
