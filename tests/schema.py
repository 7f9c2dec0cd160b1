"""Every saved name with its type and default, as a flat table that names no class."""

import json

from msgspec import NODEFAULT, inspect, to_builtins

from shipyard_gui.campaign.state import Campaign
from shipyard_gui.play.log import Entry
from shipyard_gui.rules.battle.state import Battle
from shipyard_gui.rules.design.classes import CLASSES, RATING_FIELDS
from shipyard_gui.rules.design.fields import Choice, Choices, Listing, Number, Text
from shipyard_gui.rules.design.ship import Design, template
from shipyard_gui.rules.dice.luck import Luck
from shipyard_gui.rules.registry import books

REQUIRED, DERIVED = "(required)", "(from the figures before it)"


def _members(kind):
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for each in kind.types for member in _members(each)]
    return [kind]


def _typed(path, kind, default=REQUIRED):
    """The rows for one value. `holds` lists the types, ranges and words that it may be."""
    holds, rows = [], {}
    for member in _members(kind):
        match member:
            case inspect.IntType():
                holds.append({"from": member.ge, "to": member.le})
            case inspect.LiteralType():
                holds += [{"is": value} for value in member.values]
            case inspect.StructType():
                holds.append("table")
                inside = f"{path}.{member.tag}" if member.tag else path
                rows |= {inside: {"holds": ["table"], "default": REQUIRED}} if member.tag else {}
                if member.cls is not Design:
                    rows |= _fields(inside, member)
            case inspect.TupleType():
                holds.append(f"list of {len(member.item_types)}")
                for place, item in enumerate(member.item_types):
                    rows |= _typed(f"{path}[{place}]", item)
            case inspect.CollectionType():
                holds.append("list")
                rows |= _typed(f"{path}[]", member.item_type)
            case _:
                holds.append(type(member).__name__.removesuffix("Type").lower())
    return {path: {"holds": holds, "default": default}} | rows


def _fields(path, struct):
    rows = {}
    for field in struct.fields:
        made = field.default_factory() if field.default_factory is not NODEFAULT else field.default
        default = REQUIRED if made is NODEFAULT else to_builtins(made)
        if field.encode_name != "agenda":  # each book lists its own steps
            rows |= _typed(f"{path}.{field.encode_name}", field.type, default)
    return rows


def _figures(path, fields):
    rows = {}
    for field in fields:
        kind, key = field.kind, f"{path}.{field.key}"
        match kind:
            case Number():
                holds = [{"from": kind.low, "to": kind.high}]
            case Text():
                holds = ["text", {"from": 0, "to": kind.longest}]
            case Choice() | Choices():
                holds = [type(kind).__name__.lower(), *({"is": o.value} for o in kind.options)]
            case Listing():
                holds = ["list", {"from": 0, "to": kind.most}]
                rows |= _figures(f"{key}[]", kind.columns)
            case _:
                holds = [type(kind).__name__.lower()]
        default = DERIVED if callable(field.default) else to_builtins(field.default)
        rows[key] = {"holds": holds, "default": default}
    return rows


def _of_book(rules):
    combat, saving = rules.combat, rules.saving
    rows = _typed(f"{rules.id}.state", inspect.type_info(saving.state_type))
    rows |= _typed(f"{rules.id}.shared", inspect.type_info(saving.shared_type))
    for step in saving.all_steps:
        rows |= _typed(f"{rules.id}.agenda", inspect.type_info(step))
    rows |= _figures(f"{rules.id}.rulings", combat.rulings)
    rows |= _figures(f"{rules.id}.design", rules.design.fields)
    for name in CLASSES:  # a scenario leaves out the state of a ship that is as new
        fresh = to_builtins(combat.fresh(template(name)))
        rows[f"{rules.id}.as new.{name}"] = {"holds": [], "default": fresh}
    return rows


def schema():
    rows = _figures("ratings", RATING_FIELDS)
    for path, kind in (("battle", Battle), ("dice", Luck), ("log", Entry), ("campaign", Campaign)):
        rows |= _typed(path, inspect.type_info(kind))
    for name, each in CLASSES.items():
        rows[f"class.{name}"] = {"holds": [], "default": to_builtins(each.ratings)}
    for rules in books():
        rows |= _of_book(rules)
    return json.loads(json.dumps(rows))
