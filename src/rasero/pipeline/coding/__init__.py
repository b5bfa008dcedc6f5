"""The `code` commands."""
