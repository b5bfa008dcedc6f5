"""`publish` and `verify`. Both derive a bundle's results from its own records, by the same code."""
