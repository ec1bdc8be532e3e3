import { loadDialect } from '@sqlmoat/core/guard';
import { expect, test } from 'vitest';
import { identify } from '../src/classify/identify.js';
import { asCreateOrAlter, sqlServerFault } from '../src/routine/sqlserver.js';

const dialect = await loadDialect('sqlserver');
const PROC = 'CREATE OR ALTER PROCEDURE [dbo].[p]';
const FUNCTION = 'CREATE OR ALTER FUNCTION dbo.p (@a int)';
const fault = (sql: string) =>
  sqlServerFault(sql, { kind: sql.includes('FUNCTION') ? 'function' : 'procedure', schema: 'dbo', name: 'p' }, dialect);

test.each([
  `-- Notes\n${PROC} @a AS int = 1, @b money = $1.50 OUTPUT WITH EXECUTE AS OWNER AS BEGIN SET @a += 1; END;\n-- Done`,
  `${PROC} AS BEGIN BEGIN TRY BEGIN TRAN; SELECT CASE WHEN 1 = 1 THEN 'END' END AS [end]; COMMIT END TRY BEGIN CATCH THROW; END CATCH END`,
  `${PROC} AS BEGIN /* END /* GO */ END */ CREATE TABLE #t (go int); END CONVERSATION @h; retry: PRINT 'a\nGO\n' END`,
  `${PROC} AS BEGIN MERGE t USING s ON 1 = 1 WHEN MATCHED THEN DELETE OUTPUT $action; END`,
  `${FUNCTION} RETURNS @t TABLE (n AS 1) BEGIN RETURN END`,
  `${FUNCTION} RETURNS TABLE AS RETURN (SELECT 1 AS n);`,
  `${FUNCTION} RETURNS TABLE RETURN WITH c AS (SELECT 1 AS n) SELECT n FROM c UNION ALL SELECT 2`,
])('accepts %s', (sql) => expect(fault(sql)).toBeUndefined());

test.each([
  [`${PROC} AS BEGIN SELECT 1 END DROP TABLE t`, 'after the END'],
  [`${PROC} AS BEGIN SELECT 1 END; BEGIN DROP TABLE t END`, 'after the END'],
  [`${PROC} AS BEGIN BEGIN TRAN END DROP TABLE t END`, 'after the END'],
  [`${PROC} AS BEGIN SELECT 1END DROP TABLE t END`, 'cannot be read'],
  [`${PROC} AS BEGIN SELECT 1 -- x\rEND DROP TABLE t\nEND`, 'cannot be read'],
  [`${PROC} AS BEGIN SELECT 1\nGO\nDROP TABLE t END`, 'GO'],
  [`${PROC} AS BEGIN SELECT 1\n  go 2 -- twice\nEND`, 'GO'],
  [`${PROC} AS SELECT 1 DROP TABLE t`, 'one BEGIN'],
  [`${PROC} AS BEGIN TRAN; SELECT CASE WHEN 1 = 1 THEN 1 END`, 'one BEGIN'],
  [`${PROC} AS EXTERNAL NAME a.b.c`, 'one BEGIN'],
  [`${FUNCTION} RETURNS TABLE AS RETURN (SELECT 1 AS n) DROP TABLE t`, 'after the query'],
  [`${FUNCTION} RETURNS TABLE AS RETURN (SELECT 1 AS n) SELECT 2`, 'after the query'],
  [`DROP TABLE t ${PROC} AS BEGIN SELECT 1 END`, 'must start'],
  ['CREATE PROCEDURE dbo.p AS BEGIN SELECT 1 END', 'must start'],
  ['CREATE OR ALTER VIEW dbo.p AS SELECT 1', 'must start'],
  ...['p', 'dbo.P', 'x.p', 'db.dbo.p', 'dbo.p;2', 'dbo.#p'].map((name) => [
    `CREATE OR ALTER PROC ${name} AS BEGIN SELECT 1 END`,
    'does not name',
  ]),
])('refuses %s', (sql, why) => expect(fault(sql)).toContain(why));

test('a stored text gets a head that can be run again, under the name that it has now', () => {
  const identity = { kind: 'procedure', schema: 'a]b', name: 'new' };
  expect(
    asCreateOrAlter('/* create proc x */ create   proc [old name] @a int as begin return end', identity, dialect),
  ).toBe('/* create proc x */ CREATE OR ALTER PROCEDURE [a]]b].[new] @a int as begin return end');
});

test.each([
  [
    'sqlserver',
    'USE [db]\nGO\nSET ANSI_NULLS ON\nGO\nALTER PROCEDURE [s].[P] AS CREATE TABLE scratch (n int)\nGO',
    'procedure s.P',
  ],
  ['sqlserver', 'CREATE TABLE db.s.T (n int)\nGO\nALTER TABLE s.T ADD m int\nCREATE INDEX i ON s.T (n)', 'table s.T'],
  ['postgres', '\\connect db\nCREATE OR REPLACE FUNCTION S.F() RETURNS int AS $$ CREATE TABLE x () $$', 'function s.f'],
  ['postgres', '-- CREATE TABLE no ()\nCREATE MATERIALIZED VIEW "V" AS SELECT 1', 'view .V'],
  ['mysql', 'DELIMITER $$\nCREATE DEFINER=`root`@`%` PROCEDURE `p`() BEGIN END$$', 'procedure .p'],
  [
    'oracle',
    'CREATE OR REPLACE EDITIONABLE FUNCTION f RETURN NUMBER IS x t.c%TYPE; BEGIN RETURN 1; END;\n/',
    'function .F',
  ],
  ['postgres', 'CREATE TRIGGER t AFTER INSERT ON x EXECUTE FUNCTION f()', 'script .a.sql'],
])('an existing %s file is identified: %s', async (name, sql, expected) => {
  const { identity } = identify('a.sql', Buffer.from(sql), await loadDialect(name));
  expect(`${identity.kind} ${identity.schema}.${identity.name}`).toBe(expected);
});
