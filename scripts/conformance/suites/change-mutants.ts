/** ADDONSMITH_SEED and ADDONSMITH_MUTANTS choose other mutants; the first kube-apiserver on PATH is the judge. */
import assert from 'node:assert/strict';
import { type JsonObject, jsonEqual } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { verdictOn } from '../../../src/kube/change/fixtures/compare.ts';
import { UPDATE_CRDS, UPDATE_SAMPLES, UPDATES } from '../../../src/kube/change/fixtures/updates.ts';
import { LAST_APPLIED } from '../../../src/kube/change/store.ts';
import { changed, toManifest } from '../../../src/kube/fixtures/samples.ts';
import type { Manifest } from '../../../src/kube/manifest.ts';
import { APPLY, asStream, forEach, isSafeToStore, kubectl, tryToApply } from '../change/kubectl.ts';
import { Client } from '../kube/client.ts';
import { Judge } from '../kube/judge.ts';
import { Mutator } from '../kube/mutate.ts';
import type { Suite } from '../suite.ts';

const SEED = Number(process.env.ADDONSMITH_SEED ?? 1);
const COUNT = Number(process.env.ADDONSMITH_MUTANTS ?? 2000);
const LEAST_AGREEMENT = 0.995;
/** Kinds that are never stored, because they would change the server's verdicts on the other samples. */
const MEDDLING = /^(ResourceQuota|LimitRange)$/;
const ASIDE = 'aside';

const handleOf = (object: JsonObject): string => `${object.kind} ${getAt(object, ['metadata', 'name'])}`;
const placed = (object: JsonObject): JsonObject =>
  MEDDLING.test(String(object.kind)) ? changed(object, ['metadata', 'namespace'], ASIDE) : object;
const withoutRecord = (object: JsonObject): JsonObject =>
  changed(object, ['metadata', 'annotations', LAST_APPLIED], undefined);

function serversVerdict(live: JsonObject, result: JsonObject | string): string {
  if (typeof result === 'string') return 'refused';
  const [old, next] = [live, result].map((object) =>
    ['managedFields', 'generation', 'resourceVersion'].reduce(
      (rest, key) => changed(rest, ['metadata', key], undefined),
      withoutRecord(changed(object, ['status'], undefined)),
    ),
  );
  if (jsonEqual(old, next)) return 'unchanged';
  const rolls = /^(Deployment|DaemonSet|StatefulSet)$/.test(String(live.kind));
  return rolls && !jsonEqual(getAt(old, ['spec', 'template']), getAt(next, ['spec', 'template']))
    ? 'restart'
    : 'update';
}

/** Mutants that the server would take as new objects, so that each verdict is one on the update. */
async function validMutants(judge: Judge, samples: JsonObject[]): Promise<{ name: string; after: JsonObject }[]> {
  const handles = new Set(samples.map(handleOf));
  const valid: { name: string; after: JsonObject }[] = [];
  for (const { name, object } of new Mutator(samples, SEED).mutants(COUNT * 5)) {
    if (valid.length === COUNT) break;
    // kubectl fails on a uid, a timestamp or a generation in a manifest, for reasons that lie outside the update.
    const isBookkeeping = / metadata\.(?!labels|annotations|finalizers)/.test(name);
    if (handles.has(handleOf(object)) && !isBookkeeping && (await judge.dryRun(object)).accepted)
      valid.push({ name, after: object });
  }
  return valid;
}

async function makeMutants(): Promise<{
  minor: number;
  samples: JsonObject[];
  mutants: { name: string; after: JsonObject }[];
}> {
  const judge = await Judge.connect();
  try {
    await judge.define(UPDATE_CRDS);
    const samples: JsonObject[] = [];
    for (const { object } of UPDATE_SAMPLES) {
      // A binding would turn the sample policy on.
      const isHarmless = isSafeToStore(object) && object.kind !== 'ValidatingAdmissionPolicyBinding';
      if (isHarmless && (await judge.dryRun(placed(object))).accepted) samples.push(placed(object));
    }
    return { minor: judge.minor, samples, mutants: await validMutants(judge, samples) };
  } finally {
    await judge.close();
  }
}

/**
 * Marks the sample claim as bound, as it would be in a running cluster. The test server has no controller to do that.
 */
