"""Sliding tiles by hand, and shortest solutions."""
