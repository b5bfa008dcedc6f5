"""From verdicts and codes to figures. It computes every number, and lays out none."""
