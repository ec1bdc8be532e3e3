import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMoat } from '@sqlmoat/core';
import { parseConfig } from '@sqlmoat/core/config';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, onTestFinished, test } from 'vitest';
import { oneLine } from '../../packages/core/test/cases/rewriter.js';
import { useDatabase } from '../src/harness.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const GENERATED = new Set(['.git', '.turbo', 'dist', 'node_modules', 'standalone']);
const FENCED = /^ *(`{3,})(\w*)\n(.*?)^ *\1$/gms;

/** Every file and folder of the repository, from its root. */
function pathsIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !GENERATED.has(name))
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory() ? [path, ...pathsIn(path)] : path;
    });
}

const paths = pathsIn('.');
const pages = paths.filter((path) => path.endsWith('.md'));
const read = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
const proseOf = (markdown) => markdown.replace(FENCED, '');

/** The anchors that GitHub gives to headings. A repeated one is numbered. */
function anchorsOf(markdown) {
  const slugs = [...proseOf(markdown).matchAll(/^#+ +(.*?) *$/gm)].map(([, title]) =>
    title
      .replace(/\]\(.*?\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** The targets of inline links and of link definitions, less those with a scheme. */
function linksOf(markdown) {
  const prose = proseOf(markdown).replace(/(`+).+?\1/g, 'code');
  return [...prose.matchAll(/\]\(([^\s)]+)|^\[[^\]^]+\]: +(\S+)/gm)]
    .map(([, inline, defined]) => inline ?? defined)
    .filter((target) => !/^[a-z]+:/i.test(target));
}

function resolves(page, link) {
  const [file, anchor] = decodeURI(link).split('#');
  const target = file === '' ? page : posix.join(posix.dirname(page), file).replace(/\/$/, '');
  if (target !== '.' && !paths.includes(target)) return false;
  return anchor === undefined || !target.endsWith('.md') || anchorsOf(read(target)).includes(anchor);
}

describe('links', () => {
  test('are found in prose and not in code, and a wrong file or anchor does not resolve', () => {
    const markdown = '[`a`](a.md#b) `[c](c.md)` [d](https://d.example)\n```\n[e](e.md)\n```\n[f]: f.md\n';
    expect(linksOf(markdown)).toEqual(['a.md#b', 'f.md']);
    expect(anchorsOf('# A `b(c)`: d_e\n```sh\n# f\n```\n## G\n## G\n')).toEqual(['a-bc-d_e', 'g', 'g-1']);
    const links = ['row-filters.md#errors', 'row-filters.md#nothing', 'nothing.md', '#nothing'];
    expect(links.filter((link) => resolves('docs/internals/evidence.md', link))).toEqual([links[0]]);
  });

  test('lead to a file and a heading that exist, in every Markdown file', () => {
    expect(pages).toEqual(expect.arrayContaining(['README.md', 'packages/core/test/cases/README.md']));
    const broken = pages.flatMap((page) =>
      linksOf(read(page)).flatMap((link) => (resolves(page, link) ? [] : `${page}: ${link}`)),
    );
    expect(broken).toEqual([]);
  });
});

test('each source path that the pages for contributors name exists', () => {
  const PATH = /`([\w.-]+(?:\/[\w.-]+)+|[\w.-]+(?=\/`)|\w[\w.-]*\.(?:ts|js|json|sql|md))\/?`/g;
  /** Placeholders, and the files that a guide tells its reader to create. */
  const IMAGINARY = /NAME|acme|too.many.tables/;
  const named = pages
    .filter((page) => /^(docs\/internals\/|CONTRIBUTING)/.test(page))
    .flatMap((page) => [...proseOf(read(page)).matchAll(PATH)].map(([, path]) => ({ page, path })))
    .filter(({ path }) => !IMAGINARY.test(path) && !GENERATED.has(path.split('/')[0]));
  // A page may leave out the leading folders, once it has said what they are.
  const exists = (path) => existsSync(join(ROOT, path)) || paths.some((whole) => whole.endsWith(`/${path}`));
  expect(named.map(({ path }) => path)).toContain('guard/create.ts');
  expect(named.filter(({ path }) => !exists(path))).toEqual([]);
});

describe('the traced query', () => {
  const page = read('docs/internals/query-trace.md');
  const blocks = (language) => [...page.matchAll(FENCED)].flatMap((block) => (block[2] === language ? block[3] : []));
  const [tables, query, rewritten] = blocks('sql');
  const db = useDatabase('postgres', ({ admin }) => admin(tables));

  /** The page's caller, and each text that reaches the driver. */
  async function acme() {
    const sent = [];
    const open = (target) => {
      const database = postgres.open(target);
      const run = database.run.bind(database);
      database.run = (statement, ...rest) => {
        sent.push(statement.sql);
        return run(statement, ...rest);
      };
      return database;
    };
    const moat = await createMoat({
      config: await parseConfig(blocks('yaml')[0].replace('${SHOP_URL}', db.url), 'sqlmoat.yaml'),
      drivers: [{ ...postgres, open }],
    });
    onTestFinished(() => moat.close());
    return { session: moat.agentSession({ principal: 'acme' }), sent };
  }

  test('is rewritten and answered as the page shows', async () => {
    const { session, sent } = await acme();
    const answer = await session.query(query);
    expect(sent.map(oneLine)).toEqual([oneLine(rewritten)]);
    expect(answer).toEqual({ ...JSON.parse(blocks('json')[0]), audit_id: expect.any(String) });
  });

  test('has neighbours that are refused by the rules that the page gives', async () => {
    const { session } = await acme();
    const examples = [...page.matchAll(/^\| `(SELECT .*?)` +\| `(\w+)`/gm)];
    expect(examples).toHaveLength(5);
    for (const [, sql, rule] of examples) expect((await session.check(sql)).refusal?.rule, sql).toBe(rule);
  });
});
