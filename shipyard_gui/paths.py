"""Where the art, the samples and the manual are, whether installed, frozen or checked out."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def bundled(folder: Literal["resources", "ships", "docs"]) -> Path:
    """A folder that ships with the app: inside the package, else at the checkout's root."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder
