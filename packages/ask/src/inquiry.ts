import type {
  AgentSession,
  Envelope,
  Failed,
  FailureKind,
  MetricInfo,
  Receipt,
  Refused,
  SessionMetricsQuery,
  SessionQueryOptions,
} from '@sqlmoat/core';
import { CallProblemError } from '@sqlmoat/core/calls';
import type { AskExample } from '@sqlmoat/core/config';
import { exhausted, UNANSWERABLE, unsafeRequest } from './endings.js';
import type { Client, Prompt, Reply } from './model/client.js';
import { CANCELLED } from './model/faults.js';
import { readMetrics, readReview, readSafety, readSql, readText } from './model/replies.js';
import * as prompts from './prompts.js';
import { pickExamples } from './schema/examples.js';
import { describeMetrics } from './schema/metrics.js';
import { Schema } from './schema/schema.js';
import type { Settings } from './settings.js';
import { counted, cut } from './text.js';
import type { AskOutcome, Attempt, Step } from './types.js';

/** No other SQL would help, and the text of the first two is for the owner and not for a model. */
const BEYOND_REPAIR: readonly FailureKind[] = ['config', 'driver_missing', 'auth', 'network', 'timeout'];
/** The only warnings that the model gets. The others depend on the rows, or come from the engine. */
const TRAPS = ['fan_trap', 'chasm_trap'];
const MAX_RESTATED = 10_000;

/** What an inquiry works with. */
export interface Means {
  readonly session: AgentSession;
  readonly client: Client;
  readonly settings: Settings;
  /** The source and the question, for every call on the session. */
  readonly call: SessionQueryOptions & { readonly question: string };
  /** Which of the owner's examples the model may see. */
  readonly shows: (example: AskExample) => boolean;
  readonly onStep?: (step: Step) => void;
}

/** A round that gave no answer. */
interface Miss extends prompts.Lesson {
  /** What the caller is told, where that is not the `problem`. */
  readonly cause?: string;
  readonly stopped?: Refused | Failed;
}

/** One question's way through the safety check and the rounds. */
export class Inquiry {
  readonly attempts: Attempt[] = [];
  readonly #means: Means;
  readonly #misses: Miss[] = [];
  #round = 0;
  #restated = '';
  #warned = false;
  #metrics: readonly MetricInfo[] = [];

  constructor(means: Means) {
    this.#means = means;
  }

  /** Yields an outcome that a query's audit row stands for. Throws a `CallProblemError` for one that needs its own. */
  async run(): Promise<AskOutcome> {
    const { session, call, settings, shows } = this.#means;
    const verdict = readSafety(await this.#consult('safety', prompts.safetyPrompt(call.question)));
    if (!verdict?.passed) throw new CallProblemError(unsafeRequest(call.question, verdict));

    const schema = await this.#readSchema();
    const shown = pickExamples((await session.askExamples(call)).filter(shows), call.question);
    for (;;) {
      this.#round++;
      const result = await this.#refine(schema, shown);
      if ('status' in result) return result;
      this.#misses.push(result);
      if (this.#round < settings.rounds) continue;
      const ending = exhausted(this.#round, result.cause ?? result.problem, result.stopped);
      if (result.sql === undefined) throw new CallProblemError(ending);
      return { ...ending, audit_id: this.attempts.at(-1)?.audit_id };
    }
  }

  async #readSchema(): Promise<Schema> {
    const { session, call, settings } = this.#means;
    this.#tell('schema');
    const described = await session.describe({ ...call, audit: false });
    if (described.status !== 'ok') throw new CallProblemError(described);
    if (described.objects.length === 0) throw new CallProblemError(UNANSWERABLE);
    this.#tell('schema', `${counted(described.objects.length, 'table')} in scope`);
    const listed = await session.metrics({ ...call, audit: false });
    if (listed.status !== 'ok') throw new CallProblemError(listed);
    this.#metrics = listed.metrics;
    return new Schema(described.dialect, described.objects, settings);
  }

  /** One round: rewrite, generate, run, analyse, reflect. */
  async #refine(schema: Schema, examples: readonly AskExample[]): Promise<AskOutcome | Miss> {
    const { question } = this.#means.call;
    const excerpt = () => schema.excerpt(`${question}\n${this.#restated}\n${this.#misses.at(-1)?.sql ?? ''}`);
    const basis = { question, dialect: schema.dialect, lessons: this.#misses };

    const rewritten = await this.#consult('rewrite', prompts.rewritePrompt({ ...basis, schema: excerpt().text }));
    this.#restated = cut(readText('question', rewritten) ?? question, MAX_RESTATED);
    this.#tell('rewrite', this.#restated);

    // The restated question may name tables that the first pick lacked.
    const { text, tables, whole } = excerpt();
    if (!whole) this.#tell('rewrite', `Tables picked: ${tables.join(', ')}`);
    const briefing = {
      ...basis,
      schema: text,
      metrics: describeMetrics(this.#metrics, `${question}\n${this.#restated}`),
    };
    const generated = await this.#consult('generate', prompts.generatePrompt(briefing, this.#restated, examples));
    const chosen = this.#metrics.length > 0 ? readMetrics(generated) : undefined;
    if (chosen) return this.#answerByMetrics(briefing, chosen);
    const sql = readSql(generated);
    if (sql === undefined)
      return this.#miss('generate', { problem: "The model's reply held no query that could be read." });
    if (sql === '') {
      if (whole || this.#round === this.#means.settings.rounds) throw new CallProblemError(UNANSWERABLE);
      return this.#miss('generate', {
        problem: 'The tables described were not enough. Name others, or use other words.',
      });
    }
    this.#tell('generate', sql);

    const result = await this.#query(sql);
    if (result.status === 'ok') return this.#review(briefing, sql, result);
    if (result.status === 'failed' ? BEYOND_REPAIR.includes(result.failure.kind) : this.#isFinal(result)) return result;
    return this.#miss('run', { sql, problem: wordsFor(result), stopped: result });
  }

  async #answerByMetrics(briefing: prompts.Briefing, query: SessionMetricsQuery): Promise<AskOutcome | Miss> {
    const { session, call } = this.#means;
    const asked = JSON.stringify(query);
    this.#tell('generate', asked);
    this.#tell('run');
    const result = await session.queryMetrics({ ...call, ...query });
    const sql = (result.status === 'ok' && result.receipt.sql) || asked;
    this.#noteAttempt(sql, result);
    if (result.status === 'ok') return this.#review(briefing, sql, result);
    // The metrics were just listed, so a `config` failure is about the model's own arguments.
    const isFinal =
      result.status === 'failed'
        ? result.failure.kind !== 'config' && BEYOND_REPAIR.includes(result.failure.kind)
        : this.#isFinal(result);
    return isFinal ? result : this.#miss('run', { sql, problem: wordsFor(result), stopped: result });
  }

  async #query(sql: string): Promise<Envelope> {
    this.#tell('run');
    const result = await this.#means.session.query(sql, this.#means.call);
    this.#noteAttempt(sql, result);
    return result;
  }

  #noteAttempt(sql: string, result: Envelope): void {
    this.attempts.push({
      sql,
      status: result.status,
      ...(result.status === 'refused' && { rule: result.refusal.rule }),
      ...(result.status === 'failed' && { kind: result.failure.kind }),
      audit_id: result.audit_id,
    });
  }