async function bindClaim(): Promise<void> {
  const client = new Client();
  const path = '/api/v1/namespaces/default/persistentvolumeclaims/claim';
  const claim = await client.get<JsonObject>(path);
  const { status } = await client.send('PUT', `${path}/status`, {
    ...claim,
    status: { phase: 'Bound', capacity: { storage: '8Gi' } },
  });
  client.close();
  assert.equal(status, 200);
}

export const suite: Suite = {
  name: 'Updates against kubectl apply on the API server, on mutants',
  tools: [],
  needsServer: true,
  async run(report) {
    const { minor, samples, mutants } = await makeMutants();
    try {
      const definitions = samples.filter(({ kind }) => kind === 'CustomResourceDefinition');
      forEach(APPLY, definitions);
      kubectl(['wait', '--for=condition=Established', '-f', '-'], asStream(definitions));
      forEach(APPLY, samples);
      await bindClaim();
      const lives = new Map(forEach(['get'], samples).map((live) => [handleOf(live), live]));
      const befores = new Map(samples.map((sample) => [handleOf(sample), sample]));
      const liveOf = (object: JsonObject): JsonObject => lives.get(handleOf(object)) as JsonObject;

      const rows = minor === 34 ? UPDATES : [];
      for (const [index, result] of tryToApply(rows.map(({ after }) => placed(after))).entries()) {
        const { name, verdict, after } = rows[index] as (typeof rows)[number];
        await report.check(`the row ${name}`, () =>
          assert.equal(serversVerdict(liveOf(after), result), verdict, String(result)),
        );
      }

      const results = tryToApply(mutants.map(({ after }) => after));
      const expected = mutants.map(({ after }, index) => serversVerdict(liveOf(after), results[index] ?? ''));
      const tallies = [...new Set(expected)]
        .sort()
        .map((verdict) => `${expected.filter((other) => other === verdict).length} ${verdict}`);
      report.figure(
        `1.${minor}, seed ${SEED}: ${mutants.length} mutants of ${samples.length} samples: ${tallies.join(', ')}`,
      );
      const afters = mutants.map(({ after }) => toManifest(after));
      const baselines: Record<string, (handle: string) => JsonObject> = {
        'the manifest': (handle) => befores.get(handle) as JsonObject,
        'a dump with the last-applied annotation': (handle) => lives.get(handle) as JsonObject,
        'a dump with managed fields': (handle) => withoutRecord(lives.get(handle) as JsonObject),
      };
      for (const [baseline, objectOf] of Object.entries(baselines)) {
        const manifests = new Map([...befores.keys()].map((handle) => [handle, toManifest(objectOf(handle))]));
        const wrong = mutants.flatMap(({ name, after }, index) => {
          const verdict = verdictOn(
            manifests.get(handleOf(after)) as Manifest,
            afters[index] as Manifest,
            minor,
            UPDATE_CRDS,
          );
          const message = typeof results[index] === 'string' ? ` (${results[index].slice(0, 400)})` : '';
          return verdict === expected[index]
            ? []
            : { verdict, text: `${name}: ${verdict}, not ${expected[index]}${message}` };
        });
        const falseRefusals = wrong.filter(({ verdict }) => verdict === 'refused').length;
        const agreement = 1 - wrong.length / mutants.length;
        report.figure(`from ${baseline}: ${(agreement * 100).toFixed(2)}% agree, ${falseRefusals} false refusals`);
        for (const { text } of wrong) report.figure(`  ${text}`);
        await report.check(`the verdicts from ${baseline}`, () =>
          assert(agreement >= LEAST_AGREEMENT && !falseRefusals, 'too many verdicts differ, or one is a false refusal'),
        );
      }
    } finally {
      // Other suites use the same server and the same samples.
      for (const sample of samples.filter(({ kind }) =>
        /^(PersistentVolume(Claim)?|ServiceAccount)$/.test(String(kind)),
      )) {
        kubectl(['patch', '-f', '-', '--type=merge', '-p', '{"metadata":{"finalizers":null}}'], JSON.stringify(sample));
      }
      kubectl(['delete', '--wait=false', '--force', '-f', '-'], asStream(samples));
    }
  },
};
