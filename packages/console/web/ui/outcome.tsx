import type { ReactNode } from 'react';
import { Badge } from './layout.js';

interface Ending {
  readonly outcome: 'ok' | 'refused' | 'failed';
  /** The rule of a refusal, or the kind of a failure. */
  readonly cause?: string | null;
}

const TONES = { ok: 'good', refused: 'warn', failed: 'bad' } as const;

/** How a call ended. */
export function Outcome({ outcome, cause }: Ending): ReactNode {
  return <Badge tone={TONES[outcome] ?? 'plain'}>{cause ? `${outcome}: ${cause}` : outcome}</Badge>;
}
