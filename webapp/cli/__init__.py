"""The `searchlab` command."""
