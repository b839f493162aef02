"""The results that users get: the computed records, with views for a terminal, a notebook and JSON."""

import dataclasses
from pathlib import Path
from typing import Any, Self

from featproof._output import PathLike, as_json, plain, write
from featproof.numeric import auditing, comparison, ranking
from featproof.numeric.geometry import distance, measuring, subset_search
from featproof.proofs import certificates, claims, conformance, deriving, exhibits, profiles, verdicts
from featproof.proofs.geometry import own_measure
from featproof.reports import (
    data_views,
    geometry_views,
    html,
    latex,
    metric_views,
    paper_views,
    proof_views,
    terminal,
)
from featproof.reports.document import Block, Text


class Shown:
    @classmethod
    def _of(cls, record: Any) -> Self:
        return cls(**{field.name: getattr(record, field.name) for field in dataclasses.fields(record)})

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return plain(self)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return terminal.as_plain_text(self._blocks())

    def _repr_html_(self) -> str:
        return html.fragment(self._blocks())


class Verdict(Shown, verdicts.Verdict):
    def _blocks(self) -> list[Block]:
        return proof_views.verdict(self)

    def save_certificate(self, path: PathLike) -> Path:
        return write(path, as_json(certificates.certificate(self), indent=2))


class Recheck(Shown, certificates.Recheck):
    def _blocks(self) -> list[Block]:
        return proof_views.recheck(self)


class Derivation(Shown, deriving.Derivation):
    def _blocks(self) -> list[Block]:
        return proof_views.derivation(self)

    def to_latex(self) -> str:
        return latex.document(self)


class Verification(Shown, claims.Verification):
    def _blocks(self) -> list[Block]:
        return proof_views.verification(self)


class Comparison(Shown, comparison.Comparison):
    def _blocks(self) -> list[Block]:
        return metric_views.comparison(self)


class Profile(Shown, profiles.Profile):
    def _blocks(self) -> list[Block]:
        return metric_views.profile(self)

    def save_html(self, path: PathLike) -> Path:
        """With figures of where the metric misorders."""
        from featproof.proofs.misordering.landscape_findings import figures
        from featproof.symbolic.typed_metric import find_metric

        blocks = [*self._blocks(), *paper_views.findings(figures([find_metric(self.metric)]))]
        return write(path, html.page("Metric profile", [Text(paper_views.NOTATION, "note"), *blocks]))


class Conformance(Shown, conformance.Conformance):
    def _blocks(self) -> list[Block]:
        return metric_views.conformance(self)


class Audit(Shown, auditing.Audit):
    def _blocks(self) -> list[Block]:
        return data_views.audit(self)

    def save_html(self, path: PathLike) -> Path:
        return write(path, html.page("Which metric to trust on this data", self._blocks()))


class Ranking(Shown, ranking.Ranking):
    def _blocks(self, top: int = 30) -> list[Block]:
        return data_views.ranking(self, top)

    def save_csv(self, path: PathLike) -> Path:
        return write(path, data_views.ranking_csv(self))


class Distance(Shown, distance.Distance):
    def _blocks(self) -> list[Block]:
        return geometry_views.distance(self)


class Measurement(Shown, measuring.Measurement):
    def _blocks(self) -> list[Block]:
        return geometry_views.measurement(self)


class Selection(Shown, subset_search.Selection):
    def _blocks(self) -> list[Block]:
        return geometry_views.selection(self)


class LawReport(Shown, own_measure.LawReport):
    def _blocks(self) -> list[Block]:
        return geometry_views.laws(self)


@dataclasses.dataclass(frozen=True, repr=False)
class Findings(Shown):
    """Tables, figures and statements. `path` is the page that shows them, if one was written."""

    findings: tuple[exhibits.Finding, ...]
    path: Path | None = None

    def _blocks(self) -> list[Block]:
        if self.path:
            return [
                Text(f"Wrote {self.path}", "lead"),
                Text(f"{paper_views.tally(self.findings).capitalize()}."),
            ]
        return paper_views.findings(self.findings)

    def save_html(self, path: PathLike) -> Path:
        return write(path, html.page("Analysis", paper_views.findings(self.findings)))


@dataclasses.dataclass(frozen=True, repr=False)
class Report(Shown):
    path: Path
    claims: tuple[claims.ClaimResult, ...]
    audit: auditing.Audit

    def _blocks(self) -> list[Block]:
        return [*paper_views.summary(self.claims, self.audit), Text(f"Wrote {self.path}", "lead")]
