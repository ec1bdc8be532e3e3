import type { SourceRules } from '@sqlmoat/core';

const HIDDEN = { hidden: true } as const;

/**
 * The `columns` of every draft. They are for the columns that a migration adds later, so each is a name that means the
 * same in any schema. A `*` between two words stands for an underscore or for nothing, as in `apiKey`.
 */
export const DRAFT_PATTERNS: NonNullable<SourceRules['columns']> = {
  '*.*passw*d*': HIDDEN,
  '*.*secret*': HIDDEN,
  '*.*credentials': HIDDEN,
  '*.*ciphertext*': HIDDEN,
  '*.*token': HIDDEN,
  '*.*token*hash': HIDDEN,
  '*.*api*key': HIDDEN,
  '*.*access*key': HIDDEN,
  '*.*private*key': HIDDEN,
  '*.*signing*key': HIDDEN,
  '*.*encryption*key': HIDDEN,
  '*.*hmac*key': HIDDEN,
  '*.*cvv': HIDDEN,
  '*.ssn*': { mask: 'last4' },
  '*.*ssn': { mask: 'last4' },
  '*.*social*security*': { mask: 'last4' },
  '*.*passport*number': { mask: 'last4' },
  '*.*card*number': { mask: 'last4' },
  '*.*iban': { mask: 'last4' },
  '*.*phone': { mask: 'last4' },
  '*.*phone*number': { mask: 'last4' },
  '*.*email': { mask: 'email' },
  '*.*email*address': { mask: 'email' },
  '*.date*of*birth': { mask: 'year' },
  '*.birth*date': { mask: 'year' },
  '*.dob': { mask: 'year' },
};
