import { setTimeout } from 'node:timers/promises';
import { propose, replaceText } from '@sqlmoat/admin/staging';
import type { Moat } from '@sqlmoat/core';
import { parseConfigData, readConfigText } from '@sqlmoat/core/config';
import type { Consent, State } from '@sqlmoat/store';

const POLL_MS = 1000;
const UNMASK_PHONE = {
  path: ['sources', 'shop', 'tables', 'customers', 'columns', 'phone', 'unless_role'],
  from: undefined,
  to: ['support'],
};

/** Plays an admin who asks to show phone numbers to support, and makes that change if the owner grants it. */
export async function playAdmin(moat: Moat, state: State, path: string): Promise<{ close(): Promise<void> }> {
  const { id, name } = await state.tokens.create({ name: 'policy-bot', principal: null });
  const admin = moat.agentSession({ principal: name, route: 'admin', tokenId: id });
  const text = readConfigText(path);
  const base = { data: await parseConfigData(text) };
  const { text: next, account } = await propose(moat.ownerSession(), { base, changes: [UNMASK_PHONE] }, text, path);
  const summary = [`${name} will change sqlmoat.yaml:`, ...account].join('\n');
  const ask = (): Promise<Consent> =>
    state.approvals.require({ caller: `token:${id}`, operation: 'reload_config', payload: next, summary });
  const stop = new AbortController();
  let consent = await ask();
  const wait = async (): Promise<void> => {
    while (!consent.granted) {
      await setTimeout(POLL_MS, undefined, { signal: stop.signal });
      const isGone = !(await state.approvals.list()).some((approval) => approval.id === consent.approval_id);
      if (isGone && Date.parse(consent.expires_at) > Date.now()) return;
      consent = await ask();
    }
    await replaceText(path, text, next);
    await admin.record({ status: 'ok' }, { operation: 'admin_reload_config', sql: account.join('\n') });
  };
  // It also ends if the owner has changed the file meanwhile, as a real admin's request would.
  const waiting = wait().catch(() => undefined);
  return {
    close() {
      stop.abort();
      return waiting;
    },
  };
}
