"""The libraries define the baseline's functions, and no name that a host could have too."""

import os
import re
import subprocess
import unittest

from abi_baseline import BASELINE, load

FUNCTIONS = {key.split()[1] for key in load(BASELINE) if key.startswith("function ")}
OURS = re.compile(r"clpeak_|_Z[A-Z]*\d+clpeak")
THE_COMPILERS = ("DW.ref.", "__")


def defined(*arguments):
    """Returns nm's letter for each name."""
    listing = subprocess.check_output(["nm", "--defined-only", *arguments], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return {row[2]: row[1] for row in rows if len(row) == 3}


class Symbols(unittest.TestCase):
    maxDiff = None

    def test_shared(self):
        self.assertEqual(set(defined("--dynamic", os.environ["CLPEAK_TEST_SHARED"])), FUNCTIONS)

    def test_static(self):
        symbols = defined("--extern-only", os.environ["CLPEAK_TEST_STATIC"])
        self.assertEqual(FUNCTIONS - set(symbols), set())
        # The linker merges instances of C++ templates and inline functions with the host's.
        merged = {name for name in symbols if name.startswith("_Z") and symbols[name] in "VWu"}
        foreign = [
            name
            for name in sorted(symbols.keys() - merged)
            if not OURS.match(name) and not name.startswith(THE_COMPILERS)
        ]
        self.assertEqual(foreign, [])


if __name__ == "__main__":
    unittest.main()
