import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import { type Json, type JsonObject, jsonEqual } from '../../../src/data/json.ts';
import { formatPath, getAt, overlaps } from '../../../src/data/path.ts';
import { PathSet } from '../../../src/data/path-set.ts';
import { readValues } from '../../../src/data/yaml/values.ts';
import type { Control, Field } from '../../../src/fields/field.ts';
import { leavesOf } from '../../../src/fields/form/tree.ts';
import { findWaits } from '../../../src/fields/infer/waits.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { inferForm } from '../../../src/pipeline/inference.ts';
import { Pipeline } from '../../../src/pipeline/pipeline.ts';
import { addAddon } from '../../../src/project/add-addon.ts';
import { newProject } from '../../../src/project/project.ts';
import { resolveAddon } from '../../../src/project/resolve.ts';
import { identifyAddon } from '../../../src/sources/describe.ts';
import { Library, type LoadedAddon } from '../../../src/sources/library.ts';
import type { OpenedSource } from '../../../src/sources/source.ts';
import { hasYamlView } from '../../../src/ui/form/controls/fit.ts';
import { readTyped, showTyped } from '../../../src/ui/form/controls/typed-text.ts';
import { findLanded } from '../fields/coverage.ts';
import { KUBE_VERSION, Prober, type Setting, withSettings } from '../fields/prober.ts';
import { Schemas } from '../fields/schemas.ts';
import { runHelm } from '../helm/compare.ts';
import { Client } from '../kube/client.ts';
import { Judge } from '../kube/judge.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

/** For each chart: how many templates go to Helm and the server, and how many sets of switches are turned on. */
const MAX_JUDGED = 2;
const MAX_WAITS = 6;

interface Subject {
  folder: string;
  library: Library;
  source: OpenedSource;
  loaded: LoadedAddon;
  prober: Prober;
  fields: Field[];
  controls: ReadonlyMap<string, Control>;
  /** The values files that Helm accepts, and the first that renders with as many switches on as it takes. */
  cases: JsonObject[];
  switchedOn: JsonObject;
}

type Counts = Record<string, number>;

/** `ADDONSMITH_ONLY` narrows it to the charts whose name has that text, and lists the fields that were missed. */
export const suite: Suite = {
  name: 'Inferred controls, on the public charts',
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const [list, corpus] = [sharedPath('cases', 'helm-charts.tsv'), corpusPath('charts')];
    if (!list || !corpus) return report.skip('the suite', 'it needs the list of charts and the corpus');
    const counts: Counts = {};
    const client = new Client();
    const schemas = await Schemas.ofServer(client).finally(() => client.close());
    for (const [name, valuesFiles] of listedCharts(list)) {
      await report.check(name, async () => {
        const subject = open(join(corpus, name), valuesFiles);
        measureCoverage(subject, schemas, counts);
        measureWaits(subject, counts);
        const refused = [...refusedValues(subject, counts), ...(await refusedTemplates(subject, counts))];
        assert.deepEqual(refused, []);
      });
    }
    const share = (part: string, whole: string): number => (counts[part] ?? 0) / (counts[whole] ?? 0);
    const show = (part: string, whole: string): string =>
      `${counts[part] ?? 0} (${(share(part, whole) * 100).toFixed(1)}%)`;
    report.figure(
      `${counts.enums} values land in an enum: ${show('selectsBefore', 'enums')} were selects, and ${show('selects', 'enums')} are`,
    );
    report.figure(
      `${counts.boxes} YAML boxes land in a known type: none was structured, and ${show('structured', 'boxes')} are`,
    );
    report.figure(`all YAML boxes: ${counts.yamlBefore} before, ${counts.yaml} after`);
    report.figure(`${counts.idle} fields have no effect, and ${show('waiting', 'idle')} say what they wait for`);
    report.figure(`${counts.turnedOn} were given their switches, and ${show('read', 'turnedOn')} were then read`);
    report.figure(
      `inferred controls were given ${counts.values} values of the charts' own files and ${counts.templates} templates; ` +
        `of ${counts.judged} templates that went to Helm and the server, they accepted ${counts.accepted}`,
    );
    await report.check('90% of the enums are selects', () => assert(share('selects', 'enums') >= 0.9));
    await report.check('80% of the typed YAML boxes are structured', () => assert(share('structured', 'boxes') >= 0.8));
  },
};

function add(counts: Counts, more: Counts): void {
  for (const [name, count] of Object.entries(more)) counts[name] = (counts[name] ?? 0) + count;
}

