export type * from './calls/audit.js';
export type { Caller, Identity } from './calls/caller.js';
export { type ConfigInput, type LoadedConfig, type LoadOptions, loadConfig } from './config/load.js';
export type { MetricConfig, MetricInput } from './config/metrics.js';
export type { Role } from './config/roles.js';
export type { Config, Limits, Principal, SourceConfig } from './config/schema.js';
export type { JwtConfig, SavedParameter, SavedQuery, ServiceConfig } from './config/service.js';
export type { IsolationConfig, PolicyTest } from './config/tests.js';
export type * from './discovery/metrics.js';
export type * from './discovery/objects.js';
export type { Driver } from './driver-kit/driver.js';
export type {
  CheckEnvelope,
  Envelope,
  Failed,
  Failure,
  FailureKind,
  MetricReceipt,
  Receipt,
  Refused,
  ResultColumn,
  ResultData,
  SyntaxCode,
} from './envelope.js';
export { exitCode, FAILURE_EXIT_CODES } from './envelope.js';
export type { DialectName } from './guard/dialects/names.js';
export { DIALECT_NAMES, dialectNamed } from './guard/dialects/names.js';
export { ConfigError } from './guard/model/errors.js';
export type { Refusal, Rule, Warning } from './guard/model/refusal.js';
export { RULES } from './guard/model/refusal.js';
export type {
  Attribute,
  Attributes,
  ColumnRule,
  Mask,
  ObjectType,
  PathRule,
  Relationship,
  SourceRules,
  TableRule,
  TenancyRule,
} from './guard/model/rules.js';
export type { Value } from './guard/model/value.js';
export { createMoat } from './moat/create.js';
export type * from './moat/moat.js';
export { type CheckOptions, checkSql } from './query/check.js';
export type { AgentSession } from './sessions/agent-session.js';
export type { DescribeOptions, Description } from './sessions/discovery.js';
export type { SessionMetricsQuery } from './sessions/metrics.js';
export type { OwnerSession } from './sessions/owner-session.js';
export type { SessionQueryOptions } from './sessions/queries.js';
export type { MoatOptions, SessionOptions } from './sessions/runtime.js';
export type { SourceAccess } from './sessions/source-access.js';
export type { HostServices } from './sources/connection.js';
export type { SourceInfo } from './sources/readiness.js';
export type { Snapshot } from './sources/source.js';
export type { WriteConnection } from './sources/write-connection.js';
export type { BoundTool, ExecuteOptions, ToolAnswer } from './tools/bound.js';
export type { ArgumentSchema, InputSchema } from './tools/tool.js';
