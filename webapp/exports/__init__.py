"""A search at one step as a file: its tree, its step table, or a report. None of it needs a request."""
