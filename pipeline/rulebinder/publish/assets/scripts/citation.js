// Words a citation exactly as `rulebinder cite` does (export/citation.py). A test compares them.
"use strict";

{
  const TEX = {
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "{": "\\textbraceleft{}",
    "}": "\\textbraceright{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
  };
  const tex = (text) => text.replace(/[\\~^{}<>&%$#_]/g, (sign) => TEX[sign] ?? `\\${sign}`);

  const dateParts = ({ date }) => {
    const parts = /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?/.exec(date ?? "") ?? [];
    return parts.slice(1).filter(Boolean).map(Number);
  };

  const filled = (fields) => Object.entries(fields).filter(([, value]) => value);

  const text = ({ title, url, note, work, archive }) => {
    const book = work.title + (work.date ? ` (${work.date})` : "");
    const opening = [work.credits, `“${title}”, in ${book}`, archive].filter(Boolean);
    return `${opening.map((part) => part.replace(/\.?$/, ".")).join(" ")} <${url}>. ${note}`.trim();
  };

  const bibtex = ({ id, title, url, note, work, archive }) => {
    const fields = filled({
      author: work.credits && `{${tex(work.credits)}}`,
      title: `{${tex(title)}}`,
      booktitle: tex(work.title),
      publisher: tex(archive),
      year: dateParts(work)[0],
      url,
      note: tex(note),
    });
    const key = id.replaceAll("/", ":").replace(/[^A-Za-z0-9.:-]/gu, "-");
    const lines = fields.map(([name, value]) => `  ${name} = {${value}},\n`);
    return `@incollection{${key},\n${lines.join("")}}`;
  };

  const csl = ({ id, title, url, note, work, archive }) => {
    const date = dateParts(work);
    const item = filled({
      id,
      type: "chapter",
      title,
      "container-title": work.title,
      author: work.credits && [{ literal: work.credits }],
      issued: date.length && { "date-parts": [date] },
      archive,
      URL: url,
      note,
    });
    return JSON.stringify([Object.fromEntries(item)], null, 2);
  };

  /** The title, permalink and citations of the record or fix that a URL's fragment names. */
  Rulebinder.cite = async (address) => {
    const { archive, root, work, cited } = await Rulebinder.load("citations", address);
    const [id, title, path, note] = cited[Rulebinder.anchorOf(address)];
    const facts = { id, title, note, work, archive, url: (root ?? Rulebinder.root) + path };
    const formats = { Text: text(facts), BibTeX: bibtex(facts), "CSL-JSON": csl(facts) };
    return { title, url: facts.url, formats };
  };
}
