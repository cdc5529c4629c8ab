"""The history of a search: what OPEN, CLOSED and the tree were at any step, without scanning."""
