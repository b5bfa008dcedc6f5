"""An open study, and what several commands do with one: seal it, judge it, and list its pending calls."""
