import type { Builtins } from './builtins.js';

/** Trino's built-ins, from SHOW FUNCTIONS on version 434, with its special forms and later additions. */
export const builtins: Builtins = {
  functions: `
    array cast coalesce fail grouping if nullif row try try_cast classifier match_number next prev
    cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number
    abs acos asin atan atan2 beta_cdf bit_count bitwise_and bitwise_left_shift bitwise_not bitwise_or
    bitwise_right_shift bitwise_right_shift_arithmetic bitwise_xor cbrt ceil ceiling cos cosh cosine_distance
    cosine_similarity degrees dot_product e empty_approx_set euclidean_distance exp floor greatest hash_counts infinity
    intersection_cardinality inverse_beta_cdf inverse_normal_cdf is_finite is_infinite is_nan jaccard_index least ln log
    log10 log2 mod nan normal_cdf pi pow power quantile_at_value radians rand random round sign sin sinh sqrt t_cdf
    t_pdf tan tanh theta_sketch_cardinality truncate value_at_quantile values_at_quantiles width_bucket
    wilson_interval_lower wilson_interval_upper
    bar char2hexint chr codepoint color concat concat_ws crc32 format format_number from_base from_base32 from_base64
    from_base64url from_big_endian_32 from_big_endian_64 from_hex from_ieee754_32 from_ieee754_64 from_utf8
    hamming_distance hmac_md5 hmac_sha1 hmac_sha256 hmac_sha512 index length levenshtein_distance lower lpad ltrim
    luhn_check md5 murmur3 normalize parse_data_size parse_presto_data_size position regexp_count regexp_extract
    regexp_extract_all regexp_like regexp_position regexp_replace regexp_split render replace reverse rgb rpad rtrim
    sha1 sha256 sha512 soundex split split_part split_to_map spooky_hash_v2_32 spooky_hash_v2_64 starts_with strpos
    substr substring to_base to_base32 to_base64 to_base64url to_big_endian_32 to_big_endian_64 to_char to_hex
    to_ieee754_32 to_ieee754_64 to_utf8 translate trim typeof upper uuid word_stem xxhash64
    at_timezone current_date current_time current_timestamp current_timezone date date_add date_diff date_format
    date_parse date_trunc day day_of_month day_of_week day_of_year dow doy extract format_datetime from_iso8601_date
    from_iso8601_timestamp from_iso8601_timestamp_nanos from_unixtime from_unixtime_nanos hour human_readable_seconds
    last_day_of_month localtime localtimestamp millisecond minute month now parse_datetime parse_duration quarter second
    timezone timezone_hour timezone_minute to_date to_iso8601 to_milliseconds to_timestamp to_unixtime week week_of_year
    with_timezone year year_of_week yow
    all_match any_match array_distinct array_except array_first array_histogram array_intersect array_join array_last
    array_max array_min array_position array_remove array_sort array_union arrays_overlap cardinality combinations
    contains contains_sequence element_at filter flatten map map_concat map_entries map_filter map_from_entries map_keys
    map_values map_zip_with multimap_from_entries ngrams none_match reduce repeat sequence shuffle slice
    split_to_multimap transform transform_keys transform_values trim_array zip zip_with
    is_json_scalar json_array json_array_contains json_array_get json_array_length json_exists json_extract
    json_extract_scalar json_format json_object json_parse json_query json_size json_value url_decode url_encode
    url_extract_fragment url_extract_host url_extract_parameter url_extract_path url_extract_port url_extract_protocol
    url_extract_query
    bing_tile bing_tile_at bing_tile_coordinates bing_tile_polygon bing_tile_quadkey bing_tile_zoom_level
    bing_tiles_around from_encoded_polyline from_geojson_geometry geometry_from_hadoop_shape geometry_invalid_reason
    geometry_nearest_points geometry_to_bing_tiles geometry_union great_circle_distance line_interpolate_point
    line_interpolate_points line_locate_point simplify_geometry spatial_partitions st_area st_asbinary st_astext
    st_boundary st_buffer st_centroid st_contains st_convexhull st_coorddim st_crosses st_difference st_dimension
    st_disjoint st_distance st_endpoint st_envelope st_envelopeaspts st_equals st_exteriorring st_geometries
    st_geometryfromtext st_geometryn st_geometrytype st_geomfrombinary st_geomfromkml st_interiorringn st_interiorrings
    st_intersection st_intersects st_isclosed st_isempty st_isring st_issimple st_isvalid st_length st_linefromtext
    st_linestring st_multipoint st_numgeometries st_numinteriorring st_numpoints st_overlaps st_point st_pointn
    st_points st_polygon st_relate st_startpoint st_symdifference st_touches st_union st_within st_x st_xmax st_xmin
    st_y st_ymax st_ymin to_encoded_polyline to_geojson_geometry to_geometry to_spherical_geography
  `,
  aggregates: `
    any_value approx_distinct approx_most_frequent approx_percentile approx_set arbitrary array_agg avg bitwise_and_agg
    bitwise_or_agg bitwise_xor_agg bool_and bool_or checksum convex_hull_agg corr count count_if covar_pop covar_samp
    every first geometric_mean geometry_union_agg histogram kurtosis last listagg make_set_digest map_agg map_union max
    max_by merge merge_set_digest min min_by multimap_agg numeric_histogram qdigest_agg reduce_agg regr_intercept
    regr_slope skewness spatial_partitioning stddev stddev_pop stddev_samp sum tdigest_agg theta_sketch_union var_pop
    var_samp variance
  `,
  tableFunctions: {
    json_table: null,
    unnest: null,
    sequence: 'sequential_number',
  },
  unsafe: `
    query native_query raw_query procedure table_changes *.system.native_query *.system.procedure *.system.query
    *.system.raw_query *.system.sheet *.system.table_changes system.native_query system.procedure system.query
    system.raw_query system.sheet system.table_changes ai_* *.ai.ai_*
  `,
  recon: `
    current_catalog current_groups current_path current_schema current_user version
  `,
};
