import { ADMISSION_POLICY_CHECKS } from './admission-policy.ts';
import { AUTOSCALING_CHECKS } from './autoscaling.ts';
import type { Check } from './check.ts';
import { CONFIG_CHECKS } from './config.ts';
import { CONTAINER_CHECKS } from './container.ts';
import { CRD_CHECKS } from './crd.ts';
import { DECODING_CHECKS } from './decoding.ts';
import { ENV_CHECKS } from './env.ts';
import { JOB_CHECKS } from './jobs.ts';
import { METADATA_CHECKS } from './metadata.ts';
import { NETWORK_CHECKS } from './network.ts';
import { POD_CHECKS } from './pod.ts';
import { POD_WARNINGS } from './pod-warnings.ts';
import { POLICY_CHECKS } from './policy.ts';
import { RBAC_CHECKS } from './rbac.ts';
import { requiredField } from './required.ts';
import { RESOURCE_CHECKS } from './resources.ts';
import { SCHEDULING_CHECKS } from './scheduling.ts';
import { SECURITY_CHECKS } from './security.ts';
import { SERVICE_CHECKS } from './service.ts';
import { STORAGE_CHECKS } from './storage.ts';
import { VOLUME_CHECKS } from './volumes.ts';
import { WEBHOOK_CHECKS } from './webhooks.ts';
import { WORKLOAD_CHECKS } from './workloads.ts';

/** Every check on a single object, under the headings of the rule reference. */
export const CHECKS_BY_TOPIC: Record<string, Check[]> = {
  'Fields and types': [...DECODING_CHECKS, requiredField],
  'Names and labels': METADATA_CHECKS,
  Workloads: [...WORKLOAD_CHECKS, ...JOB_CHECKS],
  Containers: [...CONTAINER_CHECKS, ...ENV_CHECKS, ...RESOURCE_CHECKS],
  Pods: [...POD_CHECKS, ...VOLUME_CHECKS, ...SCHEDULING_CHECKS, ...SECURITY_CHECKS, ...POD_WARNINGS],
  Networking: [...SERVICE_CHECKS, ...NETWORK_CHECKS],
  'Configuration and storage': [...CONFIG_CHECKS, ...STORAGE_CHECKS],
  'Access and policy': [...RBAC_CHECKS, ...POLICY_CHECKS, ...ADMISSION_POLICY_CHECKS, ...AUTOSCALING_CHECKS],
  'API extensions': [...WEBHOOK_CHECKS, ...CRD_CHECKS],
};

export const CHECKS: Check[] = Object.values(CHECKS_BY_TOPIC).flat();
