"""Every file that a user downloads, and every line that a command prints. None of it needs a request."""
