"""How close a Spanish text and an English text are in meaning, from 0 to 5, and why."""

import pkgutil

# Lets a checkout in the working folder find the mapped subpackages of a regular install.
__path__ = pkgutil.extend_path(__path__, __name__)
