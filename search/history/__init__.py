"""Looking back at a search: what OPEN, CLOSED and the tree were at any step, without scanning."""
