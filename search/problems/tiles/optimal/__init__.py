"""True costs of boards: a table of every state up to nine cells, and IDA* up to sixteen."""
