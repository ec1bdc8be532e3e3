import { FAILURE_EXIT_CODES, RULES } from '@sqlmoat/core';
import { executeSql, VERSION } from '@sqlmoat/mcp';

const string = { type: 'string' };
const value = { type: ['string', 'number', 'boolean', 'null'] };
const array = (items: object): object => ({ type: 'array', items });
const oneOf = (words: readonly string[]): object => ({ type: 'string', enum: [...new Set(words)] });
const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ 'application/json': { schema } });

function object(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: 'object', required: Object.keys(required), properties: { ...required, ...optional } };
}

function envelope(status: string, fields: Record<string, object>): object {
  return object({ status: oneOf([status]), ...fields }, { audit_id: string });
}

/** The OpenAPI description of `POST /v1/query`, built from the tool and the tables that the service itself uses. */
export function openApiDocument(): object {
  const { description, inputSchema } = executeSql.listing();
  const properties = inputSchema.properties as Record<string, object>;
  const rejected = (description: string): object => ({ description, content: json(ref('Error')) });
  return {
    openapi: '3.1.0',
    info: { title: 'sqlmoat', version: VERSION },
    security: [{ bearer: [] }],
    paths: {
      '/v1/query': {
        post: {
          operationId: executeSql.name,
          description,
          requestBody: { required: true, content: json(ref('Query')) },
          responses: {
            200: { description: 'Rows, a refusal or a failure; see `status`.', content: json(ref('Envelope')) },
            400: { description: 'The body is not JSON, or not a query.', content: json(ref('Failed')) },
            401: rejected('The token is missing, unknown, expired or revoked.'),
            403: rejected('The Host or Origin is not allowed, or the token is not for this endpoint.'),
            413: rejected('The body is too large.'),
            429: rejected(
              'The principal has made too many requests, or the client too many failed logins. See Retry-After.',
            ),
            503: rejected('The service is stopping, or cannot verify tokens.'),
          },
        },
      },
    },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: {
        Query: { ...inputSchema, properties: { ...properties, params: { ...properties.params, items: value } } },
        Envelope: { oneOf: ['Ok', 'Refused', 'Failed'].map(ref) },
        Ok: envelope('ok', {
          data: object({
            columns: array(object({ name: string, type: string })),
            rows: array(array(value)),
            truncated: { type: 'boolean' },
          }),
          receipt: object(
            {},
            {
              tables: array(string),
              filters: array(string),
              masked: array(string),
              partial: array(string),
              warnings: array(object({ rule: string, detail: string }, { remediation: string })),
              policy: string,
            },
          ),
        }),
        Refused: envelope('refused', {
          refusal: object({
            reason: oneOf(Object.values(RULES)),
            rule: oneOf(Object.keys(RULES)),
            detail: string,
            remediation: string,
          }),
        }),
        Failed: envelope('failed', {
          failure: object(
            { kind: oneOf(Object.keys(FAILURE_EXIT_CODES)), message: string },
            { code: string, hint: string },
          ),
        }),
        Error: object({ error: string, error_description: string }),
      },
    },
  };
}
