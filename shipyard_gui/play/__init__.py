"""A battle at the table, with no Qt: commands, history and corrections."""
