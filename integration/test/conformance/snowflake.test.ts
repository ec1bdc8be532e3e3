import { conformance } from '@sqlmoat/conformance';
import { useDatabase } from '../../src/harness.js';
import { snowflakeFixture } from '../cloud/fixtures.js';

// This needs SQLMOAT_TEST_SNOWFLAKE_URL. The same suite runs on a fake server in ../cloud.
const database = useDatabase('snowflake');
conformance('snowflake', () => snowflakeFixture(database));
