"""A battle's `[history]` as TOML, with one line for each entry of its log.

tomli-w would take a dozen, and far longer to write them. JSON's strings, numbers and lists are also
TOML's, so only the keys need respelling. They are marked with a character that no text may hold.
"""

from msgspec import defstruct, json
from msgspec.structs import astuple, fields

from ..play.log import Entry

_BATCH = 256  # entries, whose text stays in the processor's cache
_Marked = defstruct(
    "_Marked",
    [(f.name, f.type) if f.required else (f.name, f.type, f.default) for f in fields(Entry)],
    rename=lambda key: f"\x7f{key}\x7f",
    omit_defaults=True,
)


def dumps(health: tuple[tuple[int, ...], ...], log: list[Entry], replay: str = "") -> str:
    batches = (log[start : start + _BATCH] for start in range(0, len(log), _BATCH))
    head = f"\n[history]\nhealth = {json.encode(health).decode()}\nlog = [\n"
    tail = f"]\nreplay = '{replay}'\n" if replay else "]\n"
    return "".join([head, *map(_lines, batches), tail])


def _lines(entries: list[Entry]) -> str:
    lines = json.Encoder().encode_lines([_Marked(*astuple(entry)) for entry in entries])
    lines = lines.replace(b'"\x7f', b" ").replace(b'\x7f":', b" = ").replace(b"}\n", b" },\n    ")
    return f"    {lines.rstrip(b' ').decode()}"
