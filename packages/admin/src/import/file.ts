/** Reads a model file, and tells its format by what it holds. */
import { readFile, stat } from 'node:fs/promises';
import { ConfigError } from '@sqlmoat/core';
import { decodeText } from '@sqlmoat/core/config';
import { isRecord, valueAt } from '../staging/data.js';

/** A large dbt project's manifest runs to tens of megabytes. */
const MAX_JSON_MB = 256;
/** YAML parses far more slowly. */
const MAX_YAML_MB = 8;
const MB = 2 ** 20;

/** A parsed model file. */
export interface ModelFile {
  readonly format: 'dbt manifest' | 'dbt semantic manifest' | 'Ossie model';
  readonly data: Readonly<Record<string, unknown>>;
}

/** Throws `ConfigError` for a file that is in none of the formats. */
export async function readModelFile(path: string): Promise<ModelFile> {
  const text = decodeText(await bytesOf(path), path).replace(/^\ufeff+/, '');
  if (text.trim() === '') throw new ConfigError(`${path} is empty.`);
  if (/^\s*```/.test(text)) throw new ConfigError(`${path}: remove the Markdown \`\`\` lines.`);
  const data = /^\s*[{[]/.test(text) ? parseJson(text, path) : await parseYaml(text, path);
  if (isRecord(data)) {
    if (isRecord(data.nodes) && isRecord(data.metadata)) return { format: 'dbt manifest', data };
    if (Array.isArray(data.semantic_models) && Array.isArray(data.metrics) && !isDbtSource(data))
      return { format: 'dbt semantic manifest', data };
    if (ossieModels(data).length > 0) return { format: 'Ossie model', data };
  }
  throw notAModel(path);
}

/** An Ossie file has a list of models or, in later drafts of the format, is one. */
export function ossieModels(data: Readonly<Record<string, unknown>>): unknown[] {
  const models = [data.semantic_model ?? data].flat();
  return models.some((model) => Array.isArray(valueAt(model, ['datasets']))) ? models : [];
}

/** The YAML that one writes in a dbt project has the same keys, but does not say which table a model is. */
function isDbtSource({ semantic_models: models }: Readonly<Record<string, unknown>>): boolean {
  return [models].flat().some((model) => valueAt(model, ['model']) && !valueAt(model, ['node_relation']));
}

function notAModel(path: string): ConfigError {
  return new ConfigError(
    `${path} is neither a dbt manifest nor an Apache Ossie model. ` +
      'In a dbt project, run `dbt parse` and import target/manifest.json.',
  );
}

async function bytesOf(path: string): Promise<Buffer> {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw new ConfigError(code === 'ENOENT' ? `There is no file at ${path}.` : `${path} cannot be read (${code}).`);
  };
  const found = await stat(path).catch(unreadable);
  if (found.isDirectory()) throw new ConfigError(`${path} is a folder. Name one file, such as target/manifest.json.`);
  if (found.size > MAX_JSON_MB * MB) throw new ConfigError(`${path} is over the limit of ${MAX_JSON_MB} MB.`);
  return readFile(path).catch(unreadable);
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, and a manifest can hold environment variables.
    const at = /position (\d+)/.exec(String(error))?.[1];
    const line = at === undefined ? '' : `, line ${text.slice(0, Number(at)).split('\n').length}`;
    throw new ConfigError(`${path}${line}: this is not valid JSON. The file may be cut short, or edited by hand.`);
  }
}

async function parseYaml(text: string, path: string): Promise<unknown> {
  if (text.length > MAX_YAML_MB * MB)
    throw new ConfigError(`${path} is over the limit of ${MAX_YAML_MB} MB for YAML. Convert it to JSON.`);
  const { parseDocument } = await import('yaml');
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' });
  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS') throw notAModel(path);
  if (error) throw new ConfigError(`${path}, line ${error.linePos?.[0].line}: this is not valid YAML (${error.code}).`);
  try {
    return document.toJS({ maxAliasCount: 10_000 });
  } catch {
    throw new ConfigError(`${path}: its anchors and aliases cannot be expanded.`);
  }
}
