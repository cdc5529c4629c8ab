"""Turns data into sentences and drawings. A view is given its data: it starts no job and runs no SQL."""
