"""Measurements of the product. Each module runs with `python -m` and stops by itself."""
