/** What a set of manifests amounts to, as plain data. */
export interface Overview {
  objects: OverviewObject[];
  /** Indexes into `objects`. */
  links: { from: number; to: number; label: string }[];
  /** Those of containers, and those that an operator is given in flags, variables and custom resources. */
  images: { image: string; usedBy: string[] }[];
  /** Requests of all replicas, in cores and bytes. DaemonSets count under `perNode`. */
  requests: { total: Resources; perNode: Resources; containersWithout: number };
  /** What the bindings grant: first in the whole cluster, then in single namespaces. */
  permissions: Permission[];
}

export interface OverviewObject {
  kind: string;
  name: string;
  namespace?: string;
  /** Absent for an object that is referred to but not among the manifests. */
  line?: number;
  /** The template that prints it, where that is known. */
  file?: string;
  /** For a workload: the strictest Pod Security level that it meets, and what keeps it from the next. */
  podSecurity?: { level: 'restricted' | 'baseline' | 'privileged'; reasons: string[] };
}

export interface Resources {
  cpu: number;
  memory: number;
}

export interface Permission {
  role: string;
  /** Where a RoleBinding grants it. Absent for the whole cluster. */
  namespace?: string;
  /** Such as `nodes/metrics` or `deployments.apps`; empty for a role that is not among the manifests. */
  resources: string[];
  verbs: string[];
  /** Why it deserves a second look: a wildcard, reading Secrets, escalation. */
  risk?: string;
}
