# Every site starts from this. It has no plugin or hook, so that Zensical builds it too.
docs_dir: pages
site_dir: built
use_directory_urls: false
plugins: []
nav:
  - index.md
theme:
  name: material
  variant: classic
  custom_dir: theme
  font: false
  favicon: assets/icon.svg
validation:
  nav:
    omitted_files: ignore
# Material's scripts serve its own search and navigation, which these pages replace.
exclude_docs: |
  /assets/javascripts/
  /assets/images/
  *.map
