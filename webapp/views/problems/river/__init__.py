"""Showing and editing the river crossing."""
