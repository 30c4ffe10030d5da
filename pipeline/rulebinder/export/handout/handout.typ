// Sets the model of `model.py`. Every word arrives as a JSON string, which Typst shows as it is.

#let (colours, handout) = json("data.json")
#let colour = colours.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()

#let paper = (
  a4: (width: 210mm, height: 297mm),
  letter: (width: 8.5in, height: 11in),
).at(handout.paper)
#let margin = (x: 17mm, top: 22mm, bottom: 19mm)
#let gutter = 8mm
#let area = (width: paper.width - 2 * margin.x, height: paper.height - margin.top - margin.bottom)
#let turned = (width: paper.height - 2 * margin.x, height: paper.width - margin.top - margin.bottom)
#let column = (width: (area.width - gutter) / 2, height: area.height)
#let longest-balanced = 0.8 * area.height // the rest is for spacing, which is only estimated
#let chart-size = 8.5pt
#let cell-inset = 3pt

// Words

// So long a word, such as an address, would run out of its column. A line may not end before a
// stop either, so a leader of spaced dots counts as one word.
#let longest-word = 36
#let overlong = regex("(?:[\\S\\xA0]| +[.,:;!?/…]){" + str(longest-word) + ",}")
#let piece = regex("[\p{L}\p{M}\p{N}]{1,18}|.")
#let words(text) = {
  let text = text.replace("\t", "\u{2003}")
  let long = text.matches(overlong).map(it => it.text.matches(piece).map(each => [#each.text]).join(box()))
  text.split(overlong).zip(long + (none,)).flatten().join()
}

#let underlined(paint, dash, thickness: 0.6pt) = underline.with(
  stroke: (paint: paint, dash: dash, thickness: thickness),
  offset: 1.8pt,
  evade: false,
)
#let looks = (
  bold: text.with(weight: "bold"),
  italic: text.with(style: "italic"),
  struck: strike.with(stroke: 0.7pt),
  added: it => text(fill: colour.added, underlined(colour.added, "solid", thickness: 0.4pt)(it)),
  removed: it => text(fill: colour.removed, strike(stroke: 0.7pt, it)),
  doubt: highlight.with(fill: colour.wash),
  fixed: underlined(black, (1pt, 1.2pt), thickness: 0.9pt),
  unresolved: underlined(colour.muted, (3.5pt, 1.5pt)),
  sign: it => text(fill: colour.caution, weight: "bold", super(typographic: false, size: 0.8em, it)),
  code: it => box(highlight(fill: colour.wash, text(size: 0.8em, it))),
)

#let run(it) = if type(it) == str { words(it) } else {
  let shown = if it.is_page { context locate(label(it.link)).page() } else [#words(it.text)]
  if it.ink != none { shown = highlight(fill: colour.shade, text(fill: colour.at(it.ink), shown)) }
  for name in it.looks.rev() { shown = looks.at(name)(shown) }
  if it.link == none { shown } else { link(label(it.link), text(fill: colour.accent, shown)) }
}
#let runs(all) = [#all.map(run).join()]

// Blocks

#let landmarks(it) = {
  for name in it.anchors [#metadata(none)#label(name)]
  let is-chapter = it.kind == "heading" and it.level == 1
  if it.number != "" or is-chapter [#metadata(it.number)<rule>]
}
#let bar(it) = if it.changed { (stroke: (left: 2pt + colour.added), outset: (left: 6pt, y: 2pt)) } else { (:) }

#let set-heading(it) = {
  let (size, above) = ((14pt, 18pt), (11.5pt, 14pt)).at(it.level - 1, default: (10pt, 11pt))
  block(above: above, below: 6pt, width: 100%, sticky: true, breakable: false, ..bar(it), {
    landmarks(it)
    set par(justify: false)
    show heading: set text(size: size, hyphenate: false, fill: if it.level < 3 { colour.accent } else { black })
    heading(level: it.level, outlined: it.listed, bookmarked: true, runs(it.runs))
    if it.level == 1 { block(above: 4pt, line(length: 100%, stroke: 0.6pt + colour.accent)) }
  })
}

