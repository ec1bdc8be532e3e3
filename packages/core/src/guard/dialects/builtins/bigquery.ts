import type { Builtins } from './builtins.js';

/** BigQuery's built-ins, from the GoogleSQL reference. The guard drops a `SAFE.` prefix before it looks a name up. */
export const builtins: Builtins = {
  functions: `
    array cast coalesce collate error greatest grouping if ifnull least nullif nullifzero offset ordinal safe_cast
    safe_offset safe_ordinal struct typeof unnest zeroifnull classifier match_number match_row_number next prev
    cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number
    abs acos acosh asin asinh atan atan2 atanh bit_count cbrt ceil ceiling cos cosh cosine_distance cot coth csc csch
    div euclidean_distance exp floor ieee_divide is_inf is_nan ln log log10 mod parse_bignumeric parse_numeric pow power
    rand range_bucket round safe_add safe_divide safe_multiply safe_negate safe_subtract sec sech sign sin sinh sqrt tan
    tanh trunc
    ascii byte_length char_length character_length chr code_points_to_bytes code_points_to_string concat contains_substr
    edit_distance ends_with format from_base32 from_base64 from_hex to_base32 to_base64 to_hex initcap instr left length
    lower lpad ltrim normalize normalize_and_casefold octet_length regexp_contains regexp_extract regexp_extract_all
    regexp_instr regexp_replace regexp_substr repeat replace reverse right rpad rtrim safe_convert_bytes_to_string
    soundex split starts_with strpos substr substring to_code_points translate trim unicode upper bag_of_words search
    text_analyze tf_idf farm_fingerprint generate_uuid md5 sha1 sha256 sha512
    current_date current_datetime current_time current_timestamp format_date format_datetime format_time
    format_timestamp parse_date parse_datetime parse_time parse_timestamp date date_add date_diff date_sub date_trunc
    datetime datetime_add datetime_diff datetime_sub datetime_trunc time time_add time_diff time_sub time_trunc
    timestamp timestamp_add timestamp_diff timestamp_sub timestamp_trunc date_bucket datetime_bucket timestamp_bucket
    date_from_unix_date extract justify_days justify_hours justify_interval last_day make_interval timestamp_micros
    timestamp_millis timestamp_seconds unix_micros unix_millis unix_seconds unix_date generate_range_array range
    range_contains range_end range_intersect range_overlaps range_start
    array_concat array_filter array_first array_includes array_includes_all array_includes_any array_last array_length
    array_reverse array_slice array_to_string array_transform generate_array generate_date_array
    generate_timestamp_array
    bool float64 int64 string lax_bool lax_float64 lax_int64 lax_string json_array json_array_append json_array_insert
    json_extract json_extract_array json_extract_scalar json_extract_string_array json_flatten json_keys json_object
    json_query json_query_array json_remove json_set json_strip_nulls json_type json_value json_value_array parse_json
    to_json to_json_string
    net.host net.ip_from_string net.ip_net_mask net.ip_to_string net.ip_trunc net.ipv4_from_int64 net.ipv4_to_int64
    net.public_suffix net.reg_domain net.safe_ip_from_string hll_count.extract kll_quantiles.extract_float64
    kll_quantiles.extract_int64 kll_quantiles.extract_point_float64 kll_quantiles.extract_point_int64 ml.bucketize
    ml.distance ml.feature_cross ml.hash_bucketize ml.lp_norm ml.ngrams ml.normalizer ml.polynomial_expand
    ml.imputer ml.label_encoder ml.max_abs_scaler ml.min_max_scaler ml.multi_hot_encoder ml.one_hot_encoder
    ml.quantile_bucketize ml.robust_scaler ml.standard_scaler
    s2_cellidfrompoint s2_coveringcellids st_angle st_area st_asbinary st_asgeojson st_astext st_azimuth st_boundary
    st_boundingbox st_buffer st_bufferwithtolerance st_centroid st_closestpoint st_clusterdbscan st_contains
    st_convexhull st_coveredby st_covers st_difference st_dimension st_disjoint st_distance st_dump st_dwithin
    st_endpoint st_equals st_exteriorring st_geogfrom st_geogfromgeojson st_geogfromtext st_geogfromwkb st_geogpoint
    st_geogpointfromgeohash st_geohash st_geometrytype st_hausdorffdistance st_hausdorffdwithin st_interiorrings
    st_intersection st_intersects st_intersectsbox st_isclosed st_iscollection st_isempty st_isring st_length
    st_lineinterpolatepoint st_linelocatepoint st_linesubstring st_makeline st_makepolygon st_makepolygonoriented
    st_maxdistance st_npoints st_numgeometries st_numpoints st_perimeter st_pointn st_simplify st_snaptogrid
    st_startpoint st_touches st_union st_within st_x st_y
  `,
  aggregates: `
    any_value array_agg array_concat_agg avg bit_and bit_or bit_xor count countif first last logical_and logical_or max
    max_by min min_by string_agg sum st_centroid_agg st_extent st_union_agg
    approx_count_distinct approx_quantiles approx_top_count approx_top_sum corr covar_pop covar_samp percentile_cont
    percentile_disc stddev stddev_pop stddev_samp var_pop var_samp variance hll_count.init hll_count.merge
    hll_count.merge_partial kll_quantiles.init_float64 kll_quantiles.init_int64 kll_quantiles.merge_float64
    kll_quantiles.merge_int64 kll_quantiles.merge_point_float64 kll_quantiles.merge_point_int64
    kll_quantiles.merge_partial
  `,
  tableFunctions: {
    gap_fill: null,
    range_sessionize: null,
    unnest: null,
  },
  unsafe: `
    external_query external_object_transform appends changes vector_search ai.* obj.* keys.keyset_chain st_regionstats
    ml.annotate_image ml.detect_anomalies ml.evaluate ml.explain_forecast ml.explain_predict ml.forecast ml.predict
    ml.process_document ml.recommend ml.transcribe ml.translate ml.understand_text ml.generate_*
  `,
  recon: `
    session_user ml.feature_info ml.training_info ml.weights vector_index.statistics
  `,
};
