"""Progress between two dates, for a child, a class, a set or the school."""
