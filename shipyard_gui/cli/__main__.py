"""`python -m shipyard_gui.cli` is `shipyard-cli`."""

from . import main

if __name__ == "__main__":
    raise SystemExit(main())
