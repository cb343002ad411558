// OpenJudge 07206: the horse's shortest route, or how many there are if several tie.
// Breadth-first search reaches the squares in order of distance. A square's count of routes is the
// sum of the counts of the squares that jump to it from one move nearer. Only one route to it is kept.
// A square is the number 11x + y.
#include <stdio.h>

int piece[121], steps[121], from[121], queue[121];
long long ways[121];

int read_square(void) {
    int x, y;
    return scanf("%d %d", &x, &y) == 2 ? 11 * x + y : 0;
}

void print_route(int square) {
    if (steps[square] > 0) {
        print_route(from[square]);
        putchar('-');
    }
    printf("(%d,%d)", square / 11, square % 11);
}

int main(void) {
    int start = read_square(), target = read_square(), m, tail = 0;
    if (scanf("%d", &m) != 1) return 1;
    while (m-- > 0) piece[read_square()] = 1;

    ways[start] = 1;
    queue[tail++] = start;
    for (int head = 0; head < tail; head++) {
        for (int here = queue[head], there = 0; there < 121; there++) {
            int dx = there / 11 - here / 11, dy = there % 11 - here % 11;
            if (dx * dx + dy * dy != 5 || piece[there] || piece[here + dx / 2 * 11 + dy / 2]) continue;
            if (ways[there] == 0) {
                steps[there] = steps[here] + 1;
                from[there] = here;
                queue[tail++] = there;
            }
            if (steps[there] == steps[here] + 1) ways[there] += ways[here];
        }
    }
    if (ways[target] == 1) print_route(target);
    else printf("%lld", ways[target]);
    putchar('\n');
}
