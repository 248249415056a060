"""The figures behind the teacher's reports. Pages and exports share them, and so agree."""
