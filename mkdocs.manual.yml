# The manual: mkdocs serve --config-file mkdocs.manual.yml
site_name: Rulebinder
docs_dir: docs
site_dir: build/manual
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  anchors: warn
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    primary: brown
markdown_extensions:
  - pymdownx.superfences
nav:
  - index.md
  - Guide:
      - guide/add.md
      - guide/errata.md
      - guide/hand-out.md
      - guide/publish.md
      - guide/data.md
  - Reference:
      - commands.md
      - files.md
      - review.md
      - sources.md
      - reading.md
      - errata.md
      - editions.md
      - findings.md
      - handouts.md
      - site.md
      - search.md
      - data.md
      - api.md
      - limits.md
      - glossary.md
  - The project:
      - benchmarks.md
      - architecture.md
