"""The comparer: a tuned encoder under a small head that compares two texts piece by piece."""
