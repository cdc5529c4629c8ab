"""Grids on the search page and in the setup form."""
