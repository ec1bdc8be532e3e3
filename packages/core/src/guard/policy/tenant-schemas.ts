/** `tenancy.schema`: which schema is a caller's own, and which others it may share. */
import type { SchemaName } from '../model/catalog.js';
import type { Attributes, SourceRules } from '../model/rules.js';
import { entryTexts } from './entry-names.js';

const PATTERN = /^(?:([^{}.]+)\.)?([\p{L}\p{N}_$-]*)\{([\p{L}_][\p{L}\p{N}_]*)\}([\p{L}\p{N}_$-]*)$/u;
/** Nothing that an engine would trim, take for a wildcard or read as the end of a name. */
const TENANT = /^[\p{L}\p{N}_-]{1,128}$/u;
/** The schemas that engines make themselves. With the pattern `{tenant}`, someone could sign up as `public`. */
const BUILT_IN =
  /^(public|main|dbo|guest|default|temp|sys|system|mysql|pg_.*|information_schema|performance_schema|account_usage|organization_usage)$/i;

/** A source's pattern for its tenants' schemas, such as `t_{tenant_id}` or `hive.t_{tenant_id}`. */
export class TenantSchemas {
  readonly attribute: string;
  readonly #rules: SourceRules;
  readonly #database: string | undefined;
  readonly #prefix: string;
  readonly #suffix: string;
  readonly #shared: ReadonlySet<string>;
  /** The schemas that the rules name, in lower case. */
  readonly #named: ReadonlySet<string>;

  private constructor(rules: SourceRules, [, database, prefix = '', attribute = '', suffix = '']: RegExpExecArray) {
    const { schemas = [], include = [], tables = {}, tenancy } = rules;
    const partsAt = (at: number, names: readonly string[] = []): string[] =>
      names.flatMap((name) => entryTexts(name).at(at)?.toLowerCase() ?? []);
    this.attribute = attribute;
    this.#rules = rules;
    this.#database = database;
    this.#prefix = prefix;
    this.#suffix = suffix;
    this.#shared = new Set(partsAt(-1, tenancy?.shared_schemas));
    this.#named = new Set([...partsAt(-1, schemas), ...partsAt(-2, [...include, ...Object.keys(tables)])]);
  }

  /** Nothing where the rules have no such pattern, or one that is not valid. Throws `ConfigError` for a bad name. */
  static of(rules: SourceRules): TenantSchemas | undefined {
    const match = PATTERN.exec(rules.tenancy?.schema ?? '');
    return match ? new TenantSchemas(rules, match) : undefined;
  }

  /** The exact name of a caller's schema. Nothing if its attribute is missing, or could only name something else. */
  schemaFor(attributes: Attributes): string | undefined {
    const value = Object.hasOwn(attributes, this.attribute) ? attributes[this.attribute] : undefined;
    // A larger number has already been rounded, perhaps to another tenant's id.
    if ((typeof value !== 'string' && !Number.isSafeInteger(value)) || !TENANT.test(String(value))) return undefined;
    const schema = `${this.#prefix}${value}${this.#suffix}`;
    return this.couldBeTenants(schema) ? schema : undefined;
  }

  /** The attribute of the callers whose schema this is. */
  tenantOf(schema: string): string | undefined {
    const tenant = schema.slice(this.#prefix.length, schema.length - this.#suffix.length);
    return this.schemaFor({ [this.attribute]: tenant }) === schema ? tenant : undefined;
  }

  /** Whether a schema could be some tenant's, in any letter case. */
  couldBeTenants(schema: string): boolean {
    const name = schema.toLowerCase();
    if (BUILT_IN.test(name) || this.#shared.has(name)) return false;
    // Every name fits a pattern with no fixed text, so there the rules tell the other schemas apart.
    if (this.#prefix === '' && this.#suffix === '') return !this.#named.has(name);
    return name.startsWith(this.#prefix.toLowerCase()) && name.endsWith(this.#suffix.toLowerCase());
  }

  /** Whether the owner lists a schema under `shared_schemas`. */
  isShared({ schema }: SchemaName): boolean {
    return this.#shared.has(schema.toLowerCase());
  }

  /** The rules for one tenant. Its schema comes first, so that is what bare names in them and in queries reach. */
  rulesFor(schema: string): SourceRules {
    const { schemas = [], tenancy } = this.#rules;
    const own = `${this.#database === undefined ? '' : `${this.#database}.`}"${schema}"`;
    return { ...this.#rules, schemas: [own, ...new Set([...schemas, ...(tenancy?.shared_schemas ?? [])])] };
  }
}
