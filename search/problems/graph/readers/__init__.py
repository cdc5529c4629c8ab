"""A strict reader for each format of a graph, and the pieces that they share."""
