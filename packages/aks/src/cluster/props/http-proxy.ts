import { Fields, flag, known, listOf, optional, text } from '@azcompute/core/internal';
import type { KubernetesClusterHttpProxyConfig } from '@cdktf/provider-azurerm/lib/kubernetes-cluster';
import { asBase64, pem } from './certificates';

/** The proxy that nodes and pods use. Give one URL or both. */
export interface HttpProxyOptions {
  /**
   * The proxy for HTTP, such as `http://proxy.example.com:3128/`.
   * @default - none
   */
  readonly httpUrl?: string;
  /**
   * The proxy for HTTPS.
   * @default - that of `httpUrl`
   */
  readonly httpsUrl?: string;
  /**
   * The hosts, domains such as `.example.com`, and address ranges that are reached directly. Include the node subnets.
   * AKS adds its own entries, so Terraform leaves the list alone after creation, unless `updateNoProxy` is set.
   * @default - only AKS's own
   */
  readonly noProxy?: string[];
  /**
   * Sends `noProxy` to a cluster that exists. Set it for one apply: while it is set, each plan shows a change.
   * @default false
   */
  readonly updateNoProxy?: boolean;
  /**
   * The PEM text of up to 20 certificate authorities that sign the proxy's certificates.
   * @default - the operating system's
   */
  readonly trustedCa?: string;
}

export const HTTP_PROXY_FIELDS = {
  httpUrl: { check: optional(text), to: 'httpProxy' },
  httpsUrl: { check: optional(text), to: 'httpsProxy' },
  noProxy: { check: optional(listOf(text)), to: 'noProxy' },
  updateNoProxy: {
    check: optional(known(flag, 'ignore_changes, where Terraform takes only literals')),
    usedBy: 'ignore_changes',
    default: false,
  },
  trustedCa: { check: optional(pem), to: 'trustedCa', as: asBase64 },
} satisfies Fields<HttpProxyOptions, KubernetesClusterHttpProxyConfig>;
