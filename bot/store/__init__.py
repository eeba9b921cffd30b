"""The SQLite store: connections, migrations and the core's queries. A feature keeps its own queries."""
