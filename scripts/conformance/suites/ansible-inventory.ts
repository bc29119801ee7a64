import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { encodeText } from '../../../src/data/text.ts';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { inputOf, inScratch, loggedOutputs, logTemplate, runPlays, writeInto } from '../ansible/support.ts';
import type { Suite } from '../suite.ts';

const TEMPLATE = `{{ inventory_hostname }} {{ inventory_hostname_short }} {{ group_names }}
{{ groups | dictsort }}
{{ [a, b, c, d, e, f] }}
{% for host in groups.all %}
{{ hostvars[host].inventory_hostname }} {{ hostvars[host].group_names }} {{ hostvars[host].a | default('-') }} {{ hostvars[host].ip | default('-') }}
{% endfor %}
`;
const DEFAULTS = { 'group_vars/all/0.yml': 'a: 0\nb: 0\nc: 0\nd: 0\ne: 0\nf: 0\n' };

/** The first file of each lists the hosts. */
const INVENTORIES: Record<string, Record<string, string>> = {
  'INI values': {
    hosts: `h.example.com:2222 a=1.50 b=True c=true d="x y" e="[1, 'a', {'k': None}]" f=010 # note\n[g]\ni ip=10.0.0.1`,
  },
  'INI group variables': {
    'hosts.ini': '[g]\nh\n[g:vars]\na = 1e3\nb="quoted"\nc=x # y\nd=\ne={{ a }}-{{ b }}\nf=(1, 2)\n',
  },
  'ranges and children': {
    'hosts.ini': '[top:children]\nlate\nearly\n[early]\nw[08:11:2]\n[late]\nd-[a:c] ip=1\nw08\n[top]\nown\n[empty]\n',
    ...DEFAULTS,
  },
  precedence: {
    'hosts.ini':
      '[inner]\nh e=line f=line\n[outer:children]\ninner\n[x]\nh\nother\n[y]\nh\n[x:vars]\nansible_group_priority=5\n[inner:vars]\na=ini\n[all:vars]\nb=ini\n',
    ...DEFAULTS,
    'group_vars/all/1.json': '{"b": 1.0}',
    'group_vars/outer.yml': 'c: outer\nd: outer',
    'group_vars/x.yaml': 'c: x\nd: x',
    'group_vars/y': 'c: y\nd: y',
    'group_vars/inner/deep/a.yml': 'd: inner\ne: inner',
    'host_vars/h.yml': 'f: "{{ c }}"',
    'host_vars/other/main.yml': 'a: {k: [1]}\nip: 10.0.0.2',
  },
  "a playbook's variables, and a folder that hides a file": {
    'hosts.ini': '[g]\nh\n',
    ...DEFAULTS,
    'group_vars/all.yml': 'f: hidden',
    'group_vars/g/a/x.yml': 'b: first\nc: first\nd: inventory',
    'group_vars/g/a-b.yml': 'c: second',
    'host_vars/h.yml': 'e: inventory',
    '../group_vars/all.yml': 'a: playbook\nb: playbook',
    '../group_vars/g.yml': 'd: playbook\ne: playbook',
  },
  'Windows line ends': {
    'hosts.ini': '[g]\r\nh a=1 b="x y"\r\n[g:vars]\r\nc=True\r\n',
    'group_vars/g.yml': '\ufeffd: |\r\n  one\r\n  two\r\ne: yes\r\nf: text\r\n',
  },
  YAML: {
    'hosts.yml':
      'all:\n  vars: {a: all, b: 0755, c: yes, d: "1", e: ~, f: 1:30}\n  hosts:\n    n2: {ip: 10.0.0.2}\n    n1:\n    lone:\n  children:\n    g:\n      vars: {a: g}\n      children:\n        k: {hosts: {n1: , n2: }}\n    empty:\n',
  },
};

export const suite: Suite = {
  name: 'Ansible: inventories',
  tools: ['ansible-playbook'],
  async run(report) {
    const addon = ansibleFormat.load(new Map([['probe.j2', encodeText(TEMPLATE)]]), 'probe.j2', 'probe.j2');
    for (const [name, texts] of Object.entries(INVENTORIES)) {
      await report.check(name, () =>
        inScratch(async (folder) => {
          const files = Object.entries(texts).map(([path, text]) => ({ name: join('inventory', path), text }));
          for (const file of [...files, { name: 'probe.j2', text: TEMPLATE }]) writeInto(folder, file.name, file.text);
          const plays = [{ hosts: 'all[0]', tasks: [logTemplate('probe', "'probe.j2'")] }];
          const [theirs] = loggedOutputs(runPlays(folder, plays, files[0]?.name ?? ''));
          equal(addon.render(inputOf(files)).parts[0]?.text, theirs?.text);
        }),
      );
    }
  },
};
