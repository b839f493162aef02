import numpy as np

import featproof
from featproof.experiments import data_folder, reproduction
from featproof.experiments.misordering import held_out, rates


def test_madelons_rates_are_not_measured_again_for_its_known_features(tmp_path, monkeypatch):
    (folder := tmp_path / "misordering").mkdir()
    (folder / "madelon.mat").touch()
    (folder / "madelon_relevant.txt").write_text("0, 1")
    data = featproof.load(np.random.default_rng(0).normal(size=(40, 5)), np.arange(40) % 2)
    run = data_folder.Run(
        tmp_path, True, 0, lambda path: data, lambda name, path, settings, compute: compute()
    )
    measured = run.measured("Rates", data_folder.RATE_FILES, rates.measure)
    monkeypatch.setattr(rates, "measure", None)
    found = list(reproduction._recovery(run, measured))
    assert [one.id for one in found if not one.is_statement] == ["misordering/figure10", "misordering/table6"]
    assert f"{measured['Madelon']['exact']['information_gain']:.4f}" in found[1].summary


def test_the_held_out_study_reports_agreement_and_its_absence():
    def summary(scores, recommended):
        one = {"majority": 0.5, "rates": [1, 2, 3, 4, 5], "random": 0.5, "recommended": [recommended]}
        (found,) = held_out.findings({name: {"given": one | {"scores": scores}} for name in "abc"})
        return found.summary

    agreeing = summary([0.9, 0.8, 0.7, 0.6, 0.5], "information_gain")
    assert all(part in agreeing for part in ("+0.200 in AUC", "on 0 of those", "averages -1.00"))
    opposed = summary([0.5, 0.6, 0.7, 0.8, 0.9], "bhattacharyya")
    assert all(part in opposed for part in ("-0.200 in AUC", "on 3 of those", "averages +1.00"))


def test_a_set_is_thinned_only_if_enough_rare_rows_remain(monkeypatch):
    monkeypatch.setattr(held_out, "_compared", lambda data, *_: data.target.totals.tolist())

    def variants(*sizes):
        labels = np.repeat([0, 1], sizes)
        return held_out.measure(featproof.load(np.arange(len(labels))[:, None] % 7, labels), 0, 1)

    assert variants(300, 940) == {"given": [300, 940], "thinned": [60, 940]}
    assert variants(100, 100) == {"given": [100, 100]}
    assert variants(100, 4) == {}
