"""Data too bulky for plain TOML, as lines of text: zlib in base64, a block to a line.

No block may unpack to more than a fixed multiple of its size, so a small file is never a vast one.
"""

import re
import zlib
from binascii import a2b_base64, b2a_base64
from typing import Any

from msgspec import MsgspecError, json

from .errors import Fault

MOST_BYTES = 2**30  # of a packed file

_BLOCK = 2**20
_MOST_GAIN = 32
_NOTE = "# This is too large for plain text, so it is packed. Open it in Shipyard.\n"
_START = re.compile(rb"^packed = \[", re.MULTILINE)


def pack(data: bytes) -> list[str]:
    lines = []
    for start in range(0, len(data), _BLOCK):
        block = data[start : start + _BLOCK]
        padded = zlib.compress(block, 1).ljust(len(block) // _MOST_GAIN + 1, b"\0")
        lines.append(b2a_base64(padded, newline=False).decode())
    return lines


def unpack(lines: Any) -> bytearray:
    """Raises ValueError unless they are what `pack` gave."""
    data = bytearray()
    try:
        for line in lines:
            block, stream = a2b_base64(line), zlib.decompressobj()
            data += stream.decompress(block, min(_BLOCK, len(block) * _MOST_GAIN) + 1)
            if not stream.eof:
                raise ValueError("a block is cut short, or too large")
    except (zlib.error, TypeError) as error:
        raise ValueError(str(error)) from None
    return data


def is_packed(content: bytes) -> bool:
    """By the start of a file."""
    return bool(_START.search(content, 0, 400))


def dumps(tables: dict[str, Any]) -> str:
    lines = "".join(f"'{line}',\n" for line in pack(json.encode(tables)))
    return f"{_NOTE}packed = [\n{lines}]\n"


def tables(data: dict[str, Any]) -> dict[str, Any]:
    """Of a file that has the key `packed`."""
    if len(data) > 1:
        raise Fault("holds the whole file, so no other key belongs beside it", ("packed",))
    try:
        return json.decode(unpack(data["packed"]), type=dict[str, Any])
    except (ValueError, MsgspecError):
        raise Fault("its packed contents are damaged") from None
