import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { EACH, type Landing, type Use } from '../../template/use.ts';
import type { Control, Field } from '../field.ts';
import { listAt } from '../shape/schema.ts';
import { labelOf, wordsOf } from '../words.ts';
import { isCollectionSchema, memberSchema, openSelect, propertyNames, singleControl, summaryOf } from './landed.ts';
import type { UseTree } from './use-tree.ts';

/** Looks up the possible schemas of the object in which a value is printed. */
export type ObjectSchemas = (landing: Landing) => readonly JsonObject[];

const YAML: Control = { kind: 'yaml' };
const SCALAR: Control = { kind: 'scalar' };
const MAX_DEPTH = 24;
/** Past this, a schema that YAML aliases have multiplied is offered as YAML. */
const MAX_CONTROLS = 200_000;

/** The keys that say what an object of Kubernetes is, in the order in which people write them. */
const LEADING_KEYS =
  `name enabled host hosts ip hostnames type key operator value values effect image path pathType mountPath
  containerPort port secretName weight maxSkew topologyKey whenUnsatisfiable`.split(/\s+/);
/** An object with no more keys than this shows them all. */
const FEW_KEYS = 4;

/** One value, as the templates see it. */
export interface Subject {
  nodes: UseTree[];
  /** The schemas that apply to it because a map or a list around it is printed whole. */
  inherited: JsonObject[];
  default: Json | undefined;
}

/** Works out the control for a value from where it lands. */
export class ControlFinder {
  private readonly ofSchemas = new Map<JsonObject, Control>();
  /** Equal structs are one object. CRDs repeat the types of a pod many times, and the page gets each once. */
  private readonly structs = new Map<string, Control>();
  private readonly structIds = new Map<Control, number>();
  private readonly landings = new Map<UseTree, { use: Use; schema: JsonObject }[]>();
  private made = 0;

  constructor(
    private readonly root: Subject,
    private readonly objectSchemas: ObjectSchemas,
  ) {}

  subjectAt(path: Path): Subject {
    return path.reduce((holder, step) => this.memberOf(holder, step), this.root);
  }

  /** The schemas of the places where the value lands. The one that says the most comes first. */
  private schemasOf({ nodes, inherited, default: given }: Subject): JsonObject[] {
    const landed = nodes
      .flatMap((node) => this.landingsOf(node))
      .filter(({ use, schema }) => use.how === 'serialised' || !isCollectionSchema(schema))
      .map(({ schema }) => schema);
    const fitting = [...new Set([...landed, ...inherited])].filter((schema) => fitsDefault(schema, given));
    return fitting.toSorted((a, b) => detailOf(b) - detailOf(a));
  }

  controlOf(subject: Subject, depth = 0): Control {
    if (depth > MAX_DEPTH || ++this.made > MAX_CONTROLS) return YAML;
    const schemas = this.schemasOf(subject);
    const [schema] = schemas;
    if (!schema || schemas.length > 1 || subject.nodes.length) return this.make(subject, schemas, depth);
    const control = this.ofSchemas.get(schema) ?? this.make(subject, schemas, depth);
    this.ofSchemas.set(schema, control);
    return control;
  }

  private memberOf(holder: Subject, step: string | number): Subject {
    return {
      nodes: holder.nodes.flatMap((node) => node.membersAt(step)),
      inherited: this.schemasOf(holder)
        // The first schema gives the type. The others only add enum choices, such as the strategies of several kinds.
        .flatMap((schema, rank) => {
          const member = memberSchema(schema, step);
          return member && (rank === 0 || member.enum) ? [member] : [];
        }),
      default: typeof step === 'string' ? getKey(holder.default, step) : undefined,
    };
  }

  private landingsOf(node: UseTree): { use: Use; schema: JsonObject }[] {
    let found = this.landings.get(node);
    if (!found) {
      found = node.uses.flatMap((use) => {
        const { landing } = use;
        if (!landing?.path.length) return [];
        const schemas = this.objectSchemas(landing).map((root) => landing.path.reduce(memberSchema, root));
        return schemas.flatMap((schema) => (schema ? [{ use, schema }] : []));
      });
      this.landings.set(node, found);
    }
    return found;
  }

