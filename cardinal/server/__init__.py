"""The processes that serve a school, and what stands in front of its pages."""
