import type { AgentSession, CallOptions } from '@sqlmoat/core';
import { ConfigError, type Moat } from '@sqlmoat/core';
import { type AuditEntry, CallProblemError, problemOf } from '@sqlmoat/core/calls';
import type { AskExample } from '@sqlmoat/core/config';
import { Inquiry } from './inquiry.js';
import { Client, NO_USAGE } from './model/client.js';
import { connect } from './model/providers.js';
import { checkQuestion, settingsOf } from './settings.js';
import type { AskEnvelope, AskOptions, AskOutcome } from './types.js';

/**
 * Answers a question in plain language. A model writes the SQL, which passes the same guard as any other. Refusals and
 * failures are values, not exceptions. Given a session in place of a moat, it asks as that session's caller.
 *
 * @example
 * const reply = await ask(moat, 'Top 10 most expensive books', { model: 'google:gemini-2.5-pro' });
 * if (reply.status === 'ok') console.log(reply.answer, reply.sql, reply.data.rows);
 */
export async function ask(from: Moat | AgentSession, question: string, options: AskOptions = {}): Promise<AskEnvelope> {
  return inquire(sessionOf(from, options), question, options);
}

/** The session itself, or that of the caller whom the options name. */
export function sessionOf(from: Moat | AgentSession, options: CallOptions): AgentSession {
  const { principal, attributes, roles, route } = options;
  if (!('caller' in from)) return from.agentSession({ principal, attributes, roles, route });
  if ([principal, attributes, roles, route].every((given) => given === undefined)) return from;
  // Ignoring them could answer for a caller who sees more than the one that was meant.
  throw new ConfigError(
    'A session has its caller already. Give principal, attributes, roles and route only with a moat.',
  );
}

/** As `ask`, with only those of the owner's examples that `shows` accepts. */
export async function inquire(
  session: AgentSession,
  question: string,
  options: AskOptions,
  shows: (example: AskExample) => boolean = () => true,
): Promise<AskEnvelope> {
  const started = performance.now();
  const { source, signal } = options;
  const entry: AuditEntry = { operation: 'ask', time: new Date().toISOString(), source, question };
  let client: Client | undefined;
  let inquiry: Inquiry | undefined;
  let outcome: AskOutcome;
  try {
    checkQuestion(question);
    const { name, policyHash } = session.chooseSource(source);
    Object.assign(entry, { source: name, policy_hash: policyHash });
    const settings = settingsOf(options, session.askSettings());
    client = new Client(await connect(settings, session), settings.timeoutSeconds, signal);
    const call = { source: name, signal, question };
    inquiry = new Inquiry({ session, client, settings, call, shows, onStep: options.onStep });
    outcome = await inquiry.run();
  } catch (error) {
    // Anything else comes from the host's own `onStep`, or is a fault of ours.
    if (!(error instanceof CallProblemError || error instanceof ConfigError)) throw error;
    outcome = await session.record<never>(problemOf(error), { ...entry, duration_ms: performance.now() - started });
  }
  return { ...outcome, attempts: inquiry?.attempts ?? [], usage: client?.usage ?? NO_USAGE };
}
