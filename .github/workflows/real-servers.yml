# Runs the conformance suite on the servers that `mvn verify` has only a stand-in for.
# The passwords belong to containers that live for one job.
name: Real servers

on:
  workflow_dispatch:
  pull_request:
    paths:
      - .github/workflows/real-servers.yml
      - destinations/shared/**
      - destinations/sqlserver/**
      - destinations/oracle/**
      - destinations/clickhouse/**
      - testkit/**

permissions:
  contents: read

env:
  SUITE: -B -ntp -Dquick -am test -Dtest=*ConformanceTest,!Memory*,!Postgres*,!Sqlite* -Dsurefire.failIfNoSpecifiedTests=false

jobs:
  sqlserver:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          # The database's collation differs from tempdb's in both, and tells case apart in one.
          - { version: 2019, collation: Latin1_General_CS_AS }
          - { version: 2022, collation: Latin1_General_100_CI_AS }
    services:
      sqlserver:
        image: mcr.microsoft.com/mssql/server:${{ matrix.version }}-latest
        env:
          ACCEPT_EULA: "Y"
          MSSQL_SA_PASSWORD: Spsync-test-1
        ports: ["1433:1433"]
        options: >-
          --health-cmd "/opt/mssql-tools18/bin/sqlcmd -C -U sa -P Spsync-test-1 -Q 'SELECT 1'"
          --health-interval 5s --health-retries 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - name: Create the database
        run: >-
          docker exec ${{ job.services.sqlserver.id }} /opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P Spsync-test-1
          -Q "CREATE DATABASE spsync COLLATE ${{ matrix.collation }}"
      - run: mvn -pl destinations/sqlserver ${{ env.SUITE }}
        env:
          SPSYNC_TEST_SQLSERVER: Server=127.0.0.1,1433;Database=spsync;User ID=sa;Password=Spsync-test-1;TrustServerCertificate=yes

  oracle:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # There is no free 19c. 18 and 21 are the releases on either side of it.
          - { image: "gvenzl/oracle-xe:21-slim-faststart", service: XEPDB1 }
          - { image: "gvenzl/oracle-xe:18-slim-faststart", service: XEPDB1 }
          - { image: "gvenzl/oracle-free:23-slim-faststart", service: FREEPDB1 }
    services:
      oracle:
        image: ${{ matrix.image }}
        env:
          ORACLE_PASSWORD: SpsyncTest1
        ports: ["1521:1521"]
        options: --health-cmd healthcheck.sh --health-interval 10s --health-timeout 5s --health-retries 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - run: mvn -pl destinations/oracle ${{ env.SUITE }}
        env:
          SPSYNC_TEST_ORACLE: system/SpsyncTest1@127.0.0.1:1521/${{ matrix.service }}

  clickhouse:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    services:
      clickhouse:
        image: clickhouse/clickhouse-server:latest
        env:
          CLICKHOUSE_USER: spsync
          CLICKHOUSE_PASSWORD: SpsyncTest1
        ports: ["8123:8123"]
        options: >-
          --health-cmd "wget -q --spider http://127.0.0.1:8123/ping" --health-interval 5s --health-retries 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - run: mvn -pl destinations/clickhouse ${{ env.SUITE }}
        env:
          SPSYNC_TEST_CLICKHOUSE: http://spsync:SpsyncTest1@127.0.0.1:8123
