"""CSS custom properties: what `var(--name, fallback)` stands for."""

from collections.abc import Callable, Mapping
from typing import Any

import tinycss2

Variables = Mapping[str, str | None]  # None for one that has no valid value
_LONGEST_VALUE = 2_000  # characters; each variable can double the length of the one before


def with_own(inherited: Variables, declared: Mapping[str, str]) -> Variables:
    """An element's variables. Its own may name one another, in any order."""
    own: dict[str, str | None] = {}

    def value_of(name: str) -> str | None:
        if declared.get(name, "inherit") in ("inherit", "unset"):
            return inherited.get(name)
        if name not in own:
            own[name] = None  # so that a circle has no value
            if declared[name] != "initial":
                own[name] = substituted(declared[name], value_of)
        return own[name]

    changed = [name for name in declared if value_of(name) != inherited.get(name)]
    return {**inherited, **own} if changed else inherited


def substituted(value: str, value_of: Callable[[str], str | None]) -> str | None:
    """The value with each var() filled in, or None if one has neither a value nor a fallback."""
    if "var(" not in value.lower():
        return value
    return _filled(tinycss2.parse_component_value_list(value), value_of)


def _filled(tokens: list[Any], value_of: Callable[[str], str | None]) -> str | None:
    text = ""
    for token in tokens:
        if token.type != "function":
            part = token.serialize()
        elif token.lower_name == "var":
            comma = token.arguments.index(",") if "," in token.arguments else None
            part = value_of(tinycss2.serialize(token.arguments[:comma]).strip())
            if part is None and comma is not None:
                part = _filled(token.arguments[comma + 1 :], value_of)
        else:
            inner = _filled(token.arguments, value_of)
            part = None if inner is None else f"{token.name}({inner})"
        if part is None or len(text := text + part) > _LONGEST_VALUE:
            return None
    return text.strip()
