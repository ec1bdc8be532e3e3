packages:
  - packages/*
  - integration
  - bench
  - examples

# These ship their binaries inside their packages.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
  - oracledb
  # It works without its optional native parts, which would need a compiler.
  - ssh2
  - cpu-features
