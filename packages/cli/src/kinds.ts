// The construct and the reader for each type of resource.
import { AksCluster, NodePool } from '@azcompute/aks';
import { CLUSTER_PROPS, NODE_POOL_PROPS, readCluster, readNodePool } from '@azcompute/aks/internal';
import { AzureResource, OsType } from '@azcompute/core';
import { Check } from '@azcompute/core/internal';
import { FlexibleScaleSet, LegacyScaleSet, UniformScaleSet } from '@azcompute/scaleset';
import {
  FLEXIBLE_PROPS,
  LEGACY_PROPS,
  readFlexibleScaleSet,
  readLegacyScaleSet,
  readUniformScaleSet,
  UNIFORM_PROPS,
} from '@azcompute/scaleset/internal';
import { Construct } from 'constructs';
import { ConstructKind } from './program';
import { CLUSTER, FLEXIBLE, POOL } from './state/live-resource';

export interface Kind {
  readonly name: ConstructKind;
  /** For the names of its constants and ids. */
  readonly noun: string;
  readonly Class: new (scope: Construct, id: string, props: never) => AzureResource;
  readonly check: Check<unknown>;
  /** From a config in the bindings' spelling. */
  readonly read: (config: never) => object;
}

const uniform = (osType: OsType): Kind => ({
  name: 'UniformScaleSet',
  noun: 'scaleSet',
  Class: UniformScaleSet,
  check: UNIFORM_PROPS,
  read: (config) => readUniformScaleSet(config, osType),
});

/** Container insights with a managed identity would also make a collection rule, and the live one stays where it is. */
function readLiveCluster(config: Parameters<typeof readCluster>[0]): object {
  const props = readCluster(config);
  if (!config.omsAgent?.msiAuthForMonitoringEnabled) return props;
  return { ...props, monitoring: { ...props.monitoring, containerInsights: true, collectionRule: false } };
}

/** Adding or removing the block replaces the pool, even with its default in it. */
function readLivePool(config: Parameters<typeof readNodePool>[0]): object {
  const { windowsProfile } = config;
  return { ...readNodePool(config), windowsOutboundNat: windowsProfile && (windowsProfile.outboundNatEnabled ?? true) };
}

export const KINDS: Readonly<Record<string, Kind>> = {
  azurerm_linux_virtual_machine_scale_set: uniform(OsType.LINUX),
  azurerm_windows_virtual_machine_scale_set: uniform(OsType.WINDOWS),
  [FLEXIBLE]: {
    name: 'FlexibleScaleSet',
    noun: 'scaleSet',
    Class: FlexibleScaleSet,
    check: FLEXIBLE_PROPS,
    read: readFlexibleScaleSet,
  },
  azurerm_virtual_machine_scale_set: {
    name: 'LegacyScaleSet',
    noun: 'scaleSet',
    Class: LegacyScaleSet,
    check: LEGACY_PROPS,
    read: readLegacyScaleSet,
  },
  [CLUSTER]: { name: 'AksCluster', noun: 'cluster', Class: AksCluster, check: CLUSTER_PROPS, read: readLiveCluster },
  [POOL]: { name: 'NodePool', noun: 'pool', Class: NodePool, check: NODE_POOL_PROPS, read: readLivePool },
};

export const kindNamed = (name: ConstructKind): Kind => Object.values(KINDS).find((kind) => kind.name === name) as Kind;
