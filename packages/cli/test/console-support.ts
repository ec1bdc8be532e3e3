import { request } from 'node:http';
import { sandbox, until } from './support.js';

export const PASSPHRASE = 'correct horse battery';

/** Names and values that would do harm if a page took them for markup. */
export const MARKUP = '<img src=x onerror=alert(1)>';

export const CONFIG = `# The shop's policy.
version: 1
roles:
  support: {}
sources:
  shop:
    # It used to be sqlite:old-credential.db
    url: sqlite:shop.db
    tenancy: { column: tenant_id }
    tables:
      Customers: # One row for each shopper.
        columns:
          EMAIL: { mask: email, unless_role: [support] }
          secret: { hidden: true }
      orders: { review_state: unreviewed }
      notes: {}
principals:
  acme: { attributes: { tenant_id: 1 } }
  globex: { attributes: { tenant_id: 2 } }
tests:
  - { as: acme, sql: SELECT email FROM customers WHERE id = 1, rows: [["***@example.com"]] }
`;

/** The shop, with a table that is confined by a key. */
export function shop() {
  const box = sandbox({});
  box.database(
    'shop.db',
    `CREATE TABLE notes (id integer PRIMARY KEY, order_id integer REFERENCES orders (id), "${MARKUP}" text, phone text);
     INSERT INTO notes VALUES (1, 1, '${MARKUP}', '555-0100');`,
  );
  box.write('sqlmoat.yaml', CONFIG);
  return box;
}

/** Starts `sqlmoat console`, and gives the link that it prints. */
export async function startConsole(box, args = []) {
  const started = box.start(['console', ...args]);
  const link = await until(() => {
    if (!started.output.stdout.endsWith('\n')) throw new Error(`The console has not started. ${started.output.stderr}`);
    return started.output.stdout.trim();
  });
  return { ...started, link, origin: new URL(link).origin };
}

/** One request, with exactly these headers. With a body, it is a POST. */
export function send(url, headers = {}, body = undefined, method = body === undefined ? 'GET' : 'POST') {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      const json = text && response.headers['content-type']?.includes('json') ? JSON.parse(text) : undefined;
      resolve({ status: response.statusCode, headers: response.headers, text, json });
    });
    sent.on('error', reject).end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

/** What the pages do once they are signed in, given the answer to a login. */
export function signedIn(origin, { headers: given, json }) {
  const proof = json?.proof ?? given.location.split('#proof=')[1];
  const headers = { origin, cookie: given['set-cookie'][0].split(';')[0], 'x-sqlmoat-proof': proof };
  const post = (name, input = {}, others = {}) =>
    send(`${origin}/console/api/${name}`, { ...headers, ...others }, input);
  const ask = async (name, input = {}) => {
    const { status, json, text } = await post(name, input);
    if (status !== 200) throw new Error(text);
    return json;
  };
  return { headers, post, ask };
}
