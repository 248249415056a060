"""Classes and the students in them."""
