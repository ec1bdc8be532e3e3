import { ConfigError } from '@sqlmoat/core';
import type { AskExample } from '@sqlmoat/core/config';
import { fromFile } from './sql-input.js';
import { readRest } from './stdin.js';

const SHAPE = 'Each line is {"question": "…", "sql": "…"}.';

/** The cases of `ask eval`. Every line is checked first, so that a bad one is found before any model is paid. */
export async function readCases(path: string): Promise<AskExample[]> {
  const text = path === '-' ? await readRest() : await fromFile(path);
  const cases = text.split(/\r\n?|\n/).flatMap((line, at) => (line.trim() === '' ? [] : [parseCase(line, at + 1)]));
  if (cases.length === 0) throw new ConfigError(`There are no cases to run. ${SHAPE}`);
  return cases;
}

function parseCase(line: string, number: number): AskExample {
  let value: Partial<Record<keyof AskExample, unknown>> | null;
  try {
    value = JSON.parse(line);
  } catch {
    throw new ConfigError(`Line ${number} is not JSON. ${SHAPE}`);
  }
  const field = (name: keyof AskExample): string => {
    const text = value?.[name];
    if (typeof text === 'string' && text.trim() !== '') return text;
    throw new ConfigError(`Line ${number} has no "${name}" text. ${SHAPE}`);
  };
  return { question: field('question'), sql: field('sql') };
}
