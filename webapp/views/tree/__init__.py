"""The search tree's picture. Start with `picture.py`."""