  private make(subject: Subject, schemas: JsonObject[], depth: number): Control {
    const [schema] = schemas;
    const uses = subject.nodes.flatMap((node) => node.uses);
    if (schema && !isCollectionSchema(schema)) {
      const joined = { ...schema, enum: [...new Set(schemas.flatMap((other) => listAt(other, 'enum')))] };
      return singleFor(uses, singleControl(joined), subject.default) ?? YAML;
    }
    // What is printed whole into a place of unknown type may hold anything.
    if (!schema && uses.some(({ how }) => how === 'serialised')) return YAML;

    const steps = new Set(subject.nodes.flatMap((node) => [...node.children.keys()]));
    const keys = [...new Set([...propertyNames(schema), ...[...steps].filter((step) => typeof step === 'string')])];
    const isMap = schema
      ? schema.type === 'object'
      : isObject(subject.default) || (!Array.isArray(subject.default) && uses.some(({ how }) => how === 'key'));
    const hasMembers = schema ? memberSchema(schema, EACH) !== undefined : steps.has(EACH);
    // `join` takes a text as well as a list, and then only a default tells which is meant.
    const mayBeText = !schema && (subject.default ?? null) === null && uses.some(({ how }) => how === 'consumed');
    if (hasMembers && !mayBeText) {
      const member = this.controlOf(this.memberOf(subject, EACH), depth + 1);
      if (member.kind === 'yaml') return YAML;
      return isMap ? { kind: 'map', value: member } : { kind: 'list', item: member };
    }
    const isStruct = schema ? isMap && (schema.properties || !schema['x-kubernetes-preserve-unknown-fields']) : true;
    if (keys.length && isStruct && !Array.isArray(subject.default)) return this.structOf(subject, schema, keys, depth);
    const isCollection = schema !== undefined || (typeof subject.default === 'object' && subject.default !== null);
    return isCollection ? YAML : (singleFor(uses, undefined, subject.default) ?? SCALAR);
  }

  private structOf(subject: Subject, schema: JsonObject | undefined, keys: string[], depth: number): Control {
    const required = listAt(schema, 'required');
    const rank = (key: string): number => (LEADING_KEYS.includes(key) ? LEADING_KEYS.indexOf(key) : Infinity);
    const fields = keys
      .toSorted((a, b) => rank(a) - rank(b) || 0)
      .map((key): Field => {
        const member = this.memberOf(subject, key);
        const found = this.controlOf(member, depth + 1);
        const control: Control = found === SCALAR && key === 'enabled' ? { kind: 'switch' } : found;
        const label = labelOf(wordsOf(key)) || key;
        const help = summaryOf(member.inherited[0]);
        return { path: [key], label, help, required: required.includes(key), secret: false, control };
      });
    const leading = fields
      .filter(({ path: [key], required, control }) => {
        const isSimple = /^(text|number|scalar|select)$/.test((control.kind === 'list' ? control.item : control).kind);
        return required || (isSimple && (fields.length <= FEW_KEYS || rank(String(key)) < Infinity));
      })
      .map(({ path }) => String(path[0]));
    return this.intern({ kind: 'struct', fields, leading });
  }

  private intern(struct: Control): Control {
    const content = JSON.stringify(struct, (_, part) => this.structIds.get(part) ?? part);
    const known = this.structs.get(content);
    if (known) return known;
    this.structs.set(content, struct);
    this.structIds.set(struct, this.structIds.size);
    return struct;
  }
}

/** Whether a schema suits a value's default. An empty text suits any, since charts write it for "unset". */
function fitsDefault(schema: JsonObject, given: Json | undefined): boolean {
  if ((given ?? '') === '') return true;
  if (typeof given !== 'object') return !isCollectionSchema(schema);
  return schema.type === (Array.isArray(given) ? 'array' : 'object');
}

function detailOf(schema: JsonObject): number {
  if (schema.type === 'array') return 4 + detailOf(memberSchema(schema, EACH) ?? {}) / 10;
  if (schema.type === 'object') return schema.properties ? 5 : 4;
  if (schema.enum) return 3;
  const control = singleControl(schema);
  return !control ? 0 : 'format' in control && control.format ? 2 : control.kind === 'text' ? 1 : 1.5;
}

/** The constants that the templates compare a value with, but for those that only ask whether it is set. */
function literalsOf(uses: readonly Use[]): string[] {
  return [...new Set(uses.flatMap(({ literal }) => (literal && !/^<(nil|no value)>$/.test(literal) ? literal : [])))];
}

/** The control of the place where a single value lands, fitted to what else the templates do with the value. */
function singleFor(uses: readonly Use[], landed: Control | undefined, given: Json | undefined): Control | undefined {
  const literals = literalsOf(uses);
  if (landed?.kind === 'select') return openSelect([...new Set([...landed.choices.map((c) => c.value), ...literals])]);
  // `tpl` takes only a text, and `eq` compares a text only with a text.
  const isSerialised = uses.some(({ how }) => how === 'serialised');
  const isTemplate = !isSerialised && uses.some(({ templated }) => templated);
  if (landed?.kind === 'switch') return isTemplate ? openSelect(['true', 'false']) : landed;
  if (landed?.kind === 'number') {
    const mustBeText = isTemplate || uses.some(({ literal }) => literal !== undefined);
    return mustBeText ? { kind: 'text', format: landed.format } : landed;
  }
  if (!literals.length || literals.some((literal) => /^(true|false)$/.test(literal))) return landed;
  const choices = [...new Set([...(typeof given === 'string' && given ? [given] : []), ...literals])];
  const isOnlyCompared = uses.every(({ how }) => how === 'tested');
  const isChoice = literals.length > 1 || (isOnlyCompared && choices.length > 1);
  if (isChoice) return openSelect(choices);
  return choices.every((choice) => choice === given) ? landed : { kind: 'text', suggestions: choices };
}
