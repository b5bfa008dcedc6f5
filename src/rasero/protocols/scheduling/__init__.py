"""The scheduling battery: an exact solver, and separate checks of the result, the schedule and the proof."""
