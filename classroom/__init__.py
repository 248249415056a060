"""Teachers, classes, students, sign-in and class lists."""
