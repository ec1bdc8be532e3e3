import type { Command } from 'commander';

/** A command's file. `define` adds its arguments, options, subcommands and action. */
interface CommandModule {
  define(command: Command): void;
}

/** Every command, in the order of `--help`. Only the one that runs is loaded. */
export const COMMANDS: readonly (readonly [name: string, summary: string, load: () => Promise<CommandModule>])[] = [
  ['demo', 'Tour a small generated shop: an answer, a refusal, a mask, a tenant filter', () => import('./demo.js')],
  ['query', 'Run one read-only query through the policy', () => import('./query.js')],
  ['check', 'Say whether a query would be allowed, without running it', () => import('./check.js')],
  ['schema', 'Show exactly what an agent can see', () => import('./schema.js')],
  ['metrics', 'List and work out agreed figures, such as revenue', () => import('./metrics.js')],
  ['ask', 'Answer a question in plain language, with a model behind the guard', () => import('./ask.js')],
  ['init', 'Draft a policy from a live database', () => import('./init.js')],
  ['doctor', 'Check the config, drivers, connections, policy and logins', () => import('./doctor.js')],
  ['test', "Run the config's tests, and check that principals share no rows", () => import('./test.js')],
  ['mcp', 'Serve MCP on stdio, for one client', () => import('./mcp.js')],
  ['serve', 'Serve MCP and HTTP to many agents, each with a token', () => import('./serve.js')],
  ['console', 'See in a browser what each agent can see, and what it did', () => import('./console.js')],
  ['audit', 'Read, export, verify and prune the audit log', () => import('./audit.js')],
  ['state', 'Move the local state into the database that replicas share', () => import('./state.js')],
  ['profile', 'Keep connection URLs encrypted', () => import('./profile.js')],
  ['token', 'Create, list and revoke bearer tokens', () => import('./token.js')],
  ['owner', "Set the owner's passphrase", () => import('./owner.js')],
  ['approvals', 'List and grant the requests that wait for the owner', () => import('./approvals.js')],
  ['folder', 'Register the folders that context packs may use', () => import('./folder.js')],
  ['context', "Pull the database's structure into files, and classify and index it", () => import('./context.js')],
  ['routine', 'Plan and apply an edit to a procedure or function', () => import('./routine.js')],
];
