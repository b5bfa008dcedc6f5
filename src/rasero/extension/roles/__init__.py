"""The five roles of a protocol, in the order in which a study meets them: items, judging, coding, analysis, view."""
