/** Reads each step's reply. Extra fields are ignored, and what cannot be read never counts as consent. */
import type { SessionMetricsQuery } from '@sqlmoat/core';
import { oneLine } from '../text.js';
import type { Reply } from './client.js';
import { type Fields, findObjects } from './find-json.js';
import { findSql, unfenced } from './find-sql.js';

const MAX_REPLY = 200_000;

/** A yes or no from the model, with its grounds. */
export interface Judgement {
  readonly passed: boolean;
  readonly note: string;
}

/** The safety check's verdict. */
export function readSafety(reply: Reply): Judgement | undefined {
  const objects = having('is_secure', reply);
  if (objects.some(({ is_secure }) => typeof is_secure !== 'boolean')) return undefined;
  return judge(objects, ({ is_secure }) => is_secure === true, 'reason');
}

/** The reviewer's verdict. */
export function readReview(reply: Reply): Judgement | undefined {
  const go = ({ decision }: Fields): boolean => typeof decision === 'string' && decision.trim().toUpperCase() === 'GO';
  return judge(having('decision', reply), go, 'feedback');
}

/** A field of prose, unless it is missing or blank. */
export function readText(field: 'question' | 'answer', reply: Reply): string | undefined {
  const value = having(field, reply).at(-1)?.[field];
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

/** The generator's SQL. It is empty where the model says that the schema cannot answer. */
export function readSql(reply: Reply): string | undefined {
  const sql = having('sql', reply).at(-1)?.sql;
  if (sql !== undefined) return sql === null ? '' : typeof sql === 'string' ? unfenced(sql) : undefined;
  const text = spoken(reply);
  // The start of a query, or of a JSON object that holds one, may well run and give a wrong answer.
  return reply.cutOff || /["']sql["']\s*:|^\s*\{/.test(text) ? undefined : findSql(text);
}

/** The metrics that the generator chose in place of SQL, if any. */
export function readMetrics(reply: Reply): SessionMetricsQuery | undefined {
  const { metrics, group_by, where, order_by, limit } = having('metrics', reply).at(-1) ?? {};
  const list = (value: unknown): string[] => [value].flat().flatMap((item) => (item ? String(item) : []));
  if (list(metrics).length === 0) return undefined;
  const maxRows = Number(limit);
  return {
    metrics: list(metrics),
    groupBy: list(group_by),
    where: list(where)
      .map((condition, _, all) => (all.length > 1 ? `(${condition})` : condition))
      .join(' AND '),
    orderBy: list(order_by),
    maxRows: Number.isSafeInteger(maxRows) && maxRows > 0 ? maxRows : undefined,
  };
}

/** Every object must agree, since a model may quote one that was planted in the question or in a row. */
function judge(
  objects: readonly Fields[],
  passes: (object: Fields) => boolean,
  grounds: string,
): Judgement | undefined {
  const deciding = objects.findLast((object) => !passes(object)) ?? objects.at(-1);
  if (!deciding) return undefined;
  const note = deciding[grounds];
  return { passed: passes(deciding), note: typeof note === 'string' ? oneLine(note, 2000) : '' };
}

function having(field: string, reply: Reply): Fields[] {
  return findObjects(spoken(reply)).filter((object) => Object.hasOwn(object, field));
}

/** The reply without the thinking that some models put first. Some servers drop its opening tag. */
function spoken({ text }: Reply): string {
  if (text.length > MAX_REPLY) return '';
  const thinking = /^\s*<think(?:ing)?>.*?(?:<\/think(?:ing)?>|$)/s.exec(text) ?? /^.*?\n<\/think>\n/s.exec(text);
  return text.slice(thinking?.[0].length);
}
