"""What games announces to analytics, which it cannot import."""

from django.dispatch import Signal

# Sent with `student_ids` inside the transaction that voids, restores or deletes one of their games.
history_changed = Signal()
# Sent with `kept`, `duplicate` and `game_ids` inside the transaction that merges those games.
games_changing_hands = Signal()
