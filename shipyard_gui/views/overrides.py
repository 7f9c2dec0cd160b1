"""Keeps an exception in an event handler from killing the app on Python 3.11.

PySide crashes if an override that it calls ends in an exception that has no object yet, as
3.11 leaves an IndexError or ZeroDivisionError. Catching it on the way out makes the object.
"""

from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def _guarded(override: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(override)
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return override(*arguments, **named)
        except Exception:
            raise

    return call


def _guard_class(cls: Any) -> None:
    super(QObject, cls).__init_subclass__()
    if cls.__module__.startswith(__package__):
        qt_class = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6"))
        for name, member in list(vars(cls).items()):
            if isinstance(member, FunctionType) and name[0] != "_" and hasattr(qt_class, name):
                setattr(cls, name, _guarded(member))


def guard_views() -> None:
    """For every view class defined from now on."""
    QObject.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment, method-assign]
