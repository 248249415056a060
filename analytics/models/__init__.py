from analytics.models.jobs import Export, SampleBuild
from analytics.models.marks import Mark, Outcome
from analytics.models.records import Baseline, Bookmark, Record, Week

__all__ = ["Baseline", "Bookmark", "Export", "Mark", "Outcome", "Record", "SampleBuild", "Week"]
