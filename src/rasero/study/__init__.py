"""A study's folder: study.toml says what is wanted, and study.db holds all that happened."""
