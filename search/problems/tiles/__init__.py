"""Sliding puzzles from 2×2 to 10×10."""
