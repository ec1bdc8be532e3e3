#!/usr/bin/env node
const { enableCompileCache } = process.getBuiltinModule?.('node:module') ?? stopOnOldNode();

// Optimising PostgreSQL's parser takes a newer V8 about 550 MB, and makes it hardly any faster.
if (enableCompileCache) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

// Core calls `gc`, where there is one, after very large rows. It is set up on first use, since most runs never need it.
globalThis.gc ??= () => {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  globalThis.gc = process.getBuiltinModule('node:vm').runInNewContext('gc');
  globalThis.gc();
};

// Node 22 and later can keep compiled code between runs. By default they keep it in the shared temporary folder,
// where another user could plant code.
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
if (caches) enableCompileCache?.(`${caches}/sqlmoat/compiled`);

const { main } = await import('../dist/main.js');
await main(process.argv.slice(2));

function stopOnOldNode() {
  console.error(`sqlmoat needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(2);
}
