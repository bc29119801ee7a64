/** What Kubespray's playbooks add to plain Ansible before any addon role runs. */
import { Dict } from '../../template/jinja/values/value.ts';

/** The role that holds the defaults of the whole cluster, under its present and its former name. */
export const SHARED_ROLES = ['kubespray_defaults', 'kubespray-defaults'];

/** The folders of `roles` that hold addons and network plugins. */
export const ADDON_FOLDERS = ['kubernetes-apps', 'network_plugin'];

/** The first host of this group applies the addons. */
export const CONTROL_PLANE_GROUP = 'kube_control_plane';

export const CLUSTER_GROUP = 'k8s_cluster';

/** Groups that a host joins by being in one of the others, in the order in which that happens. */
export const IMPLIED_GROUPS: readonly [group: string, sources: string[]][] = [
  [CONTROL_PLANE_GROUP, ['kube-master']],
  ['kube_node', ['kube-node']],
  ['calico_rr', ['calico-rr']],
  [CLUSTER_GROUP, [CONTROL_PLANE_GROUP, 'kube_node', 'calico_rr']],
];

/** Each host's addresses. Where the inventory names none, Kubespray asks the host; here the user is asked. */
export const ADDRESS_FACTS = Dict.of([
  ['main_ip', '{{ ip if ipv4_stack | default(true) else ip6 }}'],
  ['main_access_ip', '{{ (access_ip if ipv4_stack | default(true) else access_ip6) | default(main_ip) }}'],
]);
