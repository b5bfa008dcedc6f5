"""What is asked, how one reply is judged, and what the verdicts add up to. Nothing here can call a model."""
