import { oneOf, optional, struct, Table, text, valueClass, withDefaults } from '@azcompute/core/internal';
import { FLUX_CREDENTIALS, FluxCredentials, FluxCredentialsSpec } from './flux-credentials';

/** What names a revision in Git. */
export enum GitReferenceType {
  /** The head of a branch. */
  BRANCH = 'branch',
  /** A tag. */
  TAG = 'tag',
  /** The highest tag in a range of semantic versions, such as `>=1.2.0 <2.0.0`. */
  SEMVER = 'semver',
  /** A commit's hash. */
  COMMIT = 'commit',
}

/** Which revision of a Git repository Flux follows, and how it signs in. */
export interface GitSourceOptions {
  /**
   * The branch, or what else `referenceType` says.
   * @default main
   */
  readonly reference?: string;
  /**
   * What `reference` is.
   * @default GitReferenceType.BRANCH
   */
  readonly referenceType?: GitReferenceType;
  /**
   * How Flux signs in: with `https`, `ssh` or `kubernetesSecret`.
   * @default - it does not, which suits a public repository
   */
  readonly credentials?: FluxCredentials;
  /**
   * `Azure` to sign in to Azure DevOps with Flux's workload identity, or `GitHub` to sign in as the GitHub App whose
   * key is in a `kubernetesSecret`.
   * @default - `Generic`, which takes `credentials` as they are
   */
  readonly gitProvider?: string;
}

const GIT_FIELDS = {
  reference: { check: optional(text), default: 'main' },
  referenceType: {
    check: optional(oneOf('GitReferenceType', GitReferenceType)),
    default: GitReferenceType.BRANCH,
  },
  credentials: optional(FLUX_CREDENTIALS),
  gitProvider: optional(text),
} satisfies Table<GitSourceOptions>;
const GIT_OPTIONS = struct<GitSourceOptions>(GIT_FIELDS);

export type FluxSourceSpec = { readonly url: string; readonly credentials?: FluxCredentialsSpec } & (
  | {
      readonly kind: 'git';
      readonly reference: string;
      readonly referenceType: GitReferenceType;
      readonly gitProvider?: string;
    }
  | { readonly kind: 'bucket'; readonly bucketName: string }
  | { readonly kind: 'blobContainer' }
);

export const FLUX_SOURCE = valueClass<FluxSource, FluxSourceSpec>('FluxSource', 'FluxSource.git(url)');

/** Where Flux fetches manifests from. */
export class FluxSource {
  /** A Git repository, by a URL that starts with `https://`, `http://`, `ssh://` or `git@`. */
  public static git(url: string, options?: GitSourceOptions): FluxSource {
    return FLUX_SOURCE.make(new FluxSource(), 'git', (args) => {
      const checkedUrl = args.value('url', url, text);
      const { credentials, ...rest } = withDefaults(GIT_FIELDS, args.options(options, GIT_OPTIONS));
      return { kind: 'git', url: checkedUrl, ...rest, credentials: credentials && FLUX_CREDENTIALS.of(credentials) };
    });
  }

  /** A bucket of a store that speaks S3, with an `accessKey` or a `kubernetesSecret`. */
  public static bucket(url: string, bucketName: string, credentials: FluxCredentials): FluxSource {
    return FLUX_SOURCE.make(new FluxSource(), 'bucket', (args) => ({
      kind: 'bucket',
      url: args.value('url', url, text),
      bucketName: args.value('bucketName', bucketName, text),
      credentials: FLUX_CREDENTIALS.of(args.value('credentials', credentials, FLUX_CREDENTIALS)),
    }));
  }

  /**
   * A container of Azure Blob Storage, with a `managedIdentity`, a `sasToken` or a `kubernetesSecret`.
   *
   * @param url Such as `https://account.blob.core.windows.net/container`, which is not the container's resource id.
   */
  public static blobContainer(url: string, credentials: FluxCredentials): FluxSource {
    return FLUX_SOURCE.make(new FluxSource(), 'blobContainer', (args) => ({
      kind: 'blobContainer',
      url: args.value('url', url, text),
      credentials: FLUX_CREDENTIALS.of(args.value('credentials', credentials, FLUX_CREDENTIALS)),
    }));
  }

  declare private readonly brand: never;

  private constructor() {}
}
