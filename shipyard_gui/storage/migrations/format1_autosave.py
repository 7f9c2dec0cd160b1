"""The records of an autosave that 1.0.0 wrote, as the tables of a format 1 file."""

from binascii import b2a_base64
from typing import Any

from ...rules import hexes

Tables = dict[str, Any]


def _ship(design: Tables) -> Tables:
    tables: Tables = {key: design[key] for key in ("name", "notes", "ratings") if key in design}
    tables |= {"class": design["ship_class"], **design.get("sections", {})}
    if picture := design.get("picture"):
        tables["picture"] = {"base64": b2a_base64(picture, newline=False).decode()}
    return tables


def _placed(row: Tables) -> Tables:
    return row | {"at": hexes.label(row.get("at", hexes.ORIGIN))}


def tables(records: list[Tables]) -> tuple[str, Tables]:
    """The kind of document, and its tables. The first record is whole, and the rest changes."""
    last = records[-1]
    if "design" in last:
        return "ship", _ship(last["design"])
    designs: list[Tables] = []
    rows: dict[int, Tables] = {}
    history: Tables = {"log": []}
    for record in records:
        designs += record["designs"]
        rows |= {row["id"]: row for row in record["ships"]}
        history["log"][record["kept"] :] = record["log"]
        if "health" in record:
            history["health"] = record["health"]
    setting, dice = dict(last["battle"]), last["luck"]
    if not (setting.get("round") or setting.get("agenda")):
        dice = dice | {"seed": 0}
    ships = [rows[place] for place in range(last["count"])]
    return "battle", {"rules": setting.pop("book")} | setting | {
        "ships": [
            {"bot": False, "heading": 0} | _placed(row) | {"design": str(row["design"])}
            for row in ships
        ],
        "markers": list(map(_placed, setting.get("markers", ()))),
        "designs": {str(key): _ship(design) for key, design in enumerate(designs)},
        "dice": dice,
        "history": history,
    }


def described(record: Tables) -> Tables:
    """The name and progress that later formats put in every record."""
    value = record.get("battle") or record.get("design") or {}
    progress = f"round {value['round']}" if value.get("round") else ""
    return {"name": value.get("name", ""), "progress": progress}
