"""Is this feature-selection formula right, and can I trust this metric's ranking on my data?

Names are imported on first use, so that `featproof --help` loads no SymPy. docs/reference.md lists them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from featproof import analysis, datasets, geometry, selection, testing
    from featproof.functions.atlas import atlas
    from featproof.functions.catalogue import metrics
    from featproof.functions.check import check
    from featproof.functions.choosing import choose
    from featproof.functions.derive import derive
    from featproof.functions.distance import distance
    from featproof.functions.export import export
    from featproof.functions.identify import identify
    from featproof.functions.main_report import report
    from featproof.functions.profile import profile
    from featproof.functions.recheck import recheck
    from featproof.functions.reproduction import reproduce
    from featproof.functions.scores import compare, score
    from featproof.functions.selecting import select
    from featproof.functions.splits import audit, rank
    from featproof.functions.subsets import measure
    from featproof.functions.verify import verify
    from featproof.proofs.deciding.verdicts import Counterexample, Repair
    from featproof.proofs.papers.claims import ClaimResult
    from featproof.proofs.telling.step import Step
    from featproof.readers.loading import load
    from featproof.results.catalogue import Atlas, Identification
    from featproof.results.choice import Choice
    from featproof.results.claims import Verification
    from featproof.results.claims_file import ClaimsFile, ClaimVerdict
    from featproof.results.comparison import Comparison
    from featproof.results.derivation import Derivation
    from featproof.results.export import Export
    from featproof.results.findings import Findings, Report
    from featproof.results.profile import Profile
    from featproof.results.splits import Audit, Ranking
    from featproof.results.subsets import Distance, Measurement, Selection
    from featproof.results.verdicts import Recheck, Verdict
    from featproof.symbolic.errors import InputError

__all__ = [
    "Atlas",
    "Audit",
    "Choice",
    "ClaimResult",
    "ClaimVerdict",
    "ClaimsFile",
    "Comparison",
    "Counterexample",
    "Derivation",
    "Distance",
    "Export",
    "Findings",
    "Identification",
    "InputError",
    "Measurement",
    "Profile",
    "Ranking",
    "Recheck",
    "Repair",
    "Report",
    "Selection",
    "Step",
    "Verdict",
    "Verification",
    "analysis",
    "atlas",
    "audit",
    "check",
    "choose",
    "compare",
    "datasets",
    "derive",
    "distance",
    "export",
    "geometry",
    "identify",
    "load",
    "measure",
    "metrics",
    "profile",
    "rank",
    "recheck",
    "report",
    "reproduce",
    "score",
    "select",
    "selection",
    "testing",
    "verify",
]

_HOMES = {
    "functions.choosing": ("choose",),
    "functions.splits": ("audit", "rank"),
    "functions.check": ("check",),
    "functions.recheck": ("recheck",),
    "functions.export": ("export",),
    "functions.derive": ("derive",),
    "functions.profile": ("profile",),
    "functions.scores": ("compare", "score"),
    "functions.main_report": ("report",),
    "functions.reproduction": ("reproduce",),
    "functions.distance": ("distance",),
    "functions.subsets": ("measure",),
    "functions.selecting": ("select",),
    "functions.atlas": ("atlas",),
    "functions.identify": ("identify",),
    "results.catalogue": ("Atlas", "Identification"),
    "functions.catalogue": ("metrics",),
    "results.choice": ("Choice",),
    "results.claims": ("Verification",),
    "results.comparison": ("Comparison",),
    "results.findings": ("Findings", "Report"),
    "results.profile": ("Profile",),
    "results.splits": ("Audit", "Ranking"),
    "results.subsets": ("Distance", "Measurement", "Selection"),
    "results.claims_file": ("ClaimVerdict", "ClaimsFile"),
    "results.derivation": ("Derivation",),
    "results.export": ("Export",),
    "results.verdicts": ("Recheck", "Verdict"),
    "functions.verify": ("verify",),
    "proofs.papers.claims": ("ClaimResult",),
    "proofs.deciding.verdicts": ("Counterexample", "Repair"),
    "proofs.telling.step": ("Step",),
    "readers.loading": ("load",),
    "symbolic.errors": ("InputError",),
}


def _imported(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'featproof' has no attribute {name!r}")
    home = next((module for module, names in _HOMES.items() if name in names), None)
    return getattr(import_module(f"featproof.{home}"), name) if home else import_module(f"featproof.{name}")


if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name
    __getattr__ = _imported


def __dir__() -> list[str]:
    return __all__
