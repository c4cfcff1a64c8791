"""No module imports itself by way of others. Imports in functions, and those for type checkers, count too."""

from graphlib import CycleError, TopologicalSorter

import grimp


def circle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_there_is_no_import_circle():
    assert " -> ".join(circle_in("sporec")) == ""


def test_a_circle_through_a_function_is_found(tmp_path, monkeypatch):
    package = tmp_path / "circular"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "first.py").write_text("from circular import second")
    (package / "second.py").write_text("def late():\n    from circular import first")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in("circular")) == {"circular.first", "circular.second"}
