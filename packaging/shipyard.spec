# PyInstaller's recipe for Linux, Windows and macOS: one folder that holds both programs.
# build.py runs it, having drawn the icons first.
import sys
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from shipyard_gui import __version__

sys.path.insert(0, SPECPATH)
import licences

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
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter"),
    *("pytest", "_pytest", "hypothesis", "mypy", "setuptools", "pygments", "rich", "numpy.f2py"),
]
if sys.platform != "linux":  # where it keeps the screen saver off
    UNUSED_MODULES.append("PySide6.QtDBus")
UNUSED_FILES = [
    *("*/translations/*", "*/egldeviceintegrations/*", "*/plugins/generic/*", "*opengl32sw*"),
    *("*/networkinformation/*", "*/plugins/tls/*", "*virtualkeyboard*", "*qgtk3*", "*qpdf*"),
    *("*eglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*", "*-server.so"),
    *("*qt6network*", "*qt6qml*", "*qt6quick*", "*qt6pdf*"),
    *("*qtiff*", "*qtga*", "*qwbmp*", "*qicns*", "*qdirect2d*"),
    *("ucrtbase.dll", "api-ms-win-*", "icu*.dll"),  # part of Windows 10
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
frozen_modules = [
    "PyInstaller",  # its loader starts the rest
    *(name for name, *_ in found.pure),
    *(Path(name).parts[0] for name, _, kind in found.binaries if kind == "EXTENSION"),
]
for text in licences.gather(frozen_modules, ROOT / "build" / "licences"):
    found.datas.append((f"shipyard_gui/resources/licences/{text.name}", str(text), "DATA"))


def version_details(name, description):
    """What Windows shows in Properties, Open With and the Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    details = {
        "CompanyName": "The Shipyard authors",
        "FileDescription": description,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Shipyard",
        "ProductVersion": __version__,
    }
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*d) for d in details.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([english_unicode]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )


def program(name, description, **options):
    if sys.platform == "win32":
        options["version"] = version_details(name, description)
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, icon=ICON, **options)


folder = COLLECT(
    program("shipyard-cli", "Shipyard's command line", console=True),
    # Last, because the folder, and so the macOS bundle, takes its settings from the last.
    program("shipyard", "Shipyard", console=False),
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
            "LSMinimumSystemVersion": "14.0",  # as Qt's wheels are built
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
