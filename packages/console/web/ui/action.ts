import { useState } from 'react';
import { ApiError } from '../api.js';

/** Something that the owner starts, such as a save. */
export interface Action<Args extends unknown[], T> {
  /** It never rejects. */
  run(...args: Args): Promise<void>;
  /** Forgets its result or error. */
  reset(): void;
  readonly isBusy: boolean;
  readonly result?: T;
  readonly error?: Error;
}

export function useAction<Args extends unknown[], T>(work: (...args: Args) => Promise<T>): Action<Args, T> {
  const [state, setState] = useState<Omit<Action<Args, T>, 'run' | 'reset'>>({ isBusy: false });
  const run = async (...args: Args): Promise<void> => {
    setState({ isBusy: true });
    try {
      setState({ isBusy: false, result: await work(...args) });
    } catch (error) {
      const isCancelled = error instanceof ApiError && error.code === 'cancelled';
      setState({ isBusy: false, error: isCancelled ? undefined : (error as Error) });
    }
  };
  return { ...state, run, reset: () => setState({ isBusy: false }) };
}
