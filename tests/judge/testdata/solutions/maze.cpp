// The maze, as a textbook would write it: breadth-first search from S, then a walk back from G.
// With -DBUFFERED it prints through a buffer of its own, which is quicker than setw.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Cell {
    int y, x;
};

#ifdef BUFFERED
string buffer(1 << 16, ' ');
size_t filled = 0;

void flush() {
    cout.write(buffer.data(), filled);
    buffer.assign(buffer.size(), ' ');
    filled = 0;
}

// Takes a column of the buffer's spaces, and returns its last position.
char* addColumn(int width) {
    if (filled + width > buffer.size()) flush();
    filled += width;
    return &buffer[filled - 1];
}

void print(int width, char symbol) { *addColumn(width) = symbol; }

void print(int width, int number) {
    char* position = addColumn(width);
    for (int rest = abs(number); rest > 0; rest /= 10) *position-- = '0' + rest % 10;
    if (number < 0) *position = '-';
}
#else
void flush() {}

template <class Value>
void print(int width, Value value) { cout << setw(width) << value; }
#endif

int main() {
    ios::sync_with_stdio(false);
    int height, width;
    cin >> height >> width;
    vector<string> maze(height);
    Cell start{}, goal{};
    for (int y = 0; y < height; y++) {
        cin >> maze[y];
        for (int x = 0; x < width; x++) {
            if (maze[y][x] == 'S') start = {y, x};
            if (maze[y][x] == 'G') goal = {y, x};
        }
    }

    vector<vector<int>> steps(height, vector<int>(width, -1));
    vector<vector<Cell>> parent(height, vector<Cell>(width));
    int farthest = steps[start.y][start.x] = 0;
    queue<Cell> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        Cell here = waiting.front();
        farthest = steps[here.y][here.x];
        for (Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            int y = here.y + step.y, x = here.x + step.x;
            if (y < 0 || y >= height || x < 0 || x >= width || maze[y][x] == '#' || steps[y][x] >= 0) continue;
            steps[y][x] = farthest + 1;
            parent[y][x] = here;
            waiting.push({y, x});
        }
    }

    int column = farthest < 100 ? 3 : to_string(farthest).size() + 1;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (maze[y][x] == '#' || maze[y][x] == 'S') print(column, maze[y][x]);
            else print(column, steps[y][x]);
        }
        print(1, '\n');
    }
    print(1, '\n');

    Cell here = goal;
    for (int left = steps[goal.y][goal.x]; left >= 0; left--, here = parent[here.y][here.x]) maze[here.y][here.x] = 'o';
    for (const string& row : maze) {
        for (char cell : row) print(3, cell);
        print(1, '\n');
    }
    flush();
}
