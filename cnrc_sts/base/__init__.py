"""Errors, text, storage and progress: what every other package stands on."""
