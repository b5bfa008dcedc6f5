"""The built-in protocols, a folder each. Nothing here can call a model."""
