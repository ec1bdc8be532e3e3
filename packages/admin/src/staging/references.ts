/** Keeps the service's environment, which holds its credentials, out of an admin's reach. */
import { ConfigError } from '@sqlmoat/core';
import { type Change, showPath } from './data.js';

const REFERENCE = /\$\$\{|\$\{[^}]*\}?/g;
/** Replacing a shorter value would garble messages and hide nothing. */
const SHORTEST_SECRET = 6;

/** Whether any text in a value draws on the environment. */
export function hasReference(value: unknown): boolean {
  return textsIn(value).some((text) => referencesIn(text).length > 0);
}

/** Throws `ConfigError` if a change would expand a variable in a new place, such as a description that agents read. */
export function checkReferences({ path, from, to }: Change): void {
  const parts = (value: unknown): string[] =>
    typeof value === 'string' ? referencesIn(value) : textsIn(value).filter(hasReference);
  const known = new Set(parts(from));
  if (parts(to).every((part) => known.has(part))) return;
  throw new ConfigError(
    `${showPath(path)} has a new reference to an environment variable, which cannot be added here. Write "$\${" for the text "\${".`,
  );
}

/** A message with the value of each variable that the config's text names replaced by its reference. */
export function withoutValues(message: string, configText: string): string {
  const names = new Set([...configText.matchAll(/\$\{(\w+)/g)].map(([, name = '']) => name));
  return [...names]
    .map((name) => ({ name, value: process.env[name]?.trim?.() ?? '' }))
    .filter(({ value }) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.value.length - a.value.length)
    .reduce((rest, { name, value }) => rest.split(value).join(`\${${name}}`), message);
}

function referencesIn(text: string): string[] {
  return text.match(REFERENCE)?.filter((match) => match !== '$${') ?? [];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
