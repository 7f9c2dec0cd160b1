import pytest


@pytest.fixture(autouse=True)
def _fonts(qapp):
    """Text cannot be measured without an application."""
