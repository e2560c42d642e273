"""`check`: the findings in translation files, and those that a reviewer has accepted."""