#let roles = (
  text: (:),
  item: (:),
  caption: (block: (sticky: true, above: 10pt), par: (justify: false)),
  small: (text: (size: 8.5pt)),
  remark: (text: (size: 8.5pt, fill: colour.muted), par: (justify: false)),
  caution: (
    text: (size: 8.5pt),
    par: (justify: false),
    block: (sticky: true, inset: 4pt, fill: colour.wash.lighten(50%), stroke: 0.8pt + colour.caution),
  ),
)

#let set-paragraph(it) = {
  let role = roles.at(it.role)
  let frame = (width: 100%, below: 0pt, above: if it.close { 6pt } else if it.number == "" { 8pt } else { 10.5pt })
  set text(..role.at("text", default: (:)))
  set par(..role.at("par", default: (:)))
  block(..frame, sticky: it.stays_with_next, inset: (left: it.indent * 1em), ..role.at("block", default: (:)), ..bar(it), par(
    hanging-indent: if it.role == "item" { 0.9em } else { 0pt },
    landmarks(it) + runs(it.runs),
  ))
}

// The least that each column needs, and the most that it can use.
#let extents(grid) = grid.columns.map(each => {
  let width(words) = measure(text(size: chart-size, weight: "bold", words)).width + 2 * cell-inset + 1pt
  let word = each.longest_word.clusters()
  let least = width(word.slice(0, calc.min(word.len(), longest-word)).join())
  (least: least, most: calc.max(least, width(each.longest_cell)))
})

#let set-grid(it, room) = context {
  let extents = extents(it)
  let (least, most) = (extents.map(e => e.least).sum(), extents.map(e => e.most).sum())
  let shrunk = calc.min(1, room.width / least)
  let share = if most <= room.width { 1 } else if shrunk < 1 { 0 } else { (room.width - least) / (most - least) }
  let cells((y, row)) = row.cells.map(cell => table.cell(
    x: cell.column,
    y: y,
    colspan: cell.columns,
    rowspan: cell.rows,
    align: if (if cell.columns > 1 { row.is_header } else { it.columns.at(cell.column).centred }) { center } else { left },
    fill: if cell.ground != none { rgb(cell.ground) } else if row.is_header { colour.shade },
    text(weight: if row.is_header { "bold" } else { "regular" }, runs(cell.runs)),
  ))
  let part(is-header) = it.rows.enumerate().filter(((_, row)) => row.is_header == is-header).map(cells).flatten()
  set text(size: chart-size * shrunk, hyphenate: false)
  set par(justify: false)
  block(above: 7pt, below: 7pt, ..bar(it), landmarks(it) + table(
    columns: extents.map(e => (e.least + share * (e.most - e.least)) * shrunk),
    inset: cell-inset * shrunk,
    stroke: 0.4pt + colour.muted,
    ..if part(true) != () { (table.header(..part(true)),) },
    ..part(false),
  ))
}

#let set-pictures(it, room) = block(above: 7pt, below: 7pt, width: 100%, {
  set align(center)
  set par(justify: false)
  landmarks(it)
  it.pictures.map(each => {
    let (width, height) = (each.width * 1pt, each.height * 1pt)
    // Room is left for a caption and a caution.
    let shrunk = calc.min(1, room.width / width, 0.88 * room.height / height)
    box(image(each.file, width: width * shrunk, height: height * shrunk, fit: "stretch", alt: each.description))
  }).join(h(4pt, weak: true))
})

// The width below which a chart or a picture is hard to read.
#let needs(it) = if it.kind == "grid" {
  extents(it).map(e => calc.min(e.most, calc.max(e.least, 55pt))).sum()
} else if it.kind == "pictures" {
  0.75 * calc.min(area.width, calc.max(..it.pictures.map(each => each.width * 1pt)))
} else if it.kind == "group" { calc.max(..it.blocks.map(needs)) } else { 0pt }

#let set-block(it, room) = {
  let inner(room) = it.blocks.map(each => set-block(each, room)).join()
  if it.kind == "heading" { set-heading(it) }
  else if it.kind == "paragraph" { set-paragraph(it) }
  else if it.kind == "grid" { set-grid(it, room) }
  else if it.kind == "pictures" { set-pictures(it, room) }
  else if it.role == "note" {
    set text(size: 9pt)
    block(above: 7pt, below: 7pt, width: 100%, inset: 5pt, fill: colour.shade, inner((..room, width: room.width - 10pt)))
  } else {
    context {
      let is-tall = measure(inner(room), width: room.width).height > room.height / 2
      block(above: 11pt, below: 10pt, width: 100%, breakable: is-tall, inner(room))
    }
  }
}
#let set-blocks(blocks, room) = blocks.map(each => set-block(each, room)).join()

