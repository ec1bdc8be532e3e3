import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { ConfigError } from '@sqlmoat/core';

/** The folder for local state: `SQLMOAT_HOME`, or else the platform's data folder. It may not exist yet. */
export function stateHome(env: NodeJS.ProcessEnv = process.env, platform: NodeJS.Platform = process.platform): string {
  // MCP clients pass variables on without a shell to expand the tilde.
  if (env.SQLMOAT_HOME) return resolve(env.SQLMOAT_HOME.replace(/^~(?=$|[/\\])/, () => homedir()));
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'sqlmoat');
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'sqlmoat');
  const data = env.XDG_DATA_HOME;
  return join(data && isAbsolute(data) ? data : join(homedir(), '.local', 'share'), 'sqlmoat');
}

/** The default folder for what can only read local files. With shared state, that would split the log or the pseudonyms. */
export function localOnlyHome(instead: string): string {
  if (!process.env.SQLMOAT_STATE_URL?.trim()) return stateHome();
  throw new ConfigError(`SQLMOAT_STATE_URL is set, so the state is not in local files. Use openState().${instead}.`);
}

/** The path of a file in the state folder, which is made owner-only if it is new or empty. */
export function stateFile(home: string, name: string): string {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw unusable(home, error);
  }
  try {
    if (readdirSync(home).length === 0) chmodSync(home, 0o700);
  } catch {
    // A mounted volume may belong to someone else. Each file in it is owner-only all the same.
  }
  return join(home, name);
}

/** The error for a state file that cannot be read or written. */
export function unusable(path: string, cause: unknown): ConfigError {
  if (cause instanceof ConfigError) return cause;
  const why = cause instanceof Error ? cause.message : String(cause);
  // SQLite reports some writes that find no room, such as those past a quota, as I/O errors.
  const hint = why.includes('disk I/O error') ? ' The disk may be full.' : '';
  const message = `${path} cannot be used (${why}).${hint} SQLMOAT_HOME chooses the folder for local state.`;
  return new ConfigError(message, { cause });
}

/** Whether a file system error has this code. */
export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}
