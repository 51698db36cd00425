import { azureId } from '../engine/checks/azure-checks';
import { flag, freeText, known, optional, text, wholeNumber } from '../engine/checks/checks';
import { struct } from '../engine/checks/struct';
import { Secret, SECRET, VAULT_ID } from '../values/secret';

/** A certificate that Azure installs on each VM. Its vault has to be enabled for deployment. */
export interface KeyVaultCertificate {
  /** The vault's id. */
  readonly vaultId: string;
  /** The certificate's secret URL, with its version. */
  readonly url: string;
  /**
   * The Windows certificate store.
   * @default - `My` on Windows; Linux has none
   */
  readonly store?: string;
}

/** An application from a compute gallery. */
export interface GalleryApplication {
  /** The id of the application's version. Changing it replaces the scale set or fleet. */
  readonly versionId: string;
  /**
   * A blob that replaces the application's own configuration. Changing it replaces the scale set or fleet.
   * @default - the application's own
   */
  readonly configurationBlobUri?: string;
  /**
   * Its place in the order of installs. Changing it replaces the scale set or fleet.
   * @default 0
   */
  readonly order?: number;
  /**
   * Text that is passed to the application. Changing it replaces the scale set or fleet.
   * @default - none
   */
  readonly tag?: string;
  /**
   * Whether new versions reach running VMs. Only a fleet can ask for it.
   * @default false
   */
  readonly automaticUpgrade?: boolean;
  /**
   * Whether a failed install fails the VM. Only a fleet can ask for it.
   * @default false
   */
  readonly failDeployment?: boolean;
}

/** Settings that only Windows has. */
export interface WindowsSettings {
  /**
   * The time zone, by its Windows name, such as `W. Europe Standard Time`.
   * @default UTC
   */
  readonly timeZone?: string;
  /**
   * Whether WinRM listens on plain HTTP. Changing it replaces the scale set or fleet.
   * @default false
   */
  readonly winRmHttp?: boolean;
  /**
   * Has WinRM listen on HTTPS, with this one of the profile's `certificates`. Changing it replaces the scale set or fleet.
   * @default - no HTTPS listener
   */
  readonly winRmCertificateUrl?: string;
  /**
   * The `<AutoLogon>` element of the unattend file, which holds a password. Changing it replaces the scale set.
   * A fleet is replaced when it is added or removed, and by a new value only along with its `secretsVersion`.
   * @default - none
   */
  readonly autoLogonXml?: Secret;
  /**
   * The `<FirstLogonCommands>` element of the unattend file. Changing it replaces the scale set or fleet.
   * @default - none
   */
  readonly firstLogonCommandsXml?: string;
}

export const CERTIFICATE = struct<KeyVaultCertificate>({
  vaultId: VAULT_ID,
  url: text,
  store: optional(text),
});

export const GALLERY_APPLICATION = struct<GalleryApplication>({
  versionId: azureId('Microsoft.Compute/galleries/applications/versions'),
  configurationBlobUri: optional(text),
  order: { check: optional(wholeNumber), providerDefault: 0 },
  tag: optional(freeText),
  automaticUpgrade: { check: optional(flag), default: false },
  failDeployment: { check: optional(flag), default: false },
});

export const WINDOWS_SETTINGS = struct<WindowsSettings>({
  timeZone: { check: optional(text), providerDefault: 'UTC' },
  winRmHttp: { check: optional(known(flag, "whether the listener's block is written")), providerDefault: false },
  winRmCertificateUrl: optional(text),
  autoLogonXml: optional(SECRET),
  firstLogonCommandsXml: optional(freeText),
});
