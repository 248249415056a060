from analytics.models.jobs import Export, SampleBuild
from analytics.models.marks import Mark, Outcome
from analytics.models.records import Baseline, Bookmark, LeavingRecord, Record, Week

__all__ = [
    "Baseline",
    "Bookmark",
    "Export",
    "LeavingRecord",
    "Mark",
    "Outcome",
    "Record",
    "SampleBuild",
    "Week",
]
