const SECOND = 1000;
const UNITS = [
  ['day', 86_400 * SECOND],
  ['hour', 3600 * SECOND],
  ['minute', 60 * SECOND],
  ['second', SECOND],
] as const;

export function number(value: number): string {
  return value.toLocaleString('en');
}

/** Such as "1 row" and "2,500 rows". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function duration(ms: number): string {
  if (ms >= SECOND) return `${Number((ms / SECOND).toFixed(1))} s`;
  return `${ms >= 10 ? Math.round(ms) : Number(ms.toFixed(1))} ms`;
}

/** A time in the browser's zone. The year is given only if it is another. */
export function moment(time: string): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  const day = date.toLocaleDateString('en', { year, month: 'short', day: 'numeric' });
  return `${day}, ${date.toLocaleTimeString('en', { hourCycle: 'h23' })}`;
}

/** Such as "in 4 minutes" and "2 days ago". */
export function relative(time: string): string {
  const ms = Date.parse(time) - Date.now();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ms) >= size) ?? UNITS[3];
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(Math.round(ms / size), unit);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Shows the characters that would hide or reorder the text around them, so that a query reads as it runs. */
export function revealed(text: string): string {
  return text.replace(
    /(?![\t\n\r])[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu,
    (character) => `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}
