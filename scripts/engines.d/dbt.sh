# shellcheck shell=bash disable=SC2154
# dbt, which runs the sources that `export-schema --format dbt` writes. It is no server.
engine_install() { engine_running || conda_install python=3.10 dbt-core=1.11.7 psycopg2; }

engine_start() { :; }

engine_stop() { :; }

engine_running() { [ -x "$dir/programs/bin/dbt" ]; }

engine_env() { echo "export SPSYNC_TEST_DBT='$dir/programs'"; }
