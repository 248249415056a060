"""A child’s Home page, and play outside a lesson."""
