"""Sets: children of several classes, lent by their teachers for an intervention or a club."""
