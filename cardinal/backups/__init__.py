"""A whole school in one file, which either database can write and either can read."""
