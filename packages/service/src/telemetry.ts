import { context, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import type { Failed, Refused } from '@sqlmoat/core';
import { type Answer, isProblem, VERSION } from '@sqlmoat/mcp';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

/** What is known of a call before it runs. */
export interface CallLabels {
  readonly route: string;
  readonly tool: string;
  readonly principal: string;
  /** They may carry the caller's trace context. */
  readonly headers: Headers;
}

/** The service's metrics and spans. Neither holds SQL, and metrics, which need no token on loopback, name no caller or source. */
export class Telemetry {
  readonly registry = new Registry();
  readonly requests = new Counter({
    name: 'sqlmoat_http_requests_total',
    help: 'HTTP requests answered.',
    labelNames: ['path', 'status'],
    registers: [this.registry],
  });
  readonly reloads = new Counter({
    name: 'sqlmoat_config_reloads_total',
    help: 'Config changes, applied or rejected.',
    labelNames: ['result'],
    registers: [this.registry],
  });
  readonly #calls = new Counter({
    name: 'sqlmoat_calls_total',
    help: 'Tool calls and queries. The cause is the rule of a refusal or the kind of a failure.',
    labelNames: ['route', 'outcome', 'cause'],
    registers: [this.registry],
  });
  readonly #seconds = new Histogram({
    name: 'sqlmoat_call_duration_seconds',
    help: 'The time to answer a call, waiting included.',
    labelNames: ['route'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30],
    registers: [this.registry],
  });
  readonly #open = new Gauge({
    name: 'sqlmoat_calls_in_flight',
    help: 'Calls that are running or waiting.',
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  /** Counts, times and traces one call. */
  observe({ route, tool, principal, headers }: CallLabels, call: () => Promise<Answer>): Promise<Answer> {
    const parent = propagation.extract(context.active(), headers, {
      keys: (carrier) => [...carrier.keys()],
      get: (carrier, key) => carrier.get(key) ?? undefined,
    });
    const attributes = { 'sqlmoat.route': route, 'sqlmoat.tool': tool, 'sqlmoat.principal': principal };
    const tracer = trace.getTracer('sqlmoat', VERSION);
    return tracer.startActiveSpan(`sqlmoat ${tool}`, { kind: SpanKind.SERVER, attributes }, parent, async (span) => {
      const stop = this.#seconds.startTimer({ route });
      let labels = { outcome: 'failed', cause: 'other' };
      this.#open.inc();
      try {
        const answer = await call();
        labels = outcomeOf(answer);
        if ('audit_id' in answer) span.setAttribute('sqlmoat.audit_id', String(answer.audit_id));
        return answer;
      } finally {
        this.#open.dec();
        this.#calls.inc({ route, ...labels });
        stop();
        span.setAttributes({ 'sqlmoat.outcome': labels.outcome, 'sqlmoat.cause': labels.cause || undefined });
        if (labels.outcome === 'failed') span.setStatus({ code: SpanStatusCode.ERROR });
        span.end();
      }
    });
  }
}

function outcomeOf(answer: Answer): { outcome: string; cause: string } {
  if (!isProblem(answer)) return { outcome: 'ok', cause: '' };
  const { refusal, failure } = answer as Partial<Pick<Refused, 'refusal'> & Pick<Failed, 'failure'>>;
  return refusal ? { outcome: 'refused', cause: refusal.rule } : { outcome: 'failed', cause: failure?.kind ?? 'other' };
}
