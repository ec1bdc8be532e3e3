/** The console's screens, in the order of the menu. To add one, list it here, and its operations in `src/api`. */
import { type ComponentType, lazy } from 'react';
import type { IconName } from '../ui/icon.js';
import { Access, PendingApprovals } from './access/access.js';
import { Activity } from './activity/activity.js';
import { Change, PendingEdits } from './change/change.js';
import { Overview } from './overview/overview.js';
import { Policy } from './policy/policy.js';

export interface Screen {
  readonly path: string;
  readonly title: string;
  readonly icon: IconName;
  readonly component: ComponentType;
  /** Shown beside its title in the menu. */
  readonly badge?: ComponentType;
}

/** The editor is half of the console's code. */
const Try = lazy(() => import('./try/try.js').then(({ Try }) => ({ default: Try })));
const Metrics = lazy(() => import('./metrics/metrics.js').then(({ Metrics }) => ({ default: Metrics })));

export const SCREENS: readonly Screen[] = [
  { path: '/', title: 'Overview', icon: 'chart', component: Overview },
  { path: '/policy', title: 'Policy', icon: 'shield', component: Policy },
  { path: '/change', title: 'Change', icon: 'pencil', component: Change, badge: PendingEdits },
  { path: '/try', title: 'Try', icon: 'play', component: Try },
  { path: '/metrics', title: 'Metrics', icon: 'sum', component: Metrics },
  { path: '/activity', title: 'Activity', icon: 'list', component: Activity },
  { path: '/access', title: 'Access', icon: 'key', component: Access, badge: PendingApprovals },
];
