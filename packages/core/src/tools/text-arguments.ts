/** A string or a number in JSON. */
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|[-+.\de]+/gis;

/**
 * Some clients send every argument as text: `"2"` for a number, `"[2]"` for a list, and `""` for none. Such a text is
 * read as JSON. An argument that is listed as free text stays as it is.
 */
export function asListed(value: unknown, listing: Readonly<Record<string, unknown>>): unknown {
  if (typeof value !== 'string') return value;
  if (listing.type === 'string')
    return value === '' && Array.isArray(listing.enum) && !listing.enum.includes('') ? null : value;
  try {
    return value.trim() === '' ? null : JSON.parse(value.replace(JSON_TOKEN, keepDigits));
  } catch {
    return value;
  }
}

/** A whole number that a double cannot hold becomes text, since rounding it would find another row. */
function keepDigits(token: string): string {
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}
