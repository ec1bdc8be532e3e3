import { builtins } from './builtins/sqlserver.js';
import { features, STANDARD_LEXER_RULES, words } from './common.js';
import type { Dialect } from './dialect.js';
import { masking } from './masking/sqlserver.js';
import { sqlserverMeasures } from './measures.js';
import { sqlserver as planner } from './planners/fenced.js';
import { ENGINE_TRAITS } from './traits.js';

/** SQL Server. Statements need no semicolon between them, so no word that can start one may be a bare name. */
export const dialect: Dialect = {
  name: 'sqlserver',
  traits: ENGINE_TRAITS.sqlserver,
  lexerRules: {
    ...STANDARD_LEXER_RULES,
    identifierQuotes: '["',
    stringPrefixes: { n: 'literal' },
    nestedComments: true,
    word: /[\p{L}_#][\p{L}\p{M}\p{N}_$#@]*/uy,
    number: /0x[\da-f]*|\p{Sc} *[+-]? *(?:\d+\.?\d*|\.\d+)|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iuy,
    parameter: /@\w[\w@$#]*/y,
    numberedParameter: /^@p(\d+)$/i,
    variable: /@@\w*/y,
    operator: /<>|<=|>=|![=<>]|\|\||<<|>>|[-+*/%=<>~^&|!]/y,
  },
  grammar: {
    features: features(
      'alias-equals',
      'alias-string',
      'convert-type-first',
      'no-separators',
      'odbc-escapes',
      'ordered-branches',
      'pivot',
      'spaced-operators',
      'top',
      'xml-namespaces',
    ),
    reserved:
      words(`alter backup begin break bulk checkpoint close commit continue create dbcc deallocate declare delete deny
      drop exec execute exit fetch goto grant holdlock identitycol if insert kill lineno merge open option print
      raiserror readtext reconfigure restore return revert revoke rollback rowguidcol save set setuser shutdown top tran
      transaction trigger truncate update updatetext use waitfor while writetext`),
    methods: words(`starea stasbinary stastext stboundary stbuffer stcentroid stcontains stconvexhull stcrosses
      stcurven stcurvetoline stdifference stdimension stdisjoint stdistance stendpoint stenvelope stequals
      stexteriorring stgeometryn stgeometrytype stinteriorringn stintersection stintersects stisclosed stisempty
      stisring stissimple stisvalid stlength stnumcurves stnumgeometries stnuminteriorring stnumpoints stoverlaps
      stpointn stpointonsurface strelate ststartpoint stsymdifference sttouches stunion stwithin asbinaryzm asgml
      astextzm bufferwithcurves bufferwithtolerance curvetolinewithtolerance envelopeangle envelopecenter filter
      instanceof isvaliddetailed makevalid numrings reduce reorientobject ringn shortestlineto tostring
      getancestor getdescendant getlevel getreparentedvalue isdescendantof`),
    pathMethods: words('exist nodes query value'),
  },
  naming: {
    folding: 'none',
    caseMayMatter: true,
    defaultSchema: 'dbo',
    schemaMayBeOmitted: true,
    systemSchema: /^(sys|information_schema)$/i,
    valueWords: words('current_timestamp current_date'),
    identityWords: words('user current_user session_user system_user'),
    implicitRecursion: true,
    recursionKeepsValues: true,
    structs: true,
    builtinSchemas: ['sys'],
  },
  writing: {
    scriptsDefinitionsAsAlter: true,
    createOrAlter: true,
    unicodePrefix: 'N',
    numericBooleans: true,
  },
  planner,
  values: {
    // Even a binary collation ignores trailing spaces, except in LIKE.
    textMatching: {
      exact: 'CAST(CAST($ AS nvarchar(max)) AS varbinary(max))',
      exactLike: 'CAST($ AS nvarchar(max)) COLLATE Latin1_General_100_BIN2',
      foldsByDefault: true,
      keepsPadding: true,
    },
    plusJoinsText: true,
    textIsLargeObject: true,
  },
  masking,
  measures: sqlserverMeasures,
  builtins,
};
