"""What the classroom announces to the apps above it, which it cannot import."""

from django.dispatch import Signal

# Sent with `student_ids` after commit, when some or all of those students' sessions have ended.
students_signed_out = Signal()
# Sent with `student` inside the transaction, before they are moved, archived or erased.
student_leaving = Signal()
# Sent with `student` inside the transaction, after that and just before they are erased.
erasing_student = Signal()
