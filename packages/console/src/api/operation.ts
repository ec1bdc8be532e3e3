import * as z from 'zod';
import type { Visit } from '../visit.js';

/** One thing that the pages can ask for. They import its types, so the two cannot drift apart. */
export interface Operation<Input, Output> {
  readonly input: z.ZodType<Input>;
  run(input: Input, visit: Visit): Promise<Output>;
}

/** An operation whose input has these fields and no other. */
export function operation<Shape extends z.ZodRawShape, Output extends object>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, visit: Visit) => Promise<Output>,
): Operation<z.output<z.ZodObject<Shape>>, Output> {
  return { input: z.strictObject(shape) as z.ZodType<z.output<z.ZodObject<Shape>>>, run };
}

/** A source, a table, an id or the like. */
export const name: z.ZodString = z.string().max(1000);

export const passphrase: z.ZodString = z.string().max(1000);

const LONGEST_IN_LIST = 300;

/** As much of a query as a line of a list can show. */
export function brief(sql: string): string {
  const line = sql.trim().replace(/\s+/g, ' ');
  return line.length > LONGEST_IN_LIST ? `${line.slice(0, LONGEST_IN_LIST).toWellFormed()}…` : line;
}
