import re
import sys

import clpeak
from support import ROOT, run


def test_the_module_runs_the_command_and_passes_on_its_status():
    assert clpeak.__version__ in run(sys.executable, "-m", "clpeak", "--version").stdout
    assert "cdua" in run(sys.executable, "-m", "clpeak", "--devices", "cdua", status=2).stderr


def test_the_example_prints_predicted_against_actual_time():
    printed = run(sys.executable, ROOT / "examples/start_up.py").stdout
    pattern = r"(.+): best on \S+; a batch of [1-9].*\n  predicted (\S+) ms .*, actual (\S+) ms"
    jobs = re.findall(pattern, printed)
    assert [name for name, _, _ in jobs] == ["vector update", "matrix product"]
    assert all(float(predicted) > 0 and float(actual) > 0 for _, predicted, actual in jobs)
