"""A pair in, named numbers out."""
