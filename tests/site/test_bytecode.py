from tools.site.bytecode import STDLIB, add_bytecode


def test_without_node_the_wheels_stay_as_they_were(tmp_path, tmp_path_factory, monkeypatch, capsys):
    pyodide = tmp_path_factory.mktemp("pyodide")
    (pyodide / STDLIB).touch()
    wheel = tmp_path / "some.whl"
    wheel.write_bytes(b"whole")
    monkeypatch.setenv("PATH", "")
    assert add_bytecode(tmp_path, pyodide, "") is False
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {wheel: b"whole"}
    assert capsys.readouterr().out
