__version__ = "0.2.0"

EARLIER_RELEASES: tuple[str, ...] = ("0.1.0",)
"""Bundles made by these have pages of another wording, which `verify` therefore does not compare."""
