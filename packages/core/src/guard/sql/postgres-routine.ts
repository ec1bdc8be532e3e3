import type { Node } from 'libpg-query';
import { shown } from './refuse.js';

/** What a `CREATE FUNCTION` or `CREATE PROCEDURE` statement would make. */
export interface PostgresRoutine {
  readonly kind: 'procedure' | 'function';
  readonly replaces: boolean;
  /** The parts of its name, folded as the server folds them. */
  readonly name: readonly string[];
  /** The types of the parameters that tell overloads apart, each as the parts of its name. An array's ends in `[]`. */
  readonly inputs: readonly (readonly string[])[];
}

/** Reads a text with PostgreSQL's own parser. Unless it is one statement that makes a routine, says what is wrong. */
export async function parsePostgresRoutine(sql: string): Promise<PostgresRoutine | { readonly fault: string }> {
  const { hasSqlDetails, loadModule, parseSync } = await import('libpg-query');
  await loadModule();
  let statements: (Node | undefined)[];
  try {
    statements = sql.trim() === '' ? [] : (parseSync(sql).stmts ?? []).map(({ stmt }) => stmt);
  } catch (error) {
    if (!hasSqlDetails(error)) throw error;
    return { fault: `does not parse: ${shown(error.message)}` };
  }
  const [only] = statements;
  if (statements.length > 1) return { fault: 'holds more than one statement' };
  if (!only || !('CreateFunctionStmt' in only)) return { fault: 'does not hold a procedure or function' };
  const { is_procedure, replace = false, funcname, parameters = [] } = only.CreateFunctionStmt;
  const inputs = parameters.flatMap((node) => {
    const { mode, argType = {} } = 'FunctionParameter' in node ? node.FunctionParameter : {};
    if (mode === 'FUNC_PARAM_OUT' || mode === 'FUNC_PARAM_TABLE') return [];
    const parts = texts(argType.names);
    const ending = `${argType.pct_type ? '%TYPE' : ''}${argType.arrayBounds ? '[]' : ''}`;
    return [parts.with(-1, `${parts.at(-1)}${ending}`)];
  });
  return { kind: is_procedure ? 'procedure' : 'function', replaces: replace, name: texts(funcname), inputs };
}

function texts(nodes: readonly Node[] = []): string[] {
  return nodes.map((node) => ('String' in node ? (node.String.sval ?? '') : ''));
}
