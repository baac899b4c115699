"""Rows in the form that PythonReader expects, in which a value shows its type."""
import struct
from datetime import datetime, timedelta, timezone

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def printed(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return "text:" + value.encode().hex()
    if isinstance(value, float):
        return f"float:{struct.unpack('q', struct.pack('d', value))[0]}"
    if isinstance(value, datetime):
        return f"utc:{(value - EPOCH) // timedelta(milliseconds=1)}"
    return str(value)


def print_rows(table: str, rows: list[dict[str, object]]) -> None:
    for row in rows:
        print(table, *(f"{column}={printed(value)}" for column, value in row.items()))
