"""A maze's distances from S, and one shortest path to G.

Input: "H W", then H rows of W cells: . open, # wall, one S and one G.
Output: each cell's distance (-1 if it is unreachable), an empty line, and
the maze with an o on each cell of the path.

Method: breadth-first search takes cells from a queue in order of distance. So
the first step that reaches a cell ends a shortest path to it. Undoing those
steps leads from G back to S. Time and memory: O(H * W).
"""

import sys
from collections import deque
from typing import List, Tuple

Maze = List[List[str]]
Table = List[List[int]]

# Down, right, up, left, as (y, x). This order breaks ties between paths.
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def read_maze() -> Maze:
    # A line is read only when it is needed, so a pasted sample gets its answer at once.
    tokens = (token for line in sys.stdin for token in line.split())
    height, width = int(next(tokens)), int(next(tokens))
    cells = (cell for token in tokens for cell in token)
    return [[next(cells) for _ in range(width)] for _ in range(height)]


def find_cell(maze: Maze, symbol: str) -> Tuple[int, int]:
    y = next(y for y, row in enumerate(maze) if symbol in row)
    return y, maze[y].index(symbol)


def find_shortest_paths(maze: Maze) -> Tuple[Table, Table]:
    """Runs BFS from S. Returns each cell's distance, and the index in STEPS of the step from its parent."""
    height, width = len(maze), len(maze[0])
    distance = [[-1] * width for _ in maze]
    parent_step = [[-1] * width for _ in maze]
    y, x = find_cell(maze, "S")
    distance[y][x] = 0
    # deque.popleft() takes O(1) time, while list.pop(0) would shift all the other items.
    queue = deque([(y, x)])
    while queue:
        y, x = queue.popleft()
        next_distance = distance[y][x] + 1
        for step, (dy, dx) in enumerate(STEPS):
            next_y, next_x = y + dy, x + dx
            if not (0 <= next_y < height and 0 <= next_x < width):
                continue
            if maze[next_y][next_x] != "#" and distance[next_y][next_x] == -1:
                distance[next_y][next_x] = next_distance
                parent_step[next_y][next_x] = step
                queue.append((next_y, next_x))
    return distance, parent_step


def print_distances(maze: Maze, distance: Table) -> None:
    max_distance = max(max(row) for row in distance)
    column_width = max(3, len(str(max_distance)) + 1)
    for cells, numbers in zip(maze, distance):
        texts = [cell if cell in "#S" else str(number) for cell, number in zip(cells, numbers)]
        print("".join(text.rjust(column_width) for text in texts))


def print_path(maze: Maze, distance: Table, parent_step: Table) -> None:
    y, x = find_cell(maze, "G")
    if distance[y][x] != -1:
        maze[y][x] = "o"
        while distance[y][x] > 0:
            dy, dx = STEPS[parent_step[y][x]]
            y, x = y - dy, x - dx
            maze[y][x] = "o"
    for cells in maze:
        print("".join(cell.rjust(3) for cell in cells))


def main() -> None:
    maze = read_maze()
    distance, parent_step = find_shortest_paths(maze)
    print_distances(maze, distance)
    print()
    print_path(maze, distance, parent_step)


main()
