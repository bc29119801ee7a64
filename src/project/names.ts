export const MAX_ADDONS = 200;
export const MAX_ENVIRONMENTS = 50;
/** How many layers one entry of an addon may list, shared or under one environment. */
export const MAX_LAYERS = 50;
/** The key of an addon, or the name of an environment. */
export const KEY = /^[a-z\d][a-z\d-]{0,62}$/;

/** Any text as a part of a file name that every system takes. */
export function slug(text: string, maxLength: number): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, maxLength)
    .replace(/^-|-$/g, '');
}

export function freeKey(name: string, taken: readonly string[]): string {
  const base = slug(name, 56) || 'addon';
  let key = base;
  for (let count = 2; taken.includes(key); count++) key = `${base}-${count}`;
  return key;
}

/** A host that Docker takes for a registry, with an optional path; or nothing. */
export const IMAGE_MIRROR = /^(?:(?:localhost|[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:))(?::\d+)?(?:\/[a-z\d][a-z\d._-]*)*\/?)?$/;
