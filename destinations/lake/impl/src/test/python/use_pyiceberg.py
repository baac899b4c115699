"""read WHERE TABLE... prints the tables' rows. edit WHERE TABLE changes one as a user might.

WHERE is a folder, or the address of a catalog that takes the token "reader".
"""
import sys

from pyiceberg.catalog.rest import RestCatalog
from pyiceberg.expressions import EqualTo
from pyiceberg.table import StaticTable

from printing import print_rows

action, where, *names = sys.argv[1:]
catalog = RestCatalog("test", uri=where, token="reader") if where.startswith("http:") else None
for name in names:
    table = catalog.load_table(("sharepoint", name)) if catalog else StaticTable.from_metadata(f"{where}/{name}")
    if action == "edit":
        table.delete("sp_item_id = 3")
        continue
    rows = table.scan().to_arrow().to_pylist()
    print_rows(name, rows)
    # A filter skips files by their statistics, which cover only the key.
    for column, value in list(rows[-1].items())[:2] if rows else []:
        if isinstance(value, (int, str)):
            found = table.scan(row_filter=EqualTo(column, value)).to_arrow()
            assert len(found) == sum(row[column] == value for row in rows), (name, column)
