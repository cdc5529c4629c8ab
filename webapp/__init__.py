"""The web app and the command line around the `search` package."""
