"""An IPython extension for the site's kernel: it fetches matplotlib before a cell that plots.

The kernel already fetches what a cell imports. These calls import matplotlib out of its sight.
"""

import re

PLOTS = re.compile(r"\b(draw_tree|draw_graph|(nx|networkx)\.(draw\w*|\w+_layout))\s*\(")


async def fetch_matplotlib(lines):
    from pyodide_js import loadPackage

    if PLOTS.search("".join(lines)):
        await loadPackage("matplotlib")
    return lines


def load_ipython_extension(shell):
    shell.kernel.lite_transform_manager.line_transforms.append(fetch_matplotlib)
