"""What the classroom announces to the apps above it, which it cannot import."""

from django.dispatch import Signal

# Sent with `student_ids` after commit, when some or all of those students' sessions have ended.
students_signed_out = Signal()
# Sent with `students` and `school_class` inside the transaction, before they leave that class or it
# is archived. The class is None when they leave them all, by being archived or erased.
students_leaving = Signal()
# Sent with `school_class` inside the transaction that marks it as deleted.
deleting_class = Signal()
# Sent with `students` before they are merged, for work that is too slow to do in a transaction.
about_to_merge = Signal()
# Sent with `kept` and `duplicate` inside the transaction that marks the duplicate as deleted.
merging_students = Signal()
# Sent outside any transaction once students are marked as deleted, to take their games out of view.
students_deleted = Signal()
