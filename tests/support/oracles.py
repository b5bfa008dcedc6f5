"""A second answer to every urban question, written from the English prompt alone.

Each function follows its prompt's words and takes the prompt's names. None shares code with the generators, so
agreement shows that the prompt determines the key.
"""

import ast
import re
from bisect import bisect_right
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import accumulate, combinations, cycle, pairwise, product
from math import comb, isqrt, prod

import networkx as nx

ORACLES = {}
DIGITS = 80


def numbers(text):
    """Read `1, 2.5` or `(1, 2), (3, 4)` as a list, with decimals as exact fractions."""

    def value(node):
        if isinstance(node, ast.Tuple):
            return tuple(map(value, node.elts))
        word = text[node.col_offset - 1 : node.end_col_offset - 1]
        return Fraction(word) if "." in word else int(word)

    return [value(node) for node in ast.parse(f"[{text}]", mode="eval").body.elts]


def parse(prompt):
    """Read each `name = values` line as a list of numbers, and each `name =` block as a list of lines."""
    data = {}
    for line in prompt.split("\n\n")[1].splitlines():
        if match := re.fullmatch(r"(\w+) =(.*)", line):
            name = match[1]
            data[name] = numbers(match[2])
        else:
            data[name].append(line)
    if match := re.search(r"Which route from (\w+) to (\w+)", prompt):
        data["ends"] = match.groups()
    return data


def oracle(name, lists=""):
    """Register a function of the prompt's data. Every name outside `lists` must hold a single value."""

    def register(function):
        def answer(prompt):
            data = parse(prompt)
            for key in data.keys() - lists.split():
                (data[key],) = data[key]
            with localcontext(prec=DIGITS):
                return function(**data)

        ORACLES[f"urban/{name}"] = answer
        return function

    return register


def oracle_when(phrase, name, lists=""):
    """Register a function for the prompts of a family that hold `phrase`. The others keep the family's oracle."""

    def register(function):
        usual = ORACLES[f"urban/{name}"]
        oracle(name, lists)(function)
        special = ORACLES[f"urban/{name}"]
        ORACLES[f"urban/{name}"] = lambda prompt: (special if phrase in prompt else usual)(prompt)
        return function

    return register


def oracle_of_cases(name):
    """Register a function of one case's values. Where the prompt's lists give several cases, it asks for their sum."""

    def register(function):
        def answer(prompt):
            data = parse(prompt)
            cases = [dict(zip(data, values, strict=True)) for values in zip(*data.values(), strict=True)]
            assert (len(cases) > 1) == ("add up the results" in prompt)
            with localcontext(prec=DIGITS):
                return sum(function(**case) for case in cases)

        ORACLES[f"urban/{name}"] = answer
        return function

    return register


def decimal(x):
    return Decimal(x.numerator) / x.denominator


def power(x, exponent):
    return Fraction(decimal(x) ** decimal(exponent))


def root(x):
    return Fraction(decimal(x).sqrt())


def log10(x):
    return Fraction(decimal(x).log10())


def mean(values):
    return Fraction(sum(values), len(values))


def log_slope(xs, ys):
    xs, ys = [log10(x) for x in xs], [log10(y) for y in ys]
    mx, my = mean(xs), mean(ys)
    return sum((x - mx) * (y - my) for x, y in zip(xs, ys, strict=True)) / sum((x - mx) ** 2 for x in xs)


def cells(M):
    """A map as a dict, whose order is row by row from the top and from left to right."""
    return {(i, j): cell for i, row in enumerate(M) for j, cell in enumerate(row.split())}


def neighbours(grid, at):
    around = [(at[0] + i, at[1] + j) for i, j in product((-1, 0, 1), repeat=2) if i or j]
    return [grid[cell] for cell in around if cell in grid]


@oracle("product")
def multiply(a, b):
    return a * b


@oracle("shortest-route", lists="S ends")
def shortest_route(S, ends):
    graph = nx.Graph()
    for line in S:
        one, other, minutes = re.fullmatch(r"(\w+) - (\w+): (\d+)", line).groups()
        graph.add_edge(one, other, minutes=int(minutes))
    # The prompt gives no rule for a tie, so there must be none.
    (route,) = nx.all_shortest_paths(graph, *ends, weight="minutes")
    return ", ".join(route)


@oracle("grid-routes", lists="C")
def grid_routes(C):
    return prod(comb(x2 - x1 + y2 - y1, x2 - x1) for (x1, y1), (x2, y2) in pairwise(C))


@oracle("feedback")
def feedback(x0, a, c, m, n):
    x = x0
    for _ in range(n):
        x = (x * a + c) % m
    return x


@oracle("sum-of-squares", lists="x")
def sum_of_squares(x):
    return sum(reading**2 for reading in x)


