/** The config's readers, defaults and limits, for tools that check or edit a config. */

export { ENGINE_TRAITS } from '../guard/dialects/traits.js';
export type { AdminTable, ConfigKey, Field, Keys } from '../guard/model/keys.js';
export { RULE_DEFAULTS } from '../guard/model/rules.js';
export {
  ASK_DEFAULTS,
  type AskConfig,
  type AskExample,
  MAX_ASK_ROUNDS,
  MAX_ASK_TIMEOUT_SECONDS,
  type ModelProvider,
  modelProblem,
  parseModel,
} from './ask.js';
export {
  CONTEXT_NAME,
  CONTEXT_NAME_RULE,
  type ContextConfig,
  type ContextRule,
  MAX_SAMPLE_ROWS,
  type WriteScope,
} from './context.js';
export type { Environment } from './expand.js';
export { configForUrl, LoadedConfig, parseConfig, parseConfigData, readConfigText } from './load.js';
export { type Duration, durationOf } from './metrics.js';
export { configKeys, DEFAULT_LIMITS } from './schema.js';
export { SERVICE_DEFAULTS } from './service.js';
export { dialectOfUrl, rulesOf } from './sources.js';
export { ISOLATION_DEFAULTS } from './tests.js';
export { decodeText, type Encoding, markedEncoding, skimText } from './text.js';
export { canonicalUrl, secretsInUrl } from './urls.js';
