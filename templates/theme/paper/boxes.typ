// What stands out from the running text: examples, rulings, claims, code and pictures.

#import "style.typ": *
#import "segment.typ": target-of

#let named(body, id) = if id == none { body } else [#body#label(id)]
#let anchor(id) = if id != none { named(metadata(none), id) }

// A link with its page number.
#let reference(id, body) = if id == none { body } else {
  context {
    let (page, place) = target-of(id)
    link(place, body + text(fill: quiet, " (" + words.page_short + "\u{a0}" + str(page) + ")"))
  }
}

// A block that may break across pages only if it is taller than `most` of a page.
#let kept-together(body, most: 0.25, ..style) = layout(area => {
  block(
    width: 100%,
    breakable: measure(body, width: area.width).height > area.height * most,
    ..style,
    body,
  )
})

#let label-above(title) = if title != none {
  block(sticky: true, below: 0.55em, caps(title, fill: accent, weight: "semibold"))
}

#let aside(title, body) = block(spacing: 1.2em, kept-together(
  fill: band,
  stroke: (left: 2pt + accent),
  inset: (x: 0.9em, y: 0.75em),
  label-above(title) + text(0.95em, [#body]),
))

#let ruling(first, rest) = block(spacing: 1.2em, kept-together(
  stroke: 0.5pt + faint,
  inset: (x: 0.9em, y: 0.75em),
  text(
    0.95em,
    par(caps(words.ruling, fill: accent, weight: "semibold") + h(0.6em) + " " + first) + rest,
  ),
))

#let claims(items, size, draw) = {
  set text(size)
  set par(justify: false, leading: 0.5em)
  let verdict(key) = if key == "holds" { emph(words.holds) } else {
    box(stroke: 1pt, inset: 3pt, strong(words.at(key)))
  }
  table(
    columns: (2fr, 3fr),
    stroke: none,
    inset: 0.5em,
    fill: (x, y) => if y == 0 { tint } else if calc.even(y) { band },
    table.hline(stroke: 1pt + accent),
    table.header(strong(words.claim), strong(words.exactly), table.hline(stroke: 0.6pt + accent)),
    ..for item in items {
      // The verdict stands under the exact answer, which is what it vouches for.
      let found = [#draw(item.exactly) #block(above: 0.7em, verdict(item.verdict))]
      (draw(item.says), found).map(cell => table.cell(breakable: item.is-long)[#cell])
    },
    table.hline(stroke: 1pt + accent),
  )
}

#let quotation(body) = block(stroke: (left: 0.6pt + faint), inset: (left: 1em, y: 0.2em), text(
  style: "italic",
  body,
))

#let code(words) = context {
  let size = calc.max(smallest, text.size * 0.82)
  show raw: set text(size)
  raw(words)
}

#let listing(code) = block(spacing: 1.2em, kept-together(most: 0.4, fill: band, inset: 0.8em, {
  set par(justify: false)
  show raw: set text(calc.max(smallest, sheet.size * 0.72))
  raw(code, block: true)
}))

// A picture at its own size, or as large as `room` allows. A pixel is 1/96 inch, as on the web.
#let picture(node, room) = {
  let drawn = image.with(node.name, alt: node.alt)
  let own = measure(drawn())
  let wanted = if "percent" in node { room.width * node.percent / 100 } else if "pixels" in node {
    node.pixels * 0.75pt
  } else { own.width }
  let width = calc.min(wanted, room.width, room.height * (own.width / own.height))
  drawn(width: width, height: width * (own.height / own.width))
}

#let pictures(nodes) = block(width: 100%, spacing: 1.3em, layout(area => {
  set par(justify: false)
  align(
    center,
    nodes.map(node => box(picture(node, (width: area.width, height: area.height * 0.7)))).join(" "),
  )
}))

// An icon stands in its line. Anything larger gets a line of its own.
#let inline-picture(node) = context {
  let icon = picture(node, (width: 1000pt, height: 1000pt))
  if measure(icon).height <= 50pt and measure(icon).width <= 100pt {
    box(baseline: 20%, picture(node, (width: 100pt, height: text.size * 1.6)))
  } else { linebreak() + box(width: 100%, inset: (y: 0.5em), pictures((node,))) }
}
