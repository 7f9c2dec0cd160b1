"""Which characters the installed fonts can print, and keeping a PDF's text as it was typed."""

import re
import unicodedata
from collections.abc import Set
from functools import lru_cache

from PySide6.QtGui import QGlyphRun, QTextLayout

from .text import SMALL, font

_NAMED = 5  # missing characters in a warning
_TEXT_MAP = re.compile(rb"beginbfrange\n[0-9A-F<>\[\] \n]*endbfrange")
_CODES, _CODE = re.compile(rb"\[[^\]]*\]"), re.compile(rb"[0-9A-F]{4}")


@lru_cache(maxsize=8192)
def _glyphs(character: str) -> list[QGlyphRun]:
    layout = QTextLayout(character, font(SMALL))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout.glyphRuns()


def missing_glyphs(used: Set[str]) -> str:
    """A warning that names the characters that no installed font has, or nothing."""
    visible = (c for c in sorted(used) if not c.isascii() and unicodedata.category(c) != "Cf")
    lacking = [c for c in visible if not all(all(run.glyphIndexes()) for run in _glyphs(c))]
    if not lacking:
        return ""
    names = [f"U+{ord(c):04X} {unicodedata.name(c, '').lower()}".rstrip() for c in lacking[:_NAMED]]
    more = f" and {len(lacking) - _NAMED} more" if len(lacking) > _NAMED else ""
    return (
        f"No installed font has {', '.join(names)}{more}, so a box is printed instead. "
        "Install a font that does, such as one of the Noto family, or change the text."
    )


def _typed_as(stranger: str, used: Set[str]) -> str:
    """The character of the text that has the same glyph as one that is not in it."""
    if stranger.isspace():
        return " "
    for character in sorted(c for c in used if stranger < c <= "\uffff"):
        for run in _glyphs(character):
            if run.rawFont().glyphIndexesForString(stranger) == run.glyphIndexes() != [0]:
                return character
    return stranger


def searchable(pdf: bytes, used: Set[str]) -> bytes:
    """Correct the PDF's map from glyphs to text, leaving every offset as it is.

    Qt gives each glyph the lowest character that has it: a space reads as a tab, and many
    ideographs as radicals, so that a search for a name would fail.
    """

    def corrected(code: re.Match[bytes]) -> bytes:
        character = chr(int(code[0], 16))
        if character in used or character == "\0":
            return code[0]
        return b"%04X" % ord(_typed_as(character, used))

    def corrected_map(found: re.Match[bytes]) -> bytes:
        return _CODES.sub(lambda codes: _CODE.sub(corrected, codes[0]), found[0])

    return _TEXT_MAP.sub(corrected_map, pdf)
