import csv
import io
import json
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import pygraphviz
import pytest
from PIL import Image

from tests.support.searches import LECTURE
from tests.support.student import HARDEST, query
from webapp.exports.formats import EXPORTS
from webapp.exports.solve import FORMATS

NAMES = ["北京", "=1+1", "a_b%&amp;#{x}", "[q],\\N<b>|", "Mar 1", "007"]
AWKWARD = {"problem": "graph", "start": NAMES[0], "goal": NAMES[-1], "directed": "yes"}
AWKWARD["source"] = "from;to\n" + "\n".join(f'"{a}";"{b}"' for a, b in pairwise(NAMES))


def exported(student, format, options=LECTURE, **more):
    student.open(options, step="end")
    return student.client.get("/export?" + query(options, **{"format": format, "step": "end"} | more))


@pytest.mark.parametrize("format", EXPORTS)
def test_the_page_the_api_and_the_command_give_the_same_file(student, command, tmp_path, format):
    arguments = [f"--{name}={value}" for name, value in LECTURE.items()]
    assert command("solve", *arguments, "--step=3", "--format", format, "--output", tmp_path / "out")[0] == 0
    from_api = student.client.get("/api/solve?" + query(LECTURE, step=3, format=format)).data
    assert exported(student, format, step=3).data == (tmp_path / "out").read_bytes() == from_api
    assert set(FORMATS) == {"text", "json", *EXPORTS}


def test_the_table_is_the_lectures(student):
    rows = list(csv.reader(io.StringIO(exported(student, "csv").data.decode("utf-8-sig"))))
    assert rows[3] == ["2", "S1", '="023184765"', "1", "3", "4", "S2(4), S4(4), S3(6)", "S0, S1"]
    assert (
        "| 5 | Sg 123804765 | S3(6), S5(6), S8(6), S6(7), S7(7) | S0, S1, S2, S4, Sg |"
        in exported(student, "markdown").text
    )


def test_a_trace_can_stop_at_a_step(student):
    found = json.loads(student.client.get("/api/solve?" + query(LECTURE, step=2, trace=1)).text)
    assert found["status"] == "running"
    assert found["order"] == ["203184765", "023184765"]
    assert found["generated"] == 5


def test_node_names_are_escaped(student):
    cells = [row[1] for row in csv.reader(io.StringIO(exported(student, "csv", AWKWARD).text))][2:]
    assert cells == [NAMES[0], '="=1+1"', *NAMES[2:4], '="Mar 1"', '="007"']
    drawn = pygraphviz.AGraph(exported(student, "dot", AWKWARD).text).draw(format="svg", prog="dot")
    for picture in (exported(student, "svg", AWKWARD).data, drawn):
        texts = [
            each.text.replace("\xa0", " ").rsplit(" #", 1)[0]
            for each in ElementTree.fromstring(picture).findall(".//{*}text")
            if each.text
        ]
        assert set(NAMES) <= set(texts)


def test_a_png_is_black_and_white_or_says_which_font_is_missing(student):
    response = exported(student, "png", AWKWARD)
    if response.status_code == 400:
        assert "no font for “北”" in response.text
    else:
        assert Image.open(io.BytesIO(response.data)).convert("HSV").getextrema()[1:] == ((0, 0), (0, 255))


@pytest.mark.skipif(not shutil.which("xelatex"), reason="TeX Live is not installed")
@pytest.mark.parametrize("options", [LECTURE | {"bound": 5}, AWKWARD], ids=["tiles", "names"])
@pytest.mark.parametrize("format", ["forest", "latex"])
def test_latex_compiles(student, tmp_path, options, format):
    source = exported(student, format, options).text
    (tmp_path / "out.tex").write_text(source, "utf-8")
    engine = source.splitlines()[0].split()[-1]
    subprocess.run(
        [engine, "-halt-on-error", "out.tex"], cwd=tmp_path, check=True, capture_output=True, input=b""
    )
    assert b"Missing character" not in (tmp_path / "out.log").read_bytes()


def test_a_search_too_large_is_refused_and_every_suggested_alternative_works(student):
    assert exported(student, "svg", HARDEST).status_code == 413
    page = student.get("/export?" + query(HARDEST, step="end"))
    assert "too large to be useful" in page.text("#tree-files") and "The first" in page.text("#table-files")
    offers = [link["href"] for link in page.all("#tree-files a, #table-files a, a.primary")]
    assert len(offers) == 12 and {student.client.get(offer).status_code for offer in offers} == {200}


def test_a_report_has_all_its_parts(student):
    page = student.get("/report?" + query(LECTURE, step="end"))
    assert "The one that has waited longest" in page.text(".statement") and "S0 → S1 → S4 → Sg" in page.text(
        ".paper"
    )
    assert student.get(page.text(".address")).step == 5


def test_only_the_embed_can_be_framed_and_it_sets_no_cookie(shared_app):
    for path in ("/", "/embed", "/compare", "/lessons", "/practice", "/export", "/nowhere"):
        response = shared_app.test_client().get(path)
        assert ("frame-ancestors 'none'" in response.headers["Content-Security-Policy"]) == (path != "/embed")
        assert path != "/embed" or "Set-Cookie" not in response.headers
