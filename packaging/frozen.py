"""Where both frozen programs begin, and their worker processes too."""

import sys
from multiprocessing import freeze_support
from pathlib import Path

if __name__ == "__main__":
    freeze_support()  # a worker does its job here and exits, before Qt is imported
    if Path(sys.executable).stem == "shipyard-cli":
        from shipyard_gui.cli import main
    else:
        from shipyard_gui.app import main
    sys.exit(main())
