"""The report: the protocol's own sections, set among those that every study has."""
