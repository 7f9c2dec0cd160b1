"""Between text and TOML's tables, naming the slips that people really make."""

import re
from typing import Any

import tomli

from ..rules.battle.state import MOST_EVER, MOST_SHIPS
from . import bulk, packing
from .errors import Fault, clipped

TOO_MANY_SHIPS = f"a battle holds at most {MOST_SHIPS} ships"
_NOT_UTF8 = "not UTF-8: save it as UTF-8"

# The first pattern found in the offending line explains it.
_SLIPS = (
    (r"\x00", _NOT_UTF8),
    (r"\r.", "its lines end in the old Mac way: save it with LF or CRLF line ends"),
    (r"^\s*(```|~~~)", "a code fence was pasted in: delete the lines of ```"),
    (r"[=\[,]\s*[“”„‘’«]|^\s*[“„‘]|[”“’]\s*$", 'curly quotes: use straight ones, like "this"'),
    (r"\xa0", "a no-break space: type an ordinary one"),
    (r"=\s*[−–]\d", "a dash that is not a minus: type -"),
    (r"^\s*[\w -]+:", "write key = value, not key: value"),
    (r"=\s*(?i:true|false|yes|no)\s*(#|$)(?<!true)(?<!false)", "write true or false"),
    (r"=\s*[+-]?\d+([, ]\d+)+\s*(#|$)", "write a number without commas or spaces"),
    (r"=\s*(?!true|false)([^\W\d]|\d+d\d)[^\"']*$", 'text needs quotes, like "this"'),
)

# A string of several lines, to be passed over, or else a list of numbers or short words.
_PLAIN_LIST = r'"""\n(?:[^"\\]++|\\.)*+"""|\[\n((?: +(?:-?\d+|"[\w -]{0,24}"),\n)+) *\]'


def most_bytes(content: bytes) -> int:
    """That a file which starts so may hold."""
    return packing.MOST_BYTES if packing.is_packed(content) else bulk.MOST_BYTES


def _check_crowd(content: bytes) -> None:
    """Refuse a vast battle before spending seconds on parsing it."""
    rows = content.count(b"\n[[ships]]")
    if rows > MOST_EVER or (rows > MOST_SHIPS and rows - content.count(b"removed") > MOST_SHIPS):
        raise Fault(TOO_MANY_SHIPS)


def parse(content: bytes) -> dict[str, Any]:
    bulk.check_size(len(content), most_bytes(content))
    _check_crowd(content)
    bulk.check_shape(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Fault(f"line {line} is {_NOT_UTF8}") from None
    return _parse_text(text)


def _parse_text(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Fault(_explained(error)) from None
    except RecursionError:
        raise Fault(bulk.TOO_DEEP) from None
    except ValueError:
        # Python will not read thousands of digits. With fewer, the key's own check refuses them.
        shorter = re.sub(r"[0-9][0-9_]{600,}", "9" * 30, text)
        if shorter == text:
            raise Fault("it is not valid TOML") from None
        return _parse_text(shorter)


def unparse(data: dict[str, Any]) -> str:
    """TOML's text, with each plain list on one line where tomli-w gives each item its own."""
    import tomli_w  # reading, which must start quickly, does without it

    def joined(found: re.Match[str]) -> str:
        items = [line.strip()[:-1] for line in (found[1] or "").splitlines()]
        return f"[{', '.join(items)}]" if items else found[0]

    return re.sub(_PLAIN_LIST, joined, tomli_w.dumps(data, multiline_strings=True))


def _explained(error: tomli.TOMLDecodeError) -> str:
    start = error.doc.rfind("\n", 0, error.pos) + 1
    line = error.doc[start : start + 400].partition("\n")[0]
    if error.msg.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        problem = "this is given twice"
    elif slip := next((words for sign, words in _SLIPS if re.search(sign, line)), ""):
        problem = slip
    elif error.pos >= len(error.doc):
        problem = "the file is cut short, or a quote or bracket is never closed"
    elif error.msg == "Illegal character '\\n'":
        problem = "a quote is never closed"
    else:
        problem = f"not valid TOML ({clipped(error.msg[:1].lower() + error.msg[1:])})"
    quoted = f"\n    {clipped(line.strip())}" if line.strip() and problem != _NOT_UTF8 else ""
    return f"line {error.lineno}: {problem}{'.' + quoted if quoted else ''}"
