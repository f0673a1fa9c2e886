"""Query results as tables."""

import polars as pl
from sqlalchemy import Engine, Select


def read_frame(engine: Engine, query: Select) -> pl.DataFrame:
    columns = {column.name: column.type.python_type for column in query.selected_columns}
    with engine.connect() as connection:
        return pl.DataFrame([tuple(row) for row in connection.execute(query)], columns, orient="row")
