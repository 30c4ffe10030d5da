import ast
import re

from archives import CHECKOUT

CODE = re.compile(r"[a-z]+(?:-[a-z]+)+")


def codes_in(tree):
    """A code is given as `code=`, as a constant that is, or first to a function that reports."""
    names = {
        node.targets[0].id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    given = [word.value for call in calls for word in call.keywords if word.arg == "code"]
    if any(isinstance(value, ast.Name) and value.id not in names for value in given):
        given += [argument for call in calls for argument in call.args[:1]]
    for value in given:
        for node in ast.walk(names.get(getattr(value, "id", None), value)):
            if isinstance(node, ast.Constant) and CODE.fullmatch(str(node.value)):
                yield node.value


def test_the_manual_lists_every_finding_code_and_no_other():
    sources = (CHECKOUT / "pipeline").rglob("*.py")
    used = {code for path in sources for code in codes_in(ast.parse(path.read_text("utf-8")))}
    manual = (CHECKOUT / "docs" / "findings.md").read_text("utf-8")
    assert set(re.findall(rf"^\| `({CODE.pattern})` \|", manual, re.MULTILINE)) == used