/** The charts of the list, each with its values files that Helm accepts. `-` stands for the defaults. */
function listedCharts(list: string): Map<string, string[]> {
  const charts = new Map<string, string[]>();
  for (const row of readFileSync(list, 'utf8').trim().split('\n').slice(1)) {
    const [repository = '', , path = '', values = '-', , outcome] = row.split('\t');
    const name = `${repository.split('/')[0]}+${basename(path)}`;
    if (outcome !== 'refuses' && name.includes(process.env.ADDONSMITH_ONLY ?? ''))
      charts.set(name, [...(charts.get(name) ?? []), values]);
  }
  return charts;
}

/** It is opened without a guide, which would choose the controls itself. */
function open(folder: string, valuesFiles: string[]): Subject {
  const files = readFiles(folder);
  const source = { kind: 'files', name: basename(folder), entry: '', digest: folder } as const;
  const library = new Library(new Map());
  library.provide({ source, files });
  const loaded = library.load(source);
  const fields = leavesOf(loaded.fields.form.groups.flatMap((group) => group.fields));
  const prober = new Prober(files);
  const cases = valuesFiles.map((file) =>
    file === '-' ? {} : readValues(readFileSync(join(folder, file), 'utf8'), 'go'),
  );
  const switches = fields
    .filter(({ path, default: given }) => given === false && /^(enabled|create)$/.test(String(path.at(-1))))
    .map(({ path }) => ({ path, value: true }));
  const switchedOn = prober.withMost(cases[0] ?? {}, switches);
  const { controls } = inferForm(loaded, [], KUBE_VERSION);
  return { folder, library, source, loaded, prober, fields, controls, cases, switchedOn };
}

function measureCoverage(subject: Subject, schemas: Schemas, counts: Counts): void {
  const { folder, prober, fields, controls, cases, switchedOn } = subject;
  const landed = findLanded(
    prober,
    [...cases, switchedOn],
    fields,
    schemas.withDefinitionsIn(prober.render(switchedOn)),
  );
  const kindOf = ({ path, control }: Field): string => (controls.get(formatPath(path)) ?? control).kind;
  const [enums, boxes] = [[...landed.enums], [...landed.boxes]];
  const missed = [
    ...enums.filter((field) => kindOf(field) !== 'select'),
    ...boxes.filter((field) => kindOf(field) === 'yaml'),
  ];
  if (process.env.ADDONSMITH_ONLY !== undefined && missed.length)
    console.log(
      `  ${basename(folder)} misses ${missed.map((field) => `${formatPath(field.path)} (${kindOf(field)})`).join(', ')}`,
    );
  add(counts, {
    enums: enums.length,
    selectsBefore: enums.filter(({ control }) => control.kind === 'select').length,
    selects: enums.filter((field) => kindOf(field) === 'select').length,
    boxes: boxes.length,
    structured: boxes.filter((field) => kindOf(field) !== 'yaml').length,
    yamlBefore: fields.filter(({ control }) => control.kind === 'yaml').length,
    yaml: fields.filter((field) => kindOf(field) === 'yaml').length,
  });
}

/** Turns on what fields wait for, and asks the render whether it then reads them. */
function measureWaits({ loaded, prober, fields, cases: [base = {}] }: Subject, counts: Counts): void {
  const rendering = prober.render(base);
  if (!rendering) return;
  const reads = new PathSet(rendering.reads());
  const idle = fields.filter(({ path }) => !reads.overlaps(path));
  const bySwitches = new Map<string, Field[]>();
  let waiting = 0;
  for (const field of idle) {
    const waits = findWaits(loaded.uses, rendering.values, field.path);
    waiting += Number(waits.length > 0);
    const key = JSON.stringify(waits);
    if (waits.length && waits.every(({ needs }) => needs === 'value'))
      bySwitches.set(key, [...(bySwitches.get(key) ?? []), field]);
  }
  add(counts, { idle: idle.length, waiting });
  const stride = Math.ceil(bySwitches.size / MAX_WAITS);
  for (const [key, members] of [...bySwitches].filter((_, index) => index % stride === 0)) {
    // A chart may go on to ask for a value that the switch makes necessary.
    const after = prober.render(withSettings(base, JSON.parse(key)));
    if (!after) continue;
    const read = new PathSet(after.reads());
    add(counts, { turnedOn: members.length, read: members.filter(({ path }) => read.overlaps(path)).length });
  }
}

/** What the control writes for a user who wants the value. A YAML view takes any. */
function entered(own: Control, control: Control, value: Json): Json | undefined {
  if (hasYamlView(own, control) || value === '' || value === null) return value;
  if (typeof value === 'object') return undefined;
  if (control.kind === 'select' && control.choices.some((choice) => choice.value === value)) return value;
  if (control.kind === 'select') return control.open ? readTyped('scalar', showTyped('scalar', value)) : undefined;
  return readTyped(control.kind === 'number' ? 'number' : 'text', String(value));
}

