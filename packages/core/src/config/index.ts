/** The config's readers, defaults and limits, for tools that check or edit a config. */
export * from './ask.js';
export * from './context.js';
export type { Environment } from './expand.js';
export { configForUrl, LoadedConfig, parseConfig, parseConfigData, readConfigText } from './load.js';
export { SERVICE_DEFAULTS } from './service.js';
export { DEFAULT_LIMITS, dialectOfUrl } from './sources.js';
export { decodeText, type Encoding, markedEncoding } from './text.js';
export { secretsInUrl } from './urls.js';
