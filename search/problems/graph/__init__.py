"""Weighted graphs: their files, their layout, and searching them."""
