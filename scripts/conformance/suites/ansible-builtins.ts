import { deepEqual } from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { TextFile } from '../../../src/data/files.ts';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { formatValues } from '../../../src/data/yaml/edit.ts';
import type { Addon, RenderInput } from '../../../src/formats/addon.ts';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { bodyOf, inputOf, inScratch, runPlays, writeInto } from '../ansible/support.ts';
import type { Suite } from '../suite.ts';

const ADDONS = join(import.meta.dirname, '../../../src/addons');
const AWKWARD = 'a: "b" #c\n---\n\'d\' \\ é';

/** Every preset, the oldest target in another namespace, and awkward text in every value. */
function casesOf(addon: Addon): [string, RenderInput][] {
  const file = (values: JsonObject): TextFile[] => [{ name: 'values.yaml', text: formatValues(values, 'python') }];
  const presets = addon.schema?.['x-presets'] as { id: string; values: JsonObject }[];
  const awkward = Object.entries(addon.defaults).flatMap(([name, value]): [string, Json][] => {
    if (Array.isArray(value)) return [[name, [{ key: AWKWARD, value: 'y', nodes: AWKWARD, cores: 1, replicas: '2' }]]];
    if (typeof value === 'object') return [[name, { [AWKWARD]: AWKWARD }]];
    return typeof value === 'boolean' || name.endsWith('_version') ? [] : [[name, AWKWARD]];
  });
  return [
    ...presets.map(({ id, values }): [string, RenderInput] => [id, inputOf(file(values))]),
    ['oldest', inputOf(file(presets.at(-2)?.values ?? {}), '1.17.0', { namespace: 'tools' })],
    ['awkward', inputOf(file(Object.fromEntries(awkward)))],
  ];
}

export const suite: Suite = {
  name: 'Ansible: the built-in roles, run with their exported values',
  tools: ['ansible-playbook'],
  run: (report) =>
    inScratch(async (folder) => {
      const roles = readdirSync(ADDONS).filter(
        (id) => !id.includes('.') && ansibleFormat.entries(readFiles(join(ADDONS, id))).length,
      );
      const cases = roles.flatMap((id) => {
        const addon = ansibleFormat.load(readFiles(join(ADDONS, id)), '', id);
        return casesOf(addon).map(([name, input]) => ({ id, host: `${id}.${name}`, addon, input }));
      });
      // Each case is a host in a group of its own, whose group_vars file is the export.
      for (const { host, addon, input } of cases)
        writeInto(folder, `group_vars/of-${host}.yml`, addon.exportValues(input).text);
      writeInto(folder, 'hosts.ini', cases.map(({ host }) => `[of-${host}]\n${host}\n`).join(''));
      const plays = roles.map((id) => ({
        hosts: `${id}.*`,
        vars: { [`${id.replaceAll('-', '_')}_manifest_dir`]: `${folder}/out/{{ inventory_hostname }}` },
        roles: [join(ADDONS, id)],
      }));
      runPlays(folder, plays, 'hosts.ini');
      for (const { host, addon, input } of cases) {
        await report.check(host, () => {
          const out = join(folder, 'out', host);
          deepEqual(
            Object.fromEntries(addon.render(input).parts.map((part) => [basename(part.file, '.j2'), bodyOf(part)])),
            Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')])),
          );
        });
      }
    }),
};
