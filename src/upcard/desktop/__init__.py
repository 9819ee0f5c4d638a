"""The game in a window. Importing this package, or its ``launch`` module, loads no Qt."""
