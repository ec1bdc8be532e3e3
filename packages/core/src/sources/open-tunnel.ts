import type { ConnectionSettings } from '../config/sources.js';
import type { Driver } from '../driver-kit/driver.js';
import { ConfigError } from '../guard/model/errors.js';
import type { DriverServices } from './find-driver.js';
import type { Secrets } from './secrets.js';
import type { SshTunnel } from './ssh/tunnel.js';

/** The tunnel of a source that has `ssh`. It connects later, at first use. */
export async function openTunnel(
  { ssh, baseDir }: ConnectionSettings,
  driver: Driver,
  services: DriverServices,
  secrets: Secrets,
): Promise<SshTunnel | undefined> {
  if (!ssh) return undefined;
  // It would send the login straight to the URL's host, which on this side of the bastion is another machine.
  if (!driver.takesTunnel) throw new ConfigError("This source's driver cannot connect through `ssh`.");
  for (const { passphrase = '' } of [ssh, ssh.jump ?? ssh]) secrets.add(passphrase);
  const { SshTunnel } = await import('./ssh/tunnel.js');
  return new SshTunnel(ssh, baseDir, services);
}
