import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def program():
    """Finds `fourfall` or `referee`, which `cargo build` has made."""

    def find(name):
        path = shutil.which(
            name, path=os.pathsep.join([str(ROOT / "target/debug"), str(ROOT / "target/release")])
        )
        assert path, f"run cargo build first, for {name}"
        return path

    return find
