/** One apply of a manifest over an object that exists, as the tool and the server carry it out. */
import type { Json, JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { withoutValue, withValue } from '../../data/update.ts';
import { splitApiVersion } from '../api/table.ts';
import type { CheckContext } from '../check.ts';
import { Cursor } from '../cursor.ts';
import { typeOf } from '../identity.ts';
import { inspect } from '../inspect.ts';
import { findDefinition, type Violation } from '../kinds.ts';
import type { Manifest } from '../manifest.ts';
import { inferApplied, isLive, isScaledByController, lastApplied, recordsApply } from './applied.ts';
import { toNewestVersion } from './convert.ts';
import { type Edit, findEdits } from './edits.ts';
import { merge, withMetadataMaps } from './merge.ts';
import { type Refusal, unpatchable, VALIDATORS } from './refusals.ts';
import { isCustom, shapeOf } from './shape.ts';
import { type Server, store } from './store.ts';
import { brokenTransitions } from './transitions.ts';

export interface Outcome {
  /** The stored object, and what would be stored in its place. Neither is masked. */
  old: JsonObject;
  next: JsonObject;
  edits: Edit[];
  refusals: Refusal[];
  /** The rules of a CRD on changes that could not be evaluated. */
  unchecked?: Refusal[];
  /** The errors that the update brings. `isOwn` marks those that the manifest has by itself, as a new object too. */
  errors: (Violation & { isOwn: boolean })[];
}

export interface Circumstances extends CheckContext {
  /** The manifest of the last apply, where the baseline has it apart from the object. */
  applied: Manifest | undefined;
  /** Whether an autoscaler names the object as its target. */
  isAutoscaled: boolean;
  isServerSide: boolean | undefined;
}

const REPLICAS = ['spec', 'replicas'];
const MANAGED_BY = ['metadata', 'labels', 'app.kubernetes.io/managed-by'];

function serverFor(manifest: Manifest, { minor, crds }: CheckContext): Server {
  const definition = findDefinition(manifest, crds);
  const { version } = splitApiVersion(manifest.apiVersion);
  const entry = definition?.all('versions.*').find((candidate) => candidate.at('name').text === version);
  return { minor, schema: entry?.at('schema.openAPIV3Schema').value };
}

export function applyUpdate(existing: Manifest, manifest: Manifest, circumstances: Circumstances): Outcome {
  const server = serverFor(manifest, circumstances);
  const live = existing.object;
  const wanted = toNewestVersion(manifest.object);
  // The versions of a custom kind are taken to share a schema, as they do unless a webhook converts them.
  const old = store({ ...toNewestVersion(live), ...(isCustom(wanted) && { apiVersion: manifest.apiVersion }) }, server);
  const recorded = circumstances.applied?.object ?? (isLive(live) ? lastApplied(live) : live);
  const hasUnknownDefaults = isLive(live) && isCustom(wanted) && !server.schema;
  const isInferable = !hasUnknownDefaults || recordsApply(live);
  const applied = recorded ? toNewestVersion(recorded) : isInferable ? inferApplied(live, old, wanted) : {};
  const shape = shapeOf(wanted);
  const { isServerSide } = circumstances;
  let merged = merge(old, applied, withMetadataMaps(wanted), shape, {
    hasUnknownDefaults,
    isServerSide,
  });

  const isAutoscaled = circumstances.isAutoscaled || isScaledByController(live);
  if (isAutoscaled && (!recorded || getAt(recorded, REPLICAS) === getAt(wanted, REPLICAS)))
    merged = keep(merged, old, REPLICAS);
  // Helm overwrites this label in every object that it applies.
  if (isLive(live) && getAt(old, MANAGED_BY) === 'Helm') merged = keep(merged, old, MANAGED_BY);

  const next = store(merged as JsonObject, server, old);
  const edits = findEdits(old, next, shape);
  if (!edits.length) return { old, next, edits, refusals: [], errors: [] };
  const update = {
    old: new Cursor(old),
    next: new Cursor(next),
    wanted: new Cursor(wanted),
    status: new Cursor(isLive(live) ? live.status : undefined),
    edits: findEdits(old, next, shape, true),
    minor: server.minor,
  };
  const transitions = isCustom(wanted) && server.minor >= 25 ? brokenTransitions(old, next, server.schema) : [];
  const unchecked = transitions.filter(({ isUnchecked }) => isUnchecked);
  const refusals = isCustom(wanted)
    ? transitions.filter(({ isUnchecked }) => !isUnchecked)
    : [
        ...(VALIDATORS.get(typeOf(manifest.apiVersion, manifest.kind))?.(update) ?? []),
        ...(isServerSide ? [] : unpatchable(update)),
      ];
  return { old, next, edits, refusals, unchecked, errors: newErrors(manifest, old, next, circumstances) };
}

function keep(object: Json, old: JsonObject, path: string[]): Json {
  const value = getAt(old, path);
  if (value !== undefined) return withValue(object, path, value);
  return getAt(object, path) === undefined ? object : withoutValue(object, path);
}

/** The server does not hold against an update what the stored object has wrong already. */
function newErrors(manifest: Manifest, old: JsonObject, next: JsonObject, context: CheckContext): Outcome['errors'] {
  const errorsOf = (object: JsonObject): Violation[] =>
    inspect({ ...manifest, object, apiVersion: String(object.apiVersion) }, context).filter(
      ({ rule, problem }) => rule.severity === 'error' && !problem.isCreateOnly,
    );
  const place = ({ rule, problem }: Violation): string => JSON.stringify([rule.id, problem.at.path]);
  const own = errorsOf(manifest.object);
  // These stop the manifest before it is merged with anything.
  const undecodable = own.filter(({ rule }) => /^(unknown-|removed-api)/.test(rule.id));
  if (undecodable.length) return undecodable.map((error) => ({ ...error, isOwn: true }));
  const errors = errorsOf(next);
  if (!errors.length) return [];
  const known = new Set(errorsOf(old).map(place));
  return errors
    .filter((error) => !known.has(place(error)))
    .map((error) => ({ ...error, isOwn: own.some(({ rule }) => rule === error.rule) }));
}
