import { unlessBadInput } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { findSecrets, mergeSecrets, type Secrecy, type Secret } from './find.ts';
import type { Survey } from './survey.ts';

/** Finds the secrets of the wanted `Secrecy` levels. A value is secret if it is so in any installation that uses it. */
export class Search {
  private readonly wanted: readonly Secrecy[];
  private readonly overrides = new Map<Survey, JsonObject>();
  private readonly found = new Map<Survey, Secret[]>();

  constructor(wanted: readonly Secrecy[]) {
    this.wanted = wanted;
  }

  in(values: JsonObject, surveys: readonly Survey[]): Secret[] {
    const secrets = surveys.flatMap((survey) => {
      const needsContext = survey.installation.layers.length > 1 && survey.loaded?.addon.traits.hasVariables;
      return findSecrets(survey, values, needsContext ? this.overridesOf(survey) : {});
    });
    return mergeSecrets(secrets.filter(({ secrecy }) => this.wanted.includes(secrecy)));
  }

  inAllLayers(survey: Survey): Secret[] {
    const secrets = this.found.get(survey) ?? this.in(this.overridesOf(survey), [survey]);
    this.found.set(survey, secrets);
    return secrets;
  }

  private overridesOf(survey: Survey): JsonObject {
    const { loaded, installation } = survey;
    const overrides =
      this.overrides.get(survey) ??
      unlessBadInput(() => loaded?.addon.readOverrides(installation.layers, installation.settings)) ??
      {};
    this.overrides.set(survey, overrides);
    return overrides;
  }
}
