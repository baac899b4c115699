# shellcheck shell=bash disable=SC2154
# The Model Context Protocol's TypeScript SDK, whose client drives `spsync mcp`. It is a library, so nothing runs.
engine_install() {
  ! engine_running || return 0
  has npm || fail "The protocol's client is installed with npm. Install Node.js."
  npm install --prefix "$dir" --ignore-scripts --no-audit --no-fund --loglevel=error @modelcontextprotocol/sdk@1.32.3 >&2
}

engine_start() { :; }

engine_stop() { :; }

engine_running() { [ -f "$dir/package-lock.json" ]; }

engine_env() { echo "export SPSYNC_TEST_MCP='$dir/node_modules'"; }
