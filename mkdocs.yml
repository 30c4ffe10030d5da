# `rulebinder build` writes a whole MkDocs project into .rulebinder/site and builds it.
# Settings added here, such as copyright, extra_css or theme.logo, override that project's.
# The lines below let `mkdocs build` and `zensical build` run from this folder afterwards.
INHERIT: .rulebinder/site/mkdocs.yml
docs_dir: .rulebinder/site/pages
site_dir: build/site
theme:
  name: material
  custom_dir: .rulebinder/site/theme
  font: false
