"""The sections and findings of every protocol whose replies are right or wrong."""
