"""Tables and charts as files for a paper: CSV, LaTeX, SVG and PDF."""
