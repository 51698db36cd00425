// What the packages share but jsii cannot express. Not public API: it changes with any release.

export {
  type Cidr,
  contains,
  formatAddress,
  overlaps,
  parseAddressOrCidr,
  parseCidr,
  usableAddresses,
} from './base/cidr';
export { addIfNew, getOrCreate, groupedBy, isPlainObject, unlessEmpty, valueAt } from './base/collections';
export { appState, isInTree } from './base/construct-tree';
export { hashOf } from './base/hash';
export { nearestName } from './base/nearest-name';
export { readSavedJson, SavedJsonError } from './base/saved-json';
export { encodingFault } from './base/saved-text';
export { decodeBase64, encodeBase64 } from './base/base64';
export { counted, firstFew, inWords } from './base/words';

export {
  allOf,
  anyOf,
  atLeast,
  atMost,
  between,
  type Condition,
  divideDown,
  divideUp,
  equals,
  formula,
  isMultipleOf,
  largest,
  lengthOf,
  minus,
  remainder,
  smallest,
  sum,
  times,
} from './terraform/arithmetic';
export { attribute, binding } from './terraform/binding';
export { asBindingConfig, inTableSpelling, MAPS } from './terraform/binding-config';
export { derive, withUnit } from './terraform/derive';
export { durationInMinutes, MINUTES_IN_DAY, minutesDuration } from './terraform/duration';
export { addressOf } from './terraform/elements';
export { editAttributes, elementOverrides } from './terraform/cdktf-private';
export { comparisonKey, expressionOf, mapTokensIn, resolveQuietly } from './terraform/expression';
export { escapeMap, escapeText, holdsToken, jsonText, unescapeText } from './terraform/free-text';
export { base64Text, escapeStrayDirectives } from './terraform/free-text';
export { allowedReleases, askForRelease } from './terraform/releases/allowed';
export { foldCase, hasToken, ifKnown, isListToken, isMapToken, isNumberToken, isUnknown } from './terraform/unknown';

export { anyAzureId, azureId, cleanLocation, location, nameInId, zones } from './engine/checks/azure-checks';
export { InvalidPropsError } from './engine/checks/check-log';
export { checkOptions, checkProps } from './engine/checks/check-props';
export {
  anyNumber,
  type Check,
  cleaned,
  flag,
  freeText,
  known,
  listOf,
  mapOf,
  nonEmptyListOf,
  oneOf,
  optional,
  type OptionalCheck,
  satisfying,
  spelledAs,
  text,
  wholeNumber,
} from './engine/checks/checks';
export { inputsOf, struct, type Table } from './engine/checks/struct';
export {
  type Argument,
  callOf,
  type FactoryArguments,
  type FactoryCall,
  specIn,
  valueClass,
} from './engine/checks/value-class';
export { byChoice, knownHere } from './engine/choices/choice';
export {
  asDurationWithDays,
  asFreeText,
  asFreeTextMap,
  asIdOf,
  asMinutesDuration,
  asNameOf,
  asNumberWith,
  asOpposite,
  asSecondsDuration,
  asWords,
} from './engine/fields/codecs';
export { type AnyPath, type Attributes, type Part } from './engine/fields/config-types';
export { withDefaults, type WithDefaults } from './engine/fields/defaults';
export { propBehind } from './engine/fields/prop-behind';
export { readFields, readingRowByRow, Unreadable } from './engine/fields/read';
export { enrolRefusals, refusalsBelow, refusalsIn, unsupported } from './engine/fields/refusals';
export { renderFields } from './engine/fields/render';
export {
  type Codec,
  type Fields,
  type Mapping,
  type Outputs,
  type Refusal,
  type Unsupported,
} from './engine/fields/rows';
export {
  asTyped,
  ifStated,
  INHERITED_STATED_ONLY_ROW,
  isStatedOnly,
  isUnstated,
  markedLike,
  markOf,
  unlessStatedOnly,
} from './engine/fields/stated';
export { joinPath, type PropPaths, renamePath, renameProps } from './engine/rules/prop-paths';
export { expectLength, expectName, expectRange, type NameFormat, repeats } from './engine/rules/ranges';
export { markUnused } from './engine/rules/row-ranges';
export { COST } from './engine/rules/costs';
export { defineRules, type Judge, type Rule, type RuleCheck } from './engine/rules/rule';
export { learnPage, providerFile } from './engine/rules/sources';
export { enrol, enrolOnOutput } from './engine/synthesis';
export { type Declared, declareIn, declaring, isRedeclaring, replaceSpec } from './engine/rules/declarations';
export { type AppResources } from './engine/written/app-resources';
export { judgeAsWritten, type WrittenPart, type Reading, reading } from './engine/written/reading';
export { type Block } from './terraform/block';
export { addOwnOverride, valueAtSteps, writtenBody } from './terraform/edits';

