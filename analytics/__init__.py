"""Evidence, mastery, misconceptions, reports and exports, all derived from the log."""
