"""Work that is too long for a request thread, and the processes that do it."""
