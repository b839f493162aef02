"""Reading a CSV file, against pandas, in processor time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import Row, at_most, faster, timed

import featproof

STUMP = """
import sys, pandas, sklearn.tree
table = pandas.read_csv(sys.argv[1])
table["colour"] = table["colour"].astype("category").cat.codes
labels = table.pop("y")
sklearn.tree.DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(table, labels)
"""
#: Linux counts a parent's memory in its child's peak, so a small process starts the command.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def _written(folder: str, rows: int, columns: int) -> Path:
    """Numbers with four decimals, 2% of them missing, then a column of words and the class."""
    random = np.random.default_rng(0)
    numbers = random.normal(size=(rows, columns)).round(4)
    labels = (numbers[:, 0] + random.normal(size=rows) > 0).astype(int)
    numbers[random.random(numbers.shape) < 0.02] = np.nan
    table = pd.DataFrame(numbers).add_prefix("x")
    table = table.assign(colour=random.choice(["red", "green", "dark blue"], rows), y=labels)
    table.to_csv(path := Path(folder, f"{rows}.csv"), index=False)
    return path


def _against_pandas(work: str, path: Path, repeats: int) -> Row:
    jobs = partial(featproof.load, path), partial(pd.read_csv, path)
    (ours, data), (peer, table) = timed(*jobs, repeats=repeats, clock=time.process_time)
    numbers = [values for _, values, categorical in sorted(data.columns()) if not categorical]
    np.testing.assert_allclose(np.transpose(numbers), table.iloc[:, :-2].to_numpy(), rtol=1e-15)
    return at_most(work, ours, peer, 3)


def _command(*arguments: object) -> tuple[float, float]:
    """Its seconds and its peak in MB, with bytecode cached as it is after an install."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output([sys.executable, "-c", MEASURED, *map(str, arguments)], env=environment)
    seconds, peak = map(float, printed.split())
    return seconds, peak


def reading() -> Iterator[Row]:
    """Reading a CSV file"""
    with tempfile.TemporaryDirectory() as folder:
        tall, short = _written(folder, 200_000, 30), _written(folder, 20_000, 30)
        yield _against_pandas("200,000×30, against `pandas.read_csv`", tall, repeats=5)
        yield _against_pandas("200×20,000, against the same", _written(folder, 200, 20_000), repeats=3)
        jobs = partial(featproof.load, tall), partial(featproof.load, short)
        (long, _), (tenth, _) = timed(*jobs, repeats=5, clock=time.process_time)
        yield at_most("10× the rows of 20,000×30", long, tenth, 13)
        runs = [(_command("-m", "featproof", "rank", tall), _command("-c", STUMP, tall)) for _ in range(5)]
        (ours, our_peak), (peer, peer_peak) = np.min(runs, axis=0)
        yield faster("`featproof rank` on 200,000×30, against pandas and the stump", ours, peer, 1)
        yield Row(
            "its peak memory",
            f"{our_peak:.0f} MB",
            f"{peer_peak:.0f} MB",
            f"{our_peak / peer_peak:.2f}× its memory",
            "≤ 1×",
            our_peak <= peer_peak,
        )
