"""Lays out how a booklet's paragraphs lead to one another, as trees that never cross."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.model.record import Record

_DEEPEST = 3  # steps in one tree, which then nearly fits a phone
_HUB = 5  # a paragraph with so many ways on has a tree of its own


@dataclass(slots=True, eq=False)
class Node:
    """A paragraph on the map. Only its first node has children; any other `repeats` it."""

    record: str
    column: int = 0
    row: int = 0
    repeats: bool = False
    children: list["Node"] = field(default_factory=list)


def leads(paragraphs: Sequence[Record], tied: TiedWorks) -> dict[str, list[str]]:
    """The paragraphs that each one's wording in force refers to, its charts included."""
    return {
        paragraph.id: list(dict.fromkeys(_targets(paragraph, tied))) for paragraph in paragraphs
    }


def _targets(paragraph: Record, tied: TiedWorks) -> Iterator[str]:
    waiting = [paragraph]
    while waiting:
        record = waiting.pop()
        waiting += [c for c in reversed(tied.children[record.id]) if c.kind != "paragraph"]
        for link in tied.links[record.id]:
            target = tied.records.get(link.target or "")
            is_paragraph = target and target.kind == "paragraph" and target is not paragraph
            if link.target and is_paragraph and tied.is_in_force(link):
                yield link.target


def trees(ways: Mapping[str, Sequence[str]]) -> list[list[Node]]:
    """Every link between paragraphs, once. A tree starts where nothing leads in, or at a loop."""
    reached = {target for targets in ways.values() for target in targets}
    opened: set[str] = set()
    found = []
    for start in sorted(ways, key=lambda paragraph: paragraph in reached):
        if ways[start] and start not in opened:
            found.append(_in_rows(_grow(start, ways, opened)))
    order = {paragraph: nth for nth, paragraph in enumerate(ways)}
    return sorted(found, key=lambda nodes: order[nodes[0].record])


def _grow(start: str, ways: Mapping[str, Sequence[str]], opened: set[str]) -> Node:
    root = Node(start)
    opened.add(start)
    waiting = deque([root])
    while waiting:
        node = waiting.popleft()
        for target in ways.get(node.record, ()):
            onward, column = len(ways.get(target, ())), node.column + 1
            elsewhere = target in opened or column == _DEEPEST or onward >= _HUB
            child = Node(target, column, repeats=elsewhere and onward > 0)
            node.children.append(child)
            if not elsewhere:
                opened.add(target)
                waiting.append(child)
    return root


def _in_rows(root: Node) -> list[Node]:
    """Gives each node its row. A first child shares its parent's, and a leaf ends the row."""
    nodes, waiting, row = [], [root], 0
    while waiting:
        node = waiting.pop()
        node.row = row
        row += not node.children
        nodes.append(node)
        waiting += reversed(node.children)
    return nodes
