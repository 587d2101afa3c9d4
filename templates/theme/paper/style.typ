// The look that every document shares: type, colours and paper.

#let book = json(bytes(sys.inputs.book))
#let data = json(bytes(sys.inputs.data))
#let words = book.words

#let body-font = book.fonts
#let heading-font = book.fonts
#let code-font = ("DejaVu Sans Mono", ..book.fonts)

// The book's own colour, made dark enough to read when it is printed in grey.
#let accent = {
  let (lightness, chroma, hue, _) = oklch(rgb(if book.colour == none { "#7a1f1f" } else {
    book.colour
  })).components()
  rgb(oklch(calc.min(lightness, 45%), chroma, hue))
}
#let tint = color.mix((accent, 11%), (white, 89%), space: rgb)
#let band = luma(240)
#let mark = luma(205)
#let faint = luma(150)
#let quiet = luma(70)

// No table is set smaller than this.
#let smallest = 7pt

// `side` is the margin beside prose, and `edge` the one beside a wide table.
#let papers = (
  a4: (width: 210mm, height: 297mm, side: 31mm, edge: 17mm, ends: 22mm, size: 11pt),
  letter: (width: 8.5in, height: 11in, side: 33mm, edge: 19mm, ends: 21mm, size: 11pt),
  a5: (width: 148.5mm, height: 210mm, side: 16mm, edge: 11mm, ends: 18mm, size: 9.5pt),
  half-letter: (width: 5.5in, height: 8.5in, side: 14mm, edge: 10mm, ends: 18mm, size: 9.5pt),
)

// A page of any other size has margins and type in proportion, between those of A5 and of A4.
#let trimmed(width, height) = {
  let (small, large) = (papers.a5, papers.a4)
  let between(key, part) = small.at(key) + (large.at(key) - small.at(key)) * part
  let wide = (width - small.width) / (large.width - small.width)
  let tall = (height - small.height) / (large.height - small.height)
  (
    width: width,
    height: height,
    side: calc.max(11mm, between("side", wide)),
    edge: calc.max(10mm, between("edge", calc.min(wide, 1))),
    ends: between("ends", calc.min(tall, calc.max(0, wide), 1)),
    size: calc.round(between("size", calc.clamp(wide, -0.4, 1)) / 0.1pt) * 0.1pt,
  )
}

#let sheet = if book.size == none { papers.at(book.paper) } else {
  trimmed(..book.size.map(points => points * 1pt))
}

#let caps(body, ..style) = text(
  font: heading-font,
  tracking: 0.05em,
  features: ("smcp",),
  ..style,
  body,
)

#let lozenge(size) = box(polygon(
  fill: accent,
  (0pt, size / 2),
  (size / 2, 0pt),
  (size, size / 2),
  (size / 2, size),
))

// A rule with a lozenge in the middle.
#let ornament(width) = box(width: width, grid(
  columns: (1fr, auto, 1fr),
  align: horizon,
  column-gutter: 5pt,
  line(length: 100%, stroke: 0.5pt + accent),
  lozenge(5pt),
  line(length: 100%, stroke: 0.5pt + accent),
))

// The footer of a loose sheet: the book's title, and the page number if there are several.
#let sheet-footer = context {
  set text(8pt, fill: quiet)
  let (last,) = counter(page).final()
  grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    caps(book.title), if last > 1 { counter(page).display("1 / 1", both: true) },
  )
}

// A zero-width space marks where a long word may break. It is drawn as an empty box, so that it is
// not copied with the word. A rule on the character itself would fail after 512 in one paragraph.
#let breakable-words(it) = if "\u{200b}" not in it.text { it } else {
  let drawn(word) = if "\u{200b}" not in word { word } else {
    text(hyphenate: false, [#word.split("\u{200b}").join(box())])
  }
  it.text.split(" ").map(drawn).join(" ")
}

#let document-style(title, body) = {
  set document(
    title: if title == none { book.title } else { book.title + ": " + title },
    date: none,
  )
  set page(width: sheet.width, height: sheet.height)
  set text(
    font: body-font,
    size: sheet.size,
    lang: book.language,
    region: book.region,
    dir: if book.right-to-left { rtl } else { ltr },
    number-type: "lining",
  )
  set par(leading: 0.62em, spacing: 1.1em)
  show heading: set text(font: heading-font, fill: accent, weight: "semibold", hyphenate: false)
  show heading: set par(justify: false, leading: 0.4em)
  show raw: set text(font: code-font)
  // The rule slows every piece of text, so it is left out where no word needs it.
  if sys.inputs.values().any(input => "\\u200b" in input) {
    show text: breakable-words
    body
  } else { body }
}

// The size of a playing card.
#let card = (width: 63mm, height: 88mm)
#let card-margin = 4.6mm

// Between two columns.
#let gutter = sheet.size * 1.6

// For a running head, which has only one line. The whole text is printed elsewhere.
#let shortened(name, most) = {
  let letters = name.clusters()
  if letters.len() <= most { name } else { letters.slice(0, most - 1).join() + "…" }
}
