/** Each screen keeps its state in the URL, so that it can be bookmarked. */
import { useSearchParams } from 'wouter';

export type Params = Readonly<Record<string, string | undefined>>;

/** Changes some parameters. `replace` is for typing, which should not fill the history. */
export type SetParams = (changes: Params, options?: { readonly replace?: boolean }) => void;

export function useParams(): [Params, SetParams] {
  const [params, setParams] = useSearchParams();
  const current = (): Params => Object.fromEntries(new URLSearchParams(location.search));
  return [Object.fromEntries(params), (changes, options) => setParams(given({ ...current(), ...changes }), options)];
}

/** A screen's address, with those parameters that have a value. */
export function to(path: string, params: Params): string {
  return `${path}?${given(params)}`.replace(/\?$/, '');
}

function given(params: Params): URLSearchParams {
  return new URLSearchParams(Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1])));
}
