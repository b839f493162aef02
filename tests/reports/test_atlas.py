"""The atlas of a few metrics."""

import re
from html.parser import HTMLParser

import numpy as np
import pytest

import featproof
from featproof.proofs.atlas.contours import contours
from featproof.proofs.atlas.survey import range_statement
from featproof.proofs.deciding.checking import decide
from featproof.proofs.properties.metric_properties import PROPERTIES
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.metric import Metric


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    return featproof.atlas(tmp_path_factory.mktemp("atlas"), metrics="gini,dice,jaccard", timeout=60)


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append({"tag": tag, **dict(attributes)})


def test_each_cell_opens_its_own_evidence(atlas):
    page = atlas.path.read_text("utf-8")
    buttons = {tag["data-opens"]: tag["class"] for tag in Tags(page).found if "data-opens" in tag}
    evidence = dict(re.findall(r'<template id="([^"]+)">(.*?)</template>', page, re.DOTALL))
    assert set(buttons) == set(evidence) and atlas.cells["undecided"] == 0
    for name in ("gini", "f1", "jaccard"):
        for key in PROPERTIES:
            verdict = atlas.properties[name][key]
            assert buttons[f"{name}/{key}"] == f"is-{verdict}"
            assert {"proved": "checker accepted", "refuted": "the left side is"}[verdict] in evidence[
                f"{name}/{key}"
            ]


def test_the_page_loads_nothing_and_its_links_lead_somewhere(atlas):
    tags = Tags(atlas.path.read_text("utf-8")).found
    assert not [tag for tag in tags if "src" in tag or (tag["tag"] == "link" and tag["href"] != "data:,")]
    inner = {tag["href"][1:] for tag in tags if tag.get("href", "").startswith("#")}
    assert "jaccard" in inner and inner <= {tag.get("id") for tag in tags}


def test_families_and_misorderings_are_those_of_a_profile(atlas):
    assert [set(family) for family in atlas.families] == [{"f1", "jaccard"}]
    unequal, profile = atlas.misordering["f1"][1], featproof.profile("f1", (80, 20))
    assert (unequal.sizes, unequal.rate, unequal.worst_regret) == (
        (80, 20),
        profile.rate,
        profile.worst_regret,
    )
    assert profile.ranks_like == ("jaccard",)


def test_a_contour_joins_points_of_its_score():
    found = contours(CATALOGUE["precision"], (80, 20))
    assert len(found) > 4
    for contour in found:
        fpr, tpr = np.vstack(contour.lines).T
        away = fpr + tpr > 0.2  # every contour runs into the origin
        assert (20 * tpr / (20 * tpr + 80 * fpr))[away] == pytest.approx(contour.score, abs=0.01)


def test_a_range_that_is_too_narrow_is_refuted():
    declared = CATALOGUE["certainty_factor"]
    narrow = Metric("narrow", declared.definition, range=(-1, 1))
    assert [decide(range_statement(x)).verdict for x in (declared, narrow)] == ["proved", "refuted"]


def test_an_unknown_metric_is_refused_before_any_work(run, tmp_path):
    status, _, errors = run("atlas", "--metric", "jacard", "-o", tmp_path / "atlas")
    assert status == 2 and "'jaccard'" in errors and not (tmp_path / "atlas").exists()
