import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { importModel } from '@sqlmoat/admin';
import { createMoat, loadConfig } from '@sqlmoat/core';
import { duckdb } from '@sqlmoat/driver-duckdb';
import * as compiler from '@sqlmoat/metrics';
import { expect, onTestFinished, test } from 'vitest';
import {
  filteredMetric,
  METRICFLOW,
  questionOf,
  readCases,
  readManifest,
  referenceSql,
  tablesSql,
} from '../src/metricflow.js';

const services = { drivers: [duckdb], importDriver: async () => compiler };

/** The two sides write dates and numbers differently, and may add floats in another order. */
function comparable(value) {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value))
    return value
      .replace('T', ' ')
      .replace(/(\.0+)?Z?$/, '')
      .replace(' 00:00:00', '');
  return typeof value === 'number' || /^-?\d+(\.\d+)?$/.test(value) ? Number(Number(value).toPrecision(10)) : value;
}

function lines(rows, isOrdered) {
  const all = rows.map((row) => JSON.stringify(row.map(comparable)));
  return isOrdered ? all : all.sort();
}

test.runIf(existsSync(METRICFLOW))(
  "gives the rows of MetricFlow's reference SQL, or refuses (needs SQLMOAT_CORPUS)",
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-metricflow-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [database, file, path] = ['shop.duckdb', 'semantic_manifest.json', 'sqlmoat.yaml'].map((it) =>
      join(folder, it),
    );
    const instance = await DuckDBInstance.create(':memory:');
    const reference = await instance.connect();
    onTestFinished(() => instance.closeSync());
    await reference.run(`${tablesSql()}; ATTACH '${database}' AS copy; COPY FROM DATABASE memory TO copy; DETACH copy`);

    const manifest = readManifest();
    const conversions = manifest.metrics.filter(({ type }) => type === 'conversion').map(({ name }) => name);
    const asking = readCases().filter(
      ({ metrics }) => metrics?.length && !metrics.some((it) => conversions.includes(it)),
    );
    // The other models are not part of the corpus.
    const cases = asking.filter(({ model }) => model === 'SIMPLE_MODEL');
    manifest.metrics.push(...cases.flatMap((each) => filteredMetric(each) ?? []));
    writeFileSync(file, JSON.stringify(manifest));
    const source = { url: `duckdb:${database}`, include: ['*'], exclude: ['mf_time_spine'], limits: { rows: 10_000 } };
    writeFileSync(path, JSON.stringify({ sources: { main: source } }));
    const imported = await importModel({ file, path, ...services });
    expect(imported).toMatchObject({ status: 'ok' });
    const config = await loadConfig(path);
    const moat = await createMoat({ config, ...services });
    onTestFinished(() => moat.close());

    const refused = [];
    for (const each of cases) {
      const { query, columns } = questionOf(each, manifest, config.config.sources.main.metrics);
      const answer = await moat.queryMetrics(query, { maxRows: each.limit });
      if (answer.status !== 'ok') {
        const leftOut = imported.leftOut.find(({ kind, name }) => kind === 'metric' && query.metrics.includes(name));
        // An error from the engine is a fault, and no refusal.
        expect.soft(answer.failure?.kind ?? 'config', `${each.name}: ${answer.failure?.message}`).toBe('config');
        refused.push(`${each.name}: ${leftOut?.reason ?? answer.refusal?.detail ?? answer.failure.message}`);
        continue;
      }
      const result = await reference.runAndReadAll(referenceSql(each));
      const names = result.columnNames().map((name) => name.toLowerCase());
      const places = columns.map((name) =>
        names.includes(name) ? names.indexOf(name) : names.indexOf(`${name}__day`),
      );
      expect
        .soft(
          places.toSorted((a, b) => a - b),
          `${each.name}: ${names} for ${columns}`,
        )
        .toEqual([...names.keys()]);
      const wanted = result.getRowsJson().map((row) => places.map((place) => row[place]));
      expect.soft(lines(answer.data.rows, each.check_order), each.name).toEqual(lines(wanted, each.check_order));
    }

    const accepted = cases.length - refused.length;
    console.log(
      `${accepted} of ${cases.length} accepted, and ${asking.length - cases.length} are on other models. Refused:\n${refused.join('\n')}`,
    );
    expect(accepted / cases.length).toBeGreaterThanOrEqual(0.8);
    const guide = readFileSync(new URL('../../docs/guides/metrics-import.md', import.meta.url), 'utf8');
    expect(guide).toContain(`${accepted} of ${cases.length}`);
  },
  180_000,
);
