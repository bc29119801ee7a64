import { setTokenRules } from '../../fields/secrets/spans.ts';
import { findTokens } from './secretlint.ts';

setTokenRules(findTokens);
