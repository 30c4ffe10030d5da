"""The MkDocs project that the site is built from."""

import shutil
import sys
import threading
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

import yaml

from rulebinder.model.errors import SourceError
from rulebinder.model.ids import digest
from rulebinder.model.settings import Settings
from rulebinder.publish.overrides import override, own_files
from rulebinder.search import site as search

PACKAGE = Path(__file__).parent

# Markdown would drop these or turn them into spaces.
_FRAGILE = {code: f"&#{code};" for code in (2, 3, 9, 13)}
# MkDocs keeps what it loads in objects that all its configurations share.
_one_build_at_a_time = threading.Lock()


class Project:
    """A folder with `mkdocs.yml`, the theme, and the pages and files under `root`."""

    def __init__(self, folder: Path, settings: Settings, overrides: Path | None) -> None:
        self.config_file = folder / "mkdocs.yml"
        self.root = folder / "pages"
        self._overrides = overrides
        for made in (self.root, folder / "theme"):
            shutil.rmtree(made, ignore_errors=True)
        for source, copy in (("theme", folder / "theme"), ("assets", self.root / "assets")):
            shutil.copytree(PACKAGE / source, copy, copy_function=shutil.copyfile)
        config = yaml.safe_load((PACKAGE / "mkdocs.yml").read_text("utf-8"))
        config["site_name"] = settings.title
        if settings.url:
            config["site_url"] = settings.url
        if overrides and overrides.is_file():
            override(config, overrides)
            for name, file in own_files(overrides).items():
                self.copy(file, name)
        self.title: str = str(config["site_name"])
        self.url: str | None = config.get("site_url") and str(config["site_url"]).rstrip("/") + "/"
        self.config_file.write_text(yaml.safe_dump(config, allow_unicode=True), "utf-8")
        # A service worker serves only its own folder and those below.
        (self.root / "assets/scripts/worker.js").rename(self.root / "worker.js")
        # Changes with whatever MkDocs wraps round a page.
        theme = (PACKAGE / "theme/main.html").read_text("utf-8")
        self.stamp = digest(config, theme, version("mkdocs-material"))

    def path(self, url: str) -> Path:
        """Where the file with this address is kept. Its folder is made."""
        path = self.root / unquote(url)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def copy(self, source: Path, url: str) -> None:
        shutil.copyfile(source, self.path(url))

    def write(self, url: str, text: str) -> Path:
        path = self.path(url)
        path.write_text(text, "utf-8", errors="replace", newline="\n")
        return path

    def write_page(
        self,
        url: str,
        html: str,
        heading: str = "",
        scripts: Sequence[str] = (),
        game: tuple[str, str] = ("", ""),
    ) -> Path:
        """Writes a page inside one element, so that Markdown leaves its characters alone."""
        is_search = url == "search.html"
        meta = {
            "heading": heading,
            "game": game[0],
            "game_title": game[1],
            "styles": [*search.HEADER_STYLES, *search.STYLES * is_search],
            "scripts": [
                *(f"assets/scripts/{name}.js" for name in (*scripts, "offline")),
                *search.HEADER_SCRIPTS,
                *search.SCRIPTS * is_search,
            ],
        }
        front = yaml.safe_dump(meta, default_style='"', width=sys.maxsize)
        body = f'<div class="rb-page">\n{html.translate(_FRAGILE)}\n</div>\n'
        return self.write(url.removesuffix(".html") + ".md", f"---\n{front}---\n{body}")

    def build(self, destination: Path) -> None:
        with _one_build_at_a_time:
            from mkdocs.commands.build import build
            from mkdocs.config import load_config
            from mkdocs.exceptions import MkDocsException

            try:
                build(load_config(str(self.config_file), site_dir=str(destination.resolve())))
            except MkDocsException as error:
                name, cause = (self._overrides or self.config_file).name, f"MkDocs stopped: {error}"
                raise SourceError(name, cause, "Correct that setting.") from error
        (destination / "sitemap.xml.gz").unlink(missing_ok=True)  # it carries today's date
