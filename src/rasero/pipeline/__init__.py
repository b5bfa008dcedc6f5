"""study.toml → plan → collect → judge → analyse → report. A module per stage or command."""
