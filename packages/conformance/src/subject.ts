import type { Limits, Value } from '@sqlmoat/core/driver';
import { openUngated } from '@sqlmoat/core/testing';
import { expect, type TestContext } from 'vitest';
import type { Absent, Fixture, Probe } from './fixture.js';

type OpenedSource = ReturnType<typeof openUngated>;
type Result = Awaited<ReturnType<OpenedSource['run']>>;

/** Well short of the default deadline, so that an engine's own timeout cannot pass for a cancel. */
const PATIENCE = { timeout: 15_000, interval: 50 };
/** Where the server's work cannot be seen, a query is taken to be running after this long. */
const BLIND_WAIT_MS = 1000;

/** The driver under test, with the steps that the cases share. */
export class DriverUnderTest {
  readonly #makeFixture: () => Fixture | Promise<Fixture>;
  readonly #sources: OpenedSource[] = [];
  #prepared: Promise<void> | undefined;
  /** Set by `prepare`, before any case runs. */
  fixture!: Fixture;

  constructor(makeFixture: () => Fixture | Promise<Fixture>) {
    this.#makeFixture = makeFixture;
  }

  prepare(): Promise<void> {
    this.#prepared ??= (async (): Promise<void> => {
      this.fixture = await this.#makeFixture();
      for (const sql of this.fixture.setUp) await this.fixture.admin(sql);
    })();
    return this.#prepared;
  }

  /** Opens the driver behind core's deadline, caps and classification, but no gate. It is closed after the case. */
  open({ url = this.fixture.url, ...limits }: Partial<Limits> & { url?: string } = {}): OpenedSource {
    const source = openUngated(this.fixture.driver, { url, dialect: this.fixture.dialect, limits });
    this.#sources.push(source);
    return source;
  }

  async close(source: OpenedSource): Promise<void> {
    this.#sources.splice(this.#sources.indexOf(source), 1);
    await source.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all(this.#sources.splice(0).map((source) => source.close()));
  }

  async count(probe: Probe): Promise<number> {
    return typeof probe === 'string' ? Number((await this.fixture.admin(probe))[0]?.[0]) : probe();
  }

  /** Waits for a probe to pass a test. */
  async until(probe: Probe, passes: (count: number) => boolean): Promise<void> {
    await expect.poll(() => this.count(probe), PATIENCE).toSatisfy(passes);
  }

  async expectIdle(): Promise<void> {
    const { running } = this.fixture;
    if (!isAbsent(running)) await this.until(running, (count) => count === 0);
  }

  async expectWorking(source: OpenedSource): Promise<void> {
    expect(rowsOf(await source.run(`SELECT id FROM ${this.fixture.parcels} WHERE id = 7`))).toEqual([[7]]);
  }

  /** Starts the slow query, and returns once the server is working on it. */
  async startSlow(source: OpenedSource): Promise<{ result: Promise<Result>; abort(): Promise<Result> }> {
    const { slow, running } = this.fixture;
    await this.expectIdle();
    const controller = new AbortController();
    const result = source.run(slow, { signal: controller.signal });
    if (isAbsent(running)) await new Promise((resolve) => setTimeout(resolve, BLIND_WAIT_MS));
    else await this.until(running, (count) => count > 0);
    return {
      result,
      abort() {
        controller.abort();
        return result;
      },
    };
  }
}

/** A part of the fixture. If the engine cannot have it, the case is skipped with the declared reason. */
export function need<T>(context: TestContext, part: T | Absent): T {
  return isAbsent(part) ? context.skip(part.absent) : part;
}

/** The rows of a result that must be ok. */
export function rowsOf(result: Result): readonly (readonly Value[])[] {
  if (result.status !== 'ok') throw new Error(`Expected rows, but got ${JSON.stringify(result)}`);
  return result.data.rows;
}

function isAbsent(part: unknown): part is Absent {
  return typeof part === 'object' && part !== null && 'absent' in part;
}
