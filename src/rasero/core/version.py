__version__ = "0.1.0"

EARLIER_RELEASES: tuple[str, ...] = ()
"""Bundles made by these have pages of another wording, which `verify` therefore does not compare."""
