/** SQLite's `LIKE` ignores case under every collation. This turns its pattern into one for `GLOB`, which does not. */
export const LIKE_AS_GLOB =
  "replace(replace(replace(replace(replace($, '[', '[[]'), '*', '[*]'), '?', '[?]'), '%', '*'), '_', '?')";

/** A template with its operand in place. */
export function filled(template: string, operand: string): string {
  return template.replace('$', () => operand);
}
