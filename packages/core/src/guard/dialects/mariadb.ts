import { builtins } from './builtins/mariadb.js';
import { features, words } from './common.js';
import type { Dialect } from './dialect.js';
import { mariadbJson } from './json/mysql.js';
import { crashes, grammar, dialect as mysql } from './mysql.js';
import { mariadbPlanner } from './planners/mysql.js';
import { ENGINE_TRAITS } from './traits.js';

/** MariaDB, under the sql_mode that its driver pins. It names the columns of VALUES after their first values. */
export const dialect: Dialect = {
  ...mysql,
  name: 'mariadb',
  traits: ENGINE_TRAITS.mariadb,
  grammar: { ...grammar, features: features(...grammar.features, 'fragile-using') },
  naming: {
    ...mysql.naming,
    identityWords: words('current_user current_role'),
    valuesColumns: undefined,
    ctesMatchLikeTables: false,
    recursiveForwardCtes: true,
    recursiveBranches: 'all',
  },
  writing: {
    ...mysql.writing,
    groupsByKey: undefined,
    comparesStaleRows: false,
    padsNames: false,
    keptApartBy: 'random values',
    zeroDates: 'conditions',
    tablelessSubqueriesLoseColumns: true,
    mergeFaults: [
      'ambiguous-window-key',
      'bits-as-bytes',
      'lost-view-order',
      'rollup-under-window',
      'semijoin-beside-aggregate',
      'stale-group-column',
      'stale-outer-column',
    ],
    crashes: new Set([...crashes, 'sorted-outer-aggregate', 'subquery-in-row'] as const),
  },
  planner: mariadbPlanner,
  json: mariadbJson,
  builtins,
};
