import { InputError } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { listAt, textAt } from '../import/data.ts';
import type { Lookup } from '../import/lookup.ts';
import type { Reader } from '../import/reader.ts';
import { Unresolved } from '../import/release.ts';
import { below, fixedPart, follow, within } from '../import/repository.ts';
import { namespaceOf, type Resource } from '../import/resource.ts';

/** Where a path of a Flux source lies in the repository. */
export interface SourceTree {
  /** There are several where an artifact is put together from several folders. */
  folders: string[];
  /** Follows a relative path as it is meant within the source. */
  follow?: Reader['follow'];
}

/** A folder of the repository, and where an artifact has it. */
interface Mount {
  from: string;
  to: string;
}

/** The folder that a Flux Kustomization builds, going by `spec.path` alone. Empty if its source is an artifact. */
export function plainTarget(reader: Reader, { object, where }: Resource): string {
  const isArtifact = textAt(object, 'spec', 'sourceRef', 'kind') === 'ExternalArtifact';
  return isArtifact ? '' : reader.fromRoot(textAt(object, 'spec', 'path'), where);
}

/**
 * Finds the path of a Flux source in the imported files. Their git address is unknown, so a source counts as this
 * repository if the path exists here, unless it is the root, which every repository has. Throws `Unresolved`.
 */
export function sourceTree(
  reader: Reader,
  user: Resource,
  reference: Json | undefined,
  written: string,
  lookup: Lookup,
): SourceTree {
  const [kind, name] = [textAt(reference, 'kind'), textAt(reference, 'name')];
  if (kind === 'ExternalArtifact') {
    return artifactTree(reader, name, reader.follow('', written.replace(/^\/+/, ''), user.where), lookup);
  }
  const path = reader.fromRoot(written, user.where);
  const source = lookup.find(kind, name, textAt(reference, 'namespace') || namespaceOf(user));
  if (source) reader.use(source.where);
  const isOwn = name === 'flux-system' || !source;
  // A short path such as ./deploy is in many repositories, so below the root it is no sign of this one.
  const named = follow('', written.replace(/^\/+/, '')) ?? '';
  const isTelling = named.includes('/') || (path !== '' && path === named);
  if (reader.isFolder(path) && (isOwn || isTelling)) return { folders: [path] };
  const address = withoutCredentials(textAt(source?.object, 'spec', 'url'));
  throw new Unresolved(
    isOwn
      ? `its path ${written} is not among these files`
      : `its path ${written || '.'} is in ${address}, and not here`,
  );
}

function artifactTree(reader: Reader, name: string, path: string, lookup: Lookup): SourceTree {
  const mounts = lookup.all('ArtifactGenerator').flatMap(({ object, where }) => {
    const artifact = listAt(object, 'spec', 'artifacts').find((entry) => textAt(entry, 'name') === name);
    if (artifact) reader.use(where);
    return listAt(artifact, 'copy').map((copy): Mount => {
      const [from = '', to = ''] = ['from', 'to'].map((key) => textAt(copy, key).replace(/^@[^/]*\/?/, ''));
      const folder = reader.fromRoot(fixedPart(from), where);
      // As with cp, a folder that is named without a wildcard is copied under its own name.
      const ownName = /[*?]/.test(from) ? '' : (folder.split('/').at(-1) ?? '');
      return { from: folder, to: within(reader.follow('', to, where), ownName) };
    });
  });
  if (!mounts.length) throw new Unresolved(`no ArtifactGenerator here makes its source, ${name}`);
  const across = (at: string, side: keyof Mount, other: keyof Mount): string[] =>
    mounts.flatMap((mount) => {
      const rest = below(mount[side], at);
      return rest === undefined ? [] : [within(mount[other], rest)];
    });
  const exists = (at: string): boolean => reader.exists(at);
  const own = across(path, 'to', 'from').findLast(exists);
  const inner = mounts.filter(({ to }) => to !== path && below(path, to) !== undefined).map(({ from }) => from);
  const folders = own === undefined ? inner.filter(exists) : [own];
  if (!folders.length) throw new Unresolved(`its path ${path || '.'} is not in the artifact ${name}`);
  return {
    folders,
    follow(folder, named, where) {
      const inArtifact = follow(across(folder, 'from', 'to').at(-1) ?? folder, named);
      if (inArtifact === undefined) throw new InputError(`the path ${named} leaves the artifact ${name}`, where);
      return across(inArtifact, 'to', 'from').findLast(exists) ?? reader.follow(folder, named, where);
    },
  };
}
