"""Three Frames: one question under three framings, coded blind by people.

The prompts and the formulas are our reconstruction of the protocol, not its authors' own.
"""
