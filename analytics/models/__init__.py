from analytics.models.marks import Mark, Outcome
from analytics.models.records import Baseline, Bookmark, Record, Week

__all__ = ["Baseline", "Bookmark", "Mark", "Outcome", "Record", "Week"]
