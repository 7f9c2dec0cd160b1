"""`python -m shipyard_gui` opens the app."""

import sys

from .app import main

if __name__ == "__main__":
    sys.exit(main())
