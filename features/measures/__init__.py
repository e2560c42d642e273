"""The built-in features. Each module registers some."""
