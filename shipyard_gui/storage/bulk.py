"""Refuses text that would take seconds or gigabytes to parse, by a quick look at its shape.

Shipyard packs whatever is past these limits, so they never stop a save.
"""

import re

from .errors import Fault

MOST_BYTES = 32 * 2**20
MOST_VALUES = 400_000
TOO_DEEP = "its lists or tables are nested too deeply"

_TOO_MUCH = "it holds far more tables, keys or values than a ship or a battle has"
_HARMLESS = 2**14  # bytes, whatever they hold
_MOST_BARE = 4 * 2**20  # bytes, less all that is cheap
_MOST_ESCAPES = 3_000_000  # with quotes, which slow a text of several lines as much
_LONGEST_WORD = 200_000
_TABLE = 3  # values that cost as much as one table or list

# What costs little however long it is: text in quotes, a comment, or lines of a log as we write it.
_CHEAP = re.compile(
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    rb"|'''(?:[^']++|'(?!''))*+'{0,5}"
    rb'|"(?:[^"\\\n]++|\\.)*+"?'
    rb"|'[^'\n]*+'?"
    rb"|#[^\n]*+"
    rb'|\{ round = \d+, text = "[^\n]{0,4000}+(?:\n *+\{ round = \d+, text = "[^\n]{0,4000}+)*+',
    re.DOTALL,
)
_DEEP_KEY = re.compile(rb"\.(?:[\w \t-]++\.){12}")


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Fault(f"it is over {most >> 20:,} MB, the most that a file may hold")


def check_shape(content: bytes) -> None:
    if len(content) <= _HARMLESS:
        return
    if len(content) > _MOST_ESCAPES and content.count(b"\\") + content.count(b'"') > _MOST_ESCAPES:
        raise Fault(_TOO_MUCH)
    bare, cheap = _CHEAP.subn(b"x", content, MOST_VALUES)
    if cheap == MOST_VALUES or len(bare) > _MOST_BARE:
        raise Fault(_TOO_MUCH)
    if _DEEP_KEY.search(bare):
        raise Fault(TOO_DEEP)
    values = bare.count(b"\n") + bare.count(b",")
    tables = bare.count(b"[") + bare.count(b"{") + bare.count(b".")
    if values + tables * _TABLE > MOST_VALUES:
        raise Fault(_TOO_MUCH)
    if len(bare) > _LONGEST_WORD and max(map(len, bare.split()), default=0) > _LONGEST_WORD:
        raise Fault(_TOO_MUCH)


def is_light(content: bytes) -> bool:
    """Whether it would be read as it is."""
    try:
        check_size(len(content), MOST_BYTES)
        check_shape(content)
    except Fault:
        return False
    return True
