// OpenJudge 07206, 我是最快的马: the shortest path of a Chinese-chess horse.
//
// Input: the start "x y", the target "x y", M, then M other pieces "x y".
// Output: the shortest path if there is just one, as in (0,0)-(1,2)-(2,4);
// how many there are if there are several; 无解 if there is none.
//
// Method: breadth-first search takes squares from a queue in order of distance.
// Every shortest path to a square ends with a jump from a square one move
// nearer, so its count is the sum of theirs. Time and memory: O(squares).
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int BOARD_SIZE = 11;  // coordinates run from 0 to 10

struct Point { int x, y; };

// Each move is a jump, and then its leg: a piece there blocks the jump.
const struct { Point jump, leg; } MOVES[8] = {
    {{2, 1}, {1, 0}},   {{2, -1}, {1, 0}},
    {{-2, 1}, {-1, 0}}, {{-2, -1}, {-1, 0}},
    {{1, 2}, {0, 1}},   {{-1, 2}, {0, 1}},
    {{1, -2}, {0, -1}}, {{-1, -2}, {0, -1}},
};

struct Square {
    bool hasPiece = false;
    int distance = -1;     // from the start; -1 until it is visited
    long long pathCount = 0;  // the number of shortest paths from the start
    Point parent = {};     // the square from which this one was first reached
};

using Board = vector<vector<Square>>;

Board readBoard(Point& start, Point& target) {
    Board board(BOARD_SIZE, vector<Square>(BOARD_SIZE));
    int pieceCount;
    cin >> start.x >> start.y >> target.x >> target.y >> pieceCount;
    for (int i = 0; i < pieceCount; i++) {
        int x, y;
        cin >> x >> y;
        board[x][y].hasPiece = true;
    }
    return board;
}

void countShortestPaths(Board& board, Point start) {
    board[start.x][start.y].distance = 0;
    board[start.x][start.y].pathCount = 1;
    queue<Point> frontier;
    frontier.push(start);
    while (!frontier.empty()) {
        Point position = frontier.front();
        frontier.pop();
        const Square& current = board[position.x][position.y];
        for (auto move : MOVES) {
            int x = position.x + move.jump.x, y = position.y + move.jump.y;
            if (x < 0 || x >= BOARD_SIZE || y < 0 || y >= BOARD_SIZE) continue;
            Square& next = board[x][y];
            // The leg lies between the two squares, so it is on the board too.
            const Square& leg = board[position.x + move.leg.x][position.y + move.leg.y];
            if (next.hasPiece || leg.hasPiece) continue;
            if (next.distance == -1) {  // not yet visited
                next.distance = current.distance + 1;
                next.parent = position;
                frontier.push({x, y});
            }
            if (next.distance == current.distance + 1) next.pathCount += current.pathCount;
        }
    }
}

// Returns the path to position: the path to its parent, and then one more jump.
string formatPath(const Board& board, Point position) {
    const Square& current = board[position.x][position.y];
    string text = "(" + to_string(position.x) + "," + to_string(position.y) + ")";
    if (current.distance == 0) return text;
    return formatPath(board, current.parent) + "-" + text;
}

void printAnswer(const Board& board, Point target) {
    long long pathCount = board[target.x][target.y].pathCount;
    if (pathCount == 0) cout << "无解\n";
    else if (pathCount > 1) cout << pathCount << "\n";
    else cout << formatPath(board, target) << "\n";
}

int main() {
    Point start, target;
    Board board = readBoard(start, target);
    countShortestPaths(board, start);
    printAnswer(board, target);
}
