"""`clpeak tiles`, and answers from a profile in a file."""

import json
from pathlib import Path

import pytest

CARD = Path(__file__).parents[1] / "bench/profiles/h200.json"
ASK = ("tiles", "--shape", "2048x2048x512", "--type", "fp16", "--matrix")


def tiles(clpeak, *words):
    return json.loads(clpeak(*words, "--json-file", "-").stdout)["tiles"]


def test_a_saved_profile_gives_the_answer_of_the_device_itself(clpeak):
    clpeak("profile", "--devices", "cpu,cuda", "--fields", "all", "--json-file", "saved.json")
    for device in ("cpu", "cuda:1"):
        saved = tiles(clpeak, *ASK, "--profile", "saved.json", "--devices", device)
        assert saved == [
            pytest.approx(tile, 1e-4) for tile in tiles(clpeak, *ASK, "--devices", device)
        ]
        assert ("kc" in saved[0]) == (device == "cpu")
    assert clpeak(*ASK, "--profile", "saved.json").stdout.startswith("cuda:0")
    assert (
        "it has cpu, cuda:0"
        in clpeak(*ASK, "--profile", "saved.json", "--devices", "hip", status=2).stderr
    )
    assert "saved.json" in clpeak.refusal(
        *ASK, "--profile", "saved.json", "--json-file", "saved.json"
    )


@pytest.mark.parametrize(
    "saved",
    [
        b"tile_m,threads,note\n16,32,a\n128,1024,b\n",
        '\ufeffThreads; Tile_M\r\n32;16,0\r\n\r\n"1.024";128\r\n'.encode(),
        "My tiles\ntile_m\tthreads\n16.0\t32\n128\t1,024\n".encode("utf-16"),
    ],
)
def test_a_table_of_tiles_is_read_as_people_save_it(clpeak, saved):
    Path("tiles.csv").write_bytes(saved)
    ranked = tiles(clpeak, *ASK, "--profile", CARD, "--among", "tiles.csv")
    assert [(one["index"], one["tile_m"], one["threads"]) for one in ranked] == [
        (1, 128, 1024),
        (0, 16, 32),
    ]


@pytest.mark.parametrize(
    ("flag", "text", "cause"),
    [
        ("--among", "tile_m\n16\n1.5\n", "line 3: tile_m must be a whole number"),
        ("--among", "rows,columns\n1,2\n", "no header has any of the columns tile_m"),
        ("--among", "tile_m\n", "there are no tiles"),
        ("--profile", '{"entries": []}', "it has no 'profiles'"),
        ("--profile", '{"device": {}, "fp32_flops": "fast"}', "['fp32_flops']: expected a number"),
        ("--profile", '{"device": {}, "fp32_flops": 1e12}', "needs the field 'memory'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(clpeak, flag, text, cause):
    Path("bad").write_text(text)
    assert cause in clpeak.refusal(*ASK, "--profile", CARD, flag, "bad")


@pytest.mark.parametrize(
    "shape", ["8x8", "8x8x0", "8xx8x8", "8x8x-1", "8x8x8x8x8", "8x8x4294967296"]
)
def test_a_bad_shape_is_refused(clpeak, shape):
    assert "shape" in clpeak.refusal("tiles", "--profile", CARD, "--shape", shape)


def test_tuning_answers_for_a_shape_as_people_type_it(clpeak):
    def sets(*words):
        return clpeak("tuning", "--no-database", "--profile", CARD, "--shape", *words).stdout

    thin = sets("8x11008x4096", "--transpose", "nt", "--row-major")
    assert len(thin.splitlines()) == 15
    assert sets("8 \u00d7 11008 X 4096:NT", "--row-major") == thin != sets("4096x4096x4096")
    assert "did you mean" in clpeak.refusal("tuning", "--profile", CARD, "--kernel", "mine")


def test_a_kernel_of_ones_own_is_a_point_on_its_devices_roofline(clpeak):
    clpeak(
        "--devices",
        "cuda",
        "--tests",
        "compute.fp32,bandwidth.global.read",
        "--json-file",
        "run.json",
    )
    page = ("report", "run.json", "--html", "page.html", "--point")
    clpeak(*page, "<mine>,2e9,1e8,0.01,cuda:1", "--point", "other,1,1,1")
    text = Path("page.html").read_text()
    assert (text.count("<title>&lt;mine&gt;"), text.count("<title>other")) == (1, 2)
    assert "above 0" in clpeak.refusal(*page, "mine,1,0,1")
    assert "NAME,OPERATIONS" in clpeak.refusal(*page, "mine,1,1")
