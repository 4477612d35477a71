import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.tables")

settings.register_profile("salvage", derandomize=True, deadline=None, database=None)
settings.load_profile("salvage")


@pytest.fixture(autouse=True)
def salvage_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the player's own saves."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SALVAGE_HOME", str(home))
    return home
