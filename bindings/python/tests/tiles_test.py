import os
import sys
import time

import pytest

import clpeak
from support import ROOT, run

(CARD,) = clpeak.load_profiles(ROOT / "tests/bench/profiles/h200.json")


def test_the_callers_tiles_are_ranked():
    among = (clpeak.Tile(tile_m=16, tile_n=16), clpeak.Tile(tile_m=128, tile_n=128))
    shape = clpeak.parse_gemm_shape("4096x4096x4096", "nt")
    ranked = clpeak.tiles(CARD, shape, type="fp16", uses_matrix_engine=True, among=among)
    assert [tile.index for tile in ranked] == [1, 0]
    assert clpeak.Fields.MATRIX_BF16 in clpeak.tile_fields(type="bf16", uses_matrix_engine=True)
    assert "SPLIT_K" in clpeak.gemm_plans(CARD, "single", shape=shape, no_database=True)[0].names


def test_a_function_gets_its_share_of_the_roofline_and_its_exception_back():
    job = clpeak.Job(operations=CARD.fp32_flops * 1e-3)
    (timing,) = clpeak.time_in_turns(lambda count: time.sleep(2e-3 * count), profile=CARD, job=job)
    assert timing.roofline_seconds == pytest.approx(1e-3)
    assert 0.02 < timing.share_of_roofline <= 0.5
    with pytest.raises(ZeroDivisionError):
        clpeak.time_in_turns(lambda count: count / 0)


def test_kernel_tuner_stops_at_the_roofline_and_its_result_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", os.fspath(tmp_path))
    printed = run(sys.executable, ROOT / "examples/kernel_tuner_gemm.py", "0.0001").stdout
    assert "Of 2 sets" in printed
    (entry,) = clpeak.tuning_entries()
    assert (entry.kernel, entry.shape.n, len(entry.trials)) == ("example_multiply", 1680, 2)
