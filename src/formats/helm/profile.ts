import type { HelmVersion } from '../addon.ts';

/** All that differs between the versions of Helm that we follow. */
export interface Profile {
  readonly major: HelmVersion;
  /** What `.Capabilities.HelmVersion` reports. */
  readonly build: { readonly Version: string; readonly KubeClientVersion?: string };
  /** The Go package in the type names of `.Values` and `.Capabilities`, which `typeOf` shows. */
  readonly goPackage: string;
  /** The versions that its Kubernetes client knows of the API groups in which the two differ. */
  readonly apiGroups: Readonly<Record<'autoscaling' | 'scheduling' | 'storagemigration', string>>;
  /** Whether `.Capabilities.KubeVersion.Version` keeps a vendor's suffix, as in `v1.33.4-eks-1`. */
  readonly keepsVersionSuffix: boolean;
  /** Whether `.Chart` is a map with the Go names of its fields as keys, and not a struct. */
  readonly chartIsMap: boolean;
  /** Whether a chart is refused unless its `apiVersion` is `v1` or `v2`. */
  readonly checksChartApiVersion: boolean;
  /** Whether templates have `mustToYaml` and `mustToToml`. */
  readonly hasMustEncoders: boolean;
  /** The format of Go's `FormatFloat` in which `toToml` writes numbers. `g` gives `3e+06`. */
  readonly tomlFloats: 'f' | 'g';
  /** Whether all documents of a values file are merged. Otherwise only the first is read. */
  readonly mergesValuesDocuments: boolean;
  /** Whether `--set-json` takes a whole object, without a key before it. */
  readonly setsJsonObjects: boolean;
  /** Whether a null in a chart's defaults is dropped, so that templates do not see its key. */
  readonly dropsDefaultNulls: boolean;
  /**
   * Whether the aliases of one subchart share its list of dependencies. Helm rewrites that list as it works, so only
   * the first alias then gets the aliases and the `import-values` in it.
   */
  readonly sharesDependencies: boolean;
  /** Whether a schema's `$ref` to an unknown `urn:` allows any value. Otherwise the schema is refused. */
  readonly allowsUnknownUrns: boolean;
  /** Whether the last document of a template keeps the white space at its end. */
  readonly keepsTrailingSpace: boolean;
  /** Whether webhook configurations come before custom resources, and are not sorted by kind among them. */
  readonly ordersWebhooks: boolean;
}

const HELM_3: Profile = {
  major: 3,
  build: { Version: 'v3.19.0' },
  goPackage: 'chartutil',
  apiGroups: { autoscaling: 'v1 v2 v2beta1 v2beta2', scheduling: 'v1alpha1 v1beta1 v1', storagemigration: 'v1alpha1' },
  keepsVersionSuffix: false,
  chartIsMap: false,
  checksChartApiVersion: false,
  hasMustEncoders: false,
  tomlFloats: 'f',
  mergesValuesDocuments: false,
  setsJsonObjects: false,
  dropsDefaultNulls: false,
  sharesDependencies: true,
  allowsUnknownUrns: false,
  keepsTrailingSpace: false,
  ordersWebhooks: false,
};

const HELM_4: Profile = {
  major: 4,
  build: { Version: 'v4.2.0', KubeClientVersion: 'v1.36' },
  goPackage: 'common',
  apiGroups: { autoscaling: 'v1 v2', scheduling: 'v1alpha2 v1beta1 v1', storagemigration: 'v1beta1' },
  keepsVersionSuffix: true,
  chartIsMap: true,
  checksChartApiVersion: true,
  hasMustEncoders: true,
  tomlFloats: 'g',
  mergesValuesDocuments: true,
  setsJsonObjects: true,
  dropsDefaultNulls: true,
  sharesDependencies: false,
  allowsUnknownUrns: true,
  keepsTrailingSpace: true,
  ordersWebhooks: true,
};

/** Helm 3 is meant where no version is given, since all that was stored before there was a choice relies on it. */
export function profileOf(helm: HelmVersion = 3): Profile {
  return helm === 4 ? HELM_4 : HELM_3;
}
