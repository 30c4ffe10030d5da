// Words a citation exactly as `rulebinder cite` does (export/citation.py). A test compares them.
"use strict";

{
  const TEX = {
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "{": "\\textbraceleft{}",
    "}": "\\textbraceright{}",
    "→": "\\textrightarrow{}",
    "←": "\\textleftarrow{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
  };
  const tex = (text) => text.replace(/[\\~^{}<>→←&%$#_]/g, (sign) => TEX[sign] ?? `\\${sign}`);

  const dateParts = (date) => {
    const parts = /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?/.exec(date ?? "") ?? [];
    return parts.slice(1).filter(Boolean).map(Number);
  };

  const filled = (fields) => Object.entries(fields).filter(([, value]) => value);

  const text = ({ title, url, note, author, work, archive }) => {
    const book = work.title + (work.date ? ` (${work.date})` : "");
    const opening = [author, `“${title}”, in ${book}`, archive].filter(Boolean);
    return `${opening.map((part) => part.replace(/\.?$/, ".")).join(" ")} <${url}>. ${note}`.trim();
  };

  const bibtex = ({ id, title, url, note, author, date, work, archive }) => {
    const fields = filled({
      author: author && `{${tex(author)}}`,
      title: `{${tex(title)}}`,
      booktitle: tex(work.title),
      publisher: tex(archive),
      year: dateParts(date)[0] ?? "n.d.",
      url,
      note: tex(note),
    });
    const key = id.replaceAll("/", ":").replace(/[^A-Za-z0-9.:-]/gu, "-");
    const lines = fields.map(([name, value]) => `  ${name} = {${value}},\n`);
    return `@incollection{${key},\n${lines.join("")}}`;
  };

  const csl = ({ id, title, url, note, author, date, work, archive }) => {
    const issued = dateParts(date);
    const item = filled({
      id,
      type: "chapter",
      title,
      "container-title": work.title,
      author: author && [{ literal: author }],
      issued: issued.length && { "date-parts": [issued] },
      archive,
      URL: url,
      note,
    });
    return JSON.stringify([Object.fromEntries(item)], null, 2);
  };

  /** The title, permalink and citations of the record or fix that a URL's fragment names. */
  Rulebinder.cite = async (address) => {
    const { archive, root, work, cited } = await Rulebinder.load("citations", address);
    const entry = cited[Rulebinder.anchorOf(address)];
    const [id, title, path, note, author = work.credits, date = work.date] = entry;
    const url = (root ?? Rulebinder.root) + path;
    const facts = { id, title, note, author, date, work, archive, url };
    const formats = { Text: text(facts), BibTeX: bibtex(facts), "CSL-JSON": csl(facts) };
    return { title, url, formats };
  };
}
