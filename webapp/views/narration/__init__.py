"""A search in sentences."""
