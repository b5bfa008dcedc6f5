"""What changed from one study to another: what pairs, and the figures of `compare`."""
