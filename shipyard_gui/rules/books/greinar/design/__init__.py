"""A ship as it is built: its fields, its crew, and the Spec that the rules read."""
