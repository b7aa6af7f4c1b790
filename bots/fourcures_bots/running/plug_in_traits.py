"""A program that imports one plug-in and prints what it declares. Its input is a `sys.path`."""

import json
import os
import sys
from importlib.metadata import EntryPoint

from ..traits import Traits

if __name__ == "__main__":
    target, sys.path[:] = sys.argv.pop(), json.load(sys.stdin)
    with os.fdopen(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # Whatever the plug-in prints is no part of the answer.
        json.dump(Traits.of(EntryPoint("", target, "").load()).to_json(), answer)
    os._exit(0)  # It may have started threads.
