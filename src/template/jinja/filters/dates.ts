/** Dates, always in UTC and in English. */
import { type Builtins, plain } from '../library/signature.ts';
import { SECOND } from '../time/calendar.ts';
import { formatTime } from '../time/format.ts';
import { parseTime } from '../time/parse.ts';
import { truth } from '../values/compare.ts';
import { toFloat, truncate } from '../values/numbers.ts';
import { shown } from '../values/print.ts';
import { asString, fail } from '../values/value.ts';

export const DATE_FILTERS: Builtins = {
  to_datetime: plain({ format: '%Y-%m-%d %H:%M:%S' }, (text, { format }) =>
    parseTime(asString(text), asString(format)),
  ),
  strftime: plain({ second: null, utc: false }, (format, { second, utc }, { context }) => {
    const seconds = second === null ? context.now() / 1000 : toFloat(second);
    const time = truncate(Math.floor(seconds ?? fail(`${shown(second)} is not a number of seconds`))) * SECOND;
    return formatTime(asString(format), time, { z: '+0000', Z: truth(utc) ? 'GMT' : 'UTC' });
  }),
};
