"""Programs that fill a grid, or walk about in one."""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
NEWSPAPER = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"


def newspaper():
    return [[int(digit) for digit in NEWSPAPER[at : at + 9]] for at in range(0, 81, 9)]


def is_safe(board, row, col):
    for above in range(row):
        for at in (col, col - row + above, col + row - above):
            if 0 <= at < len(board) and board[above][at] == "Q":
                return False
    return True


def queens(n):
    board, solutions = [["."] * n for _ in range(n)], []

    def place(row):
        if row == n:
            solutions.append(["".join(line) for line in board])
            return
        for col in range(n):
            if is_safe(board, row, col):
                board[row][col] = "Q"
                place(row + 1)
                board[row][col] = "."

    place(0)
    return solutions


def queens_by_sets(n):
    cols, rising, falling = set(), set(), set()

    def count(row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            if col in cols or row + col in rising or row - col in falling:
                continue
            cols.add(col), rising.add(row + col), falling.add(row - col)
            total += count(row + 1)
            cols.remove(col), rising.remove(row + col), falling.remove(row - col)
        return total

    return count(0)


SIZE = 5
columns = [0] * SIZE


def queens_in_globals(row=0):
    if row == SIZE:
        return True
    for col in range(SIZE):
        if all(abs(columns[r] - col) not in (0, row - r) for r in range(row)):
            columns[row] = col
            if queens_in_globals(row + 1):
                return True
    return False


def fits(board, row, col, digit):
    for i in range(9):
        if board[row][i] == digit or board[i][col] == digit:
            return False
        if board[row // 3 * 3 + i // 3][col // 3 * 3 + i % 3] == digit:
            return False
    return True


def sudoku(board):
    for row in range(9):
        for col in range(9):
            if board[row][col] == 0:
                for digit in range(1, 10):
                    if fits(board, row, col, digit):
                        board[row][col] = digit
                        if sudoku(board):
                            return True
                        board[row][col] = 0
                return False
    return True


def options(board, cell):
    return [digit for digit in range(1, 10) if fits(board, *cell, digit)]


def fewest_first(board):
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    if not empty:
        return True
    r, c = min(empty, key=lambda cell: len(options(board, cell)))
    for digit in options(board, (r, c)):
        board[r][c] = digit
        if fewest_first(board):
            return True
    board[r][c] = 0
    return False


def flood(image, r, c, old, new):
    if not (0 <= r < len(image) and 0 <= c < len(image[0])) or image[r][c] != old:
        return
    image[r][c] = new
    for dr, dc in STEPS:
        flood(image, r + dr, c + dc, old, new)


def islands(grid):
    seen = set()

    def explore(r, c):
        seen.add((r, c))
        for dr, dc in STEPS:
            nr, nc = r + dr, c + dc
            inside = 0 <= nr < len(grid) and 0 <= nc < len(grid[0])
            if inside and grid[nr][nc] == 1 and (nr, nc) not in seen:
                explore(nr, nc)

    count = 0
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == 1 and (r, c) not in seen:
                explore(r, c)
                count += 1
    return count


def word_search(board, word):
    def spell(i, j, k):
        if k == len(word):
            return True
        if not (0 <= i < len(board) and 0 <= j < len(board[0])) or board[i][j] != word[k]:
            return False
        board[i][j] = "#"
        found = any(spell(i + di, j + dj, k + 1) for di, dj in STEPS)
        board[i][j] = word[k]
        return found

    return any(spell(i, j, 0) for i in range(len(board)) for j in range(len(board[0])))


def rat(maze):
    n, routes = len(maze), []
    visited = [[False] * n for _ in maze]

    def run(y, x, moves):
        if (y, x) == (n - 1, n - 1):
            routes.append(moves)
            return
        visited[y][x] = True
        for letter, (dy, dx) in zip("RDLU", STEPS, strict=True):
            ny, nx = y + dy, x + dx
            if 0 <= ny < n and 0 <= nx < n and maze[ny][nx] != "#" and not visited[ny][nx]:
                run(ny, nx, moves + letter)
        visited[y][x] = False

    run(0, 0, "")
    return routes


JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]


def tour(board, r, c, move):
    board[r][c] = move
    if move == len(board) * len(board[0]):
        return True
    for dr, dc in JUMPS:
        nr, nc = r + dr, c + dc
        free = 0 <= nr < len(board) and 0 <= nc < len(board[0]) and not board[nr][nc]
        if free and tour(board, nr, nc, move + 1):
            return True
    board[r][c] = 0
    return False


def tour_by_path(rows, cols, square=(0, 0), path=()):
    path = [*path, square]
    if len(path) == rows * cols:
        return path
    for dr, dc in JUMPS:
        onward = square[0] + dr, square[1] + dc
        free = 0 <= onward[0] < rows and 0 <= onward[1] < cols and onward not in path
        if free and (found := tour_by_path(rows, cols, onward, path)):
            return found
    return None


def way_out(maze, start):
    stack, seen = [start], {start}
    while stack:
        r, c = stack.pop()
        if maze[r][c] == "G":
            return True
        for dr, dc in STEPS:
            cell = r + dr, c + dc
            inside = 0 <= cell[0] < len(maze) and 0 <= cell[1] < len(maze[0])
            if inside and maze[cell[0]][cell[1]] != "#" and cell not in seen:
                seen.add(cell)
                stack.append(cell)
    return False
