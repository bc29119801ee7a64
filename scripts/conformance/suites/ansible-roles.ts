import { equal, ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { Files, TextFile } from '../../../src/data/files.ts';
import { decodeText } from '../../../src/data/text.ts';
import type { Addon, RenderInput } from '../../../src/formats/addon.ts';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { harmlessTasks } from '../ansible/harmless-tasks.ts';
import {
  bodyOf,
  inputOf,
  inScratch,
  loggedOutputs,
  logTemplate,
  readRoles,
  runPlays,
  withLineEnd,
  writeInto,
} from '../ansible/support.ts';
import { corpusPath, type Suite } from '../suite.ts';

const USED_ROLES = /^roles\/(kubernetes-apps|network_plugin|kubespray_defaults|dynamic_groups|network_facts)\//;

interface Role {
  path: string;
  addon: Addon;
  /** Its templates, as its tasks name them. */
  names: string[];
}

export const suite: Suite = {
  name: "Ansible: Kubespray v2.31.0's addon and network roles with an inventory",
  tools: ['ansible-playbook'],
  async run(report) {
    const checkout = corpusPath('kubespray');
    if (!checkout) return report.skip('the suite', 'needs kubespray in ADDONSMITH_CORPUS');
    const files = readRoles(checkout);
    const roles = ansibleFormat.entries(files).map(({ path }) => loadRole(files, path));
    await inScratch(async (folder) => {
      const inventory = readInventory(checkout, hasAddressFilters(folder));
      const log = runRoles(folder, files, inventory, roles);
      const outputs = loggedOutputs(log);
      const counts = { all: 0, equal: 0, byTasks: 0 };
      for (const { path, addon, names } of roles) {
        const overrides = addon.combineValues({ files: inventory, set: [] });
        const input = inputOf([{ name: 'overrides', text: overrides }], addon.defaultKubeVersion);
        for (const name of names) {
          const file = `${path}/templates/${name}`;
          const [byTasks = [], alone = []] = ['task', 'alone'].map((kind) =>
            outputs
              .filter((output) => output.label === `${kind}:${path}` && output.name === name)
              .map(({ text }) => text),
          );
          counts.all++;
          if (!byTasks.length && !alone.length) {
            report.skip(file, `Ansible cannot render it here: ${failureOf(log, file)}`);
            continue;
          }
          await report.check(file, () => {
            const isOn = addon.switches?.(input)?.some((entry) => entry.file === file && entry.on);
            ok(isOn || !byTasks.length, "Ansible's tasks render it, and ours do not");
            const theirs = (byTasks.length ? byTasks : alone).filter((text) => text.trim()).map(withLineEnd);
            equal(renderOnly(addon, input, file).join('\0'), theirs.join('\0'));
            counts.equal++;
            counts.byTasks += Math.sign(byTasks.length);
          });
        }
      }
      report.figure(
        `${counts.equal} of the ${counts.all} templates in ${roles.length} roles match, ${counts.byTasks} of them through the role's own tasks`,
      );
    });
  },
};

function loadRole(files: Files, path: string): Role {
  const addon = ansibleFormat.load(ansibleFormat.select(files, path), path, path);
  const prefix = `${path}/templates/`;
  return {
    path,
    addon,
    names: addon.templates.flatMap(({ name }) => (name.startsWith(prefix) ? [name.slice(prefix.length)] : [])),
  };
}

function hasAddressFilters(folder: string): boolean {
  const tasks = [
    { debug: { msg: "network {{ '10.1.2.3/8' | ansible.utils.ipaddr('network') }}" }, ignore_errors: true },
  ];
  return runPlays(folder, [{ hosts: 'all', tasks }], 'localhost,').includes('network 10.0.0.0');
}

/** Kubespray's sample settings, with our hosts and some further settings. */
function readInventory(checkout: string, computesAddresses: boolean): TextFile[] {
  const own = (name: string): string => readFileSync(join(import.meta.dirname, '../ansible', name), 'utf8');
  const sample = [...readFiles(join(checkout, 'inventory/sample/group_vars'))];
  return [
    { name: 'inventory/hosts.ini', text: own('cluster.ini') },
    ...sample.map(([name, bytes]) => ({ name: `inventory/group_vars/${name}`, text: decodeText(bytes) })),
    {
      name: 'inventory/group_vars/k8s_cluster/zz-settings.yml',
      text: own('settings.yml') + (computesAddresses ? '' : own('addresses.yml')),
    },
  ];
}

/** After its own tasks, each role also renders every template alone, for those that no task came to. */
function runRoles(folder: string, files: Files, inventory: TextFile[], roles: Role[]): string {
  for (const { name, text } of inventory) writeInto(folder, name, text);
  for (const [path, bytes] of files) {
    if (!USED_ROLES.test(path) || path.includes('/handlers/')) continue;
    const role = /^(.*)\/tasks\/.*\.ya?ml$/.exec(path)?.[1];
    writeInto(folder, path, role ? JSON.stringify(harmlessTasks(decodeText(bytes), `task:${role}`)) : bytes);
  }
  const plays = roles.map(({ path, names }) => {
    const tasks = names.map((name) => ({
      name: `${path}/templates/${name}`,
      ...logTemplate(`alone:${path}`, `'${name}'`),
    }));
    writeInto(folder, `${path}/tasks/alone.yml`, JSON.stringify(tasks));
    const name = join(folder, path);
    return {
      hosts: 'kube_control_plane[0]',
      roles: ['kubespray_defaults', name],
      tasks: [{ include_role: { name, tasks_from: 'alone' } }],
    };
  });
  const setUp = { hosts: 'all', roles: ['dynamic_groups', 'kubespray_defaults', 'network_facts'] };
  return runPlays(folder, [setUp, ...plays], 'inventory/hosts.ini');
}

function failureOf(log: string, file: string): string {
  const [, message = ''] = log.slice(log.indexOf(`${file}]`)).split('\n', 2);
  return (
    /'[^']+' is undefined|Could not load \\"[\w.]+\\"/.exec(message)?.[0].replaceAll('\\', '') ?? message.slice(0, 200)
  );
}

function renderOnly(addon: Addon, input: RenderInput, file: string): string[] {
  const templates = Object.fromEntries(addon.templates.map(({ name }) => [name, name === file]));
  return addon.render({ ...input, settings: { templates } }).parts.map(bodyOf);
}
