"""The folder that goes with a paper: beside its certificates, the checker as one file, and a README."""

import io
import shlex
import shutil
import tempfile
import zipapp
from importlib.metadata import distribution, version
from pathlib import Path

from featproof import proofs
from featproof.proofs.deciding.certificates import file_name
from featproof.results.output import PathLike, write
from featproof.symbolic.language.statements import Setting

_HEADING = "# Certificates from featproof"
_README = """{heading} {version}

Each JSON file is the evidence for one claim of a paper: a proof, or a counterexample. To confirm them all,
run this here, with Python 3.11 or later:

    pip install python-flint
    python checker.pyz .

It prints each goal that it checked, for you to match with the paper, and exits with 0 only if every
certificate is valid. A proof that relies on z3 says so, and needs `pip install z3-solver` too.

`checker.pyz` is a zip file of Python source. A verdict rests on its folder `featproof/proofs/checker` alone.

With featproof installed and the paper's claims file at hand, this also confirms that each claim has a
certificate of exactly that claim:

    featproof recheck . --file CLAIMS.toml{flags}
"""


def certificate_path(folder: PathLike, id: str) -> Path:
    return Path(folder, file_name(id))


def flags_for(conditions: tuple[str, ...], setting: Setting) -> str:
    """What was declared for every claim, outside the claims file, as the end of a command line."""
    declared = {
        "given": conditions,
        "let": setting.let,
        "real": setting.real,
        "count": setting.count,
        "random": setting.random,
    }
    flags = [
        f" --{name}={shlex.quote(' '.join(text.split()))}"
        for name, texts in declared.items()
        for text in texts
    ]
    return "".join(flags) + (" --empty-cells" if setting.empty_cells else "")


def save_checker(folder: PathLike, flags: str) -> None:
    """A README that is the user's own is left as it is."""
    write(Path(folder, "checker.pyz"), _archive())
    readme = Path(folder, "README.md")
    if not readme.is_file() or readme.read_bytes().startswith(_HEADING.encode()):
        write(readme, _README.format(heading=_HEADING, version=version("featproof"), flags=flags))


def _archive() -> bytes:
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as root:
        package = Path(root, "featproof", "proofs")
        for part in ("checker", "elaboration"):
            source = Path(proofs.__file__).with_name(part)
            shutil.copytree(source, package / part, ignore=shutil.ignore_patterns("__pycache__"))
        (package / "__init__.py").touch()
        (package.parent / "__init__.py").touch()
        Path(root, "LICENSE").write_text(distribution("featproof").read_text("licenses/LICENSE") or "MIT")
        zipapp.create_archive(
            root, archive, main="featproof.proofs.elaboration.certificates:main", compressed=True
        )
    return archive.getvalue()
