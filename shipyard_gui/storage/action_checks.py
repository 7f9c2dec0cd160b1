"""A battle file's named actions must be ones that its rulebook can roll."""

from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import NOBODY
from .errors import Fault
from .spelling import not_one_of


def check_actions(battle: Battle) -> None:
    crew, names = book(battle.book).crew, set()
    allowed = {
        "skill": [option.value for option in crew.skills],
        "difficulty": [option.value for option in crew.difficulties],
        "post": ["", *(post.key for post in crew.posts)],
    }
    for place, action in enumerate(battle.actions):
        for key, values in allowed.items():
            if (value := getattr(action, key)) not in values:
                listed = [each for each in values if each != ""]
                raise Fault(not_one_of(value, listed), ("actions", place, key))
        if action.name in names:
            raise Fault("is the name of an earlier action too", ("actions", place, "name"))
        names.add(action.name)
    for place, tilt in enumerate(battle.tilts):
        if tilt.ship == NOBODY:
            raise Fault("is missing", ("tilts", place, "ship"))
