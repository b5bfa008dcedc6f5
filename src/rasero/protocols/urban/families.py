"""What the entry point `rasero.families` loads."""

from rasero.protocols.urban.theory import all_theories

FAMILIES = [family for theory in all_theories() for family in theory.families]