#let leads-in(it) = it.kind == "heading" or it.at("role", default: none) in ("caption", "caution")

// Typst fills the first column before the second. What is short is parted in the middle instead.
#let set-columns(blocks, balanced: false) = {
  let heights = (0pt,)
  for each in if balanced { blocks } else { () } {
    heights.push(heights.last() + measure(set-block(each, column), width: column.width).height + 8pt)
    if heights.last() > longest-balanced { break }
  }
  if not balanced or heights.last() > longest-balanced { return columns(2, gutter: gutter, set-blocks(blocks, column)) }
  let cuts = range(1, blocks.len() + 1).filter(cut => not leads-in(blocks.at(cut - 1)))
  let cut = cuts.sorted(key: cut => calc.abs(2 * heights.at(cut) - heights.last())).at(0, default: blocks.len())
  let halves = (blocks.slice(0, cut), blocks.slice(cut)).map(half => set-blocks(half, column))
  block(breakable: false, grid(columns: (1fr, 1fr), column-gutter: gutter, ..halves))
}

// What is too wide for a column breaks the columns, and takes its heading with it. It does not
// float, because beside a tall float Typst may set text over other text.
#let set-flow(blocks) = context {
  let waiting = ()
  for each in blocks {
    let width = needs(each)
    if width <= column.width { waiting.push(each); continue }
    let wide = (each,)
    while waiting != () and leads-in(waiting.last()) { wide.insert(0, waiting.pop()) }
    if waiting != () { set-columns(waiting, balanced: true) }
    waiting = ()
    if width <= area.width { set-blocks(wide, area) } else { page(flipped: true, set-blocks(wide, turned)) }
  }
  if waiting != () { set-columns(waiting) }
}

// Pages

// The first and last rule that start on this page, or the one that runs through it.
#let rules-here() = {
  let foot = query(selector(<foot>).after(here())).at(0, default: none)
  if foot == none { return }
  let own = query(selector(<rule>).after(here()).before(foot.location()))
  let numbers = own.map(each => each.value).filter(number => number != "")
  if numbers != () { return (numbers.first(), numbers.last()).dedup().join(" – ") }
  if own != () { return } // a chapter with no number starts here
  query(selector(<rule>).before(here())).at(-1, default: (value: none)).value
}
#let running-head(side) = context {
  set par(justify: false)
  block(width: 100%, stroke: (bottom: 0.4pt + colour.muted), inset: (bottom: 4pt), grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    align: bottom,
    text(size: 8.5pt, fill: colour.muted, handout.title),
    text(weight: "bold", side()),
  ))
}

#set document(title: handout.title, date: none)
#set text(font: "Libertinus Serif", size: 10pt, lang: handout.language)
#set par(justify: true, leading: 0.52em)
// A line may not end between a dash and its number, which would change a modifier.
#show regex("\\d*–\\d{1,4}"): box
#set page(..paper, margin: margin)

#page(margin: (x: 32mm, y: 28mm), {
  set par(justify: false)
  v(1fr)
  align(center, {
    par(leading: 14pt, text(size: 28pt, weight: "bold", fill: colour.accent, words(handout.title)))
    line(length: 40%, stroke: 0.8pt + colour.accent)
    par(text(size: 13pt, handout.subtitle))
    par(text(size: 13pt, style: "italic", handout.version))
  })
  v(2fr)
  set-blocks(handout.front, area)
})

#set page(footer: context {
  [#metadata(none)<foot>]
  text(size: 8.5pt, fill: colour.muted, handout.version)
  h(1fr)
  counter(page).display()
})

#set page(header: running-head(rules-here))
#if (handout.body + handout.appendix).any(each => each.kind == "heading") {
  set par(justify: false)
  set-heading((kind: "heading", runs: ("Contents",), level: 1, listed: false, changed: false, anchors: (), number: ""))
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 9pt)
  columns(2, gutter: gutter, outline(title: none, indent: 1em))
  pagebreak()
}
#set-flow(handout.body)

#if handout.appendix != () {
  set page(header: running-head(() => [Appendix]))
  set-flow(handout.appendix)
}
