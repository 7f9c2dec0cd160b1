"""One painter for preview, PDF, picture and printer.

A book describes its sheet, cards and reference as the blocks of `rules/blocks.py`. They are laid
out here in points as `Drawing`s, which know no device, and `drawing.paint` puts those on any.
"""
