/** The browser for the console's tests and benchmark. Nothing is downloaded: it must be installed. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
/** Without these it calls its makers' servers as it starts. */
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** `SQLMOAT_TEST_CHROMIUM`, or else the first Chromium on the path. */
export function chromiumPath(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.SQLMOAT_TEST_CHROMIUM ?? candidates.find((path) => existsSync(path));
}

export function launchChromium(): Promise<Browser> {
  const executablePath = chromiumPath();
  if (!executablePath) throw new Error('Install chromium, or name a browser in SQLMOAT_TEST_CHROMIUM.');
  return chromium.launch({ executablePath, args: [...OFFLINE, '--disable-gpu', '--no-first-run'] });
}
