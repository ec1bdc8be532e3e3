import { builtins } from './builtins/redshift.js';
import { CLOCK_WORDS, features, POSTGRES_LEXER_RULES, STANDARD_LEXER_RULES, words } from './common.js';
import type { Dialect } from './dialect.js';
import { masking } from './masking/redshift.js';
import { redshiftMeasures } from './measures.js';
import { redshift as planner } from './planners/fenced.js';
import { ENGINE_TRAITS } from './traits.js';

/** Amazon Redshift. Its LIMIT stops at 2^31, so the fence is an offset. */
export const dialect: Dialect = {
  name: 'redshift',
  traits: ENGINE_TRAITS.redshift,
  lexerRules: {
    ...POSTGRES_LEXER_RULES,
    backslash: 'unsure',
    stringPrefixes: { e: 'escape', n: 'unsure' },
    returnEndsComment: false,
    number: STANDARD_LEXER_RULES.number,
    bracketsMayQuote: true,
    maxIdentifierBytes: 127,
  },
  grammar: {
    features: features(
      'any-typed-literal',
      'collections',
      'connect-by',
      'convert-type-first',
      'double-colon',
      'exclude-lists',
      'interval',
      'list-literals',
      'minus',
      'named-operators',
      'pivot',
      'postfix-null',
      'qualify',
      'star-modifiers',
      'top',
      'unpivot-paths',
    ),
    reserved: words('minus offset only top'),
  },
  naming: {
    folding: 'none',
    bareTablesAreLower: true,
    caseMayMatter: true,
    defaultSchema: 'public',
    systemSchema: /^(pg_|information_schema$)/i,
    valueWords: words(`${CLOCK_WORDS} sysdate level`),
    identityWords: words(`user current_user session_user current_user_id current_role current_schema current_catalog
      current_aws_account current_namespace`),
    systemColumns: words('xmin xmax cmin cmax tableoid ctid oid insertxid deletexid'),
    rowValues: 'last',
    structs: true,
    pathsInFrom: true,
    implicitCalls: true,
    builtinSchemas: ['pg_catalog'],
  },
  writing: {},
  planner,
  values: {
    // Trailing spaces are ignored under either collation. Two texts that are equal and also hash alike are the same.
    textMatching: { exact: 'MD5($)', exactLike: "COLLATE($, 'case_sensitive')", keepsPadding: true },
  },
  masking,
  measures: redshiftMeasures,
  builtins,
};
