"""The search tree: which nodes to show, where to put them, and the overview of the rest."""
