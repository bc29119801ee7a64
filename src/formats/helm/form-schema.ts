import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import type { PlacedChart } from './chart/dependencies.ts';
import { parseSchema } from './schema/check.ts';

const HOLDER = 'x-subcharts';

/** The top chart's schema, with each subchart's under its key. A curated form offers only what it names itself. */
export function formSchema([top, ...below]: readonly PlacedChart[]): JsonObject | undefined {
  const own = parseSchema(top?.chart.schemaText);
  const described = below.filter(({ chart }) => chart.schemaText !== undefined);
  if (!described.length || getKey(own, 'x-groups') !== undefined) return own;
  const addressOf = (index: number): string => `#/${HOLDER}/${index}`;
  const schemas = described.map(({ chart }, index) => parseSchema(chart.schemaText, movedTo(addressOf(index))) ?? {});
  const placed = described.map(({ prefix }, index) =>
    prefix.reduceRight((inner: JsonObject, key) => ({ properties: { [key]: inner } }), { $ref: addressOf(index) }),
  );
  return { ...own, allOf: [getKey(own, 'allOf') ?? [], placed].flat(), [HOLDER]: schemas };
}

/** Keeps references working. Demands are dropped: they hold only while the subchart is on, and then the render makes them. */
function movedTo(address: string): (keyword: string, value: Json) => Json | undefined {
  return (keyword, value) => {
    if (keyword === '$ref' && typeof value === 'string') return value.replace(/^#(?=\/|$)/, address);
    const isDemand =
      (keyword === 'required' && Array.isArray(value)) ||
      (keyword === 'additionalProperties' && value === false) ||
      keyword === 'x-when' ||
      keyword === 'x-validations';
    return isDemand ? undefined : value;
  };
}
