"""Analysis of heuristics: true costs, audits, optimal solutions and comparisons."""
