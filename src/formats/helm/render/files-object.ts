import { base64 } from '@scure/base';
import type { Files } from '../../../data/files.ts';
import {
  type Funcs,
  fromBytes,
  func,
  type GoMap,
  mapOf,
  type Run,
  stringList,
  traced,
} from '../../../template/go/index.ts';
import { compileGlob } from '../chart/glob.ts';
import { writeYaml } from '../funcs/yaml.ts';

const NO_BYTES = new Uint8Array();

/** `.Files`: a map of paths to bytes, with Helm's methods. */
export function filesObject(files: Files): GoMap {
  const textAt = (path: string): string => fromBytes(files.get(path) ?? NO_BYTES);
  const asYaml = (run: Run, encode: (bytes: Uint8Array) => string): string => {
    const byName = mapOf([...files].map(([path, bytes]) => [path.slice(path.lastIndexOf('/') + 1), encode(bytes)]));
    return writeYaml(run, traced(byName), 2).value;
  };
  const methods: Funcs = {
    Get: func(['string'], (_run, path) => textAt(path)),
    GetBytes: func(['string'], (_run, path) => files.get(path) ?? NO_BYTES),
    Glob: func(['string'], (run, pattern) => {
      run.budget.step(200 + 10 * (files.size + pattern.length));
      // A malformed pattern matches everything.
      const matches = compileGlob(pattern, 'files') ?? ((): boolean => true);
      return filesObject(new Map([...files].filter(([path]) => matches(path))));
    }),
    Lines: func(['string'], (run, path) => {
      run.budget.step(files.get(path)?.length);
      return stringList(files.has(path) ? textAt(path).replace(/\n$/, '').split('\n') : []);
    }),
    AsConfig: func([], (run) => asYaml(run, fromBytes)),
    AsSecrets: func([], (run) => asYaml(run, base64.encode)),
  };
  return mapOf(files, 'engine.files', methods);
}
