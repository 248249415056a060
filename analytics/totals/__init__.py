"""Each student’s running totals, kept in step with the log."""
