"""Plausible wrong ideas that no one small change makes, as edits to each reference's source."""

_WIDTH_CAP = {"puzzle.children(state)": "list(puzzle.children(state))[:3]"}
_MEMORY = {"    def extend": "    failed = set()\n    def extend"}


def _failures_remembered(key):
    return {
        **_MEMORY,
        "        for child": f"        if {key} in failed: return None\n        for child",
        "        return None\n\n": f"        failed.add({key})\n\n",
    }


def _unmarking(how):
    return {"used.remove(board.key(state))": how}


_WRONG_MARKS = [
    _unmarking("used.difference_update(map(board.key, board.children(state)))"),
    _unmarking("used.clear()"),
    _unmarking("used.discard(state)"),
    _unmarking("board.children(state) and used.remove(board.key(state))"),
    _unmarking("board.children(state) or used.remove(board.key(state))"),
    _unmarking("len(board.children(state)) == 2 and used.remove(board.key(state))"),
    {"board.key(state)": "state[0]", "board.key(child)": "child[0]"},
    {
        "board.key(state)": "(*state[:2], state[2] % 2)",
        "board.key(child)": "(*child[:2], child[2] % 2)",
    },
    {
        "used = set()": "used = set(); first = board.key(board.start)",
        "not in used": "not in used - {first}",
    },
]

