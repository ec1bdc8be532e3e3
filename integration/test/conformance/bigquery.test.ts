import { conformance } from '@sqlmoat/conformance';
import { useDatabase } from '../../src/harness.js';
import { bigqueryFixture } from '../cloud/fixtures.js';

// This needs SQLMOAT_TEST_BIGQUERY_URL. The same suite runs on a fake server in ../cloud.
const database = useDatabase('bigquery');
conformance('bigquery', () => bigqueryFixture(database));
