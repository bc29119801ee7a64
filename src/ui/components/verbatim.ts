/** Keeps the browser from correcting, completing or storing what is typed. */
export const VERBATIM = { autoComplete: 'off', autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false } as const;
