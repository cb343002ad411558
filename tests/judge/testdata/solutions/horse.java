// OpenJudge 07206: the horse's shortest route, or how many there are if several tie.
// Breadth-first search reaches the squares in order of distance. A square's count of routes is the
// sum of the counts of the squares that jump to it from one move nearer. Only one route to it is kept.
// A square is the number 11x + y.
import java.util.ArrayDeque;
import java.util.Scanner;

public class Main {
    static String name(int square) {
        return "(" + square / 11 + "," + square % 11 + ")";
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int start = 11 * in.nextInt() + in.nextInt(), target = 11 * in.nextInt() + in.nextInt();
        boolean[] piece = new boolean[121];
        for (int m = in.nextInt(); m > 0; m--) piece[11 * in.nextInt() + in.nextInt()] = true;

        int[] steps = new int[121];
        long[] ways = new long[121];
        String[] route = new String[121];
        ways[start] = 1;
        route[start] = name(start);
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (queue.add(start); !queue.isEmpty(); queue.remove()) {
            for (int here = queue.peek(), there = 0; there < 121; there++) {
                int dx = there / 11 - here / 11, dy = there % 11 - here % 11;
                if (dx * dx + dy * dy != 5 || piece[there] || piece[here + dx / 2 * 11 + dy / 2]) continue;
                if (route[there] == null) {
                    steps[there] = steps[here] + 1;
                    route[there] = route[here] + "-" + name(there);
                    queue.add(there);
                }
                if (steps[there] == steps[here] + 1) ways[there] += ways[here];
            }
        }
        System.out.println(ways[target] == 1 ? route[target] : String.valueOf(ways[target]));
    }
}
