"""What the protocols share whose answers are a result, a solution, and a proof that nothing is better."""
