import type { Builtins } from './builtins.js';

/** The built-ins of Databricks SQL, from its reference and that of Spark 4. */
export const builtins: Builtins = {
  functions: `
    assert_true cast coalesce decode equal_null greatest grouping grouping_id if iff ifnull isnan isnotnull isnull least
    nanvl nullif nullifzero nvl nvl2 raise_error try_cast typeof zeroifnull bigint binary boolean date decimal double
    float int smallint string timestamp tinyint
    cume_dist dense_rank lag lead nth_value ntile percent_rank rank row_number
    abs acos acosh asin asinh atan atan2 atanh bin bround cbrt ceil ceiling conv cos cosh cot csc degrees div e exp
    expm1 factorial floor hypot ln log log10 log1p log2 mod negative pi pmod positive pow power radians rand randn
    random rint round sec sign signum sin sinh sqrt tan tanh try_add try_divide try_mod try_multiply try_subtract
    uniform width_bucket bit_count bit_get bit_reverse bitmap_bit_position bitmap_bucket_number bitmap_count getbit
    shiftleft shiftright shiftrightunsigned
    ascii base64 bit_length btrim char char_length character_length charindex chr collate collation concat concat_ws
    contains elt encode endswith find_in_set format_number format_string hex ilike initcap instr is_valid_utf8 lcase
    left len length levenshtein like locate lower lpad ltrim luhn_check make_valid_utf8 mask octet_length overlay
    position printf quote randstr regexp regexp_count regexp_extract regexp_extract_all regexp_instr regexp_like
    regexp_replace regexp_substr repeat replace reverse right rlike rpad rtrim sentences soundex space split split_part
    startswith substr substring substring_index to_char to_varchar translate trim ucase unbase64 unhex upper url_encode
    parse_url to_binary to_number url_decode validate_utf8 try_parse_url try_to_binary try_to_number try_url_decode
    try_validate_utf8
    aes_encrypt aes_decrypt try_aes_decrypt crc32 hash md5 monotonically_increasing_id sha sha1
    sha2 uuid xxhash64 zstd_compress zstd_decompress
    try_zstd_decompress hll_sketch_estimate hll_union approx_top_k_estimate theta_difference theta_intersection
    theta_sketch_estimate theta_union
    kll_sketch_get_n_bigint kll_sketch_get_n_double kll_sketch_get_n_float
    kll_sketch_get_quantile_bigint kll_sketch_get_quantile_double kll_sketch_get_quantile_float
    kll_sketch_get_rank_bigint kll_sketch_get_rank_double kll_sketch_get_rank_float
    kll_sketch_merge_bigint kll_sketch_merge_double kll_sketch_merge_float
    kll_sketch_to_string_bigint kll_sketch_to_string_double kll_sketch_to_string_float
    add_months convert_timezone curdate current_date current_time current_timestamp current_timezone date_add date_diff
    date_format date_from_unix_date date_part date_sub date_trunc dateadd datediff datepart day dayname dayofmonth
    dayofweek dayofyear extract from_unixtime from_utc_timestamp getdate hour last_day localtimestamp make_date
    make_dt_interval make_time make_ym_interval make_interval make_timestamp make_timestamp_ltz make_timestamp_ntz
    try_make_interval try_make_timestamp try_make_timestamp_ltz try_make_timestamp_ntz minute month monthname
    months_between next_day now quarter second session_window time_diff time_trunc timediff timestamp_micros
    timestamp_millis timestamp_seconds timestampadd timestampdiff to_date to_time to_timestamp try_to_date try_to_time
    try_to_timestamp to_timestamp_ltz to_timestamp_ntz to_unix_timestamp to_utc_timestamp trunc unix_date unix_micros
    unix_millis unix_seconds unix_timestamp weekday weekofyear window window_time year
    aggregate array array_append array_compact array_contains array_distinct array_except array_insert array_intersect
    array_join array_max array_min array_position array_prepend array_remove array_repeat array_size array_sort
    array_union arrays_overlap arrays_zip cardinality element_at try_element_at exists filter flatten forall get reduce
    sequence shuffle size slice sort_array transform zip_with explode explode_outer inline inline_outer posexplode
    posexplode_outer stack
    map map_concat map_contains_key map_entries map_filter map_from_arrays map_from_entries map_keys map_values
    map_zip_with named_struct str_to_map struct transform_keys transform_values
    from_csv from_json from_xml schema_of_csv schema_of_json schema_of_xml to_csv to_json to_xml get_json_object
    json_array_length json_object_keys json_tuple is_variant_null parse_json try_parse_json schema_of_variant
    to_variant_object variant_get try_variant_get xpath xpath_boolean xpath_double xpath_float xpath_int xpath_long
    xpath_number xpath_short xpath_string
    h3_boundaryasgeojson h3_boundaryaswkb h3_boundaryaswkt h3_centerasgeojson h3_centeraswkb h3_centeraswkt h3_compact
    h3_distance h3_h3tostring h3_hexring h3_ischildof h3_ispentagon h3_isvalid h3_kring h3_kringdistances h3_maxchild
    h3_minchild h3_resolution h3_stringtoh3 h3_tessellateaswkb h3_tochildren h3_toparent h3_try_distance h3_try_validate
    h3_uncompact h3_validate h3_coverash3 h3_coverash3string h3_longlatash3 h3_longlatash3string h3_pointash3
    h3_pointash3string h3_polyfillash3 h3_polyfillash3string h3_try_coverash3 h3_try_coverash3string h3_try_polyfillash3
    h3_try_polyfillash3string
    to_geography to_geometry try_to_geography try_to_geometry st_addpoint st_area st_asbinary st_asewkb st_asewkt
    st_asgeojson st_astext st_aswkb st_aswkt st_azimuth st_boundary st_buffer st_centroid st_closestpoint st_concavehull
    st_contains st_convexhull st_covers st_difference st_dimension st_disjoint st_distance st_distancesphere
    st_distancespheroid st_dump st_dwithin st_endpoint st_envelope st_equals st_exteriorring st_flipcoordinates
    st_geohash st_geometryn st_geometrytype st_geomfromewkb st_geomfromgeohash st_interiorringn st_intersection
    st_intersects st_isempty st_isvalid st_length st_m st_makeline st_makepolygon st_multi st_ndims st_npoints
    st_numgeometries st_perimeter st_point st_pointfromgeohash st_pointn st_removepoint st_reverse st_rotate st_scale
    st_setpoint st_setsrid st_simplify st_srid st_startpoint st_touches st_transform st_translate st_union st_within
    st_x st_xmax st_xmin st_y st_ymax st_ymin st_z st_zmax st_zmin st_geogfromgeojson st_geogfromtext st_geogfromwkb
    st_geogfromwkt st_geomfromgeojson st_geomfromtext st_geomfromwkb st_geomfromwkt
  `,
  aggregates: `
    any any_value array_agg avg bit_and bit_or bit_xor bitmap_and_agg bitmap_construct_agg bitmap_or_agg bool_and
    bool_or collect_list collect_set count count_if every first first_value last last_value listagg max max_by mean
    measure min min_by schema_of_json_agg schema_of_variant_agg some st_envelope_agg st_union_agg string_agg sum try_avg
    try_sum
    approx_count_distinct approx_percentile approx_top_k approx_top_k_accumulate approx_top_k_combine corr
    count_min_sketch covar_pop covar_samp histogram_numeric hll_sketch_agg hll_union_agg kurtosis median mode percentile
    percentile_approx percentile_cont percentile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope
    regr_sxx regr_sxy regr_syy skewness std stddev stddev_pop stddev_samp theta_intersection_agg theta_sketch_agg
    kll_sketch_agg_bigint kll_sketch_agg_double kll_sketch_agg_float kll_merge_agg_bigint kll_merge_agg_double
    kll_merge_agg_float theta_union_agg var_pop var_samp variance
  `,
  tableFunctions: {
    explode: null,
    explode_outer: null,
    inline: null,
    inline_outer: null,
    posexplode: null,
    posexplode_outer: null,
    json_tuple: null,
    stack: null,
    range: 'id',
    variant_explode: 'pos key value',
    variant_explode_outer: 'pos key value',
  },
  unsafe: `
    identifier java_method reflect try_reflect secret try_secret list_secrets http_request remote_query ai_*
    vector_search table_changes event_log cloud_files cloud_files_state read_files read_kafka read_kinesis read_pubsub
    read_pulsar read_state_metadata read_statestore from_avro from_protobuf to_avro to_protobuf
  `,
  recon: `
    current_catalog current_database current_metastore current_recipient current_schema current_user current_version
    session_user user version is_account_group_member is_member input_file_block_length input_file_block_start
    input_file_name spark_partition_id
  `,
};
