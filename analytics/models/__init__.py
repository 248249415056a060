from analytics.models.jobs import Export, SampleBuild
from analytics.models.marks import Mark, Outcome
from analytics.models.records import Baseline, Bookmark, LeavingRecord, PastLevels, Record, Week

__all__ = [
    "Baseline",
    "Bookmark",
    "Export",
    "LeavingRecord",
    "Mark",
    "Outcome",
    "PastLevels",
    "Record",
    "SampleBuild",
    "Week",
]
