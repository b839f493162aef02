"""Exact least-cost matching of rows, where equal rows are merged and carry a multiplicity.

A flow says how many copies of each source row go to each target row.
"""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

from featproof.numeric.arrays import Array


def merging_pays(supply: Array, demand: Array) -> bool:
    return bool(supply.sum() > max(300, 4 * max(len(supply), len(demand))))


def least_total(cost: Array, supply: Array, demand: Array) -> Array:
    """The flow of least total cost. Integer costs, of any size, are handled exactly."""
    if merging_pays(supply, demand):
        return _transport(cost, supply, demand)
    sources, targets = (np.repeat(np.arange(len(copies)), copies) for copies in (supply, demand))
    flow = np.zeros(cost.shape, dtype=np.int64)
    np.add.at(flow, (sources, targets[_assign(cost[np.ix_(sources, targets)])]), 1)
    return flow


def least_largest(cost: Array, supply: Array, demand: Array) -> Array:
    """The flow whose largest cost is least, by bisection on that cost."""
    levels = np.unique(cost)
    low, high = (
        int(np.searchsorted(levels, max(cost.min(axis=0).max(), cost.min(axis=1).max()))),
        len(levels) - 1,
    )
    while low < high:
        middle = (low + high) // 2
        if _flow_within(cost <= levels[middle], supply, demand).sum() == supply.sum():
            high = middle
        else:
            low = middle + 1
    return _flow_within(cost <= levels[low], supply, demand)


def _flow_within(allowed: Array, supply: Array, demand: Array) -> Array:
    rows, columns = allowed.shape
    i, j = np.nonzero(allowed)
    source, sink = rows + columns, rows + columns + 1
    tails = np.concatenate([i, np.full(rows, source), rows + np.arange(columns)]).astype(np.int32)
    heads = np.concatenate([rows + j, np.arange(rows), np.full(columns, sink)]).astype(np.int32)
    capacity = np.concatenate([supply[i], supply, demand]).astype(np.int32)
    graph = csr_array((capacity, (tails, heads)), shape=(sink + 1, sink + 1))
    flow: Array = maximum_flow(graph, source, sink).flow[:rows, rows : rows + columns].toarray()
    return flow.astype(np.int64)


def _assign(cost: Array) -> Array:
    """The column of each row in a least-cost assignment.

    SciPy's solver only adds and subtracts, so it is exact while its sums stay below 2^53. Larger costs are
    solved in their leading bits first. Subtracting that solution's dual prices, and capping the costs that
    are then too high to be used, leaves the same problem in fewer bits.
    """
    size, room = len(cost), 50 - len(cost).bit_length()
    while cost.dtype.kind != "f" and (shift := int(cost.max()).bit_length() - room) > 0:
        leading = (cost >> shift).astype(np.int64)
        chosen = linear_sum_assignment(leading)[1]
        prices = _column_prices(leading, chosen)
        slack = leading - prices - (leading[np.arange(size), chosen] - prices[chosen])[:, None]
        kind = np.int64 if shift + size.bit_length() < 62 else object
        cost = (np.minimum(slack, size).astype(kind) << shift) + (cost & ((1 << shift) - 1)).astype(kind)
    return linear_sum_assignment(cost.astype(np.float64))[1]  # type: ignore[no-any-return]


def _column_prices(cost: Array, chosen: Array) -> Array:
    """Dual prices of an optimal assignment, by Bellman-Ford."""
    change = cost - cost[np.arange(len(cost)), chosen][:, None]
    prices, rows = np.zeros(len(cost), dtype=np.int64), np.arange(len(cost))
    while len(rows):
        offered = (change[rows] + prices[chosen[rows], None]).min(axis=0)
        rows = np.flatnonzero((offered < prices)[chosen])
        prices = np.minimum(prices, offered)
    return prices


def _transport(cost: Array, supply: Array, demand: Array) -> Array:
    """Successive shortest paths, with Dijkstra's search on reduced costs."""
    if cost.dtype.kind == "i" and int(cost.max()) * sum(cost.shape) >= 2**60:
        cost = cost.astype(object)
    flow, supply, demand = np.zeros(cost.shape, dtype=np.int64), supply.copy(), demand.copy()
    row_price, column_price = (np.zeros(size, dtype=cost.dtype) for size in cost.shape)
    while supply.any():
        start = int(np.flatnonzero(supply)[0])
        distance = cost[start] - row_price[start] - column_price
        via_row, done = np.full(len(demand), start), np.zeros(len(demand), dtype=bool)
        reached = {start: (cost.dtype.type(0), -1)}
        while True:
            column = int(np.flatnonzero(~done)[distance[~done].argmin()])
            done[column] = True
            if demand[column]:
                break
            for row in np.flatnonzero(flow[:, column]).tolist():
                if row not in reached:
                    reached[row] = distance[column], column
                    offered = distance[column] + cost[row] - row_price[row] - column_price
                    better = ~done & (offered < distance)
                    distance[better], via_row[better] = offered[better], row
        for row, (at, _) in reached.items():
            row_price[row] += distance[column] - at
        column_price[done] -= distance[column] - distance[done]

        forward, backward = [(int(via_row[column]), column)], []
        while (row := forward[-1][0]) != start:
            backward.append((row, reached[row][1]))
            forward.append((int(via_row[reached[row][1]]), reached[row][1]))
        amount = min(supply[start], demand[column], *(flow[edge] for edge in backward))
        for edges, change in ((forward, amount), (backward, -amount)):
            for edge in edges:
                flow[edge] += change
        supply[start] -= amount
        demand[column] -= amount
    return flow
