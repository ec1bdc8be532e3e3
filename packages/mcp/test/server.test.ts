import { InMemoryTransport } from '@modelcontextprotocol/server';
import { ConfigError } from '@sqlmoat/core';
import { expect, test } from 'vitest';
import { createServer } from '../src/server.js';

test.each([
  [new Error('postgres://reader:hunter2@db'), 'The call failed unexpectedly.'],
  [new ConfigError('The service cannot be reached.'), 'The service cannot be reached.'],
])('a toolbox that throws %s tells the client "%s"', async (error, message) => {
  const fail = () => Promise.reject(error);
  const [client, transport] = InMemoryTransport.createLinkedPair();
  await createServer({ list: fail, call: fail }).connect(transport);
  for (const method of ['tools/list', 'tools/call']) {
    const reply = new Promise((resolve) => (client.onmessage = resolve));
    await client.send({ jsonrpc: '2.0', id: 1, method, params: { name: 'any' } });
    expect(await reply).toEqual({ jsonrpc: '2.0', id: 1, error: { code: -32603, message } });
  }
  await client.close();
});
