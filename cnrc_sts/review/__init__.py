"""Pages for people who review translations."""
