"""Unofficial practice for England's Multiplication Tables Check. See docs/tables-check.md."""
