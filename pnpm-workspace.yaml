packages:
  - packages/*
  - integration
  - bench
  - examples

# Core loads this on demand, so it must find it as it does in a user's install. The root package cannot depend on it,
# because npm reads that manifest when it installs from the repository, and knows no `workspace:` versions.
publicHoistPattern:
  - "@sqlmoat/metrics"

# These ship their binaries inside their packages.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
  - oracledb
  # It works without its optional native parts, which would need a compiler.
  - ssh2
  - cpu-features
