from tools.site.bytecode import add_bytecode


def test_without_node_the_wheels_stay_as_they_were(tmp_path, monkeypatch, capsys):
    wheel = tmp_path / "some.whl"
    wheel.write_bytes(b"whole")
    monkeypatch.setenv("PATH", "")
    assert add_bytecode(tmp_path, None) is False
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {wheel: b"whole"}
    assert capsys.readouterr().out
