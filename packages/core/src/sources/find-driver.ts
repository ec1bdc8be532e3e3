import { CallProblemError, messageOf } from '../calls/problem.js';
import type { Driver } from '../driver-kit/driver.js';
import type { DialectName } from '../guard/dialects/names.js';
import { ENGINE_TRAITS } from '../guard/dialects/traits.js';

/** Where drivers come from. */
export interface DriverServices {
  readonly drivers?: readonly Driver[];
  /** Imports a driver's package at first use, where `drivers` has none or the config names one. Yields the module. */
  readonly importDriver?: (packageName: string, baseDir: string) => Promise<unknown>;
}

/** The driver for a source. Throws a `driver_missing` problem that gives the install command. */
export async function findDriver(
  { drivers = [], importDriver }: DriverServices,
  source: { readonly dialect: DialectName; readonly driver?: string; readonly baseDir: string },
): Promise<Driver> {
  const { dialect } = source;
  const fits = (value: unknown): value is Driver => isDriver(value) && value.dialects.includes(dialect);
  const given = drivers.find(fits);
  if (given && !(source.driver && importDriver)) return given;
  const name = source.driver ?? ENGINE_TRAITS[dialect].driverPackage;
  const install = `Run: npm install ${name}`;
  if (!importDriver) throw missing(`No driver for ${dialect} is in the \`drivers\` option. ${install}`);
  let module: unknown;
  try {
    module = await importDriver(name, source.baseDir);
  } catch (error) {
    throw missing(`The driver for ${dialect} is not installed, or did not load. ${install}`, messageOf(error));
  }
  if (module === undefined) throw missing(`The driver for ${dialect} is not installed. ${install}`);
  // A CommonJS package's exports may all sit under `default`.
  const exported = [module, ...valuesOf(module), ...valuesOf((module as { default?: unknown } | null)?.default)];
  const found = exported.find(fits);
  if (!found) throw missing(`The package ${name} exports no driver for ${dialect}.`);
  return found;
}

function valuesOf(module: unknown): unknown[] {
  return typeof module === 'object' && module !== null ? Object.values(module) : [];
}

function isDriver(value: unknown): value is Driver {
  const { dialects, open } = (value ?? {}) as Partial<Driver>;
  return Array.isArray(dialects) && typeof open === 'function';
}

function missing(message: string, detail: string = message): CallProblemError {
  return new CallProblemError({ status: 'failed', failure: { kind: 'driver_missing', message }, detail });
}