/** The values of the chart's own files for which the control can enter nothing that prints the same. */
function refusedValues({ prober, fields, controls, cases, loaded }: Subject, counts: Counts): string[] {
  const textOf = (values: JsonObject): string | undefined =>
    prober
      .render(values)
      ?.parts.map(({ text }) => text)
      .join('');
  return cases.flatMap((values) =>
    fields.flatMap(({ path, control: own }) => {
      const control = controls.get(formatPath(path));
      const value = getAt(values, path) ?? (values === cases[0] ? getAt(loaded.addon.defaults, path) : undefined);
      if (!control || value === undefined) return [];
      add(counts, { values: 1 });
      const typed = entered(own, control, value);
      if (jsonEqual(typed, value)) return [];
      const isAlike = typed !== undefined && textOf(withSettings(values, [{ path, value: typed }])) === textOf(values);
      return isAlike ? [] : [`${formatPath(path)}: ${JSON.stringify(value)}`];
    }),
  );
}

/** The single values that the chart runs as templates, where the control cannot enter one or the page calls it wrong. */
async function refusedTemplates(subject: Subject, counts: Counts): Promise<string[]> {
  const { prober, fields, controls, switchedOn } = subject;
  const singles = fields.flatMap(({ path, control: own }) => {
    const control = controls.get(formatPath(path));
    return control && !/^(struct|list|map)$/.test(control.kind) ? [{ path, own, control }] : [];
  });
  const templated = new Set<number>();
  const probes = singles.map(({ path }, index) => ({
    path,
    value: `x{{ print 0 ${index} | replace \` \` \`probe\` }}x`,
  }));
  prober.tryAll(switchedOn, probes, ({ parts }) => {
    for (const { text } of parts) for (const [, index] of text.matchAll(/x0probe(\d+)x/g)) templated.add(Number(index));
  });
  const refused: string[] = [];
  let judged = 0;
  for (const { path, own, control } of singles.filter((_, index) => templated.has(index))) {
    const value = `{{ print \`${sampleOf(control)}\` }}`;
    add(counts, { templates: 1 });
    let isRefused = entered(own, control, value) !== value;
    if (!isRefused && (control.kind !== 'text' || control.format) && judged++ < MAX_JUDGED) {
      const isAccepted = await isAcceptedByTools(subject, { path, value });
      add(counts, { judged: 1, accepted: Number(isAccepted) });
      isRefused = isAccepted && hasError(subject, { path, value });
    }
    if (isRefused) refused.push(`${formatPath(path)}: ${value}`);
  }
  return refused;
}

function sampleOf(control: Control): string {
  if (control.kind === 'select') return String(control.choices.find(({ value }) => value !== '')?.value);
  const format = 'format' in control ? control.format : undefined;
  return control.kind === 'switch' ? 'true' : format === 'duration' ? '30s' : '8080';
}

/** Whether Helm renders the setting, and the server takes every object that it changes. */
async function isAcceptedByTools({ folder, cases: [base = {}], prober }: Subject, setting: Setting): Promise<boolean> {
  const scratch = mkdtempSync(join(tmpdir(), 'addonsmith-fields-'));
  try {
    const file = join(scratch, 'values.yaml');
    writeFileSync(file, JSON.stringify(withSettings(base, [setting])));
    const outcome = runHelm({ chart: folder, valuesFiles: [file], kubeVersion: KUBE_VERSION });
    if (outcome.error !== undefined) return false;
    const before =
      prober
        .render(base)
        ?.parts.map(({ text }) => text)
        .join('') ?? '';
    const changed = readManifests(outcome.text).manifests.filter(({ text }) => !before.includes(text));
    return await isAcceptedByServer(changed.map(({ object }) => object));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** It connects afresh, because the server closes a connection that lies idle through minutes of rendering. */
async function isAcceptedByServer(objects: JsonObject[]): Promise<boolean> {
  const judge = await Judge.connect();
  try {
    for (const object of objects) if (!(await judge.dryRun(object)).accepted) return false;
    return true;
  } finally {
    await judge.close();
  }
}

function hasError({ library, source, cases: [base = {}] }: Subject, setting: Setting): boolean {
  const values = JSON.stringify(withSettings(base, [setting]));
  const { project, key } = addAddon(newProject(KUBE_VERSION), { ...identifyAddon(source, library), source, values });
  const { findings } = new Pipeline(library, resolveAddon(project, key)).result([], []);
  return findings.some(({ severity, field }) => severity === 'error' && field && overlaps(field, setting.path));
}
