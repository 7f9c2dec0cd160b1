"""Keeps right-to-left names from turning a sentence round.

Sentences are built from plain names, and `isolated` is applied where text is shown. So no rule
has to remember it, no file holds its marks, and logs written by any release read right.
"""

import re

OPEN, CLOSE = "\N{RIGHT-TO-LEFT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_WITHIN = "[ \xa0\u200c-\u200f'’\"\\-–0-9]|\\.(?! )"
_COPY_NUMBER = r"[ -]\d{1,3}(?![\w%/]|[.,]\d)"
_NAME = re.compile(f"[{_RIGHT_TO_LEFT}](?:(?:{_WITHIN})*[{_RIGHT_TO_LEFT}])*(?:{_COPY_NUMBER})?")
_OURS = re.compile(r"[→·]|\b[a-z]|[:(—] ?[A-Z]")  # what only the app's own sentences have
_LATIN_WORD = re.compile("[A-Za-z]+")
_WORDS_OF_PROSE = 8  # to each Latin word


def _is_prose(line: str) -> bool:
    """Something that the user wrote from right to left, such as a briefing."""
    if not (first := next(filter(str.isalpha, line), "")) or not _LETTER.match(first):
        return False
    latin = len(_LATIN_WORD.findall(line))
    return not _OURS.search(line) or len(line.split()) > _WORDS_OF_PROSE * max(1, latin) + 4


def _isolated_line(line: str) -> str:
    if OPEN in line or not _LETTER.search(line) or _is_prose(line):
        return line
    # Rich text takes its direction from the first letter, even one that is isolated.
    return "\N{LEFT-TO-RIGHT MARK}" + _NAME.sub(f"{OPEN}\\g<0>{CLOSE}", line)


def isolated(text: str) -> str:
    """Text to show, in which each right-to-left name is one unit."""
    if text.isascii() or not _LETTER.search(text):
        return text
    return "\n".join(map(_isolated_line, text.split("\n")))
