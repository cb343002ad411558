"""WRONG on purpose: a solution of OpenJudge 07206 to try the judge on. Do not submit it.

It is horse.py without the leg rule: it forgets that a piece next to the horse
blocks the two jumps that start in its direction.
"""

import sys
from collections import deque
from typing import Dict, Set, Tuple

Square = Tuple[int, int]

EDGE = 10  # coordinates run from 0 to 10

JUMPS = [(2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (-1, 2), (1, -2), (-1, -2)]


def read_board() -> Tuple[Square, Square, Set[Square]]:
    # A line is read only when it is needed, so a pasted sample gets its answer at once.
    numbers = (int(word) for line in sys.stdin for word in line.split())
    start = (next(numbers), next(numbers))
    target = (next(numbers), next(numbers))
    count = next(numbers)
    pieces = {(next(numbers), next(numbers)) for _ in range(count)}
    return start, target, pieces


def search(start: Square, pieces: Set[Square]) -> Tuple[Dict[Square, int], Dict[Square, Square]]:
    """Returns each square's count of shortest routes, and its parent: the square that found it."""
    distance = {start: 0}
    routes = {start: 1}
    parent = {}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        x, y = here
        for jump_x, jump_y in JUMPS:
            there = (x + jump_x, y + jump_y)
            if min(there) < 0 or max(there) > EDGE:
                continue
            if there in pieces:  # the mistake: the leg is not looked at
                continue
            if there not in distance:  # it is found for the first time
                distance[there] = distance[here] + 1
                routes[there] = 0
                parent[there] = here
                queue.append(there)
            if distance[there] == distance[here] + 1:
                routes[there] += routes[here]
    return routes, parent


def print_answer(target: Square, routes: Dict[Square, int], parent: Dict[Square, Square]) -> None:
    if target not in routes:
        print("无解")
    elif routes[target] > 1:
        print(routes[target])
    else:
        route = [target]
        while route[-1] in parent:  # only the start has no parent
            route.append(parent[route[-1]])
        print("-".join(f"({x},{y})" for x, y in reversed(route)))


def main() -> None:
    start, target, pieces = read_board()
    routes, parent = search(start, pieces)
    print_answer(target, routes, parent)


main()
