# shellcheck shell=bash disable=SC2154
# Microsoft's parsers of TMDL and Power Query, which read the project that `export-schema --format powerbi` writes. The
# first is part of the Power BI Modeling MCP Server, a preview whose licence allows development and testing.
engine_install() {
  engine_running && return
  has npm || fail "Microsoft's parsers are installed with npm. Install Node.js first."
  mkdir -p "$dir/programs"
  npm install --prefix "$dir/programs" --ignore-scripts --no-audit --no-fund --loglevel=error \
    @microsoft/powerquery-parser@2.0.0 "@microsoft/powerbi-modeling-mcp-$(node -p 'process.platform + "-" + process.arch')@0.5.0-beta.13" >&2
}

engine_start() { :; }

engine_stop() { :; }

engine_running() { [ -d "$dir/programs/node_modules/@microsoft/powerquery-parser" ]; }

engine_env() { echo "export SPSYNC_TEST_POWERBI='$dir/programs'"; }
