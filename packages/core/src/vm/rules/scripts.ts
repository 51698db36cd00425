// Azure hands scripts over byte for byte, and cleaning one here would reimage live VMs. So these only warn.
import { decodeBase64 } from '../../base/base64';
import { BYTE_ORDER_MARK, encodingFault } from '../../base/saved-text';
import { COST } from '../../engine/rules/costs';
import { defineRules } from '../../engine/rules/rule';
import { learnPage } from '../../engine/rules/sources';
import { isUnknown } from '../../terraform/unknown';
import { OsType } from '../../values/platform';
import { CustomDataSpec } from '../custom-data';
import { HostedVm } from '../host';

/** Enough to tell what kind of data it is. A multiple of four, so that base64 can be cut there. */
const HEAD_LENGTH = 400;
const CLOUD_INIT_HEADER = /^#(!|cloud-config)/;

/** cloud-init mends CRLF itself, and skips white space before `#cloud-config`. */
function cloudInitFault({ kind, content }: CustomDataSpec): string | undefined {
  const start = content.slice(0, HEAD_LENGTH);
  if (kind === 'base64' && isUnknown(content)) return undefined;
  const head = kind === 'text' ? start : decodeBase64(start);
  if (head.startsWith(BYTE_ORDER_MARK)) {
    return 'It starts with a byte-order mark, so cloud-init does not know its format and runs nothing. Save the file as UTF-8 without one.';
  }
  if (/^\s+#!/.test(head)) return 'White space comes before "#!", so the script cannot be run. Start with "#!".';
  if (CLOUD_INIT_HEADER.test(decodeBase64(head.slice(0, 20))) && /^[\w+/]{4}/.test(head)) {
    return `It is in base64 ${kind === 'text' ? 'already, and would be encoded again. Use CustomData.fromBase64' : 'twice. Encode it once'}.`;
  }
  // Other bytes in base64 may be an archive.
  return kind === 'text' || start.startsWith('//4') ? encodingFault(head) : undefined;
}

function commandFault(command: string, osType: OsType): string | undefined {
  if (command.startsWith(BYTE_ORDER_MARK)) {
    return 'The command starts with a byte-order mark, which the shell takes for part of its name. Save the file as UTF-8 without one.';
  }
  if (osType === OsType.LINUX && command.includes('\r\n')) {
    return 'The command has Windows line endings, and sh takes each carriage return for part of a word. Save the file with LF.';
  }
  return encodingFault(command);
}

export const SCRIPT_RULES = defineRules<HostedVm>({
  id: 'vm/script-text',
  severity: 'warning',
  catches:
    'Custom data or a command that will not run as saved: a byte-order mark, UTF-16, CRLF for sh, space before `#!`, or base64 twice.',
  cost: COST.reimagesVms,
  sources: [
    'https://cloudinit.readthedocs.io/en/latest/explanation/format.html',
    learnPage('azure/virtual-machines/custom-data'),
  ],
  check({ vm: { osType, customData, userData, extensions } }, judge) {
    const fail = (path: string, fault: string | undefined): void => {
      if (fault) judge.fail(path, fault);
    };
    const misread = (data?: CustomDataSpec): string | undefined =>
      data?.kind === 'text' ? encodingFault(data.content) : undefined;
    fail(
      'vmProfile.customData',
      customData && osType === OsType.LINUX ? cloudInitFault(customData) : misread(customData),
    );
    fail('vmProfile.userData', misread(userData));
    for (const { path, settings } of extensions) {
      if (typeof settings?.commandToExecute === 'string') fail(path, commandFault(settings.commandToExecute, osType));
    }
  },
});
