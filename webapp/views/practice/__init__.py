"""Exercises on the page: where a student is in one, and the words for each answer."""
