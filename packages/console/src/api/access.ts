import { ConfigError } from '@sqlmoat/core';
import * as z from 'zod';
import { name, operation, passphrase } from './operation.js';

const DAY_MS = 86_400_000;

const confirmed = { passphrase: passphrase.optional() };

/** Each change is audited before it takes effect, so that none is made without its row. */
export const ACCESS = {
  'access.tokens': operation({}, (_, { state }) => state.tokens.list()),

  /** With no principal, it makes an admin token. This answer is the only place where a token is ever shown. */
  'access.createToken': operation(
    { name, principal: name.nullable(), days: z.int().min(1).max(36_500).optional(), ...confirmed },
    async ({ name, principal, days, passphrase }, visit) => {
      const { tokens } = visit.state;
      if (principal !== null && !Object.hasOwn(visit.owner.config.config.principals ?? {}, principal)) {
        throw new ConfigError(`The config has no principal named ${principal}.`);
      }
      await visit.confirm(passphrase, 'A new token lets its holder in.');
      const expiresAt = days === undefined ? undefined : new Date(Date.now() + days * DAY_MS);
      const created = await tokens.create({ name, principal, expiresAt });
      try {
        await visit.audit({ operation: 'token_create', params: [created.id, name, created.role, principal ?? name] });
      } catch (error) {
        await tokens.revoke(created.id);
        throw error;
      }
      return { id: created.id, token: created.token };
    },
  ),

  'access.revokeToken': operation({ id: name }, async ({ id }, visit) => {
    const { tokens } = visit.state;
    if (!(await tokens.list()).some((token) => token.id === id)) throw new ConfigError('That token is already gone.');
    await visit.audit({ operation: 'token_revoke', params: [id] });
    return tokens.revoke(id);
  }),

  'access.approvals': operation({}, (_, { state }) => state.approvals.list()),

  'access.grant': operation({ id: name, ...confirmed }, async ({ id, passphrase }, visit) => {
    const { approvals } = visit.state;
    const { summary } = await approvals.get(id);
    // With none set, whoever can start a console could grant their own request. The demo's approvals are make-believe.
    if (!visit.desk.host.isDemo) await visit.state.owner.requireSet();
    await visit.confirm(passphrase, 'Granting an approval needs the passphrase.');
    await visit.audit({ operation: 'approval_grant', params: [id], sql: summary });
    return approvals.grantAsOwner(id);
  }),

  'access.deny': operation({ id: name }, async ({ id }, visit) => {
    const { approvals } = visit.state;
    const { summary } = await approvals.get(id);
    await visit.audit({ operation: 'approval_deny', params: [id], sql: summary });
    return approvals.deny(id);
  }),
};
