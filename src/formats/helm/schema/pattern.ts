import { RE2JS } from 're2js';

/** Go also knows Unicode's general categories by these long names, which RE2JS lacks. */
const CATEGORIES = new Map(
  `L:Letter Lu:UppercaseLetter Ll:LowercaseLetter Lt:TitlecaseLetter Lm:ModifierLetter Lo:OtherLetter M:Mark N:Number
  Nd:DecimalNumber Nd:Digit P:Punctuation S:Symbol Sc:CurrencySymbol Z:Separator Zs:SpaceSeparator C:Other Cc:Control`
    .split(/\s+/)
    .map((pair) => pair.split(':').reverse() as [long: string, short: string]),
);

/** Compiles a pattern in Go's syntax, which is matched in linear time. Throws an `RE2JSException`. */
export function compilePattern(pattern: string): RE2JS {
  const shortened = pattern.replace(/\\[pP]\{(\w+)\}|\\./gs, (whole, name: string = '') =>
    whole.replace(name, CATEGORIES.get(name.replaceAll('_', '')) ?? name),
  );
  return RE2JS.compile(shortened);
}
