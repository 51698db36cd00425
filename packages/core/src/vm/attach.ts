// Ties a VM profile to the construct that holds it: its rules, its place in subnets and pools, and its order.
import { ITerraformDependable } from 'cdktf';
import { Construct } from 'constructs';
import { byChoice } from '../engine/choices/choice';
import { PropPaths, renamePath } from '../engine/rules/prop-paths';
import { enrol } from '../engine/synthesis';
import { joinGateway } from '../network/gateway/backends';
import { POOL_MEMBER_RULES } from '../network/rules/pool-members';
import { joinSubnet, openPort } from '../network/subnet-members';
import { enrolSizes } from '../sizes/enrol-sizes';
import { sum, times } from '../terraform/arithmetic';
import { enrolSecret } from '../values/secret-rules';
import { SSH_KEY_RULES } from '../values/ssh-key';
import { HostedVm, NetworkHost, VmHost } from './host';
import { secretsIn } from './protected-settings';
import { DISK_RULES } from './rules/disks';
import { EXTENSION_RULES } from './rules/extensions';
import { GUEST_RULES } from './rules/guest';
import { HOSTED_IMAGE_RULES, IMAGE_RULES } from './rules/image';
import { INTERFACE_RULES } from './rules/interfaces';
import { Login, LOGIN_RULES, PREFIX_RULES } from './rules/login';
import { SCRIPT_RULES } from './rules/scripts';
import { SUPPORT_RULES } from './rules/support';
import { sizeDemand } from './size-demand';
import { InterfaceSpec } from './vm-network';
import { VmSpec } from './vm-spec';

const PROFILE_RULES = [
  ...SUPPORT_RULES,
  ...HOSTED_IMAGE_RULES,
  ...DISK_RULES,
  ...GUEST_RULES,
  ...EXTENSION_RULES,
  ...SCRIPT_RULES,
];

function enrolLogin(construct: Construct, login: Login): void {
  const { path, admin } = login;
  enrol(construct, LOGIN_RULES, () => login);
  enrol(construct, SSH_KEY_RULES, () =>
    admin.publicKeys.map((key, index) => ({ path: `${path}.publicKeys[${index}]`, key })),
  );
  if (admin.password) enrolSecret(construct, `${path}.password`, admin.password);
}

function attachInterface(
  construct: Construct,
  nic: InterfaceSpec,
  host: NetworkHost,
  paths?: PropPaths,
): ITerraformDependable[] {
  const { subnet } = nic;
  const { location, leastCount, largestCount, withoutSurge, growsLater } = host;
  const path = renamePath(paths, `${nic.path}.subnet`);
  const perVm = sum(...nic.ipConfigurations.map(({ version }) => byChoice(version, (each) => Number(each === 'IPv4'))));
  const use =
    perVm === 1
      ? { addresses: largestCount, withoutSurge, arithmetic: host.arithmetic }
      : {
          addresses: times(largestCount, perVm),
          withoutSurge: withoutSurge && times(withoutSurge, perVm),
          arithmetic: `(${host.arithmetic}) x ${perVm} addresses`,
        };
  const senders = nic.primary ? (withoutSurge ?? largestCount) : undefined;
  const ready = [...joinSubnet(construct, { subnet, path, location, senders, growsLater, ...use })];

  for (const { owned } of nic.ipConfigurations.flatMap(({ backendPools }) => backendPools)) {
    if (!owned) continue;
    owned.join({ construct, subnet, leastCount, largestCount, withoutSurge, growsLater });
    for (const opening of owned.openings) openPort(construct, { subnet, path, opening });
    ready.push(...owned.ready);
  }
  const poolIds = nic.ipConfigurations.flatMap(({ applicationGatewayPoolIds = [] }) => applicationGatewayPoolIds);
  if (poolIds.length > 0) joinGateway(construct, { subnet, path, poolIds });
  return ready;
}

/** Joins subnets and pools, opens the pools' ports, and gives what the main resource has to depend on. */
function attachInterfaces(
  construct: Construct,
  interfaces: readonly InterfaceSpec[],
  host: NetworkHost,
  paths?: PropPaths,
): ITerraformDependable[] {
  enrol(construct, INTERFACE_RULES, () => ({ interfaces, host }), paths);
  enrol(construct, POOL_MEMBER_RULES, () => interfaces, paths);
  return interfaces.flatMap((nic) => attachInterface(construct, nic, host, paths));
}

/** Enrols the rules of a profile's secrets, but for the password, which is the login's. */
function enrolGuestSecrets(construct: Construct, { windows, extensions }: VmSpec, paths?: PropPaths): void {
  if (windows.autoLogonXml)
    enrolSecret(construct, renamePath(paths, 'vmProfile.windows.autoLogonXml'), windows.autoLogonXml);
  for (const { path, protectedSettings } of extensions) {
    for (const secret of secretsIn(protectedSettings)) {
      enrolSecret(construct, renamePath(paths, `${path}.protectedSettings`), secret);
    }
  }
}

/** Enrols the rules of all that a profile holds but its interfaces. */
function enrolProfile(construct: Construct, hosted: HostedVm, paths?: PropPaths): void {
  const { admin, osType, image, isPrefixChosen, computerNamePrefix: prefix } = hosted.vm;
  const { skippedRules } = hosted.host;
  const rules = skippedRules ? PROFILE_RULES.filter(({ id }) => !skippedRules.has(id)) : PROFILE_RULES;
  enrol(construct, rules, () => hosted, paths);
  enrol(construct, IMAGE_RULES, () => ({ path: 'vmProfile.image', image }), paths);
  enrolSizes(construct, () => sizeDemand(hosted), paths);
  enrolLogin(construct, { path: renamePath(paths, 'vmProfile.admin'), admin, osType });
  if (isPrefixChosen)
    enrol(construct, PREFIX_RULES, () => ({ path: 'vmProfile.computerNamePrefix', prefix, osType }), paths);
  enrolGuestSecrets(construct, hosted.vm, paths);
}

/**
 * Enrols every rule of the profile, attaches its interfaces, and gives what the main resource has to depend on.
 * `paths` is for a profile of which some props were written elsewhere than in `vmProfile`.
 */
export function attachVm(construct: Construct, vm: VmSpec, host: VmHost, paths?: PropPaths): ITerraformDependable[] {
  enrolProfile(construct, { vm, host }, paths);
  return attachInterfaces(construct, vm.interfaces, host, paths);
}
