"""The urban bench: exact tasks, and questions from 13 urban theories."""
