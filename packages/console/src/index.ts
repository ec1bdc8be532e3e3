/** The owner's console, for a service to mount. */
export type { ConsoleHost } from './host.js';
export { BASE_PATH, OneTimeLink } from './link.js';
export { consoleRoutes } from './routes.js';
