"""The sentences that explain a search."""
