import { builtins } from './builtins/trino.js';
import { CLOCK_WORDS, features, STANDARD_LEXER_RULES, words } from './common.js';
import type { Dialect } from './dialect.js';
import { json } from './json/trino.js';
import { masking } from './masking/trino.js';
import { trinoMeasures } from './measures.js';
import { trino as planner } from './planners/fenced.js';
import { ENGINE_TRAITS } from './traits.js';

/** Trino. */
export const dialect: Dialect = {
  name: 'trino',
  traits: ENGINE_TRAITS.trino,
  lexerRules: {
    ...STANDARD_LEXER_RULES,
    stringPrefixes: { x: 'literal', 'u&': 'literal' },
    returnEndsComment: true,
    word: /[a-z_]\w*/iy,
    number: /0[xob][\da-f][\da-f_]*|(?:\d[\d_]*(?:\.(?:\d[\d_]*)?)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy,
  },
  grammar: {
    features: features('alias-lists', 'any-typed-literal', 'collections', 'interval', 'lambda', 'table-statement'),
    reserved: words('values'),
  },
  naming: {
    folding: 'none',
    systemSchema: /^information_schema$/i,
    valueWords: words(CLOCK_WORDS),
    identityWords: words('current_user current_role current_catalog current_schema current_path'),
    looseKeywords: words('all'),
    structs: true,
    valuesColumns: ['_col', 0],
  },
  writing: { namesByPosition: true },
  planner,
  values: {
    textMatching: { exact: 'CAST($ AS varchar)', exactUnlessDeclared: true, keepsPadding: true, strict: true },
  },
  masking,
  json,
  measures: trinoMeasures,
  builtins,
};
