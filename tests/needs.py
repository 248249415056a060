"""Programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil

import pytest


def program(name, *candidates):
    for candidate in candidates:
        if candidate and (found := shutil.which(candidate)):
            return found
    return missing(f"{name} is not installed")


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
