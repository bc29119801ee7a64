import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Runs axe on the page, or on the part of it that a selector names. */
export async function expectNoViolations(page, part = 'html') {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    )
    .toEqual([]);
}
