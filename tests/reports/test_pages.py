import json
import re
import shutil

import featproof
from featproof.experiments.misordering import rates
from featproof.functions import checkpoints as _checkpoints


def assert_self_contained(page):
    assert all(
        link.startswith(("data:", "#")) for link in re.findall(r'(?:src="|href="|url\()([^")]*)', page)
    )
    assert "<script" not in page


def test_the_report_has_each_verdict_and_opens_offline(tmp_path, run_json):
    claims = {claim["id"]: claim for claim in run_json("report", "-o", tmp_path)["claims"]}
    proved = {f"misordering/{name}" for name in ("eq2", "eq3", "eq4", "table1")}
    proved |= {f"geometry/{name}-inequality" for name in ("triangle", "monotonicity")}
    proved |= {f"geometry/{name}" for name in ("spreading-cost", "example3", "example5")}
    corrected = {f"misordering/{name}" for name in ("eq5", "eq6", "eq7", "bhattacharyya-definition")} | {
        "geometry/example9"
    }
    assert {id for id, claim in claims.items() if claim["verdict"] == "proved"} == proved
    assert {id for id, claim in claims.items() if claim["verdict"] == "refuted"} == corrected
    assert {id for id, claim in claims.items() if claim["verdict"] == "disputed"} == {
        "geometry/theorem5",
        "geometry/continuity-all",
    }
    assert all(claims[id]["correction"]["verdict"] == "proved" for id in corrected)
    assert all(
        claim["evidence"] == "argument" or claim["cases"]
        for claim in claims.values()
        if claim["verdict"] == "undecided"
    )
    page = (tmp_path / "index.html").read_text()
    assert_self_contained(page)
    assert page.count("<img") > 20 and page.count("<math") > 100 and "font/woff" in page


def test_a_quick_reproduction_sets_printed_beside_computed_and_resumes(data, tmp_path, monkeypatch):
    folder = tmp_path / "data"
    for name in (
        "misordering/sonar.arff",
        "misordering/vote.arff",
        "misordering/colon.mat",
        "categorical/lymph.arff",
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(data / name, folder / name)
    found = {one.id: one for one in featproof.reproduce(tmp_path / "out", data=folder, quick=True).findings}
    statuses = {row[0]: row[-1] for row in found["misordering/table2"].tables[0].rows}
    assert [statuses[name] for name in ("Sonar", "Voting", "GLI_85")] == [
        "reproduced",
        "differs",
        "not reproducible",
    ]
    assert "and 10 when they are first rounded" in found["misordering/table3"].summary
    assert (
        "0.676" in found["misordering/figure8"].summary
        and "0.469 without" in found["misordering/figure9"].summary
    )
    assert_self_contained((tmp_path / "out/index.html").read_text())
    assert all(path.with_suffix(".json").exists() for path in (tmp_path / "out/figures").glob("*.png"))

    before = (tmp_path / "out/results.json").read_text()
    monkeypatch.setattr(rates, "measure", None)
    monkeypatch.setattr("featproof.reports.renderers.figures.png", lambda panel: b"")
    next((tmp_path / "out/checkpoints").glob("subsets-*")).unlink()
    featproof.reproduce(tmp_path / "out", data=folder, quick=True)
    assert (tmp_path / "out/results.json").read_text() == before
    assert json.loads(before)["version"] == 1


def test_a_checkpoint_is_not_used_for_other_data_or_settings_or_when_damaged(tmp_path):
    file, values = tmp_path / "data", iter(range(9))

    def measured(seed):
        return _checkpoints.remember(tmp_path / "saved", "name", file, seed, lambda: next(values))

    file.write_text("one")
    assert [measured(0), measured(0), measured(1)] == [0, 0, 1]
    file.write_text("two")
    assert measured(0) == 2
    for path in (tmp_path / "saved").iterdir():
        path.write_text("{")
    assert measured(0) == 3


def test_a_profile_page_has_figures(tmp_path):
    page = featproof.profile("total_variation", (5, 5)).save_html(tmp_path / "p.html").read_text()
    assert_self_contained(page)
    assert page.count("<img") == 14


def test_results_show_in_a_notebook_with_text_escaped():
    assert "gini &lt;= 1" in featproof.check("gini <= 1")._repr_html_()
