"""The live sheet, and the windows that preview and print."""
