"""Find a reply's final answer, read it exactly, and compare it with a key."""
