/** What the name of a column suggests about the table that it refers to. */

/** The plain names of the columns that would refer to a table: `tenantid` and the like for `tenants`. */
export function keyNames(table: string): string[] {
  return singulars(table).flatMap((noun) => ['id', 'uuid', 'key', ''].map((suffix) => `${noun}${suffix}`));
}

/** The plain names that one of a table's rows may go by. */
export function singulars(table: string): string[] {
  const plain = plainName(table);
  return [...new Set([plain, plain.replace(/s$/, ''), plain.replace(/es$/, ''), plain.replace(/ies$/, 'y')])];
}

/** The same for `tenant_id`, `tenantId` and `TENANT_ID`. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[_ -]/g, '');
}
