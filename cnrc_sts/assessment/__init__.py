"""Evaluation, thresholds and named sets."""
