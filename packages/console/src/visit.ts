import { identityOf } from '@sqlmoat/admin';
import { withoutValues } from '@sqlmoat/admin/staging';
import { type Attributes, ConfigError, type Identity, type OwnerSession } from '@sqlmoat/core';
import type { AuditEntry } from '@sqlmoat/core/calls';
import type { AuditRow, State } from '@sqlmoat/store';
import type { Desk } from './desk.js';
import { turnAway } from './errors.js';
import { type Login, ROUTE } from './login.js';

/** One request of the signed-in owner: all that an operation works with. */
export class Visit {
  readonly desk: Desk;
  readonly state: State;
  readonly owner: OwnerSession;
  /** Aborts once the browser no longer waits. */
  readonly signal: AbortSignal;
  readonly #login: Login;
  readonly #request: Request;
  readonly #identity: Identity;

  constructor(desk: Desk, login: Login, request: Request) {
    const { host } = desk;
    this.desk = desk;
    this.state = host.state;
    this.signal = request.signal;
    this.#login = login;
    this.#request = request;
    this.#identity = { route: ROUTE, clientAddress: host.addressOf(request) };
    this.owner = host.moat.ownerSession(this.#identity);
  }

  /** The owner, through the eyes of `anyone`, `principal:NAME`, `role:NAME`, or whoever made `call:AUDIT_ID`. */
  async as(caller: string, attributes?: Attributes): Promise<OwnerSession> {
    const [, kind, name = ''] = /^(principal|role|call):(.*)$/s.exec(caller) ?? [];
    let identity: Identity = kind === 'principal' ? { principal: name } : kind === 'role' ? { roles: [name] } : {};
    if (kind === 'call') {
      const row = await this.auditRow(name);
      identity = identityOf(row, row.source ?? '', this.owner.config.config);
    } else if (!kind && caller !== 'anyone') throw new ConfigError(`${caller} is not a caller.`);
    const all = attributes ? { ...identity.attributes, ...attributes } : identity.attributes;
    return this.owner.as({ ...identity, ...this.#identity, attributes: all });
  }

  async auditRow(id: string): Promise<AuditRow> {
    const row = await this.state.audit.show(id);
    if (!row) throw new ConfigError('The audit log has no such row. It may have been pruned.');
    return row;
  }

  /** Where a passphrase is set, throws the HTTP error unless this is it. The pages then ask for it, and say `why`. */
  async confirm(passphrase: string | undefined, why: string): Promise<void> {
    if (!(await this.state.owner.isSet())) return;
    if (passphrase === undefined) throw turnAway(403, 'needs_passphrase', why);
    await this.#login.verify(this.#request, passphrase);
  }

  /** Writes a change's audit row, or throws the HTTP error. */
  async audit(entry: AuditEntry): Promise<void> {
    const { status } = await this.owner.record({ status: 'ok' }, entry);
    if (status !== 'ok')
      throw turnAway(503, 'audit_unavailable', 'The audit log cannot be written, so nothing was changed.');
  }

  /** A text without what the config takes from the environment, which may be a credential. */
  discreet(text: string): string {
    return withoutValues(text, this.desk.host.live.text ?? '');
  }
}
