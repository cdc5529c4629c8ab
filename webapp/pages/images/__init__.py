"""Images that other pages load."""
