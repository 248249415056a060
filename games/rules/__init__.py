"""The games themselves. Pure: the standard library only, no clock, no database."""
