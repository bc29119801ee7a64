import type { Json } from '../../../data/json.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { encodeJson, type Func, func, type Run, sprigFuncs, type Value } from '../../../template/go/index.ts';
import { dereference } from '../spec/to-go.ts';
import { type KopsFuncs, pure } from './define.ts';

/** kOps offers only these of Sprig's functions. */
const FROM_SPRIG = ['contains', 'indent', 'join', 'nindent', 'semverCompare', 'ternary', 'trimPrefix'];

const toJson = (run: Run, value: Value): string => encodeJson(dereferenced(value), { budget: run.budget });
const toYaml = func(['any'], (run, value) => emitGoYaml(JSON.parse(toJson(run, value)) as Json));

function dereferenced(value: Value): Value {
  return dereference(value) ?? null;
}

export const textFuncs: KopsFuncs = {
  ...Object.fromEntries(FROM_SPRIG.map((name) => [name, pure(sprigFuncs[name] as Func)])),
  // Unlike Sprig's, it takes the text first.
  replace: pure({
    ...(sprigFuncs.replace as Func),
    call: (run, [text, ...rest]) => (sprigFuncs.replace as Func).call(run, text ? [...rest, text] : rest),
  }),
  joinHostPort: pure(
    func(['string', 'string'], (_run, host, port) => `${host.includes(':') ? `[${host}]` : host}:${port}`),
  ),
  ToJSON: pure(func(['any'], toJson)),
  ToYAML: pure(toYaml),
  KubeObjectToApplyYAML: pure(toYaml),
  WithDefaultBool: pure(func(['any', 'bool'], (_run, pointer, fallback) => dereference(pointer) ?? fallback)),
  GetString: pure(func(['any'], (_run, pointer) => dereference(pointer) ?? '')),
};
