import {
  type Draft,
  expectText,
  FileChanged,
  isDirty,
  type Proposal,
  propose,
  replaceText,
  showChange,
  withoutValues,
} from '@sqlmoat/admin/staging';
import { ConfigError } from '@sqlmoat/core';
import type { Tool } from '@sqlmoat/mcp';
import type { Approvals } from '@sqlmoat/store';
import * as z from 'zod';
import { type Admin, type AdminCall, adminTool } from './admin-tool.js';

/** The `reload_config` tool. */
export function reloadTool(admin: Admin): Tool {
  const { host, stage } = admin;
  return adminTool(admin, {
    name: 'reload_config',
    description:
      'Validate the staged changes, write them to the config file and make them live. If one may widen access, the ' +
      'answer has an approval_id: ask the owner to grant it, then call again with nothing further staged.',
    writes: true,
    input: { discard: z.boolean().optional().describe('Drop the staged changes instead') },
    async run({ discard }, call) {
      const draft = await stage.current();
      call.entry.sql = draft.changes.map(showChange).join('\n');
      if (discard) {
        call.entry.params = ['discard'];
        stage.draft = undefined;
        return { message: 'The staged changes were dropped.' };
      }
      if (!isDirty(draft) && host.live.problem !== undefined) {
        throw new ConfigError("The config file has changed and is not valid. The service's log tells the owner why.");
      }
      const changes = isDirty(draft)
        ? await publish(admin, draft, call).catch((error: unknown) => {
            if (error instanceof FileChanged) stage.draft = { ...draft, refused: true };
            throw error instanceof ConfigError
              ? new ConfigError(withoutValues(error.message, draft.base.text ?? ''))
              : error;
          })
        : [];
      stage.draft = undefined;
      call.entry.row_count = changes.length;
      if (changes.length === 0) return { changes, message: 'Nothing is staged.' };
      const where = host.state.shared ? ' here, and within a second on each replica that reads the same file' : '';
      return { changes, message: `The changes are saved and live${where}.` };
    },
  });
}

/** Writes a draft to the file and makes it live, or does neither. Gives the account of its changes. */
function publish({ host, owner }: Admin, draft: Draft, call: AdminCall): Promise<readonly string[]> {
  const { live } = host;
  const { path } = live.loaded;
  const { text } = draft.base;
  return live.exclusively(async (swap) => {
    if (path === undefined || text === undefined) {
      throw new ConfigError('This service was started without a config file, so its config cannot be changed.');
    }
    await expectText(path, text);
    if (live.text !== text) throw new FileChanged();
    if (draft.problem !== undefined) throw new ConfigError(draft.problem);
    const proposal = await propose(owner, draft, text, path);
    call.entry.sql = proposal.account.join('\n');
    try {
      await replaceText(path, text, proposal.text, async () => {
        if (proposal.widens) await requireApproval(host.state.approvals, [path, text], proposal, call);
        return swap(proposal.text);
      });
    } catch (error) {
      if (live.text !== text) await swap(text);
      throw error;
    }
    call.undo = () => live.exclusively(() => replaceText(path, proposal.text, text, () => swap(text)));
    host.telemetry.reloads.inc({ result: 'applied' });
    host.log(`${call.session.caller.principal} changed the config.`, { level: 'info', event: 'config_changed' });
    return proposal.account;
  });
}

/** Uses up the owner's approval of exactly this file going from one text to another, or else asks for it and throws. */
async function requireApproval(
  approvals: Approvals,
  [path, from]: readonly [string, string],
  { text, account }: Proposal,
  { session: { caller }, entry, always }: AdminCall,
): Promise<void> {
  const { granted, approval_id, expires_at } = await approvals.require({
    caller: caller.credential ?? '',
    operation: 'reload_config',
    payload: JSON.stringify([path, from, text]),
    summary: [`${caller.principal} will change ${path}:`, ...account].join('\n'),
  });
  entry.params = [approval_id];
  if (granted) return;
  Object.assign(always, { approval_id, expires_at, changes: account });
  throw new ConfigError(
    `These changes may widen access, so they need the owner's approval: \`sqlmoat approvals grant ${approval_id}\`. ` +
      'Then call reload_config again.',
  );
}
