import type { AskOptions } from '@sqlmoat/ask';
import { ConfigError } from '@sqlmoat/core';
import { MAX_ASK_ROUNDS, MAX_ASK_TIMEOUT_SECONDS } from '@sqlmoat/core/config';
import type { Command } from 'commander';
import { readCases } from '../ask-cases.js';
import { importDriver } from '../drivers.js';
import { type DatabaseOptions, integer, withDatabase } from '../options.js';
import { noteCase, noteStep, reportAnswer, reportEvaluation } from '../output/answers.js';
import { reportProblem } from '../output/report.js';
import { type CommandSession, withSession } from '../session.js';
import { readRest } from '../stdin.js';

type AskPackage = typeof import('@sqlmoat/ask');

interface Options extends DatabaseOptions {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly rounds?: number;
  readonly rows: boolean;
  readonly timeout?: number;
  readonly quiet?: boolean;
}

const EXAMPLES = `
Examples:
  sqlmoat ask --demo --model google:gemini-2.5-pro "Which product sells best?"
  sqlmoat ask --model openai-compatible:llama3.1:8b --base-url http://localhost:11434/v1 "How many orders?"
  sqlmoat ask eval --model google:gemini-2.5-pro questions.jsonl`;

/** `sqlmoat ask`. */
export function define(command: Command): void {
  withDatabase(command)
    .argument('[question...]', 'the question; without it, stdin')
    .option(
      '--model <provider:name>',
      'google, anthropic, openai or openai-compatible, and a model (default: ask.model)',
    )
    .option('--base-url <url>', "the provider's address; openai-compatible needs one")
    .option('--rounds <n>', 'the most queries to try (default: 3)', integer(1, MAX_ASK_ROUNDS))
    .option('--no-rows', "keep the query's result from the provider")
    .option('--timeout <seconds>', 'the wait for one reply (default: 120)', integer(1, MAX_ASK_TIMEOUT_SECONDS))
    .option('--quiet', 'do not show progress')
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[]) => {
      const options = command.optsWithGlobals<Options>();
      const question = await readQuestion(words.join(' '));
      await withAsk(options, async ({ ask }, { owner }, settings) => {
        const onStep = showsProgress(options) ? noteStep : undefined;
        await reportAnswer(await ask(owner, question, { ...settings, onStep }), options.format);
      });
    });

  command
    .command('eval')
    .description("Measure how often the model's rows match those of your own SQL")
    .argument('<file>', 'JSON Lines of {"question": …, "sql": …}, or - for stdin')
    .action(async (file: string) => {
      const options = command.optsWithGlobals<Options>();
      const cases = await readCases(file);
      await withAsk(options, async ({ evaluate }, { owner }, settings) => {
        const onCase = showsProgress(options) ? noteCase(cases.length) : undefined;
        await reportEvaluation(await evaluate(owner, cases, { ...settings, onCase }), options.format);
      });
    });
}

async function readQuestion(given: string): Promise<string> {
  const piped = (given === '' || given === '-') && !process.stdin.isTTY;
  const question = (piped ? await readRest() : given).trim();
  if (question === '' || question === '-') throw new ConfigError('Give the question as an argument, or on stdin.');
  return question;
}

/** Under `--format json`, stderr carries one envelope and nothing else. */
function showsProgress({ format, quiet }: Options): boolean {
  return format !== 'json' && !quiet;
}

function withAsk(
  options: Options,
  work: (loaded: AskPackage, session: CommandSession, settings: AskOptions) => Promise<void>,
): Promise<void> {
  return withSession(options, async (session) => {
    const loaded = await importDriver('@sqlmoat/ask', session.owner.config.baseDir).catch(() => undefined);
    if (!loaded) {
      const message = 'The package for ask is not installed, or did not load. Run: npm install @sqlmoat/ask';
      return reportProblem({ status: 'failed', failure: { kind: 'driver_missing', message } }, options.format);
    }
    const { model, baseUrl, rounds, rows: sendRows, timeout: timeoutSeconds } = options;
    return work(loaded as AskPackage, session, { ...session.call, model, baseUrl, rounds, sendRows, timeoutSeconds });
  });
}
