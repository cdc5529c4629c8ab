"""Practice exercises."""
