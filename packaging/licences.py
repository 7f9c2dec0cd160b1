"""Gathers the licence of each Python package that is frozen into the app.

Qt's and Python's wheels and folders lack theirs, so those are kept in resources/licences.
"""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

KEPT_IN_RESOURCES = {"PySide6", "shiboken6", "shipyard_gui"}
RULE = f"\n\n{'=' * 78}\n\n"


def licence_of(name: str) -> str:
    package = metadata.distribution(name)
    files = [
        file
        for file in package.files
        if file.parts[0].endswith(".dist-info")
        if "licenses" in file.parts or re.match("LICEN[CS]E|COPYING", file.name)
    ]
    if not files:
        sys.exit(f"{name} has no licence text. Leave it out, or put one in resources/licences.")
    files.sort(key=lambda file: (len(file.parts), file))
    texts = (f"{'/'.join(file.parts[1:])}\n\n{file.read_text('utf-8').strip()}" for file in files)
    return f"{package.name} {package.version}{RULE}{RULE.join(texts)}\n"


def gather(modules: Iterable[str], folder: Path) -> list[Path]:
    """Writes a file for each package that one of the modules comes from."""
    packages = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - KEPT_IN_RESOURCES
    names = {name for top in tops for name in packages.get(top, ())}
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name in sorted(names):
        written.append(folder / f"{name}.txt")
        written[-1].write_text(licence_of(name), encoding="utf-8")
    return written
