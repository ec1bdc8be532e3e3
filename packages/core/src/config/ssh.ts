/** The keys of a source's `ssh`. */
import { count, section, text, verbatim } from '../guard/model/fields.js';
import { type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';

/** One SSH server, and how to log in to it. */
export interface SshHost extends ValuesOf<typeof hostKeys> {}

const hostKeys = {
  host: required(text),
  port: optional("The SSH server's port.", count(65_535), { default: 22 }),
  user: optional("The account on that server. Default: this process's own name.", text),
  private_key_file: optional('The key to log in with. Without it, the SSH agent is asked.', text),
  passphrase: optional('For an encrypted key.', verbatim),
  known_hosts_file: optional("Holds the server's public key. Default ~/.ssh/known_hosts.", text),
};
const host: Field<SshHost> = section(hostKeys);

/** The bastion through which a database is reached. */
export interface SshConfig extends ValuesOf<typeof sshKeys> {}

const sshKeys = {
  ...hostKeys,
  jump: optional("A server to pass through first. Its user, key and known hosts default to the bastion's.", host),
};

/** The value of a source's `ssh`. */
export const sshConfig: Field<SshConfig> = section(sshKeys);
