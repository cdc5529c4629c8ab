"""What outlives a request: the database and the cache of timelines."""
