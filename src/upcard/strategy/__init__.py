"""Strategies as data: charts, counting systems and index plays, and their files."""
