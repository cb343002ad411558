"""OpenJudge 07206, 我是最快的马: the shortest path of a Chinese-chess horse.

Input: the start "x y", the target "x y", M, then M other pieces "x y".
Output: the shortest path if there is just one, as in (0,0)-(1,2)-(2,4);
how many there are if there are several; 无解 if there is none.

Method: breadth-first search takes squares from a queue in order of distance.
Every shortest path to a square ends with a jump from a square one move
nearer, so its count is the sum of theirs. Time and memory: O(squares).
"""

import sys
from collections import deque
from typing import Dict, Set, Tuple

Square = Tuple[int, int]

MAX_COORD = 10  # coordinates run from 0 to 10

# Each move is a jump, and then its leg: a piece there blocks the jump.
MOVES = [
    ((2, 1), (1, 0)),
    ((2, -1), (1, 0)),
    ((-2, 1), (-1, 0)),
    ((-2, -1), (-1, 0)),
    ((1, 2), (0, 1)),
    ((-1, 2), (0, 1)),
    ((1, -2), (0, -1)),
    ((-1, -2), (0, -1)),
]


def read_board() -> Tuple[Square, Square, Set[Square]]:
    # A line is read only when it is needed, so a pasted sample gets its answer at once.
    numbers = (int(token) for line in sys.stdin for token in line.split())
    start = (next(numbers), next(numbers))
    target = (next(numbers), next(numbers))
    piece_count = next(numbers)
    pieces = {(next(numbers), next(numbers)) for _ in range(piece_count)}
    return start, target, pieces


def count_shortest_paths(start: Square, pieces: Set[Square]) -> Tuple[Dict[Square, int], Dict[Square, Square]]:
    """Runs BFS from start. Returns each reachable square's number of shortest paths, and its parent."""
    distance = {start: 0}
    path_count = {start: 1}
    parent = {}
    # deque.popleft() takes O(1) time, while list.pop(0) would shift all the other items.
    queue = deque([start])
    while queue:
        current = queue.popleft()
        x, y = current
        for (jump_x, jump_y), (leg_x, leg_y) in MOVES:
            neighbour = (x + jump_x, y + jump_y)
            if min(neighbour) < 0 or max(neighbour) > MAX_COORD:
                continue
            if neighbour in pieces or (x + leg_x, y + leg_y) in pieces:
                continue
            if neighbour not in distance:  # not yet visited
                distance[neighbour] = distance[current] + 1
                path_count[neighbour] = 0
                parent[neighbour] = current
                queue.append(neighbour)
            if distance[neighbour] == distance[current] + 1:
                path_count[neighbour] += path_count[current]
    return path_count, parent


def print_answer(target: Square, path_count: Dict[Square, int], parent: Dict[Square, Square]) -> None:
    if target not in path_count:
        print("无解")
    elif path_count[target] > 1:
        print(path_count[target])
    else:
        path = [target]
        while path[-1] in parent:  # only the start has no parent
            path.append(parent[path[-1]])
        print("-".join(f"({x},{y})" for x, y in reversed(path)))


def main() -> None:
    start, target, pieces = read_board()
    path_count, parent = count_shortest_paths(start, pieces)
    print_answer(target, path_count, parent)


main()
