import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram, freePort, isRoot, launch, run } from '../native.js';

/** Where OpenSSH's server is installed, if it is. `.ci/run` puts it in the first place. */
const SSHD: string | undefined = findProgram('sshd', ['/var/cache/sqlmoat/openssh/bin']);

/** Under root, the server runs as this account, which `.ci/run` makes. */
const ACCOUNT = 'sqlmoat-ssh';
const HOST_KEY_TYPES = ['ed25519', 'ecdsa', 'rsa'] as const;

/** Why no server can be started here, if that is so. Any user but root runs it as itself. */
export function whyNoSshd(): string | undefined {
  if (!SSHD) return "OpenSSH's server is not installed.";
  if (!isRoot || spawnSync('id', [ACCOUNT]).status === 0) return undefined;
  return `Under root, sshd needs an account to run as. Make it with: useradd --system -p '*' ${ACCOUNT}`;
}

/** A running SSH server, which forwards only to loopback. */
export interface Sshd {
  readonly port: number;
  readonly user: string;
  /** Its public keys, each as `type base64`. */
  readonly hostKeys: Readonly<Record<(typeof HOST_KEY_TYPES)[number], string>>;
  stop(): Promise<void>;
}

/** The path of another of OpenSSH's programs. */
export function sshProgram(name: string): string {
  return findProgram(name, [dirname(SSHD ?? '.')]) ?? name;
}

/** Makes a key pair at `path`, and gives its public key as `type base64`. */
export async function makeKey(path: string, type: string, ...options: string[]): Promise<string> {
  const size = type === 'rsa' ? ['-b', '2048'] : [];
  await run(sshProgram('ssh-keygen'), ['-q', '-t', type, ...size, '-N', '', '-C', '', ...options, '-f', path]);
  return readFileSync(`${path}.pub`, 'utf8').trim();
}

/** Starts a server on loopback that lets in these public keys. */
export async function startSshd(authorized: readonly string[]): Promise<Sshd> {
  const [dir, port] = [mkdtempSync(join(tmpdir(), 'sqlmoat-sshd-')), await freePort()];
  const keys = await Promise.all(HOST_KEY_TYPES.map(async (type) => [type, await makeKey(join(dir, type), type)]));
  const settings = [
    ...[`ListenAddress 127.0.0.1:${port}`, 'PidFile none', 'StrictModes no', 'PasswordAuthentication no'],
    ...HOST_KEY_TYPES.map((type) => `HostKey ${join(dir, type)}`),
    ...[`AuthorizedKeysFile ${join(dir, 'authorized')}`, 'PermitOpen 127.0.0.1:* localhost:*', 'MaxStartups 100'],
  ];
  // From 9.8 on it shuts out an address that fails to log in a few times, as these tests do on purpose.
  const hasPenalties = await run(SSHD ?? 'sshd', ['-G', '-f', '/dev/null']).then(
    ({ stdout }) => /persourcepenalties/i.test(stdout),
    () => false,
  );
  writeFileSync(join(dir, 'authorized'), `${authorized.join('\n')}\n`);
  writeFileSync(
    join(dir, 'config'),
    `${[...settings, ...(hasPenalties ? ['PerSourcePenalties no'] : [])].join('\n')}\n`,
  );
  const id = async (flag: string): Promise<number> => Number((await run('id', [flag, ACCOUNT])).stdout);
  const account = isRoot ? { uid: await id('-u'), gid: await id('-g') } : undefined;
  if (account) for (const name of ['.', ...readdirSync(dir)]) chownSync(join(dir, name), account.uid, account.gid);
  const stop = await launch({
    program: SSHD ?? 'sshd',
    args: ['-D', '-e', '-f', join(dir, 'config')],
    options: { cwd: dir, ...account },
    async ready() {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'data').finally(() => socket.destroy());
    },
  });
  return {
    port,
    user: isRoot ? ACCOUNT : userInfo().username,
    hostKeys: Object.fromEntries(keys),
    stop: () => stop().then(() => rmSync(dir, { recursive: true })),
  };
}
