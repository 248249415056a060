"""How much the classroom accepts."""

MAX_NAME_LENGTH = 100
MAX_CLASS_SIZE = 200
# In one list of the whole school. Each may need a field in the form, and a form holds 2,000.
MAX_LISTED_CLASSES, MAX_LISTED_CHILDREN = 150, 1800

MEGABYTE = 1024 * 1024
MAX_LIST_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_LIST_ROWS = 5000
MAX_LIST_COLUMNS = 500


class Refused(Exception):
    """Nothing was changed. The message tells the teacher why, and what to do instead."""
