import type { Builtins } from './builtins.js';
import { builtins as mysql } from './mysql.js';

/** MariaDB's built-ins: MySQL's, with the additions in its own catalog and the reference for later versions. */
export const builtins: Builtins = {
  // `encrypt` and `kdf` are left out: each hashes for as many rounds as it is told, in one call that no time limit stops.
  functions: `
    ${mysql.functions}
    add_months chr crc32c decode_oracle lengthb months_between natural_sort_key nvl nvl2 sformat sys_guid to_char
    to_date to_number trunc uuid_v4 uuid_v7 concat_operator_oracle lpad_oracle ltrim_oracle replace_oracle rpad_oracle
    rtrim_oracle substr_oracle trim_oracle decode encode xxh3 xxh32 old_password password rownum value
    column_add column_check column_create column_delete column_exists column_get column_json column_list
    json_array_intersect json_compact json_detailed json_equals json_exists json_key_value json_loose json_normalize
    json_object_filter_keys json_object_to_array json_query vec_distance vec_distance_cosine vec_distance_euclidean
    vec_fromtext vec_totext
    area asbinary astext aswkb aswkt boundary buffer centroid contains convexhull crosses dimension disjoint endpoint
    envelope equals exteriorring geometryn geometrytype glength interiorringn intersects isclosed isempty isring
    issimple numgeometries numinteriorrings numpoints overlaps pointn pointonsurface srid startpoint touches within x y
    mbrequal st_boundary st_isring st_pointonsurface st_relate geomfromtext geomfromwkb geometryfromtext geometryfromwkb
    geomcollfromtext geomcollfromwkb geometrycollectionfromtext geometrycollectionfromwkb linefromtext linefromwkb
    linestringfromtext linestringfromwkb mlinefromtext mlinefromwkb multilinestringfromtext multilinestringfromwkb
    mpointfromtext mpointfromwkb multipointfromtext multipointfromwkb mpolyfromtext mpolyfromwkb multipolygonfromtext
    multipolygonfromwkb pointfromtext pointfromwkb polyfromtext polyfromwkb polygonfromtext polygonfromwkb
  `,
  aggregates: `
    ${mysql.aggregates}
    median percentile_cont percentile_disc
  `,
  tableFunctions: {
    json_table: null,
  },
  unsafe: `
    ${mysql.unsafe}
    binlog_gtid_pos des_decrypt des_encrypt lastval master_gtid_wait nextval setval spider_bg_direct_sql
    spider_copy_tables spider_direct_sql spider_flush_table_mon_cache wsrep_sync_wait_upto_gtid
  `,
  recon: `
    ${mysql.recon}
    decode_histogram schemas wsrep_last_seen_gtid wsrep_last_written_gtid
  `,
};