export { declareSharedChild } from './resource/former-places';
export { writeOnlyIn } from './resource/handover/write-only';
export { watchImport } from './resource/handover/own-import';
export { declareHandover } from './resource/handovers';
export { childMeta, mainMeta, META_FIELDS, type MetaProps, taggedMeta } from './resource/meta-arguments';
export { ignoredTags, policyNames } from './resource/policy-names';
export { claimName } from './resource/name-claims';
export { nameProps } from './resource/prop-names';
export { clientConfig } from './resource/provider/client-config';
export { providerFacts } from './resource/provider/provider-facts';
export { DIFFERENCES, releaseOfValue } from './terraform/releases/differences';
export { expectOnlyReleasesFrom, expectRelease } from './resource/provider/release-needs';
export { type BackendPoolFacts, backendPoolRefOf, type PoolMember } from './resource/refs/backend-pool-ref';
export {
  NO_PREFIX_LENGTH,
  addressesInPrefix,
  PUBLIC_IP,
  PUBLIC_IP_PREFIX,
  type PublicIpFacts,
  type PublicIpPrefixFacts,
} from './resource/refs/public-ip-ref';
export {
  inputOf,
  isManaged,
  referenceKey,
  type Referent,
  referentOfId,
  referentOfResource,
  resourceOfType,
} from './resource/refs/referent';
export { type ResourceGroupFacts } from './resource/refs/resource-group-ref';
export { NO_SUBNET_RANGES, type Opening, SUBNET, type SubnetFacts } from './resource/refs/subnet-ref';
export { declareRename, scopeNamedAfter } from './resource/renames';
export {
  AZURE_RESOURCE_FIELDS,
  claimInGroup,
  enrolResource,
  placement,
  type Placement,
  resourceSpec,
  type ResourceSpec,
  tags,
} from './resource/resource-spec';
export { POLICY_TAG_RULES, TAG_RULES } from './engine/rules/tag-rules';
export { enrolTimeouts, expectTimeouts, renderTimeouts, TIMEOUTS_ROW } from './resource/timeouts';
export { ZONE_RULES } from './resource/zone-rules';

export { CAPACITY, CAPACITY_RULES, type CapacitySpec } from './values/capacity';
export { caching } from './values/disk-type';
export { HEALTH_CHECK, type HealthCheckSpec } from './values/health-check';
export { diskEncryptionSetId, MANAGED_OS_DISK_FIELDS, OS_DISK, type OsDiskChoice } from './values/os-disk';
export { architecture, imageOsType, osType } from './values/platform';
export { evictionPolicy, NO_PRICE_CAP, PRIORITY, SPOT_PRICE_RULES, type SpotSpec } from './values/priority';
export { asSecret, SECRET, type SecretSpec, wireSecret } from './values/secret';
export { enrolSecret } from './values/secret-rules';
export { SSH_KEY_RULES, sshPublicKey } from './values/ssh-key';

export { IDENTITY, type IdentityFacts } from './identity/identity-ref';
export { requestRole, roleRequestsIn } from './identity/role-requests';
export { isGuid } from './identity/rules/ids';

export { type UsualAlert } from './monitor/alert-props';
export { addMetricAlerts } from './monitor/alerts';

export { transportProtocol } from './network/inbound/props';
export { SOURCE_RULES } from './network/inbound/rules/sources';
export { HEALTH_PROBES, INTERNET, isAnywhere, sourceList, VIRTUAL_NETWORK } from './network/inbound/sources';
export { DNS_LABEL, joinedName, namedChildId, NETWORKING_NAME, stableKey } from './network/names';
export { NAT_PORT_RULES } from './network/nat/ports';
export { lookUpPublicIp, staticPublicIp } from './network/public-ip';
export { expectAddressZones, HIGHEST_PORT, PORTS_PER_ADDRESS } from './network/rules/ports-and-zones';
export { firstSubnetUse, joinSubnet, joinUnknownSubnet, openPort } from './network/subnet-members';
export { ipv4RangesOf } from './network/subnet/ranges';
export { type SubnetUse } from './network/subnet/rules/members';
export { AZURE_CLOUD } from './network/traffic/address-match';
export { flowInto, flowOutOf, type NeededFlow, needTraffic } from './network/traffic/needs';

export { type DemandedSize, type SizeDemand, type VmCount } from './sizes/demand';
export { enrolSizes } from './sizes/enrol-sizes';
export { sizeFacts } from './sizes/size-facts';
export { vmSize } from './sizes/size-name';

export { type AdminSpec } from './vm/admin';
export { attachVm } from './vm/attach';
export { derivePrefix } from './vm/computer-name';
export { type CustomDataSpec, isBase64, wireCustomData } from './vm/custom-data';
export { type DataDiskSpec, isUltra } from './vm/data-disk';
export { type ExtensionSpec, isHealthExtension } from './vm/extension';
export { awaitGrants } from './vm/grants';
export { type HostSupport, type VmHost } from './vm/host';
export { IMAGE, IMAGE_PLAN, type ImageSpec, isHotpatchImage } from './vm/image';
export { type ProtectedSettingsSpec, secretsIn, wireProtectedSettings } from './vm/protected-settings';
export { passwordPrecondition } from './vm/rules/login';
export { DISK_NAME } from './vm/rules/support';
export { type SecuritySpec } from './vm/security';
export {
  type InterfaceOptions,
  type InterfaceSpec,
  type IpConfigurationSpec,
  NO_NAT_POOLS,
  type PublicIpSpec,
} from './vm/vm-network';
export { VM_PROFILE, VM_PROFILE_FIELDS } from './vm/vm-profile';
export {
  type OsDiskSpec,
  type PatchingSpec,
  type VaultSpec,
  type VmContext,
  vmSpec,
  type VmSpec,
  type WindowsSpec,
} from './vm/vm-spec';

export { PLAIN_REFERENCE } from './guard/forms';
export { addGuardTable } from './guard/tables';
export { type Form, type ResourceTable } from './guard/tables/watch';

export { type Gauge, outlineWith, portsInWords } from './report/outline/outline';

// No package imports these, but the declarations that the compiler writes for their tables name them.
export type { ValueClass } from './engine/checks/value-class';
export type { BootDiagnosticsSpec } from './vm/boot-diagnostics';
export type { MarketplaceReference } from './vm/image';
