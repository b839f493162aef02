"""Three plots that show how the geometry behaves, computed from small tables."""

from featproof.numeric.exhibits import Panel, Series
from featproof.numeric.geometry.distance import distance
from featproof.numeric.geometry.exponent import root
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.geometry.measures import measure_power


def illustrations() -> list[Panel]:
    sizes = [1, 2, 3, 5, 8, 13, 20, 32, 51, 80]

    def measure(rows: list[list[int]], p: int) -> float:
        return root(measure_power(Joint.of(rows), p), p)

    noise = [
        Series(f"pure noise, p = {p}", sizes, [measure([[1, 1]] * n, p) for n in sizes]) for p in (1, 2, 5)
    ]
    useful = Series("90% accurate, p = 2", sizes, [measure([[9, 1], [1, 9]], 2)] * len(sizes), style="dashed")
    table = [[3, 1], [1, 3]]
    spread = [
        distance(Joint.of(table), Joint.of([[3 * n, 0], [0, 3 * n]] + [[2, 0]] * n), 2).distance
        for n in sizes
    ]
    infimum = Series("μ₂", sizes, [measure(table, 2)] * len(sizes), style="dashed")
    pairs = [(Joint.of([[1, 1]] * n), Joint.of([[1, 0]] * 2 * n)) for n in sizes]
    gaps = [
        Series(f"distance, p = {p}", sizes, [distance(u, v, p).distance for u, v in pairs]) for p in (1, 2, 5)
    ]
    apart = Series(
        "difference in μ₁",
        sizes,
        [float(measure_power(u, 1) - measure_power(v, 1)) for u, v in pairs],
        style="dashed",
    )
    return [
        Panel(
            "Noise looks good for p > 1",
            "values of the noise feature",
            "measure",
            (*noise, useful),
            log_x=True,
        ),
        Panel(
            "From [[3,1],[1,3]] to consistent tables",
            "new rows that share the moved mass",
            "distance, p = 2",
            (Series("distance", sizes, spread), infimum),
            log_x=True,
        ),
        Panel("n rows [1,1] against 2n rows [1,0]", "n", "", (*gaps, apart), log_x=True),
    ]
