"""One blueprint per page, and the API."""
