/** What a driver package needs: the interface to implement, and the parts that all drivers share. */

export type { Limits } from './config/schema.js';
export { isLoopback } from './config/urls.js';
export { abortable, mapConcurrently, succeedsWithin } from './driver-kit/async.js';
export type { BudgetShare } from './driver-kit/budget.js';
export { classify, readError } from './driver-kit/classify.js';
export { type ErrorRow, errorEntries } from './driver-kit/corpus.js';
export * from './driver-kit/definitions.js';
export type * from './driver-kit/driver.js';
export { type Endpoint, serviceEndpoint } from './driver-kit/endpoint.js';
export { EngineFault, notOneQuery, SchemaChanged, scanTooLarge } from './driver-kit/faults.js';
export { mentionedColumns } from './driver-kit/mentions.js';
export { describeOutside } from './driver-kit/outside.js';
export { typedParams } from './driver-kit/parameters.js';
export { Pool, type Pooled, type PoolOptions } from './driver-kit/pool.js';
export {
  connectionLost,
  type ExpectedAnswer,
  type Loan,
  type ServiceSession,
  useLive,
  useLiveSession,
} from './driver-kit/reconnect.js';
export { chooseSchemas, groupedBy, storedName } from './driver-kit/schemas.js';
export { inSlices, mapInSlices } from './driver-kit/slices.js';
export { TLS_OPTIONS, type TlsSettings, tlsSettings } from './driver-kit/tls.js';
export { serverBehind } from './driver-kit/tunnel.js';
export { numberOption, parseServerUrl, type ServerUrl, wordOption } from './driver-kit/url.js';
export {
  binaryValue,
  floatValue,
  integerValue,
  rowTooLarge,
  shortestFloat,
  withinRowSize,
} from './driver-kit/values.js';
export { withPlainViews } from './driver-kit/views.js';
export type { WriteSession } from './driver-kit/writer.js';
export type { ResultColumn, SyntaxCode } from './envelope.js';
export type { DialectName } from './guard/dialects/names.js';
export { BIGQUERY_SCAN_BYTES } from './guard/dialects/traits.js';
export type {
  Catalog,
  CatalogColumn,
  CatalogIndex,
  CatalogOverview,
  CatalogRequest,
  CatalogRoutine,
  CatalogTable,
  ForeignKey,
  SchemaName,
  TableName,
} from './guard/model/catalog.js';
export { ConfigError, RefusalError } from './guard/model/errors.js';
export { refusal, type Warning } from './guard/model/refusal.js';
export type * from './guard/model/statement.js';
export type { Value } from './guard/model/value.js';
