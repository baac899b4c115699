"""Connects dbt to the tests' PostgreSQL. conda-forge has dbt-core but no adapter, and the tests and freshness checks need
nothing of one but a connection: their SQL is dbt's own."""

from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg2
from dbt.adapters.base import AdapterPlugin
from dbt.adapters.contracts.connection import AdapterResponse, Credentials
from dbt.adapters.sql import SQLAdapter, SQLConnectionManager
from dbt_common.exceptions import DbtDatabaseError


@dataclass
class LoopbackCredentials(Credentials):
    uri: str = ""

    @property
    def type(self):
        return "loopback"

    @property
    def unique_field(self):
        return self.database

    def _connection_keys(self):
        return ("database", "schema")


class Connections(SQLConnectionManager):
    TYPE = "loopback"

    @contextmanager
    def exception_handler(self, sql):
        try:
            yield
        except psycopg2.Error as failure:
            raise DbtDatabaseError(str(failure)) from failure

    @classmethod
    def open(cls, connection):
        connection.handle = psycopg2.connect(connection.credentials.uri)
        connection.handle.autocommit = True
        connection.state = "open"
        return connection

    def cancel(self, connection):
        connection.handle.cancel()

    @classmethod
    def get_response(cls, cursor):
        return AdapterResponse(_message=cursor.statusmessage)


class Adapter(SQLAdapter):
    ConnectionManager = Connections

    @classmethod
    def date_function(cls):
        return "now()"

    def list_relations_without_caching(self, schema_relation):
        return []


Plugin = AdapterPlugin(Adapter, LoopbackCredentials, str(Path(__file__).parents[2] / "include" / "loopback"))
