/** Every name that the rewrite makes up starts with this, and no caller's may. */
export const RESERVED_PREFIX = 'moat__';
