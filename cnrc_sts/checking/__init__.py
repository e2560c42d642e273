"""`check`: its settings, its cache, the checks of a whole catalogue, and the forms of its output."""
