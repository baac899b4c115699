"""read FOLDER TABLE... prints the tables' rows. edit FOLDER TABLE changes one as a user might."""
import sys

from deltalake import DeltaTable, QueryBuilder

from printing import print_rows


def select(table: DeltaTable, condition: str) -> list[dict[str, object]]:
    found = QueryBuilder().register("t", table).execute(f"SELECT * FROM t WHERE {condition}").read_all()
    return [dict(zip(found.column_names, row)) for row in zip(*(column.to_pylist() for column in found.columns))]


action, folder, *names = sys.argv[1:]
for name in names:
    table = DeltaTable(f"{folder}/{name}")
    if action == "edit":
        table.update(new_values={"title": "Edited"}, predicate="sp_item_id = 2")
        table.delete("sp_item_id = 3")
        table.create_checkpoint()
        continue
    assert (table.protocol().min_reader_version, table.protocol().min_writer_version) == (1, 2)
    rows = select(table, "true")
    print_rows(name, rows)
    # A filter skips files by their statistics, which cover only the key.
    for column, value in list(rows[-1].items())[:3] if rows else []:
        if isinstance(value, (int, str)):
            found = select(table, f"{column} = {value!r}")
            assert len(found) == sum(row[column] == value for row in rows), (name, column)
