"""Runs the bundled `clpeak` command in place of this process."""

import os
import signal
import sys
from typing import NoReturn

from ._library import bundled


def main() -> NoReturn:
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(bundled("clpeak"), ["clpeak", *sys.argv[1:]])


if __name__ == "__main__":
    main()
