const BINARY_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

function rounded(amount: number): number {
  return Math.round(amount * 100) / 100;
}

export function formatCores(cores: number): string {
  return cores > 0 && cores < 1 ? `${rounded(cores * 1000)}m` : String(rounded(cores));
}

export function formatBytes(bytes: number): string {
  const power = Math.max(
    0,
    BINARY_UNITS.findLastIndex((_, index) => bytes >= 1024 ** index),
  );
  return `${rounded(bytes / 1024 ** power)}${BINARY_UNITS[power]}`;
}
