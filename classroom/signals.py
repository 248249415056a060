"""What the classroom announces to the apps above it, which it cannot import."""

from django.dispatch import Signal

# Sent with `student_ids` after commit, when some or all of those students' sessions have ended.
students_signed_out = Signal()
# Sent with `student` and `school_class` inside the transaction, before they leave that class or it
# is archived. The class is None when they leave them all, by being archived or erased.
student_leaving = Signal()
# Sent with `student` inside the transaction, after that and just before they are erased.
erasing_student = Signal()
# Sent with `school_class`, which is marked as deleted and has no students left.
clearing_class = Signal()
# Sent with `kept` and `duplicate`, to hand over all that the duplicate has. It is sent outside any
# transaction, so that the work can go in short ones, and again as the duplicate is deleted.
merging_students = Signal()
