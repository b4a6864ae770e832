"""Maturin's build backend, with wheels whose tag names the oldest glibc that they run on.

Under pip, maturin tags a wheel as plain `linux`, which installs on any glibc and then fails to import on an older one.
"""

import os
import sys

from maturin import *

_arguments = os.environ.get("MATURIN_PEP517_ARGS", "")
if sys.platform == "linux" and "--compatibility" not in _arguments and "--manylinux" not in _arguments:
    # With no value, maturin finds the tag from the symbols that the library uses.
    os.environ["MATURIN_PEP517_ARGS"] = f"{_arguments} --compatibility"