IDEAS = {
    "is_swapped": [
        {"return state": 'return [*map(set, state.split("_"))] == [{"L"}, {"R"}]  #'},
        {"return state": 'return "R" not in state.split("_")[0]  #'},
        {"return state": 'return "L" not in state.split("_")[1]  #'},
        {"return state": 'return "RL" not in state and "R_" not in state  #'},
    ],
    "replay": [
        {"return stack": 'return [s for _, s in events if ("pop", s) not in events]'},
        {
            "stack.append(state)": "state in stack or stack.append(state)",
            "stack.pop()": "stack and stack.pop()",
        },
    ],
    "push_order": [_WIDTH_CAP, {"while todo": "while todo and len(order) < 1000"}],
    "reachable": [{"child not in seen": "child not in seen and len(seen) < 1000"}],
    "dead_ends": [_WIDTH_CAP],
    "find_path": [
        {"child not in path": "len(path) <= 8"},
        {"child not in path": "child not in path[-2:]"},
        {"child not in path": "child not in path[-5:]"},
        {"child not in path": "child not in path and len(path) < 50"},
        {"child not in path": "child != path[0]"},
    ],
    "all_paths": [
        {
            "    def visit": "    failed = set()\n    def visit",
            "        path.append(state)": "        if (state, len(path)) in failed: return\n"
            "        before = len(found); path.append(state)",
            "path.pop()": "path.pop(); before == len(found) and failed.add((state, len(path)))",
        },
        {
            "    def visit": "    failed = set()\n    def visit",
            "        path.append(state)": "        if state in failed: return\n"
            "        before = len(found); path.append(state)",
            "path.pop()": "path.pop(); before == len(found) and failed.add(state)",
        },
        {"child not in path": "child not in path and len(found) < 20"},
    ],
    "path_within": [
        _failures_remembered("state"),
        _failures_remembered("(state, len(path))"),
        {"is_goal(state)": "is_goal(state) and len(path) >= limit"},
        {"len(path) > limit": "len(path) > min(limit, 10)"},
    ],
    "shortest_path": [
        {"queue.append": "queue.appendleft"},
        {"queue.popleft()": "queue.popleft() if len(queue) < 4 else queue.pop()"},
        {"child not in seen": "child not in seen and len(path) < 50"},
    ],
    "useful_states": [
        {"goals.append(state)": "goals = goals or [state]"},
        {"goals.append(state)": "goals = [state]"},
    ],
    "count_routes": _WRONG_MARKS,
    "spell": [
        {"in pieces": "in pieces[:3]"},
        {"in pieces": "in sorted(pieces, key=len)[::-1]", "found is not None": "True"},
        {"in pieces": "in sorted(pieces, key=len)", "found is not None": "True"},
        {"rest.startswith(piece)": "piece in rest"},
        {"rest.startswith(piece)": "rest[0] == piece[0]"},
        {"rest[len(piece) :]": 'rest.replace(piece, "")'},
        {"rest[len(piece) :]": "rest.lstrip(piece)"},
    ],
    "climbs": [
        {"in strides": "in strides[:3]"},
        {"in strides": "in (1, 2)"},
        {"list(taken)": "sorted(taken)"},
        {"taken.pop()": "taken.remove(stride)"},
        {"taken.pop()": "taken.clear()"},
        {"taken.pop()": "taken.pop()\n            else: break"},
    ],
    "has_route": _WRONG_MARKS,
    "can_flow": [
        {"row >= rows": "row >= cols"},
        {"(row, col) in used": "(row, col) in used or len(used) >= 2 * (rows + cols)"},
        {"col >= cols": "col >= rows"},
        {"(row, col) == (rows - 1, cols)": "(row, col) == (rows - 1, cols - 1)"},
        {"(row, col) == (rows - 1, cols)": "col == cols"},
        {"(row, col) == (rows - 1, cols)": "(row, col) in ((rows - 1, cols), (rows, cols - 1))"},
        {
            "(row, col) in": "(row, col, down, across) in",
            "((row, col))": "((row, col, down, across))",
        },
        {"used.remove((row, col))": "used.discard((row + d, col + a))"},
        {"used.remove((row, col))": "grid[row][col] >= 5 or used.remove((row, col))"},
        {"used.remove((row, col))": "grid[row][col] < 5 or used.remove((row, col))"},
    ],
    "subsets": [{"if number <= target": "if number <= target and place < 12"}],
    "doubling": [{"child <= self.target": "state < self.target"}],
    "hanoi": [{"peg == 2": "peg == 1"}, {"range(3)": "range(max(peg - 1, 0), min(peg + 2, 3))"}],
    "sheep_and_wolves": [
        {"(1, 0), ": ""},
        {"(1, 1)]": "(1, 1), (2, 1)]"},
        {'== (0, 0, "far")': "[0] == 0"},
    ],
    "lock_codes": [{"in wheels[place]": "in wheels[place][:3]"}],
    "ways_to_pay": [
        {"coins[index] > left": "coins[index] > left or chosen.count(coins[index]) > 4"}
    ],
    "different_drinks": [
        {"index == start or fruits[index] != fruits[index - 1]": "fruits[index] not in chosen"}
    ],
    "brackets": [{"opened < pairs": "opened < pairs and opened - closed < 4"}],
    "largest_island": [{"c < len(grid[0])": "c < min(len(grid), len(grid[0]))"}],
    "paint": [{"grid[r][c] == old": "grid[r][c] == old != 0"}],
    "two_teams": [
        {
            "    team:": "    return not any({*rivals[a]} & {*rivals[b]}"
            " for a in rivals for b in rivals[a])\n    team:"
        }
    ],
    "best_walk": [
        {"used.remove((row, col))": "best or used.remove((row, col))"},
        {"used.remove((row, col))": "best and used.remove((row, col))"},
        {"max(best, walk(r, c))": "best or walk(r, c)"},
    ],
    "leaf_sums": [{"return sums": "return list(dict.fromkeys(sums))"}],
    "job_order": [{"return job in order": "return job in order or job in needs[job]"}],
    "total_time": [{"finished_at(other)": "minutes[other]"}],
    "find_cycle": [{"if job in path:": "if job in path[-5:]:"}],
    "forced_moves": [
        {"row - row % 3, col - col % 3": "col - col % 3, row - row % 3"},
        {"len(digits) == 1": "len(digits) < 2"},
    ],
    "count_sudokus": [{" + box": ""}, {" + column": ""}, {"return total": "return total or 1"}],
    "colour_map": [{"colour in colours": "colour in colours[:3]"}],
    "timetable": [{"hour in hours_left(club)": "hour in hours_left(club)[:2]"}],
}
