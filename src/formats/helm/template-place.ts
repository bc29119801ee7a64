/** The direct subchart that holds a template, given its name as in `# Source:`. Undefined for the chart's own. */
export function subchartOf(file: string): string | undefined {
  return /^[^/]+\/charts\/([^/]+)\//.exec(file)?.[1];
}

/** The subchart that holds a template or else its folder under `templates/`, which authors name after a component. */
export function componentOf(file: string): string | undefined {
  return subchartOf(file) ?? /(?:^|\/)templates\/([^/]+)\//.exec(file)?.[1];
}
