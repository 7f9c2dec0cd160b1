"""The campaign's tab and its windows."""
