"""The only stage that talks to a model. It is handed prompts, never keys."""
