"""Gets setups, timelines, verdicts and results: from a cache, at once, or from a worker."""
