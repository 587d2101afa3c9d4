// cover.pdf: the back, the spine and the front, on one page. A picture is the whole of its side.

#import "style.typ": *

#let (width, height, spine, bleed) = (data.width, data.height, data.spine, data.bleed).map(
  points => points * 1pt,
)
#let short-side = calc.min(width, height)
#let frame-inset = calc.max(11mm, short-side * 0.08) // well inside any printer's safe area
#let text-inset = frame-inset + short-side * 0.07
#let spine-clearance = 0.0625in
#let barcode-room = 1.45in // from the foot of the back, where printers put theirs
#let pale = color.mix((accent, 25%), (white, 75%), space: rgb)

// `body(size)` at the largest size, up to `most`, at which it fits.
#let fitted(body, most, fits) = context {
  let size = most
  while size > 4pt and not fits(size) { size *= 0.95 }
  body(size)
}

// No word is broken, unless it is too long for any size.
#let display(words, most, tallest, ..style) = {
  let (body, wide) = (size => text(size, ..style, words), width - 2 * text-inset)
  let whole-words(size) = text(size, ..style, words.split(" ").join(linebreak()))
  block(fitted(body, most, size => (
    measure(body(size), width: wide).height <= tallest
      and (measure(whole-words(size)).width <= wide or size < 12pt)
  )))
}

#let diamond(size, ..style) = box(polygon(
  ..style,
  (0pt, size / 2),
  (size / 2, 0pt),
  (size, size / 2),
  (size / 2, size),
))

#let divider = grid(
  columns: (short-side * 0.17, auto, short-side * 0.17),
  align: horizon,
  column-gutter: 6pt,
  line(length: 100%, stroke: 0.8pt + pale), diamond(7pt, fill: white), line(length: 100%, stroke: 0.8pt + pale),
)

// A twenty-sided die, in rays.
#let emblem(radius) = box(width: 2 * radius, height: 2 * radius, {
  let at(angle, far) = (radius * (1 + far * calc.sin(angle)), radius * (1 - far * calc.cos(angle)))
  let corner(turn, far) = at(turn * 60deg, far * 0.62)
  let stroke = (paint: white, thickness: 1.2pt, join: "round", cap: "round")
  set align(left + top)
  for ray in range(48) {
    let far = if calc.even(ray) { 1 } else { 0.89 }
    place(line(start: at(ray * 7.5deg, 0.76), end: at(ray * 7.5deg, far), stroke: 0.8pt + pale))
  }
  place(polygon(stroke: (..stroke, thickness: 2.2pt), ..range(6).map(turn => corner(turn, 1))))
  place(polygon(stroke: stroke, fill: white, ..(0, 2, 4).map(turn => corner(turn, 0.62))))
  for turn in (0, 2, 4) {
    for step in (-1, 0, 1) {
      place(line(start: corner(turn, 0.62), end: corner(turn + step, 1), stroke: stroke))
    }
  }
})

// A logo is made for white paper, so it stands on a white disc.
#let medallion(radius) = circle(radius: radius, fill: white, inset: 0pt, align(center + horizon, {
  image(data.logo, width: radius * 1.35, height: radius * 1.35, fit: "contain", alt: book.title)
}))

#let author = if data.author != "" {
  display(data.author, short-side * 0.042, height * 0.07, tracking: 0.1em, features: ("smcp",))
}
#let subtitle(most) = if data.subtitle != "" {
  display(data.subtitle, most, height * 0.12, style: "italic")
}

#let front = {
  for (inset, thickness) in ((frame-inset, 2.2pt), (frame-inset + 2mm, 0.8pt)) {
    place(center + horizon, rect(
      width: width - 2 * inset,
      height: height - 2 * inset,
      stroke: thickness + pale,
    ))
  }
  block(width: 100%, height: 100%, inset: text-inset, {
    v(1fr)
    display(book.title, short-side * 0.135, height * 0.22, weight: "semibold")
    block(spacing: height * 0.035, divider)
    subtitle(short-side * 0.042)
    v(1fr)
    let radius = calc.min(width * 0.22, height * 0.14)
    block(if data.logo == none { emblem(radius) } else { medallion(radius) })
    v(1fr)
    author
  })
}

#let back = block(width: 100%, height: 100%, inset: (rest: text-inset, bottom: barcode-room), {
  v(1fr)
  display(book.title, short-side * 0.06, height * 0.14, weight: "semibold")
  block(spacing: height * 0.03, divider)
  subtitle(short-side * 0.036)
  v(height * 0.05)
  author
  v(1fr)
})

// It reads from the top down. A line that would have to be tiny is left off.
#let spine-text = context {
  let room = height - 2 * frame-inset
  let most = calc.min((spine - 2 * spine-clearance) * 0.9, 22pt)
  let title(size) = text(size, weight: "semibold", book.title)
  let name(size) = text(size * 0.85, tracking: 0.08em, features: ("smcp",), data.author)
  let both(size) = title(size) + h(2 * size) + h(1fr) + name(size)
  let size-of(line) = calc.min(most, 10pt * (room * 0.98 / measure(line(10pt)).width))
  let lines = if data.author == "" { (title,) } else { (both, title) }
  let line = lines.find(line => size-of(line) >= smallest)
  if line != none {
    set text(top-edge: "ascender", bottom-edge: "descender")
    place(center + horizon, rotate(90deg, reflow: true, block(width: room, line(size-of(line)))))
  }
}

// A picture runs from the spine into the bleed on its other three sides.
#let side(picture, words, is-left) = {
  let x = if is-left { 0pt } else { width + spine }
  if picture == none {
    place(top + left, dx: x, block(width: width, height: height, align(center, words)))
  } else {
    place(top + left, dx: x - bleed * int(is-left), dy: -bleed, image(
      picture,
      width: width + bleed,
      height: height + 2 * bleed,
      fit: "cover",
      alt: book.title,
    ))
  }
}

#show: document-style.with(none)
#set page(width: 2 * width + spine, height: height, margin: 0pt, bleed: bleed, fill: accent)
#set text(fill: white, font: heading-font, hyphenate: false)
#set par(leading: 0.4em)
#set block(spacing: 0pt)

#side(data.back, back, not book.right-to-left)
#side(data.front, front, book.right-to-left)
#place(top + left, dx: width, block(width: spine, height: height, align(center, spine-text)))
