"""Blind coding by people, for any codebook."""
