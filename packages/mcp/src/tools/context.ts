import type { ContextCall } from '@sqlmoat/context';
import type { Config, Moat } from '@sqlmoat/core';
import type { WriteScope } from '@sqlmoat/core/config';
import * as z from 'zod';
import { source } from './arguments.js';
import { type Answer, defineTool, type Tool, type ToolSpec } from './tool.js';

type Library = typeof import('@sqlmoat/context');

const folder = z.string().describe("The folder's ID, from the owner; never a path");
const plan_id = z.string();
const APPROVAL = 'It answers approval_required until the owner approves; then call it again.';

/** Opens a source for a caller's context tools, if its owner has turned them on. */
export type ContextSources = Moat['contextSource'];

/** A tool that still lacks its way to the sources. */
type ContextTool = (open: ContextSources) => Tool;

/** A tool that loads the package at its first call, and acts on the source that its arguments name. */
function contextTool<Shape extends z.ZodRawShape>(
  spec: Omit<ToolSpec<Shape>, 'run' | 'operation'>,
  run: (library: Library, call: ContextCall, args: z.output<z.ZodObject<Shape>>) => Promise<Answer>,
): ContextTool {
  return (open) =>
    defineTool({
      ...spec,
      operation: spec.name,
      input: { ...spec.input, source },
      async run(args, context) {
        const call = { ...context, open, source: (args as { source?: string }).source || undefined };
        return run(await import('@sqlmoat/context'), call, args as z.output<z.ZodObject<Shape>>);
      },
    });
}

// No tool resolves a context or overwrites an edited file: both are for the owner.
const packTools = (): ContextTool[] => [
  contextTool(
    {
      name: 'context_pull',
      description: "Write the database's DDL, metadata and masked samples into a folder. Then read its INDEX.md.",
      writes: true,
      input: { folder },
    },
    (library, call, { folder }) => library.pull(call, { folder }),
  ),
  contextTool(
    {
      name: 'context_classify',
      description: "List each object's context and suggestions. A folder of plain SQL files also gets a sorted copy.",
      writes: true,
      input: { folder },
    },
    (library, call, { folder }) => library.classify(call, { folder }),
  ),
  contextTool(
    {
      name: 'context_propose',
      description: 'Suggest a context for an unresolved object. Only the owner can confirm it.',
      writes: true,
      input: { folder, object: z.string().describe('Its name, id or path'), context: z.string() },
    },
    (library, call, args) => library.propose(call, args),
  ),
  contextTool(
    {
      name: 'context_apply',
      description: `Carry out the owner's plan of file moves. With in_place: ${APPROVAL}`,
      writes: true,
      input: { plan_id, in_place: z.boolean().optional() },
    },
    (library, call, args) => library.applyFilePlan(call, { plan: args.plan_id, inPlace: args.in_place }),
  ),
];

const SCOPE_TOOLS: Readonly<Record<WriteScope, () => ContextTool[]>> = {
  metadata_context_write: () => [
    contextTool(
      {
        name: 'context_index_sync',
        description: `Write a pulled pack's objects to DB_METADATA_CONTEXT. In owner mode: ${APPROVAL}`,
        writes: true,
        input: {
          folder,
          actor_id: z.int().positive().describe('Given by the user; never guess it'),
          mode: z.enum(['inventory', 'owner']).optional(),
          only: z.array(z.string()).optional().describe('Name patterns, for a partial sync'),
          deactivate_missing: z.boolean().optional(),
        },
      },
      (library, call, { folder, mode, only, actor_id: actorId, deactivate_missing: deactivateMissing }) =>
        library.syncIndex(call, { folder, mode, only, actorId, deactivateMissing }),
    ),
    contextTool(
      {
        name: 'context_index_search',
        description: 'Search DB_METADATA_CONTEXT by name, column, context, description or tag.',
        input: { text: z.string().optional() },
      },
      (library, call, { text }) => library.searchIndex(call, { text }),
    ),
  ],
  routine_write: () => [
    contextTool(
      {
        name: 'routine_plan',
        description: "After editing a pulled procedure's or function's body, check it and get a diff and a plan_id.",
        writes: true,
        input: {
          folder,
          file: z.string().optional().describe('Relative to the folder; default: every edited routine'),
        },
      },
      (library, call, { folder, file }) => library.planRoutines(call, { folder, file }),
    ),
    contextTool(
      { name: 'routine_apply', description: `Deploy a plan. ${APPROVAL}`, writes: true, input: { plan_id } },
      (library, call, args) => library.applyRoutines(call, { plan: args.plan_id }),
    ),
  ],
};

/** The tools of the sources that set `context.mcp`, and of the write scopes that those sources turn on. */
export function contextTools({ sources }: Config, open: ContextSources): readonly Tool[] {
  const enabled = Object.entries(sources).filter(([, { context }]) => context?.mcp);
  const offer = (tools: () => ContextTool[], to: typeof enabled): Tool[] =>
    to.length === 0
      ? []
      : tools().map((tool) => (to.length === 1 ? { ...tool(open), source: to[0]?.[0] } : tool(open)));
  const withScope = (scope: string): typeof enabled =>
    enabled.filter(([, { write_scopes = [] }]) => write_scopes.some((each) => each === scope));
  return [
    ...offer(packTools, enabled),
    ...Object.entries(SCOPE_TOOLS).flatMap(([scope, tools]) => offer(tools, withScope(scope))),
  ];
}
