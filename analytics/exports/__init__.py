"""Reports and the log as files."""
