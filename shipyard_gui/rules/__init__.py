"""The rules core and the rulebooks: frozen values in, frozen values out. No Qt, no files."""
