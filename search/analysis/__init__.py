"""Heuristics on trial: true costs, audits, optimal solutions and comparisons."""
