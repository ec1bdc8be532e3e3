import { afterEach, beforeEach, describe } from 'vitest';
import { discoveryCases } from './cases/discovery.js';
import { failureCases } from './cases/failures.js';
import { limitCases } from './cases/limits.js';
import { sessionCases } from './cases/session.js';
import { valueCases } from './cases/values.js';
import type { Fixture } from './fixture.js';
import { DriverUnderTest } from './subject.js';

export { type Absent, absent, type Fixture, type Probe, type Provocation } from './fixture.js';

/**
 * Declares the vitest cases that every driver must pass. `makeFixture` is called once, before the first case that
 * runs, so it may use a server that a hook has started.
 */
export function conformance(name: string, makeFixture: () => Fixture | Promise<Fixture>): void {
  describe(`conformance of ${name}`, () => {
    const subject = new DriverUnderTest(makeFixture);
    beforeEach(() => subject.prepare());
    afterEach(() => subject.closeAll());
    sessionCases(subject);
    limitCases(subject);
    valueCases(subject);
    failureCases(subject);
    discoveryCases(subject);
  });
}
