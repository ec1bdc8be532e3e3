import { createContext, useContext } from 'react';
import type { Output } from './api.js';
import { useParams } from './url.js';

/** The sources, principals and roles, which every screen needs. */
export type Setup = Output<'setup'>;

export const SetupContext = createContext<Setup | undefined>(undefined);

export function useSetup(): Setup {
  return useContext(SetupContext) as Setup;
}

/** The source in the URL, or else the first. */
export function useSource(): string {
  const { sources } = useSetup();
  return useParams()[0].source ?? sources[0]?.name ?? '';
}
