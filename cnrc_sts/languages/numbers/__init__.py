"""The numbers of a text as values, however they are written."""
