"""What the commands print. The API returns the same text."""
