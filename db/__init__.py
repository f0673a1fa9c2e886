"""The workspace's SQLite file: its schema, migrations and typed queries."""
