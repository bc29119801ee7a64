const DECIMAL_EXPONENTS = new Map(Object.entries({ n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 }));
const QUANTITY = /^ *([-+]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|[eE]([-+]?\d+)|([numkMGTPE]))? *$/;

/**
 * The number that a Kubernetes quantity such as `512Mi`, `100m` or `1e3` stands for, or undefined where the API server
 * refuses the text. Like the server, it ignores spaces around the text and reads a suffix without digits as zero.
 */
export function parseQuantity(text: string): number | undefined {
  const match = text.trim() !== '' && QUANTITY.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', binary, written, decimal = ''] = match;
  const exponent = written === undefined ? (DECIMAL_EXPONENTS.get(decimal) ?? 0) : Number(written);
  if (Math.abs(exponent) >= 2 ** 63) return undefined;
  // Only values that fit the server's 64-bit form may lack digits.
  if (!whole && !fraction && (exponent < -9 || binary === 'P' || binary === 'E')) return undefined;
  const scale = binary ? 1024 ** ('KMGTPE'.indexOf(binary) + 1) : 1;
  return Number(`${sign}0${whole}.${fraction}0e${exponent}`) * scale;
}
