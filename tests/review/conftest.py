import pytest
from reviewing import RULES, Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, rules=RULES)
