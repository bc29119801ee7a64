import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type Json } from '../../../src/data/json.ts';
import { profileOf } from '../../../src/formats/helm/profile.ts';
import { validatorFor } from '../../../src/formats/helm/schema/check.ts';
import { corpusPath, type Suite } from '../suite.ts';

const DRAFTS = {
  draft4: 'http://json-schema.org/draft-04/schema#',
  draft6: 'http://json-schema.org/draft-06/schema#',
  draft7: 'http://json-schema.org/draft-07/schema#',
  'draft2019-09': 'https://json-schema.org/draft/2019-09/schema',
  'draft2020-12': 'https://json-schema.org/draft/2020-12/schema',
};
/** These need a schema from the web, which we never fetch. */
const REMOTE = /localhost:1234|"\$ref":"https?:\/\/json-schema\.org/;

interface Group {
  description: string;
  schema: Json;
  tests: { description: string; data: Json; valid: boolean }[];
}

export const suite: Suite = {
  name: "Helm: values schemas, against the required tests of JSON Schema's own test suite",
  tools: [],
  async run(report) {
    const folder = corpusPath('json-schema-tests');
    if (!folder) return report.skip('the suite', 'needs json-schema-tests in the corpus');
    const counts = { run: 0, remote: 0 };
    for (const [draft, $schema] of Object.entries(DRAFTS)) {
      for (const file of readdirSync(join(folder, draft)).filter((name) => name.endsWith('.json'))) {
        const groups: Group[] = JSON.parse(readFileSync(join(folder, draft, file), 'utf8'));
        for (const { description, schema, tests } of groups) {
          const text = JSON.stringify(isObject(schema) ? { $schema, ...schema } : schema);
          counts[REMOTE.test(text) ? 'remote' : 'run'] += tests.length;
          if (REMOTE.test(text)) continue;
          await report.check(`${draft}/${file}: ${description}`, () => {
            const validator = validatorFor(text, profileOf(4));
            for (const test of tests)
              assert.equal(!validator.faults(test.data, 10).length, test.valid, test.description);
          });
        }
      }
    }
    report.figure(`${counts.run} tests in 5 drafts; ${counts.remote} more refer to a schema on the web`);
  },
};
