import { mostRefused, PERIODS, type Period, startOf } from '@sqlmoat/admin';
import { ENGINE_TRAITS } from '@sqlmoat/core/config';
import * as z from 'zod';
import { name, operation } from './operation.js';

const scope = { range: z.enum(Object.keys(PERIODS) as Period[]), source: name.optional() };

export const OVERVIEW = {
  'overview.traffic': operation(scope, ({ range, source }, { desk, signal }) =>
    desk.traffic.during(range, source, signal),
  ),

  'overview.refused': operation(scope, ({ range, source }, { owner, state, signal }) =>
    mostRefused(owner, state.audit, { since: new Date(startOf(range)), source }, signal),
  ),

  'overview.health': operation({ source: name, again: z.boolean().optional() }, async ({ source, again }, visit) => {
    const { owner, desk } = visit;
    const dialect = await owner
      .source(source)
      .dialect()
      .catch(() => undefined);
    // Opening a page must not cost money.
    const isMetered = dialect && ENGINE_TRAITS[dialect].meteredCatalog;
    const checkUp = await desk.checkUps.of(owner, source, again ? 'always' : isMetered ? 'never' : 'if_stale');
    return { checkUp };
  }),
};
