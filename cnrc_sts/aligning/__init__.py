"""The sentences of two documents, paired."""
