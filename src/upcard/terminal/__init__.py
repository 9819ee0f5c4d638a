"""The terminal front end. It draws and takes input; every rule is the engine's."""
