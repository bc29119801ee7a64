import assert from 'node:assert/strict';
import { profileOf } from '../../../src/formats/helm/profile.ts';
import { validatorFor } from '../../../src/formats/helm/schema/check.ts';
import { FORMATS } from '../../../src/formats/helm/schema/formats.ts';
import { runHelm } from '../helm/compare.ts';
import { withScratchChart } from '../helm/scratch-chart.ts';
import { withEachHelm } from '../helm/versions.ts';
import type { Suite } from '../suite.ts';

/** Every text is tried under every format. */
const TEXTS = [
  ...['', ' ', 'a b', 'http://a b/c', 'http://a/b c', 'a\nb'],
  ...String.raw`a A.b. -a a..b a_b é 0 00 0# 1/a 0/~ /a~1b /a~2 / # 1.2.3 1.2.3-rc.1+b.01 1.2.3-01 01.2.3 v1.2.3 1.2.3- 1.2.3.4
    1.2.3.04 256.1.1.1 1.2.3.4. ::1 ::ffff:1.2.3.4 fe80::1%eth0 1::2::3 a@b a@b.c. .a@b a.@b a..b@c "a@b"@c a@[1.2.3.4]
    a@[IPv6:::1] a@b_c @b 2024-02-29 2023-02-29 2024-13-01 2024-1-1 12:00:00Z 12:00:00 24:00:00Z 12:00:00.5+01:00
    23:59:60Z 12:00:60Z 15:59:60-08:00 2024-01-31T12:00:00Z 2024-01-31t12:00:00z 2024-01-31T12:00:00 30s P P1D PT P1DT PT1H30M
    P1W P1W1D P1M1Y 2024-01-31T12:00:00Z/P1D P1D/P1D https://a.b/c?d=%#e https://a.b/% https://a:b@c:80 http://a:x http://[::1]:80
    http://::1 //a/b a:b a/b:c :a mailto:a@b oci://a/b:1 \\a a/{b} a/{b a/{{b}} http://{a}/b (a (?=a) \p{Letter} [a
    123e4567-e89b-12d3-a456-426614174000 123e4567e89b12d3a456426614174000`.split(/\s+/),
];

export const suite: Suite = {
  name: 'Helm: the formats of a values schema',
  tools: ['helm'],
  run: (whole) =>
    withEachHelm(whole, async (helm, report) => {
      const formats = [...FORMATS.keys(), 'idn-email', 'url'];
      const properties = Object.fromEntries(formats.map((format) => [format, { items: { format } }]));
      const schema = JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', properties });
      const values = Object.fromEntries(formats.map((format) => [format, TEXTS]));
      const row = { files: { 'values.schema.json': schema }, values: JSON.stringify(values) };
      const { error = '' } = withScratchChart(row, (testCase) => runHelm({ ...testCase, helm }));
      const faults = validatorFor(schema, profileOf(helm)).faults(values, Number.POSITIVE_INFINITY);
      const refused = new Set(faults.map(({ path }) => path.join('/')));
      for (const format of formats) {
        await report.check(format, () => {
          const differing = TEXTS.filter(
            (_, at) => refused.has(`${format}/${at}`) !== error.includes(`at '/${format}/${at}':`),
          );
          assert.equal(differing.length, 0, `the verdicts differ on ${JSON.stringify(differing)}`);
        });
      }
      report.figure(`${TEXTS.length} texts under ${formats.length} formats, ${refused.size} refusals`);
    }),
};