@oracle("alonso-crossing", lists="G")
def alonso_crossing(G):
    return sum(Fraction(a1 - a2, b1 - b2) for (a1, b1), (a2, b2) in pairwise(G))


@oracle("alonso-share", lists="G")
def alonso_share(G, s, R):
    # There can be 10^17 points, so each rival narrows the range of those won instead.
    (a1, b1), *rivals = G
    first, last = 0, R // s
    for a, b in rivals:
        lead, loss = a1 - a, (b1 - b) * s
        if loss > 0:
            last = min(last, lead // loss)
        elif loss < 0:
            first = max(first, -(lead // -loss))
        elif lead < 0:
            return 0
    return Fraction(max(0, last - first + 1), R // s + 1)


@oracle("alonso-auction", lists="d r H")
def alonso_auction(d, r, H):
    for a, b in H:
        surplus = [a - b * distance - rent for distance, rent in zip(d, r, strict=True)]
        best = max(surplus)
        if best > 0:
            r[surplus.index(best)] += best // 2
    return sum(r)


def turns_urban(b, g, k):
    return b + g * Fraction(k, 8) if k >= 1 else 0


@oracle("automaton-probability", lists="k")
def automaton_probability(b, g, k):
    return 1 - prod(1 - turns_urban(b, g, count) for count in k)


@oracle("automaton-frontier", lists="M")
def automaton_frontier(b, g, M):
    grid = cells(M)
    return sum(turns_urban(b, g, neighbours(grid, at).count("#")) for at in grid if grid[at] == ".")


@oracle("automaton-growth", lists="M u")
def automaton_growth(M, u, n):
    grid, draws = cells(M), cycle(u)
    for _ in range(n):
        urban = {at: neighbours(grid, at).count("#") for at in grid if grid[at] == "."}
        for at, k in urban.items():
            if k >= 1 and next(draws) < k:
                grid[at] = "#"
    return sum(number for number, at in enumerate(grid, 1) if grid[at] == "#")


@oracle_of_cases("scaling-output")
def scaling_output(Y0, β, N):
    return Y0 * power(N, β)


@oracle("scaling-exponent", lists="N Y")
def scaling_exponent(N, Y):
    return log_slope(N, Y)


@oracle("scaling-growth")
def scaling_growth(N0, E, C, n):
    N = N0
    for _ in range(n):
        N += N * isqrt(N) // E
        if N > C:
            N //= 3
    return N


def solve(rows):
    """Solve a linear system given as an augmented matrix, or return None if it is singular."""
    rows = [[Fraction(x) for x in row] for row in rows]
    for i in range(len(rows)):
        rows[i:] = sorted(rows[i:], key=lambda row: row[i] == 0)
        if rows[i][i] == 0:
            return None
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def equilibrium(V, routes):
    """Try every set of routes in use. A route is its fixed minutes, and its minutes per vehicle on each route."""
    found = set()
    for size in range(1, len(routes) + 1):
        for used in combinations(range(len(routes)), size):
            equal = [[*(routes[i][1][j] for j in used), -1, -routes[i][0]] for i in used]
            if solution := solve([*equal, [1] * size + [0, V]]):
                *flows, time = solution
                times = [a + sum(b[j] * x for j, x in zip(used, flows, strict=True)) for a, b in routes]
                if min(flows) >= 0 and min(times) == time:
                    found.add(time)
    (time,) = found
    return time


@oracle_of_cases("braess-shortcut")
def braess_shortcut(V, p, q, c, d, e):
    sa, be = Fraction(1, p), Fraction(1, q)
    routes = [(c, (sa, 0, sa)), (d, (0, be, be)), (e, (sa, be, sa + be))]
    return equilibrium(V, routes) - equilibrium(V, routes[:2])


@oracle("wardrop-roads", lists="R")
def wardrop_roads(R, V):
    # Bisect on the time: by then each road carries the vehicles that would make it that slow.
    low, high = Fraction(0), max(a + b * V for a, b in R)
    for _ in range(200):
        time = (low + high) / 2
        if sum(decimal((time - a) / b) for a, b in R if time > a) < V:
            low = time
        else:
            high = time
    return time


@oracle("route-switching", lists="R x K")
def route_switching(R, x, K):
    def minutes():
        return [a + b * vehicles for (a, b), vehicles in zip(R, x, strict=True)]

    for k in K:
        times = minutes()
        slowest, quickest = times.index(max(times)), times.index(min(times))
        moving = x[slowest] // k
        x[slowest] -= moving
        x[quickest] += moving
    return sum(vehicles * time for vehicles, time in zip(x, minutes(), strict=True))


@oracle_when("how many vehicles switch", "route-switching", lists="R x K")
def route_switching_in_all(R, x, K):
    total = 0
    for k in K:
        slowest = max(range(len(R)), key=lambda i: (R[i][0] + R[i][1] * x[i], -i))
        quickest = min(range(len(R)), key=lambda i: (R[i][0] + R[i][1] * x[i], i))
        moving = x[slowest] // k
        x[slowest] -= moving
        x[quickest] += moving
        total += moving
    return total


@oracle("christaller-population", lists="P")
def christaller_population(k, P):
    return P[0] + sum((k - 1) * k**tier * people for tier, people in enumerate(P[1:]))


@oracle_of_cases("christaller-area")
def christaller_area(r, k, n):
    return 3 * root(3) / 2 * r**2 * k ** (n - 1)


def open_markets(x, P, n):
    """The customers of each market that is open after n rounds."""
    towns, people = zip(*sorted(zip(x, P, strict=True)), strict=True)
    people_before, markets = [0, *accumulate(people)], list(towns)

    def customers():
        # A town at or below the midpoint between two markets goes to the lower one.
        cuts = [0, *(bisect_right(towns, (low + high) // 2) for low, high in pairwise(markets)), len(towns)]
        return [people_before[end] - people_before[start] for start, end in pairwise(cuts)]

    for _ in range(n):
        served = customers()
        del markets[served.index(min(served))]
    return dict(zip(markets, customers(), strict=True))


@oracle("christaller-closures", lists="x P")
def christaller_closures(x, P, n):
    customers = open_markets(x, P, n).values()
    return max(customers) - min(customers)


@oracle_when("kilometre by its customers", "christaller-closures", lists="x P")
def christaller_closures_in_all(x, P, n):
    return sum(kilometre * customers for kilometre, customers in open_markets(x, P, n).items())


@oracle_of_cases("dla-dimension")
def dla_dimension(N1, R1, N2, R2):
    return log10(Fraction(N2, N1)) / log10(Fraction(R2, R1))


@oracle_of_cases("dla-mass")
def dla_mass(N1, R1, D, R2):
    return N1 * power(Fraction(R2, R1), D)


@oracle("dla-walkers", lists="W")
def dla_walkers(W):
    steps = {"0": (-1, 0), "1": (1, 0), "2": (0, -1), "3": (0, 1)}
    built = {(0, 0)}
    for line in W:
        start, moves = line.split(":")
        ((x, y),) = numbers(start)
        for move in moves.split():
            x, y = x + steps[move][0], y + steps[move][1]
            if (x, y) not in built and any((x + i, y + j) in built for i, j in steps.values()):
                built.add((x, y))
                break
    return sum(x**2 + y**2 for x, y in built)


@oracle("duncan-index", lists="a b")
def duncan_index(a, b):
    A, B = sum(a), sum(b)
    return sum(abs(Fraction(i, A) - Fraction(j, B)) for i, j in zip(a, b, strict=True)) / 2


@oracle("duncan-blocks", lists="M")
def duncan_blocks(M, t):
    tracts = {}
    for (i, j), cell in cells(M).items():
        tracts.setdefault((i // t, j // t), []).append(cell)
    return duncan_index(*([tract.count(group) for tract in tracts.values()] for group in "AB"))


@oracle("duncan-moves", lists="a b")
def duncan_moves(a, b, n):
    for _ in range(n):
        for group in a, b:
            shares = [Fraction(group[i], a[i] + b[i]) for i in range(len(a))]
            tract = shares.index(max(shares))
            moving = group[tract] // 2
            group[tract] -= moving
            group[(tract + 1) % len(group)] += moving
    return duncan_index(a, b)


@oracle_when("sum of these n indices", "duncan-moves", lists="a b")
def duncan_moves_in_all(a, b, n):
    total = 0
    for _ in range(n):
        for group, other in (a, b), (b, a):
            mine, theirs = sum(group), sum(other)
            tract = max(range(len(a)), key=lambda i: (group[i] * theirs - other[i] * mine, -i))
            moving = group[tract] // 2
            group[tract] -= moving
            group[(tract + 1) % len(group)] += moving
        total += duncan_index(a, b)
    return total


@oracle_of_cases("gravity-flow")
def gravity_flow(G, P1, P2, d, c):
    return G * P1 * P2 / power(d, c)


@oracle("gravity-total", lists="P X")
def gravity_total(G, c, P, X):
    flows = [
        G * P1 * P2 / Decimal((x1 - x2) ** 2 + (y1 - y2) ** 2).sqrt() ** c
        for (P1, (x1, y1)), (P2, (x2, y2)) in combinations(zip(P, X, strict=True), 2)
    ]
    return Fraction(sum(flows))


@oracle("gravity-migration", lists="x P")
def gravity_migration(x, P, K, n):
    for _ in range(n):
        start = P.copy()
        for i, j in combinations(range(len(P)), 2):
            moving = start[i] * start[j] // (K * (x[i] - x[j]) ** 2)
            larger, smaller = (i, j) if start[i] >= start[j] else (j, i)
            P[larger] += moving
            P[smaller] -= moving
    return max(P)


@oracle_of_cases("reilly-break-point")
def reilly_break_point(PA, PB, d):
    return d / (1 + root(Fraction(PA, PB)))


def huff(A, d):
    utilities = [Fraction(attraction, distance**2) for attraction, distance in zip(A, d, strict=True)]
    total = sum(utilities)
    return [utility / total for utility in utilities]


@oracle("huff-share", lists="A d")
def huff_share(A, d, j):
    return huff(A, d)[j - 1]


@oracle("huff-growth", lists="A S D")
def huff_growth(A, S, D, n, w=1):
    distances = [numbers(line) for line in D]
    for _ in range(n):
        given = [[spending * p // 1 for p in huff(A, d)] for spending, d in zip(S, distances, strict=True)]
        A = [(w * old + sum(zone[shop] for zone in given)) // (w + 1) for shop, old in enumerate(A)]
    return max(A)


def alike_shares(grid):
    shares = {}
    for at, group in grid.items():
        if group != ".":
            occupied = [cell for cell in neighbours(grid, at) if cell != "."]
            shares[at] = Fraction(occupied.count(group), len(occupied)) if occupied else 1
    return shares


def unhappy(grid, h):
    return [at for at, share in alike_shares(grid).items() if share < h]


@oracle("schelling-share", lists="M")
def schelling_share(M):
    return mean(alike_shares(cells(M)).values())


@oracle("schelling-unhappy", lists="M")
def schelling_unhappy(M, h):
    grid = cells(M)
    numbered = {at: number for number, at in enumerate(grid, 1)}
    return sum(numbered[at] for at in unhappy(grid, h))


@oracle("schelling-rounds", lists="M u")
def schelling_rounds(M, h, u, n):
    grid, draws = cells(M), cycle(u)
    for _ in range(n):
        empty = [at for at in grid if grid[at] == "."]
        for home in unhappy(grid, h):
            position = next(draws)
            grid[empty[position]], grid[home] = grid[home], "."
            empty[position] = home
    return mean(alike_shares(grid).values())


def layout(n, L):
    graph = nx.empty_graph(range(1, n + 1))
    graph.add_edges_from(L)
    assert nx.is_connected(graph)
    return graph


@oracle("syntax-depth", lists="L")
def syntax_depth(n, L, v):
    return Fraction(sum(nx.shortest_path_length(layout(n, L), v).values()), n - 1)


@oracle("syntax-integration", lists="L")
def syntax_integration(n, L, v):
    return 1 / (2 * (syntax_depth(n, L, v) - 1) / (n - 2))


@oracle("syntax-new-streets", lists="L")
def syntax_new_streets(n, L, k):
    graph = layout(n, L)
    for _ in range(k):
        depths = dict(nx.all_pairs_shortest_path_length(graph))
        space = max(graph, key=lambda v: (sum(depths[v].values()), -v))
        graph.add_edge(space, max(graph, key=lambda v: (depths[space][v], -v)))
    return int(nx.wiener_index(graph))


def rents(C, d):
    return [y * (p - c) - y * f * d for y, p, c, f in C]


@oracle("thunen-rent", lists="C d")
def thunen_rent(C, d):
    return sum(max(rents(C, distance)) for distance in d)


@oracle("thunen-boundary", lists="C")
def thunen_boundary(C):
    return alonso_crossing([(y * (p - c), y * f) for y, p, c, f in C])


@oracle("thunen-seasons", lists="C U")
def thunen_seasons(C, m, U):
    total = 0
    for u in U:
        plots = [rents(C, d) for d in range(1, m + 1)]
        total += sum(max(plot) for plot in plots)
        grown = [plot.index(max(plot)) for plot in plots]
        C = [(y, p + u - grown.count(crop), c, f) for crop, (y, p, c, f) in enumerate(C)]
    return total


@oracle("zipf-rank", lists="r")
def zipf_rank(P1, q, r):
    return sum(P1 / power(rank, q) for rank in r)


@oracle("zipf-slope", lists="r P")
def zipf_slope(r, P):
    return log_slope(r, P)


@oracle("zipf-growth", lists="P u")
def zipf_growth(P, u, n):
    draws = cycle(u)
    for _ in range(n):
        P = [people * (100 + next(draws)) // 100 for people in sorted(P, reverse=True)]
    return max(P)
