"""The model, and the pipeline from texts to its features."""
