import type { Builtins } from './builtins.js';

/** Redshift's built-ins, from its reference, with the PostgreSQL 8 functions that it still runs. */
export const builtins: Builtins = {
  functions: `
    array cast coalesce convert decode greatest grouping grouping_id isnull least nullif nvl nvl2 try_cast
    cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank ratio_to_report row_number
    abs acos asin atan atan2 cbrt ceil ceiling cos cot degrees dexp dlog1 dlog10 exp floor ln log mod pi pow power
    radians random round sign sin sqrt tan trunc width_bucket
    ascii bit_length bpcharcmp btrim bttext_pattern_cmp char_length character_length charindex chr collate concat crc32
    difference initcap left len length like_escape lower lpad ltrim octet_length octetindex overlay position quote_ident
    quote_literal regexp_count regexp_instr regexp_replace regexp_substr repeat replace replicate reverse right rpad
    rtrim similar_escape similar_to_escape soundex split_part strpos strtol substr substring textlen translate trim
    upper
    array_to_string array_upper bool float4 float8 int2 int4 int8 string_to_array text to_ascii
    checksum farmfingerprint64 fnv_hash func_sha1 md5 murmur3_32_hash sha sha1 sha2 from_hex from_varbyte getbit to_hex
    to_varbyte text_to_int_alt text_to_numeric_alt to_char to_date to_number to_timestamp
    add_months age convert_timezone current_date current_time current_timestamp date date_add date_cmp
    date_cmp_timestamp date_cmp_timestamptz date_diff date_part date_part_year date_trunc dateadd datediff datepart
    extract getdate interval_cmp isfinite last_day localtime localtimestamp months_between next_day now overlaps
    pgdate_part sysdate timeofday timestamp_cmp timestamp_cmp_date timestamp_cmp_timestamptz timestamptz_cmp
    timestamptz_cmp_date timestamptz_cmp_timestamp timezone
    can_json_parse is_valid_json is_valid_json_array json_array_length json_extract_array_element_text
    json_extract_path_text json_parse json_serialize json_serialize_to_varbyte json_size json_typeof decimal_precision
    decimal_scale is_array is_bigint is_boolean is_char is_decimal is_float is_integer is_object is_scalar is_smallint
    is_varchar size
    array_concat array_contains array_distinct array_except array_flatten array_intersection array_position
    array_positions array_sort array_union arrays_overlap generate_series get_array_length get_number_attributes
    lower_attribute_names object object_transform split_to_array subarray upper_attribute_names hll_cardinality
    hll_combine_sketches
    addbbox dropbbox geometrytype supportsbbox h3_boundary h3_center h3_fromlonglat h3_frompoint h3_isvalid h3_polyfill
    h3_resolution h3_tochildren h3_toparent st_addpoint st_angle st_area st_asbinary st_asewkb st_asewkt st_asgeojson
    st_ashexewkb st_ashexwkb st_astext st_azimuth st_boundary st_buffer st_centroid st_collect st_contains
    st_containsproperly st_convexhull st_coveredby st_covers st_crosses st_dimension st_disjoint st_distance
    st_distancesphere st_dwithin st_endpoint st_envelope st_equals st_exteriorring st_force2d st_force3d st_force3dm
    st_force3dz st_force4d st_geogfromtext st_geogfromwkb st_geohash st_geometryn st_geometrytype st_geomfromewkb
    st_geomfromewkt st_geomfromgeohash st_geomfromgeojson st_geomfromgeosquare st_geomfromtext st_geomfromwkb
    st_geosquare st_interiorringn st_intersection st_intersects st_isclosed st_iscollection st_isempty st_ispolygonccw
    st_ispolygoncw st_isring st_issimple st_isvalid st_length st_length2d st_lengthsphere st_linefrommultipoint
    st_lineinterpolatepoint st_m st_makeenvelope st_makeline st_makepoint st_makepolygon st_memsize st_mmax st_mmin
    st_multi st_ndims st_npoints st_nrings st_numgeometries st_numinteriorrings st_numpoints st_perimeter st_perimeter2d
    st_point st_pointn st_points st_polygon st_removepoint st_reverse st_setpoint st_setsrid st_simplify st_srid
    st_startpoint st_touches st_transform st_union st_within st_x st_xmax st_xmin st_y st_ymax st_ymin st_z st_zmax
    st_zmin
  `,
  aggregates: `
    any_value avg bit_and bit_or bool_and bool_or count hll hll_combine hll_create_sketch listagg max median min
    percentile_cont percentile_disc stddev stddev_pop stddev_samp sum var_pop var_samp variance
  `,
  tableFunctions: {
    generate_series: '',
    unnest: null,
  },
  unsafe: `
    change_query_priority change_session_priority change_user_priority currval dblink* nextval pg_cancel_backend
    pg_ls_dir pg_read_file pg_sleep pg_stat_file pg_terminate_backend reboot_cluster set_config setseed setval
    explain_model
  `,
  recon: `
    version current_aws_account current_database current_namespace current_schema current_schemas current_session_arn
    current_setting current_user current_user_id default_iam_role db_collation get_mounted_role session_user user
    slice_num inet_client_addr inet_client_port inet_server_addr inet_server_port pg_backend_pid pg_last_* pg_get_*
    has_assumerole_privilege has_database_privilege has_function_privilege has_language_privilege has_schema_privilege
    has_table_privilege has_tablespace_privilege role_is_member_of user_is_member_of col_description obj_description
    format_type pg_*_is_visible
  `,
  operators: `
    = <> != < <= > >= + - * / % ^ |/ ||/ @ & | # ~ << >> || ~* !~ !~* ~~ ~~* !~~ !~~*
  `,
  types: `
    bigint dec decimal double float float4 float8 int int2 int4 int8 integer numeric real smallint bit bool boolean
    binary bpchar char character name national nchar nvarchar text varbinary varbyte varchar
    date datetime interval time timestamp timestamptz timetz geography geometry hllsketch super
  `,
};
