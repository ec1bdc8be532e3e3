import * as z from 'zod/mini';
import type { WriteScope } from '../config/context.js';
import type { Config } from '../config/schema.js';
import { source } from './arguments.js';
import { type ContextCall, type ContextPackage, missingPackage, type ToolHost } from './host.js';
import { type Answer, defineTool, type Tool, type ToolSpec } from './tool.js';

const folder = z.string().check(z.describe("The folder's ID, from the owner; never a path"));
const plan_id = z.string();
const APPROVAL = 'It answers approval_required until the owner approves; then call it again.';

/** A tool that still lacks its host. */
type ContextTool = (host: ToolHost) => Tool;

/** A tool that loads the package at its first call, and acts on the source that its arguments name. */
function contextTool<Shape extends z.core.$ZodShape>(
  spec: Omit<ToolSpec<Shape>, 'run' | 'operation'>,
  run: (library: ContextPackage, call: ContextCall, args: z.output<z.ZodMiniObject<Shape>>) => Promise<Answer>,
): ContextTool {
  return (host) =>
    defineTool({
      ...spec,
      operation: spec.name,
      input: { ...spec.input, source },
      async run(args, context) {
        const call = {
          ...context,
          open: host.contextSource,
          source: (args as { source?: string }).source || undefined,
        };
        const library = await host.loadContext(context.session).catch(() => undefined);
        if (!library)
          return context.session.record(missingPackage('@sqlmoat/context', host), {
            operation: spec.name,
            source: call.source,
          });
        return run(library, call, args as z.output<z.ZodMiniObject<Shape>>);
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
      input: { folder, object: z.string().check(z.describe('Its name, id or path')), context: z.string() },
    },
    (library, call, args) => library.propose(call, args),
  ),
  contextTool(
    {
      name: 'context_apply',
      description: `Carry out the owner's plan of file moves. With in_place: ${APPROVAL}`,
      writes: true,
      input: { plan_id, in_place: z.optional(z.boolean()) },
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
          actor_id: z.int().check(z.positive()).check(z.describe('Given by the user; never guess it')),
          mode: z.optional(z.enum(['inventory', 'owner'])),
          only: z.optional(z.array(z.string())).check(z.describe('Name patterns, for a partial sync')),
          deactivate_missing: z.optional(z.boolean()),
        },
      },
      (library, call, { folder, mode, only, actor_id: actorId, deactivate_missing: deactivateMissing }) =>
        library.syncIndex(call, { folder, mode, only, actorId, deactivateMissing }),
    ),
    contextTool(
      {
        name: 'context_index_search',
        description: 'Search DB_METADATA_CONTEXT by name, column, context, description or tag.',
        input: { text: z.optional(z.string()) },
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
          file: z.optional(z.string()).check(z.describe('Relative to the folder; default: every edited routine')),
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
export function contextTools({ sources }: Config, host: ToolHost): readonly Tool[] {
  const enabled = Object.entries(sources).filter(([, { context }]) => context?.mcp);
  const offer = (tools: () => ContextTool[], to: typeof enabled): Tool[] =>
    to.length === 0
      ? []
      : tools().map((tool) => (to.length === 1 ? { ...tool(host), source: to[0]?.[0] } : tool(host)));
  const withScope = (scope: string): typeof enabled =>
    enabled.filter(([, { write_scopes = [] }]) => write_scopes.some((each) => each === scope));
  return [
    ...offer(packTools, enabled),
    ...Object.entries(SCOPE_TOOLS).flatMap(([scope, tools]) => offer(tools, withScope(scope))),
  ];
}
