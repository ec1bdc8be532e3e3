/** A scripted model behind each provider's HTTP API, on loopback. The clients that talk to it are the real ones. */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const STEP_FIELDS = {
  safety: 'is_secure',
  rewrite: 'question',
  generate: 'sql',
  analyse: 'answer',
  reflect: 'decision',
};

type StepName = keyof typeof STEP_FIELDS;
/** An object is sent as the model's JSON, and text as it is. A function takes over the HTTP response. */
type Line = object | string | ((response: ServerResponse, request: Seen) => void);
/** Each step's lines in turn. The last one repeats. */
export type Script = Partial<Record<StepName, Line | Line[]>>;
// biome-ignore lint/suspicious/noExplicitAny: the bodies of four different APIs
type Seen = { step: StepName; path: string; headers: IncomingHttpHeaders; raw: string; body: any; prompt: string };

const DEFAULTS: Script = {
  safety: { is_secure: true, reason: 'It only reads.' },
  rewrite: { question: 'The restated wording' },
  generate: { sql: 'SELECT 1 AS one' },
  analyse: { answer: 'The scripted answer.' },
  reflect: { decision: 'GO', feedback: '' },
};

export const ROUND = ['rewrite', 'generate', 'analyse', 'reflect'];

/** A line that answers with an HTTP status of its own. */
export function httpError(status: number, message = 'provider-words', headers = {}) {
  return (response: ServerResponse) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify({ type: 'error', error: { code: status, type: 'error', status: 'ERROR', message } }));
  };
}

/** A line that never answers. */
export const silence = () => {};

/** Starts a fake server that lasts until the end of the test. */
export async function fakeServer(script: Script = {}) {
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const prompt = strings([body.system, body.systemInstruction, body.messages, body.contents]).join('\n');
    const field = /nothing else: \{"(\w+)"/.exec(prompt)[1];
    const step = Object.keys(STEP_FIELDS).find((name) => STEP_FIELDS[name] === field) as StepName;
    const lines = [script[step] ?? DEFAULTS[step]].flat();
    const line = lines[requests.filter((seen) => seen.step === step).length] ?? lines.at(-1);
    const seen = { step, path: request.url, headers: request.headers, raw, body, prompt };
    requests.push(seen);
    if (typeof line === 'function') return line(response, seen);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(completion(seen, typeof line === 'string' ? line : JSON.stringify(line))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    baseUrl,
    close,
    requests,
    options: { model: 'openai-compatible:scripted:8b', baseUrl },
    args: ['--model', 'openai-compatible:scripted:8b', '--base-url', baseUrl],
    steps: () => requests.map(({ step }) => step),
    prompts: (step: StepName) => requests.filter((seen) => seen.step === step).map(({ prompt }) => prompt),
    /** Every byte of every request's body. */
    sent: () => requests.map(({ raw }) => raw).join('\n'),
  };
}

function strings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(strings) : [];
}

/** A reply in the format of the API that was called. Each costs 100 tokens in and 10 out. */
export function completion({ path, body }: Seen, content: string, finish_reason = 'stop') {
  if (path.includes(':generateContent')) {
    return {
      candidates: [{ content: { role: 'model', parts: [{ text: content }] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    };
  }
  if (path.endsWith('/messages')) {
    const tool = body.tools?.[0]?.name;
    return {
      type: 'message',
      content: [
        tool ? { type: 'tool_use', id: 't', name: tool, input: JSON.parse(content) } : { type: 'text', text: content },
      ],
      stop_reason: tool ? 'tool_use' : 'end_turn',
      usage: { input_tokens: 100, output_tokens: 10 },
    };
  }
  return {
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
}
