import { equal, ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { Files, TextFile } from '../../../src/data/files.ts';
import { decodeText } from '../../../src/data/text.ts';
import type { Addon, RenderInput, Rendering } from '../../../src/formats/addon.ts';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { isInventory } from '../../../src/formats/ansible/inventory/inventory.ts';
import { harmlessTasks, trippedChecks } from '../ansible/harmless-tasks.ts';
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
import { corpusPath, type Report, type Suite } from '../suite.ts';

const USED_ROLES = /^roles\/(kubernetes-apps|network_plugin|kubespray.defaults|dynamic_groups|network_facts)\//;
/** What Kubespray's playbooks run first, as far as a checkout has them. */
const SET_UP = ['dynamic_groups', 'kubespray_defaults', 'kubespray-defaults', 'network_facts'];
const INVENTORIES = ['usual/hosts.ini', 'other/hosts.yml'];

interface Role {
  path: string;
  addon: Addon;
  /** Its templates, as its tasks name them. */
  names: string[];
}

export const suite: Suite = {
  name: "Ansible: Kubespray v2.31.0's addon and network roles with two inventories",
  tools: ['ansible-playbook'],
  async run(report) {
    const checkout = corpusPath('kubespray');
    if (!checkout) return report.skip('the suite', 'needs kubespray in ADDONSMITH_CORPUS');
    const files = readRoles(checkout);
    const roles = ansibleFormat.entries(files).map(({ path }) => loadRole(files, path));
    for (const hosts of INVENTORIES) {
      await inScratch(async (folder) => {
        if (!hasAddressFilters(folder)) return report.skip(hosts, 'needs the ansible.utils collection and netaddr');
        const inventory = readInventory(checkout, hosts);
        const log = runRoles(folder, files, inventory, roles);
        const counts = { all: 0, equal: 0, byTasks: 0, off: 0, checks: 0 };
        for (const role of roles) await compareRole(report, role, { hosts, inventory, log, counts });
        report.figure(
          `${hosts}: ${counts.equal} of the ${counts.all} templates in ${roles.length} roles match; the tasks render ${counts.byTasks} and pass over ${counts.off} in both, and ${counts.checks} checks trip in both`,
        );
      });
    }
  },
};

interface Comparison {
  hosts: string;
  inventory: TextFile[];
  log: string;
  counts: Record<'all' | 'equal' | 'byTasks' | 'off' | 'checks', number>;
}

async function compareRole(
  report: Report,
  { path, addon, names }: Role,
  { hosts, inventory, log, counts }: Comparison,
): Promise<void> {
  const outputs = loggedOutputs(log);
  const overrides = addon.combineValues(inventory);
  const input = inputOf([{ name: 'overrides', text: overrides }], addon.defaultKubeVersion?.replace(/^v/, ''));
  const running = new Set(addon.switches?.(input)?.flatMap(({ file, on }) => (on ? [file] : [])));
  for (const name of names) {
    const file = `${path}/templates/${name}`;
    const [byTasks = [], alone = []] = ['task', 'alone'].map((kind) =>
      outputs.filter((output) => output.label === `${kind}:${path}` && output.name === name).map(({ text }) => text),
    );
    counts.all++;
    if (!byTasks.length && !alone.length) {
      // Neither renders it, and alone it lacks a value that these settings have no use for.
      if (running.has(file))
        report.unjudged(`${hosts} ${file}`, `Ansible cannot render it here: ${failureOf(log, file)}`);
      else counts.off++;
      continue;
    }
    await report.check(`${hosts} ${file}`, () => {
      const parts = renderOnly(addon, input, file).parts;
      const theirs = (byTasks.length ? byTasks : alone).filter((text) => text.trim()).map(withLineEnd);
      equal(parts.map(bodyOf).join('\0'), theirs.join('\0'));
      if (byTasks.length) ok(running.has(file), "Ansible's tasks render it, and ours do not");
      // A file for the hosts is shown even where no task names it.
      else
        ok(
          !running.has(file) || !parts.some(({ printed }) => printed),
          "Ansible's tasks pass it over, and ours do not",
        );
      counts.equal++;
      counts.byTasks += Math.sign(byTasks.length);
      counts.off += Number(!running.has(file));
    });
  }
  await report.check(`${hosts} the checks of ${path}`, () => {
    const ours = renderOnly(addon, input, '').notes.filter(({ rule }) => rule === 'task-fails');
    equal(ours.length, trippedChecks(log, path), `ours are: ${ours.map(({ message }) => message)}`);
    counts.checks += ours.length;
  });
}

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
function readInventory(checkout: string, hosts: string): TextFile[] {
  const ours = (name: string): string => join(import.meta.dirname, '../ansible', name);
  const under = (prefix: string, folder: string): TextFile[] =>
    [...readFiles(folder)].map(([name, bytes]) => ({ name: prefix + name, text: decodeText(bytes) }));
  return [
    ...under('inventory/', ours(dirname(hosts))),
    ...under('inventory/group_vars/', join(checkout, 'inventory/sample/group_vars')),
    { name: 'inventory/group_vars/k8s_cluster/z-shared.yml', text: readFileSync(ours('shared-settings.yml'), 'utf8') },
  ];
}

/** After its own tasks, each role also renders every template alone, for those that no task came to. */
function runRoles(folder: string, files: Files, inventory: TextFile[], roles: Role[]): string {
  for (const { name, text } of inventory) writeInto(folder, name, text);
  const used = [...files].filter(([path]) => USED_ROLES.test(path) && !path.includes('/handlers/'));
  for (const [path, bytes] of used) {
    const role = /^(.*)\/tasks\/.*\.ya?ml$/.exec(path)?.[1];
    const siblings = used.filter(([other]) => other.startsWith(`${role}/tasks/`)).map(([, each]) => decodeText(each));
    writeInto(folder, path, role ? JSON.stringify(harmlessTasks(role, decodeText(bytes), siblings)) : bytes);
  }
  const setUp = SET_UP.filter((role) => used.some(([path]) => path.startsWith(`roles/${role}/`)));
  const plays = roles.map(({ path, names }) => {
    const tasks = names.map((name) => ({
      name: `${path}/templates/${name}`,
      ...logTemplate(`alone:${path}`, `'${name}'`),
    }));
    writeInto(folder, `${path}/tasks/alone.yml`, JSON.stringify(tasks));
    const name = join(folder, path);
    return {
      hosts: 'kube_control_plane[0]',
      roles: [...setUp.filter((role) => role.endsWith('defaults')), name],
      tasks: [{ include_role: { name, tasks_from: 'alone' } }],
    };
  });
  return runPlays(folder, [{ hosts: 'all', roles: setUp }, ...plays], inventory.find(isInventory)?.name ?? '');
}

function failureOf(log: string, file: string): string {
  const [, message = ''] = log.slice(log.indexOf(`${file}]`)).split('\n', 2);
  return (
    /'[^']+' is undefined|Could not load \\"[\w.]+\\"/.exec(message)?.[0].replaceAll('\\', '') ?? message.slice(0, 200)
  );
}

function renderOnly(addon: Addon, input: RenderInput, file: string): Rendering {
  const templates = Object.fromEntries(addon.templates.map(({ name }) => [name, name === file]));
  return addon.render({ ...input, settings: { templates } });
}
