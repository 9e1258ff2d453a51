"""A finding as HTML, for `why` and for pages with no widgets."""

from puzzlelib.language import N_, sentences, tr
from puzzlelib.pictures.svg import escape, with_code
from puzzlelib.watching.findings.run import Finding

_TITLES = {
    "error": N_("Error."), "endless": N_("Endless."), "shared": N_("Shared."),
    "dropped": N_("Dropped."), "not undone": N_("Not undone."), "twice": N_("Twice."),
    "extra": N_("Extra."), "missing": N_("Missing."), "repeated work": N_("Repeated work."),
}  # fmt: skip


def finding_html(finding: Finding) -> str:
    return sentences(f"<b>{escape(tr(_TITLES[finding.kind]))}</b>", untitled(finding))


def untitled(finding: Finding) -> str:
    items = "".join(f"<li>{with_code(each)}</li>" for each in finding.evidence)
    said = with_code(finding.message)
    return f'{said}<ul style="margin:2px 0;padding-left:1.4em">{items}</ul>' if items else said
