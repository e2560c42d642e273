"""A text as it is compared: cleaned, and with its markup and placeholders set aside."""
