/** Calls the server's operations, with their own types. */
import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from 'swr';
import type { Operations } from '../src/api/index.js';

export const BASE = '/console';

export type Name = keyof Operations;
export type Input<N extends Name> = Parameters<Operations[N]['run']>[0];
export type Output<N extends Name> = Awaited<ReturnType<Operations[N]['run']>>;

/** The second half of a login. Unlike the cookie, it is never sent to another port of this host. */
const PROOF = 'sqlmoat-proof';

/** What the server said instead of an answer. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Runs one operation. Rejects with an `ApiError`. */
export async function call<N extends Name>(name: N, input: Input<N>, signal?: AbortSignal): Promise<Output<N>> {
  try {
    return await post<Output<N>>(`api/${name}`, input, signal);
  } catch (error) {
    // Once the setup cannot be read either, the app shows the way to sign in.
    if (isSignedOut(error) && name !== 'setup') void mutate(['setup', {}]);
    throw error;
  }
}

/** The answer of an operation that changes nothing. With null for its input, it waits. */
export function useAnswer<N extends Name>(
  name: N,
  input: Input<N> | null,
  options?: SWRConfiguration<Output<N>, ApiError>,
): SWRResponse<Output<N>, ApiError> {
  return useSWR(input && [name, input], () => call(name, input as Input<N>), options);
}

/** Reads again all that is on the screen. */
export async function refresh(): Promise<void> {
  await mutate(() => true);
}

export function isSignedOut(error: unknown): error is ApiError {
  return error instanceof ApiError && (error.code === 'needs_link' || error.code === 'needs_login');
}

/** A one-time link ends with a redirect that has the proof in its fragment. */
export function takeProofFromLink(): void {
  const proof = /^#proof=([\w-]+)$/.exec(location.hash)?.[1];
  if (!proof) return;
  localStorage.setItem(PROOF, proof);
  history.replaceState(null, '', location.pathname);
}

export async function signIn(passphrase: string): Promise<void> {
  const { proof } = await post<{ proof: string }>('login', { passphrase });
  localStorage.setItem(PROOF, proof);
  await refresh();
}

export async function signOut(): Promise<void> {
  await post('logout', {});
  localStorage.removeItem(PROOF);
  sessionStorage.clear();
  location.assign(BASE);
}

async function post<T>(path: string, body: unknown, signal?: AbortSignal): Promise<T> {
  const headers = { 'content-type': 'application/json', 'x-sqlmoat-proof': localStorage.getItem(PROOF) ?? '' };
  const response = await fetch(`${BASE}/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    if (signal?.aborted) throw new ApiError('cancelled', 'Cancelled.');
    throw new ApiError('unreachable', 'sqlmoat does not answer. Check that it is still running.');
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  throw new ApiError(answer?.error ?? 'server_error', answer?.error_description ?? `HTTP status ${response.status}.`);
}
