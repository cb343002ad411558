// A maze's distances from S, and one shortest path to G.
//
// Input: "H W", then H rows of W cells: . open, # wall, one S and one G.
// Output: each cell's distance (-1 if it is unreachable), an empty line, and
// the maze with an o on each cell of the path.
//
// Method: breadth-first search takes cells from a queue in order of distance. So
// the first step that reaches a cell ends a shortest path to it. Undoing those
// steps leads from G back to S. Time and memory: O(H * W).
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Point { int y, x; };

// Down, right, up, left. This order breaks ties between paths.
const Point STEPS[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

struct Cell {
    char symbol = '.';
    int distance = -1;  // from S; -1 until it is visited
    Point parent = {};  // the cell from which this one was first reached
};

using Maze = vector<vector<Cell>>;

Maze readMaze(Point& start, Point& goal) {
    int height, width;
    cin >> height >> width;
    Maze maze(height, vector<Cell>(width));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            cin >> maze[y][x].symbol;  // this skips line ends
            if (maze[y][x].symbol == 'S') start = {y, x};
            if (maze[y][x].symbol == 'G') goal = {y, x};
        }
    }
    return maze;
}

// Runs BFS from start, and sets the distance and parent of each reachable cell
// in maze. Returns the maximum distance.
int findShortestPaths(Maze& maze, Point start) {
    int height = maze.size(), width = maze[0].size(), distance = 0;
    maze[start.y][start.x].distance = 0;
    queue<Point> frontier;
    frontier.push(start);
    while (!frontier.empty()) {
        Point current = frontier.front();
        frontier.pop();
        distance = maze[current.y][current.x].distance;
        for (Point step : STEPS) {
            int y = current.y + step.y, x = current.x + step.x;
            if (y < 0 || y >= height || x < 0 || x >= width) continue;
            Cell& next = maze[y][x];
            if (next.symbol == '#' || next.distance != -1) continue;
            next.distance = distance + 1;
            next.parent = current;
            frontier.push({y, x});
        }
    }
    return distance;
}

void printDistances(const Maze& maze, int maxDistance) {
    int columnWidth = max<int>(3, to_string(maxDistance).size() + 1);
    for (const auto& row : maze) {
        for (const Cell& cell : row) {
            if (cell.symbol == '#' || cell.symbol == 'S') cout << setw(columnWidth) << cell.symbol;
            else cout << setw(columnWidth) << cell.distance;
        }
        cout << "\n";
    }
}

void printPath(Maze& maze, Point goal) {
    Point current = goal;
    for (int remaining = maze[goal.y][goal.x].distance; remaining >= 0; remaining--) {
        maze[current.y][current.x].symbol = 'o';
        current = maze[current.y][current.x].parent;
    }
    for (const auto& row : maze) {
        for (const Cell& cell : row) cout << setw(3) << cell.symbol;
        cout << "\n";
    }
}

int main() {
    ios::sync_with_stdio(false);  // makes cin and cout faster
    Point start = {}, goal = {};
    Maze maze = readMaze(start, goal);
    int maxDistance = findShortestPaths(maze, start);
    printDistances(maze, maxDistance);
    cout << "\n";
    printPath(maze, goal);
}
