"""Worker processes, for work that is too long for a request."""
