/** Every operation, by name. Each is `POST /console/api/NAME`, for the signed-in owner only. Each screen has a file. */

import { ACCESS } from './access.js';
import { ACTIVITY } from './activity.js';
import { CHANGE } from './change.js';
import { METRICS } from './metrics.js';
import { OVERVIEW } from './overview.js';
import { POLICY } from './policy.js';
import { SETUP } from './setup.js';
import { TRY } from './try.js';

export const OPERATIONS = { ...SETUP, ...OVERVIEW, ...POLICY, ...CHANGE, ...TRY, ...METRICS, ...ACTIVITY, ...ACCESS };

export type Operations = typeof OPERATIONS;
