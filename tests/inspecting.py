"""Checks that any built site must pass."""

from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import lxml.html

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"


def broken_links(site):
    """Each link that leaves the site or leads nowhere, and each id that a page has twice."""
    # The page for a wrong address can stand anywhere, so its links start at the server's root.
    pages = {p: lxml.html.parse(p) for p in site.rglob("*.html") if p != site / "404.html"}
    ids = {path: Counter(page.xpath("//@id")) for path, page in pages.items()}
    broken = [(path, name) for path in ids for name, count in ids[path].items() if count > 1]
    for path, page in pages.items():
        for link in set(page.xpath("//@src | //@action | //*[not(@rel='canonical')]/@href")):
            url = urlsplit(urljoin(path.as_uri(), link))
            target = Path(url2pathname(url.path))
            exists = url.scheme == "file" and target.is_relative_to(site) and target.is_file()
            if not exists or (url.fragment and unquote(url.fragment) not in ids[target]):
                broken.append((path, link))
    return broken


def serious_faults(page):
    """The rule and the first element of each serious or critical finding of axe-core."""
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [
        (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
