import { Mapping, Outputs, readFields, Refusal, refusalsIn, renderFields, unsupported } from '@azcompute/core/internal';
import { UPGRADE_FIELDS, UpgradeOptions, UpgradePolicy, Upgrades, UpgradesSpec } from '../values/upgrades';
import { FlexibleConfig, UniformConfig } from './configs';
import { refusedIf } from './row-helpers';

export type UpgradesRow<Config> = Mapping<Upgrades, UpgradesSpec, Config> & {
  readonly refuse?: (upgrades: UpgradesSpec) => readonly Refusal[];
};

export function readUpgrades(mode: string | undefined, options: UpgradeOptions): Upgrades {
  if (mode === 'Rolling') return Upgrades.rolling(options);
  return mode === 'Automatic' ? Upgrades.automatic(options) : Upgrades.manual();
}

// The policies are written in Automatic mode too: Azure returns them there, and one that the program lacks replaces the set.
export const UNIFORM_UPGRADES_ROW: UpgradesRow<UniformConfig> = {
  to: ['upgradeMode', 'rollingUpgradePolicy', 'automaticOsUpgradePolicy'],
  render: ({ mode, policy }) => ({
    upgradeMode: mode,
    ...(policy && renderFields<UpgradeOptions, UniformConfig, UpgradePolicy>(UPGRADE_FIELDS, policy)),
  }),
  read: (attributes) =>
    readUpgrades(attributes.upgradeMode, readFields<UpgradeOptions, UniformConfig>(UPGRADE_FIELDS, attributes)),
};

const UNIFORM_ONLY = unsupported('scaleset/other-mode', 'UniformScaleSet');

const FLEXIBLE_OUTPUTS = {
  ...UPGRADE_FIELDS,
  automaticOsUpgrades: UNIFORM_ONLY,
  automaticOsRollback: {
    usedBy: 'automatic OS upgrades alone',
    refuse: (isOn, { automaticOsUpgrades }) => refusedIf(isOn !== true && !automaticOsUpgrades, UNIFORM_ONLY),
  },
} satisfies Outputs<UpgradeOptions, FlexibleConfig, UpgradePolicy>;

export const FLEXIBLE_UPGRADES_ROW: UpgradesRow<FlexibleConfig> = {
  to: ['upgradeMode', 'rollingUpgradePolicy'],
  render: ({ mode, policy }) => ({
    upgradeMode: mode,
    ...(policy && renderFields<UpgradeOptions, FlexibleConfig, UpgradePolicy>(FLEXIBLE_OUTPUTS, policy)),
  }),
  read: (attributes) =>
    readUpgrades(attributes.upgradeMode, readFields<UpgradeOptions, FlexibleConfig>(FLEXIBLE_OUTPUTS, attributes)),
  refuse: ({ policy = {} }) => refusalsIn(FLEXIBLE_OUTPUTS, policy),
};
