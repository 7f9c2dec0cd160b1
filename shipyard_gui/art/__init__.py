"""Shapes and colours that the screen and the printer share."""
