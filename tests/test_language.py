"""The catalogues, held in step with the English."""

import ast
import io
import re
import textwrap
import tokenize
from collections import defaultdict

import pytest

from puzzlelib import language, set_language
from puzzlelib.language import languages, listed, sentences, tr, trn
from tools import catalogues
from tools.catalogues import forms, sources, stale, stored, updated

EVERY = [(code, name) for code in languages()[1:] for name in sources()]
FENCE = re.compile(r"```(\w*)\n(.*?)```", re.S)


def pairs(code, name):
    for message in stored(code, name):
        if message.id and not message.fuzzy:
            yield from ((forms(message.id), said) for said in forms(message.string) if said)


def bare(code):
    """Each line of some code, without its comment or its part of a docstring."""
    lines = defaultdict(list)
    for token in tokenize.generate_tokens(io.StringIO(textwrap.dedent(code)).readline):
        if token.type != tokenize.COMMENT:
            lines[token.start[0]].append('"""' if token.string[:3] == '"""' else token.string)
    return dict(lines)


def fixed_parts(text):
    """What a translation must keep as it is."""
    prose = FENCE.sub("", text)
    return {
        "blocks": [bare(code) if kind == "python" else code for kind, code in FENCE.findall(text)],
        "fields": set(re.findall(r"\{[a-z_]+(?:![rs])?(?::[^{}]*)?\}|%\(\w+\)s", prose)),
        "links": sorted(re.findall(r"\]\(([^)\s]+)\)|href=\"([^\"]+)", prose)),
        "tags": sorted(re.findall(r"</?(?:details|summary|span|a|b|code|kbd)\b[^>]*>", prose)),
        "code": {" ".join(each.split()) for each in re.findall(r"`([^`]+)`", prose)},
        "headings": re.findall(r"^#+ ", prose, re.M),
    }


@pytest.mark.parametrize(("code", "name"), EVERY)
def test_a_translation_keeps_the_fields_links_and_code(code, name):
    notebooks = [catalogues.read(path) for path in sources()[name] if path.suffix == ".ipynb"]
    cells = {cell.source for each in notebooks for cell in each.cells if cell.cell_type == "code"}
    for english, said in pairs(code, name):
        held = bare if english[0] in cells else fixed_parts
        assert held(said) in map(held, english), english


@pytest.mark.parametrize(("code", "name"), EVERY)
def test_nothing_is_stale(code, name):
    assert [each.id for each in stale(updated(code, name))] == [], "Run: make catalogues"


@pytest.mark.parametrize("code", languages()[1:])
def test_a_message_in_two_catalogues_has_one_translation(code):
    said = defaultdict(set)
    for name in sources():
        for message in stored(code, name) if "/" not in name else ():
            if message.id and not message.fuzzy and all(forms(message.string)):
                said[forms(message.id)[-1]].add(forms(message.string))
    assert {english: each for english, each in said.items() if len(each) > 1} == {}


def is_call(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in names


def messages_of(call, scope):
    """The forms of each message that a call may say: its own, or those marked for its variable."""
    given = call.args[0]
    if isinstance(given, ast.Constant):
        return ["".join(each.value for each in call.args[: 1 + (call.func.id == "trn")])]
    functions = (node for node in ast.walk(scope) if isinstance(node, ast.FunctionDef))
    start = max((each.lineno for each in functions if each.lineno < call.lineno), default=0)
    start *= not ast.unparse(given).isupper()  # A constant is marked at the top of the file.
    earlier = [
        node.value
        for node in ast.walk(scope)
        if isinstance(node, ast.Assign)
        and ast.unparse(node.targets[0]) == ast.unparse(given)
        and start <= node.lineno < call.lineno
    ]
    source = max(earlier, key=lambda value: value.lineno, default=given)
    return [node.args[0].value for node in ast.walk(source) if is_call(node, "N_")]


def test_each_message_is_given_the_fields_that_it_names():
    paths = [path for each in sources().values() for path in each if path.suffix == ".py"]
    tried = 0
    for path in paths:
        module = ast.parse(path.read_text(encoding="utf-8"))
        for call in (node for node in ast.walk(module) if is_call(node, "tr", "trn", "N_")):
            where = f"{path.name}:{call.lineno}"
            assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), where
            given = {each.arg for each in call.keywords} | (
                {"n"} if is_call(call, "trn") else set()
            )
            for text in () if None in given or is_call(call, "N_") else messages_of(call, module):
                assert set(re.findall(r"(?<!\{)\{([a-z_]+)[}!:.\[]", text)) <= given, where
                tried += 1
    assert tried > 400


def test_a_language_needs_only_a_catalogue_and_falls_back_to_english(tmp_path, monkeypatch):
    for module in language, catalogues:
        monkeypatch.setattr(module, "LOCALE", tmp_path)
    monkeypatch.setattr(language, "_current", "en")
    german = updated("de", "language")
    german["{most} and {last}"].string = "{most} und {last}"
    german[", "].string = "; "
    german[", "].flags.add("fuzzy")
    german.add(("{n} frog", "{n} frogs"), ("{n} Frosch", "{n} Frösche"))
    catalogues.save("de", "language", german)
    set_language("de")
    assert listed([1, 2, 3]) == "1, 2 und 3"
    assert [trn("{n} frog", "{n} frogs", n) for n in (1, 2)] == ["1 Frosch", "2 Frösche"]
    assert tr("A set is written {1, 2}.") == "A set is written {1, 2}."
    assert ", " in [each.id for each in stale(updated("de", "language"))]


def test_english_is_the_default_and_an_unknown_language_is_refused():
    assert sentences("One.", "", "Two.") == "One. Two."
    with pytest.raises(ValueError, match="'en', .*'zh'"):
        set_language("Chinese")


def test_chinese_sentences_have_no_space_between_them(chinese):
    assert sentences("一。", "二。") == "一。二。"


def test_a_long_sentence_that_changes_leaves_the_rest_translated(tmp_path, monkeypatch):
    old = "This sentence is so long that it would not fit on one line of a catalogue, by far."
    source = tmp_path / "words.py"
    for module in language, catalogues:
        monkeypatch.setattr(module, "LOCALE", tmp_path)
    monkeypatch.setattr(catalogues, "sources", lambda: {"words": [source]})
    source.write_text(f"tr({old!r}), tr('Frog')")
    french = updated("fr", "words")
    french[old].string, french["Frog"].string = "Une longue phrase.", "Grenouille"
    catalogues.save("fr", "words", french)
    source.write_text(f"tr({(new := old.replace('far', 'much'))!r}), tr('Frog')")
    catalogues.save("fr", "words", updated("fr", "words"))
    with language.speaking("fr"):
        assert (tr(new), tr("Frog")) == (new, "Grenouille")
    assert stored("fr", "words")[new].string == "Une longue phrase."


def test_a_message_is_stale_when_only_its_plural_changes(tmp_path, monkeypatch):
    source = tmp_path / "words.py"
    monkeypatch.setattr(catalogues, "LOCALE", tmp_path)
    monkeypatch.setattr(catalogues, "sources", lambda: {"words": [source]})
    source.write_text("trn('{n} frog', '{n} frogs', 2)")
    german = updated("de", "words")
    german["{n} frog"].string = "{n} Frosch", "{n} Frösche"
    catalogues.save("de", "words", german)
    assert stale(updated("de", "words")) == []
    source.write_text("trn('{n} frog', '{n} toads', 2)")
    assert len(stale(updated("de", "words"))) == 1
