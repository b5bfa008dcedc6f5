"""From the settled codes of a wave to its numbers and decisions. Nothing here words them."""
