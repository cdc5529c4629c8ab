"""Heuristic search as pure logic: no Flask, SQL or HTML."""
