import type { JsonObject } from '../../data/json.ts';
import { isTextLayer, type Layer } from '../../data/layer.ts';
import { getAt, type Path } from '../../data/path.ts';
import { PathSet, uniquePaths } from '../../data/path-set.ts';
import { missingSecrets } from '../../pipeline/input-findings.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import { KnownCredentials } from '../../project/secrets/copies.ts';
import { credentialsOf, type Secret } from '../../project/secrets/find.ts';
import { Search } from '../../project/secrets/search.ts';
import type { Survey } from '../../project/secrets/survey.ts';

/** The values of one installation that must stay out of tracked files, by the rules of the project's own folder. */
export class Credentials {
  /** Those that the project names and has no value for, as in a fresh clone. */
  readonly missing: Path[];
  /** Those that are in effect, and the missing ones. */
  readonly paths: Path[];
  /** Also those that a later layer replaces. */
  readonly ofAnyLayer: PathSet;
  /** The texts of all of them, to find copies in comments and patches. */
  readonly known = new KnownCredentials();
  private readonly search = new Search(['credential', 'entry']);
  private readonly inFiles: Secret[];

  /** `surveys` are of the addon in every environment: a shared value that is secret in one is secret in all. */
  constructor(
    private readonly run: RenderedRun,
    private readonly surveys: readonly Survey[],
  ) {
    const { layers } = run.installation;
    this.inFiles = layers.filter(isTextLayer).flatMap((layer) => this.search.in(this.overridesOf([layer]), surveys));
    const inEffect = this.inEffectIn(layers);
    for (const secret of [...this.inFiles, ...inEffect]) for (const text of credentialsOf(secret)) this.known.add(text);
    this.missing = missingSecrets(run);
    this.paths = uniquePaths([...inEffect.map(({ path }) => path), ...this.missing]);
    this.ofAnyLayer = new PathSet([...this.paths, ...this.inFiles.map(({ path }) => path)]);
  }

  /** The secrets among what some of the installation's layers set together. Throws an `InputError`. */
  inEffectIn(layers: readonly Layer[]): Secret[] {
    const values = this.overridesOf(layers);
    // A copy of a credential is found only beside the original, which a later layer may have replaced.
    const kept = this.inFiles.filter(({ path, value }) => getAt(values, path) === value);
    return [...this.search.in(values, this.surveys), ...kept];
  }

  private overridesOf(layers: readonly Layer[]): JsonObject {
    return this.run.loaded.addon.readOverrides(layers, this.run.installation.settings);
  }
}
