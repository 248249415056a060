"""What games announces to analytics, which it cannot import."""

from django.dispatch import Signal

# Sent with `student_ids` inside the transaction that voids or restores one of their games.
history_changed = Signal()