  async #review(
    briefing: prompts.Briefing,
    sql: string,
    result: Envelope & { status: 'ok' },
  ): Promise<AskOutcome | Miss> {
    const { sendRows, rowTokens, rounds } = this.#means.settings;
    const { data, receipt, audit_id } = result;
    const size = counted(data.rows.length, 'row');
    const warnings = trapsOf(receipt);
    for (const note of [size, ...warnings]) this.#tell('run', note);
    const metrics = receipt.metrics?.map(({ name }) => name);
    const finding = {
      sql,
      metrics,
      warnings,
      rows: sendRows ? prompts.markedRows(data, receipt, rowTokens) : undefined,
    };
    const miss = (step: Step['name'], problem: string, cause = problem): Miss =>
      this.#miss(step, { sql, cause, problem: [problem, ...warnings].join(' ') });

    let answer: string | undefined;
    if (sendRows) {
      answer = readText('answer', await this.#consult('analyse', prompts.analysePrompt(briefing, finding)));
      if (answer === undefined) return miss('analyse', "The query ran, but the model's summary could not be read.");
    }
    const review = readReview(await this.#consult('reflect', prompts.reflectPrompt(briefing, finding, answer)));
    const firstWarning = warnings.length > 0 && !this.#warned;
    this.#warned ||= firstWarning;
    if (!review) return miss('reflect', "The query ran, but the model's review could not be read.");
    // The reviewer's words can quote rows, and a refusal carries none.
    if (!review.passed)
      return miss('reflect', `The review said NO-GO. ${review.note}`.trim(), 'The review said NO-GO.');
    // Some fan-outs are meant, so the generator hears of one once and may then keep it.
    if (firstWarning && this.#round < rounds) return miss('reflect', 'The query ran, but its joins need another look.');
    this.#tell('reflect', 'GO');
    answer ??= `The query returned ${size}${data.truncated ? ', cut at a limit' : ''}. The model saw no rows.`;
    return { status: 'ok', answer, sql, data, receipt, audit_id };
  }

  #isFinal({ refusal }: Refused): boolean {
    return refusal.rule === 'audit_unavailable' || this.#means.call.signal?.aborted === true;
  }

  #consult(step: Step['name'], prompt: Prompt): Promise<Reply> {
    if (this.#means.call.signal?.aborted) throw new CallProblemError(CANCELLED);
    this.#tell(step);
    return this.#means.client.send(prompt, (note) => this.#tell(step, note));
  }

  #miss(step: Step['name'], miss: Miss): Miss {
    this.#tell(step, miss.problem);
    return miss;
  }

  #tell(name: Step['name'], note?: string): void {
    this.#means.onStep?.({ name, round: this.#round, ...(note !== undefined && { note }) });
  }
}

function wordsFor(result: Refused | Failed): string {
  if (result.status === 'refused') {
    const { rule, detail, remediation } = result.refusal;
    // An agent is sent to a tool, which this model does not have.
    const advice = remediation.replaceAll('search_objects', 'the schema');
    return `The query was refused (${rule}). ${detail} ${advice}`;
  }
  const { kind, code, message, hint } = result.failure;
  const advice = hint ? ` ${hint.replaceAll('search_objects', 'the schema')}` : '';
  return `The query failed (${code ? `${kind}: ${code}` : kind}). ${message}${advice}`;
}

function trapsOf({ warnings = [] }: Receipt): string[] {
  return warnings
    .filter(({ rule }) => TRAPS.includes(rule))
    .map(({ rule, detail, remediation = '' }) => `Warning (${rule}): ${detail} ${remediation}`.trim());
}
