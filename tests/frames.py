"""What must hold of the frames of any animation. It imports little, since lessons' kernels do."""

import re
from itertools import pairwise
from xml.etree import ElementTree


def assert_each_step_is_drawn(animation):
    """Only the drawings count: a frame's sentence and its alt text differ even if it is blank."""
    frames = (animation.draw(step) for step in range(len(animation)))
    drawn = [[hash(column.body) for column in frame.columns] for frame in frames]
    # The last step may only say how the run ended.
    alike = [step for step, (one, other) in enumerate(pairwise(drawn[:-1]), 1) if one == other]
    assert not alike, f"Steps {alike} look like the step before, in: {animation.summary}"
    still = [at for at, column in enumerate(zip(*drawn, strict=True)) if len(set(column)) == 1]
    assert len(drawn) == 1 or not still, f"Columns {still} never change, in: {animation.summary}"


def text_outside(svg):
    """The words whose place is outside the picture, where nobody sees them."""
    root = ElementTree.fromstring(svg)
    *_, width, height = map(float, root.get("viewBox").split())

    def outside(element, left, top, scale):
        for name, numbers in re.findall(r"(\w+)\((.*?)\)", element.get("transform", "")):
            first, *rest = map(float, numbers.split())
            if name == "translate":
                left, top = left + scale * first, top + scale * rest[0]
            elif name == "scale":
                scale *= first
        if element.tag.endswith("}text"):
            x, y = left + scale * float(element.get("x")), top + scale * float(element.get("y"))
            if not (0 <= x <= width and 0 <= y <= height):
                yield "".join(element.itertext())
        for child in element:
            yield from outside(child, left, top, scale)

    return list(outside(root, 0, 0, 1))
