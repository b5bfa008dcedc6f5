"""The models that sit a study: providers, their wire dialects, and the embedded model."""
