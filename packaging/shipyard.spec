# PyInstaller's recipe for Linux, Windows and macOS: one folder that holds both programs.
# build.py runs it, having drawn the icons first.
import sys
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from shipyard_gui import __version__

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICONS = ROOT / "build" / "icons"
ICON = {"win32": str(ICONS / "shipyard.ico"), "darwin": str(ICONS / "shipyard.icns")}.get(
    sys.platform
)

# Rulebooks and commands are imported by name, and Tomli's compiled core has a name that varies.
IMPORTED_UNSEEN = [
    *collect_submodules("shipyard_gui"),
    *collect_submodules("tomli"),
    *(file.name.split(".")[0] for file in metadata.files("tomli") if "__mypyc" in file.name),
]
UNUSED_MODULES = [
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter"),
    *("pytest", "_pytest", "hypothesis", "mypy", "setuptools", "pygments", "rich", "numpy.f2py"),
]
UNUSED_FILES = [
    *("*/translations/*", "*/egldeviceintegrations/*", "*/plugins/generic/*", "*opengl32sw*"),
    *("*/networkinformation/*", "*/plugins/tls/*", "*virtualkeyboard*", "*qgtk3*", "*qpdf*"),
    *("*eglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*", "*-server.so"),
    *("*qt6network*", "*qt6qml*", "*qt6quick*", "*qt6pdf*"),
]
# Linux supplies its own graphics, font and desktop libraries. We bring only Python's, and
# the X11 helpers that a desktop without Qt often lacks.
SYSTEM_LIBRARIES_KEPT = [
    *("libbz2*", "libffi*", "liblzma*", "libmpdec*"),
    *(
        f"libxcb-{name}.*"
        for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")
    ),
]


def used(files):
    return [
        file
        for file in files
        if not any(fnmatch(Path(file[0]).as_posix().lower(), unused) for unused in UNUSED_FILES)
    ]


found = Analysis(
    [str(HERE / "frozen.py")],
    pathex=[str(ROOT)],
    hiddenimports=IMPORTED_UNSEEN,
    datas=[(str(ROOT / name), f"shipyard_gui/{name}") for name in ("docs", "resources", "ships")],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(SYSTEM_LIBRARIES_KEPT)
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, icon=ICON, **options)


folder = COLLECT(
    program("shipyard-cli", console=True),
    # Last, because the folder, and so the macOS bundle, takes its settings from the last.
    program("shipyard", console=False, argv_emulation=sys.platform == "darwin"),
    used(found.binaries),
    used(found.datas),
    name="Shipyard",
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Shipyard.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="app.shipyard.Shipyard",
        info_plist={
            "CFBundleExecutable": "shipyard",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Shipyard ship or battle",
                    "CFBundleTypeExtensions": ["toml"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                }
            ],
        },
    )
