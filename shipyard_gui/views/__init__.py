"""Everything on screen. Views draw what a book describes and never ask which book it is."""

import sys

if sys.version_info < (3, 12):
    from .overrides import guard_views

    guard_views()
