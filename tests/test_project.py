"""The import order, the public surface, and the manual's examples."""

import ast
import doctest
import importlib
import inspect
import re
import shlex
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from support.surface import MODULES

ROOT = Path(__file__).parents[1]
LAYERS = ["symbolic", "numeric", "proofs", "experiments", "reports", "api"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imported(source):
    """Each name that the source imports, in full, those inside functions included."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def highest_layer(source):
    """The index of the highest of our layers that the source imports, or −1."""
    parts = (f"{name}.".split(".")[1] for name in imported(source) if name.partition(".")[0] == "featproof")
    return max((LAYERS.index(part if part in LAYERS else "api") for part in parts), default=-1)


def circle_among(sources):
    """Modules that import each other in a circle, given each module's source; or None."""
    graph = {
        module: {name if name in sources else name.rpartition(".")[0] for name in imported(source)}
        for module, source in sources.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_modules_import_each_other():
    sources = {}
    for path in (path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")):
        name = ".".join(("featproof", *path.relative_to(ROOT).with_suffix("").parts))
        sources[name.replace("featproof.api", "featproof").removesuffix(".__init__")] = path.read_text(
            "utf-8"
        )
    assert "featproof.cli.running" in sources and circle_among(sources) is None


def test_the_import_check_sees_a_circle_inside_a_function():
    sources = {
        "x.one": "from x import two",
        "x.two": "import x.three",
        "x.three": "def f():\n from x.one import g",
    }
    assert set(circle_among(sources)) == set(sources)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    upward = [
        path.name
        for path in (ROOT / layer).rglob("*.py")
        if highest_layer(path.read_text("utf-8")) > LAYERS.index(layer)
    ]
    assert not upward


def test_the_import_check_sees_an_upward_import():
    assert (
        highest_layer("def f():\n    from featproof import audit") == highest_layer("import featproof") == 5
    )
    assert highest_layer("from featproof.proofs import prover") == 2


def test_the_reference_lists_exactly_the_public_names():
    rows = re.findall(
        r"^\| `(featproof(?:\.\w+)?)` \| (.*) \|$",
        (ROOT / "docs/reference.md").read_text("utf-8"),
        re.MULTILINE,
    )
    assert len(dict(rows)) == 6
    for name in dict(rows):
        module, listed = importlib.import_module(name), " ".join(text for row, text in rows if row == name)
        assert sorted(module.__all__) == sorted(re.findall(r"`(\w+)`", listed))
        assert all(hasattr(module, public) for public in module.__all__)


def public_functions():
    """Each public function and scikit-learn selector, by its full name."""
    for module in (importlib.import_module(f"featproof{name}") for name in MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value) or name.endswith("Selector"):
                yield pytest.param(value, id=f"{module.__name__}.{name}")


@pytest.mark.parametrize("function", list(public_functions()))
def test_a_public_function_shows_an_example_that_works(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = doctest.DocTestParser().get_doctest(function.__doc__, {}, function.__name__, None, None)
    assert any(function.__name__ in example.source for example in shown.examples)
    assert not doctest.DocTestRunner().run(shown).failed


@pytest.mark.parametrize(
    "page, file", [("README.md", "paper.toml"), ("docs/tutorial-metric.md", "contrast.toml")]
)
def test_a_page_quotes_its_claims_file(page, file):
    (quoted,) = re.findall(r"```toml\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert set(quoted.splitlines()) <= set((ROOT / "examples" / file).read_text("utf-8").splitlines())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    found = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert found.attempted and not found.failed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_command_examples(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = example.splitlines()
            arguments = shlex.split(re.sub(r" > [\w.]+$", "", command))[1:]
            status, output, _ = run(*arguments)
            assert status == ("REFUTED" in example), command
            assert all(
                line == "..." or " ".join(line.split()) in " ".join(output.split()) for line in shown
            ), output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
