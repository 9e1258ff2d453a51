import random
import re

from puzzlelib.describe.text import brief, columns, compact


def nested(chooser, depth):
    if not depth or chooser.random() < 0.3:
        return chooser.randrange(1000, 10_000)
    return chooser.choice([list, tuple])(
        nested(chooser, depth - 1) for _ in range(chooser.randrange(6))
    )


def test_a_value_is_whole_if_it_fits_and_is_otherwise_cut_between_items():
    chooser = random.Random(0)
    for _ in range(3000):
        value, most = [nested(chooser, 3)], chooser.randrange(8, 200)
        written = brief(value, most)
        assert columns(written) <= most
        assert (written == repr(value)) == (len(repr(value)) <= most)
        numbers = re.findall(r"\d+", re.sub(r"… \d+ more", "", written))
        remaining = iter(re.findall(r"\d+", repr(value)))
        assert all(number in remaining for number in numbers), (value, written)


def test_what_is_left_out_is_counted_where_there_is_room():
    written = brief(list(range(1000)), 120)
    shown, left_out = re.findall(r"\d+(?=,|\])", written), re.search(r"(\d+) more", written)[1]
    assert len(shown) + int(left_out) == 1000 and (shown[0], shown[-1]) == ("0", "999")


def test_a_list_that_holds_itself_and_false_in_a_dict():
    loop = []
    loop.append(loop)
    assert "…" in brief(loop)
    assert compact({7: False}) == "{7:False}"


class Node:
    def __init__(self, val, next=None):
        self.val, self.next = val, next


def test_a_node_may_stand_for_itself():
    chain = Node(1, Node(2))
    assert brief(chain) == "Node(val=1, next=Node(val=2, next=None))"
    assert brief([chain, chain.next], shallow=True) == "[Node(1, …), Node(2)]"
    assert compact(chain) == "1"
