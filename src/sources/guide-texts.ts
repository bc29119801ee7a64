import type { GuideTexts } from './guide.ts';

const TEXTS = import.meta.glob<string>('../catalog/*/guide.yaml', { query: '?raw', import: 'default', eager: true });

/** A guide is parsed only when its chart's form is made. */
export const GUIDE_TEXTS: GuideTexts = new Map(
  Object.entries(TEXTS).map(([path, text]) => [path.split('/').at(-2) ?? '', text]),
);
