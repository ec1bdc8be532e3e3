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
