"""Saved play: one SQLite file for each player, and what is read from it."""
