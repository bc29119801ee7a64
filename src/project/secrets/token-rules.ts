// In Node, this import loads the rules. In a browser it is empty, so that they do not delay the first render.
import '#token-rules-at-start';
import { hasTokenRules, setTokenRules } from '../../fields/secrets/spans.ts';

class TokenRulesNeeded extends Error {}

/** Throws until the rules are loaded, so that nothing is saved or shared without a search for tokens. */
export function requireTokenRules(): void {
  if (!hasTokenRules()) throw new TokenRulesNeeded('the rules that find tokens are not loaded');
}

/** For a worker: runs a call and, where that turns out to need the rules, loads them and runs it again. */
export async function withTokenRules<T>(call: () => T): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof TokenRulesNeeded)) throw error;
    await loadTokenRules();
    return call();
  }
}

async function loadTokenRules(): Promise<void> {
  if (!hasTokenRules()) setTokenRules((await import('./secretlint.ts')).findTokens);
}
