import { setImmediate } from 'node:timers/promises';
import type { AuditRecord } from '@sqlmoat/core';
import { stateKey } from '../keys.js';
import { whenUnlocked } from '../locks.js';
import { Chain } from './chain.js';
import { AuditLog, fileOf } from './log.js';
import type { PruneOptions, Pruning } from './prune.js';
import { AuditStore } from './store.js';

/** The log in `audit.db`. */
export class LocalAudit extends AuditStore {
  readonly #home: string;
  readonly #log: AuditLog;

  constructor(home: string) {
    const log = new AuditLog(home);
    super({
      async rows(sql, ...values) {
        // A long scan must leave room for calls and signals between its pages.
        await setImmediate();
        return whenUnlocked(() =>
          fileOf(log)
            .database.prepare(sql)
            .all(...values),
        );
      },
    });
    this.#home = home;
    this.#log = log;
  }

  async write(record: AuditRecord): Promise<void> {
    return this.#log.write(record);
  }

  check(waitMs?: number): Promise<void> {
    return this.#log.check(waitMs);
  }

  trim(before: Date | string, options?: PruneOptions): Promise<Pruning> {
    return this.#log.trim(before, options);
  }

  close(): void {
    this.#log.close();
  }

  protected async chain(): Promise<Chain> {
    return new Chain(stateKey('audit', this.#home));
  }
}
