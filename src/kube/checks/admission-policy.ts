import { type Check, each } from './check.ts';
import { absent, empty, oneOf, present, problem, required, unique, within } from './expect.ts';
import { DNS_NAME } from './formats.ts';

const RUN_AS_RULES = {
  runAsUser: ['MustRunAs', 'MustRunAsNonRoot', 'RunAsAny'],
  seLinux: ['MustRunAs', 'RunAsAny'],
  supplementalGroups: ['MustRunAs', 'MayRunAs', 'RunAsAny'],
  fsGroup: ['MustRunAs', 'MayRunAs', 'RunAsAny'],
};

const VOLUME_TYPES =
  `* awsElasticBlockStore azureDisk azureFile cephFS cinder configMap csi downwardAPI emptyDir ephemeral fc
  flexVolume flocker gcePersistentDisk gitRepo glusterfs hostPath iscsi nfs persistentVolumeClaim photonPersistentDisk
  portworxVolume projected quobyte rbd scaleIO secret storageos vsphereVolume`.split(/\s+/);

export const ADMISSION_POLICY_CHECKS: Check[] = [
  {
    id: 'admission-policy',
    severity: 'error',
    summary: 'A ValidatingAdmissionPolicy matches resources and has expressions; its binding names it and an action.',
    fix: 'Complete the policy or its binding.',
    run: ({ all }) => [
      all('ValidatingAdmissionPolicy').map((root) => [
        required(root.at('spec.matchConstraints.resourceRules')),
        !root.at('spec.auditAnnotations').filled && required(root.at('spec.validations')),
        root.all('spec.validations|variables|matchConditions.*').map((entry) => required(entry.at('expression'))),
        root
          .all('spec.validations.*.reason')
          .map((reason) => oneOf(reason, ['Forbidden', 'Invalid', 'RequestEntityTooLarge'])),
        root.all('spec.paramKind').map((kind) => [required(kind.at('apiVersion')), required(kind.at('kind'))]),
      ]),
      all('ValidatingAdmissionPolicyBinding').map((root) => {
        const actions = root.at('spec.validationActions');
        return [
          required(root.at('spec.policyName'), DNS_NAME),
          required(actions),
          unique(actions.items),
          actions.texts.includes('Deny') &&
            actions.texts.includes('Warn') &&
            problem(actions, 'cannot hold both Deny and Warn'),
          root
            .all('spec.paramRef')
            .map((reference) => [
              oneOf(reference.at('parameterNotFoundAction'), ['Allow', 'Deny']),
              reference.at('name').filled
                ? absent(reference.at('selector'), 'beside a name')
                : present(reference.at('selector'), 'without a name'),
            ]),
        ];
      }),
    ],
  },
  {
    id: 'pod-security-policy',
    severity: 'error',
    summary: 'A PodSecurityPolicy has its four rules, known volume types and rising ranges.',
    fix: 'Correct the value. The rule RunAsAny allows everything.',
    run: each('PodSecurityPolicy', (root) => {
      const spec = root.at('spec');
      const dropped = spec.at('requiredDropCapabilities').texts;
      return [
        Object.entries(RUN_AS_RULES).map(([field, rules]) => oneOf(spec.at(field).at('rule'), rules)),
        spec.all('volumes.*').map((type) => oneOf(type, VOLUME_TYPES)),
        spec.all('*.ranges.*').map((range) => within(range.at('min'), 0, range.at('max').number)),

        spec.all('allowedHostPaths.*').map((path) => required(path.at('pathPrefix'))),
        spec
          .all('allowedCapabilities|defaultAddCapabilities.*')
          .map((name) => dropped.includes(name.text) && problem(name, 'is also in requiredDropCapabilities')),
        spec.at('allowPrivilegeEscalation').value === false &&
          empty(spec.at('defaultAllowPrivilegeEscalation'), 'when allowPrivilegeEscalation is false'),
      ];
    }),
  },
];
