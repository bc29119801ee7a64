const OFF = Number.POSITIVE_INFINITY;

/**
 * Fields and values that are behind a feature gate, by the first minor version in which that gate is on by default.
 * Earlier servers may know them, but do not keep them.
 */
// A value that is gated in one field only is written `Struct.field=Value`.
const KEPT_SINCE: [minor: number, fields: string][] = [
  [18, 'Container.startupProbe PodSpec.overhead PodSpec.topologySpreadConstraints'],
  [19, 'ConfigMap.immutable PodSpec.preemptionPolicy PriorityClass.preemptionPolicy Secret.immutable'],
  [19, 'SCTP ServicePort.appProtocol'],
  [20, 'CSIDriverSpec.fsGroupPolicy PodSecurityContext.fsGroupChangePolicy PodSpec.setHostnameAsFQDN'],
  [21, 'CSIDriverSpec.requiresRepublish CSIDriverSpec.storageCapacity CSIDriverSpec.tokenRequests'],
  [21, 'JobSpec.ttlSecondsAfterFinished ServiceSpec.ipFamilies ServiceSpec.ipFamilyPolicy Volume.ephemeral'],
  [22, 'IngressClassParametersReference.namespace IngressClassParametersReference.scope JobSpec.completionMode'],
  [22, 'JobSpec.suspend NetworkPolicyPort.endPort PodAffinityTerm.namespaceSelector RollingUpdateDaemonSet.maxSurge'],
  [22, 'ServiceSpec.allocateLoadBalancerNodePorts ServiceSpec.internalTrafficPolicy ServiceSpec.loadBalancerClass'],
  [23, 'PodSpec.ephemeralContainers StatefulSetSpec.minReadySeconds'],
  [24, 'PersistentVolumeClaimSpec.dataSourceRef PodSpec.os Probe.grpc'],
  [25, 'CronJobSpec.timeZone JSONSchemaProps.x-kubernetes-validations Probe.terminationGracePeriodSeconds'],
  [26, 'JobSpec.podFailurePolicy TopologySpreadConstraint.nodeAffinityPolicy'],
  [26, 'TopologySpreadConstraint.nodeTaintsPolicy'],
  [27, 'CSIDriverSpec.seLinuxMount MetricSpec.containerResource PodDisruptionBudgetSpec.unhealthyPodEvictionPolicy'],
  [27, 'PodSpec.schedulingGates StatefulSetSpec.ordinals StatefulSetSpec.persistentVolumeClaimRetentionPolicy'],
  [27, 'TopologySpreadConstraint.matchLabelKeys TopologySpreadConstraint.minDomains'],
  [27, 'ReadWriteOncePod'],
  [28, 'MutatingWebhook.matchConditions ValidatingWebhook.matchConditions'],
  [29, 'Container.restartPolicy JobSpec.backoffLimitPerIndex JobSpec.maxFailedIndexes JobSpec.podReplacementPolicy'],
  [30, 'LifecycleHandler.sleep'],
  [31, 'CustomResourceDefinitionVersion.selectableFields JobSpec.successPolicy PodAffinityTerm.matchLabelKeys'],
  [31, 'PodAffinityTerm.mismatchLabelKeys ServiceSpec.trafficDistribution VolumeMount.recursiveReadOnly'],
  [32, 'JobSpec.managedBy'],
  [33, 'Container.resizePolicy PodSecurityContext.seLinuxChangePolicy PodSecurityContext.supplementalGroupsPolicy'],
  [33, 'PodSpec.hostUsers SecurityContext.procMount'],
  [34, 'PersistentVolumeClaimSpec.volumeAttributesClassName'],
  [34, 'PersistentVolumeSpec.volumeAttributesClassName PodSpec.resourceClaims PodSpec.resources'],
  [34, 'ResourceRequirements.claims'],
  [35, 'Container.restartPolicyRules EnvVarSource.fileKeyRef HPAScalingRules.tolerance PodSpec.hostnameOverride'],
  [35, 'CSIDriverSpec.nodeAllocatableUpdatePeriodSeconds'],
  [35, 'RollingUpdateStatefulSetStrategy.maxUnavailable Volume.image'],
  [
    37,
    'CSIDriverSpec.preventPodSchedulingIfMissing VolumeProjection.clusterTrustBundle VolumeProjection.podCertificate',
  ],
  [OFF, 'Lifecycle.stopSignal PodSpec.schedulingGroup PodSpec.workloadRef ServiceSpec.ipFamily'],
  [OFF, 'ServiceSpec.topologyKeys TypedObjectReference.namespace'],
  [OFF, 'LeaseSpec.preferredHolder LeaseSpec.strategy'],
  [OFF, 'EmptyDirVolumeSource.mode GRPCAction.mode HTTPGetAction.protocol JobSpec.scheduling'],
  [OFF, 'NodeSpec.podPreemptionPolicy PodSpec.evictionResponders VolumeMount.bindMountOptions'],
  [OFF, 'ConfigMapVolumeSource.defaultUser DownwardAPIVolumeSource.defaultUser ProjectedVolumeSource.defaultUser'],
  [OFF, 'SecretVolumeSource.defaultUser ClusterTrustBundleProjection.user DownwardAPIVolumeFile.user KeyToPath.user'],
  [OFF, 'PodCertificateProjection.user ServiceAccountTokenProjection.user StatefulSetUpdateStrategy.type=Recreate'],
];

const GATES = new Map(KEPT_SINCE.flatMap(([minor, fields]) => fields.split(' ').map((field) => [field, minor])));

/**
 * The first minor version that keeps a field such as `PodSpec.hostUsers` by default. It is 0 for a field with no gate,
 * and infinite if the gate is still off.
 */
export function keptSince(field: string): number {
  return GATES.get(field) ?? 0;
}
