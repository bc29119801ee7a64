import type { Check } from './check.ts';

export const CHECKS: Check[] = [];
