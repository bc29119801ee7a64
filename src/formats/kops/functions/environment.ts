import { compareStrings, listOf, structOf } from '../../../template/go/index.ts';
import { type Cluster, fact } from '../cluster.ts';
import { cloud, isBefore, isOldLine, region } from '../facts.ts';
import { computed, type KopsFunc, type KopsFuncs, stringMap } from './define.ts';

type Variable = readonly [name: string, value: string];

const S3_VARIABLES = ['S3_ENDPOINT', 'S3_REGION', 'S3_ACCESS_KEY_ID', 'S3_SECRET_ACCESS_KEY'];
const OPENSTACK_VARIABLES = [
  ...['AUTH_URL', 'REGION_NAME', 'USERNAME', 'PASSWORD', 'APPLICATION_CREDENTIAL_ID', 'APPLICATION_CREDENTIAL_SECRET'],
  ...['TENANT', 'PROJECT', 'PROJECT_DOMAIN', 'DOMAIN'].flatMap((owner) => [`${owner}_ID`, `${owner}_NAME`]),
].map((name) => `OS_${name}`);
const SCALEWAY_VARIABLES = ['SCW_ACCESS_KEY', 'SCW_SECRET_KEY', 'SCW_DEFAULT_PROJECT_ID'];
const TOKEN_VARIABLES = ['DIGITALOCEAN_ACCESS_TOKEN', 'HCLOUD_TOKEN', 'LINODE_TOKEN', ...SCALEWAY_VARIABLES];

const inEnv = (names: string[]): string[] => names.map((name) => `env.${name}`);

/**
 * Those of the named environment variables that are set where kOps runs. They come from the values: the real
 * environment is never read.
 */
function passedOn(cluster: Cluster, names: string[]): Variable[] {
  return names.map((name): Variable => [name, cluster.text(`env.${name}`)]).filter(([, value]) => value);
}

const PROXY = 'spec.egressProxy';
const proxy = fact([PROXY, `${PROXY}.httpProxy.host`, `${PROXY}.httpProxy.port`, `${PROXY}.excludes`], (cluster) => {
  const [host, port] = [cluster.text(`${PROXY}.httpProxy.host`), cluster.text(`${PROXY}.httpProxy.port`)];
  const url = `http://${host}${Number(port) ? `:${port}` : ''}`;
  const excludes = cluster.text(`${PROXY}.excludes`);
  return {
    host,
    servers: ['http_proxy', 'https_proxy'].map((name): Variable => [name, url]),
    excludes: ['NO_PROXY', 'no_proxy'].map((name): Variable => [name, excludes]),
  };
});

const FOR_CONTROLLER = [...S3_VARIABLES, ...OPENSTACK_VARIABLES, ...TOKEN_VARIABLES];

const controllerEnv = computed(
  [proxy, cloud, region, isOldLine, ...inEnv([...FOR_CONTROLLER, 'KOPS_BASE_URL'])],
  (cluster) => {
    const variables = passedOn(cluster, FOR_CONTROLLER);
    if (cluster.has(PROXY)) {
      const { servers, excludes } = proxy.of(cluster);
      variables.push(...servers, ...excludes);
    }
    if (!isOldLine.of(cluster) && cloud.of(cluster) === 'scaleway') {
      // On Scaleway its credentials are passed on even when they are empty.
      variables.unshift(...SCALEWAY_VARIABLES.map((name): Variable => [name, '']));
    }
    if (!isBefore(35).of(cluster)) variables.push(...passedOn(cluster, ['KOPS_BASE_URL']));
    if (!isBefore(36).of(cluster) && cloud.of(cluster) === 'aws') variables.push(['AWS_REGION', region.of(cluster)]);
    const sorted = [...new Map(variables)].sort(([a], [b]) => compareStrings(a, b));
    return listOf(sorted.map(([Name, Value]) => structOf('v1.EnvVar', { Name, Value })));
  },
);

/** kOps prints an unset variable as empty, which leaves the addon without its credentials. */
export function noteUnset(cluster: Cluster, name: string): void {
  cluster.note({
    severity: 'warning',
    rule: 'kops-variable-unset',
    message: `kOps takes ${name} from its environment, and it is printed empty here.`,
    fix: 'Enter its value.',
    field: ['env', name],
  });
}

function credential(name: string): KopsFunc {
  return computed([`env.${name}`], (cluster) => {
    const value = cluster.text(`env.${name}`);
    if (!value) noteUnset(cluster, name);
    return value;
  });
}

export const environmentFuncs: KopsFuncs = {
  KopsControllerEnv: controllerEnv,
  KopsSystemEnv: controllerEnv,
  ProxyEnv: computed([proxy], (cluster) => {
    const { host, servers, excludes } = proxy.of(cluster);
    return stringMap([...(host ? servers : []), ...excludes.filter(([, value]) => value)]);
  }),
  DNSControllerEnvs: computed([cloud, ...inEnv(OPENSTACK_VARIABLES)], (cluster) =>
    stringMap(cloud.of(cluster) === 'openstack' ? passedOn(cluster, OPENSTACK_VARIABLES) : []),
  ),
  DO_TOKEN: credential('DIGITALOCEAN_ACCESS_TOKEN'),
  HCLOUD_TOKEN: credential('HCLOUD_TOKEN'),
  ...Object.fromEntries(SCALEWAY_VARIABLES.map((name) => [name, credential(name)])),
};
