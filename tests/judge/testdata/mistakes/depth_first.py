x0, y0 = map(int, input().split())
x1, y1 = map(int, input().split())
chess = [input().split() for _ in range(int(input()))]
chess = [(int(x), int(y)) for x, y in chess]
shortest = 1000
found = []
trail = [(x0, y0)]


def dfs(x, y):
    global shortest, found
    if len(trail) > shortest:
        return
    if x == x1 and y == y1:
        if len(trail) < shortest:
            shortest = len(trail)
            found = []
        found.append(trail[:])
        return
    for lx, ly in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if (x + lx, y + ly) in chess:
            continue
        for side in [1, -1]:
            nx, ny = x + 2 * lx + side * ly, y + 2 * ly + side * lx
            if 0 <= nx <= 10 and 0 <= ny <= 10 and (nx, ny) not in trail:
                trail.append((nx, ny))
                dfs(nx, ny)
                trail.pop()


dfs(x0, y0)
if len(found) > 1:
    print(len(found))
else:
    print("-".join(f"({x},{y})" for x, y in found[0]))
