"""File names for ships and battles, whatever they are called."""

import re
import unicodedata
from itertools import count
from pathlib import Path

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)
_MOST_BYTES = 120


def safe_name(name: str) -> str:
    """The nearest thing to `name` that Windows, macOS and Linux all take as a file's stem."""
    words = _FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)).split()
    stem = " ".join(words).encode()[:_MOST_BYTES].decode(errors="ignore")
    stem = stem.lstrip(". -").rstrip(". ") or "Unnamed"
    device = _DEVICES.match(stem)
    return f"{device[1]}_{stem[device.end() :]}" if device else stem


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def free_path(folder: Path, name: str, suffix: str = ".toml") -> Path:
    """A safe path in `folder` that is not taken, even on a disk that ignores capitals."""
    try:
        taken = {_folded(path.name) for path in folder.iterdir()}
    except OSError:
        taken = set()
    stem = safe_name(name)
    names = (f"{stem} ({number}){suffix}" if number > 1 else stem + suffix for number in count(1))
    return folder / next(name for name in names if _folded(name) not in taken)
