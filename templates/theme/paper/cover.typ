// The rulebook's title page and contents.

#import "style.typ": *
#import "boxes.typ": picture
#import "prose.typ": prose
#import "segment.typ": segment, stand-in

// A twenty-sided die, for a book that has no logo.
#let die(radius) = {
  let corner(turn, far) = (
    radius * (1 + far * calc.sin(turn * 60deg)),
    radius * (1 - far * calc.cos(turn * 60deg)),
  )
  let stroke = (paint: accent, thickness: 0.9pt, join: "round", cap: "round")
  box(width: 2 * radius, height: 2 * radius, {
    set align(left)
    place(polygon(stroke: (..stroke, thickness: 1.8pt), ..range(6).map(turn => corner(turn, 1))))
    place(polygon(stroke: stroke, fill: tint, ..(0, 2, 4).map(turn => corner(turn, 0.62))))
    for turn in (0, 2, 4) {
      for step in (-1, 0, 1) {
        place(line(start: corner(turn, 0.62), end: corner(turn + step, 1), stroke: stroke))
      }
    }
  })
}

#let title-page(data) = {
  // Sizes follow the width, but a landscape page is treated as an upright one of its height.
  let width = calc.min(sheet.width, sheet.height * 0.8)
  // It is not the page's background, which would take in any bleed.
  let frame(inset, thickness) = place(center + horizon, rect(
    width: sheet.width - 2 * inset,
    height: sheet.height - 2 * inset,
    stroke: thickness + accent,
  ))
  page(
    header: none,
    footer: none,
    margin: (x: sheet.edge + 12mm, y: sheet.edge + 12mm),
    {
      frame(sheet.edge, 1.8pt) + frame(sheet.edge + 1.6mm, 0.5pt)
      set align(center)
      set par(justify: false)
      v(2fr)
      let size = width * if book.title.len() <= 24 { 0.075 } else { 0.05 }
      show title: set text(
        size,
        font: heading-font,
        weight: "semibold",
        fill: accent,
        hyphenate: auto,
      )
      show title: set par(leading: 0.35em)
      title(book.title)
      block(spacing: 2em, ornament(45%))
      if data.subtitle != "" { text(width * 0.027, style: "italic", data.subtitle) }
      v(1.2fr)
      if data.logo == none { die(width * 0.13) } else {
        context picture(
          (name: data.logo, alt: book.title),
          (width: sheet.width * 0.55, height: sheet.height * 0.3),
        )
      }
      v(2fr)
      if data.author != "" { caps(data.author, size: width * 0.026) }
      v(0.4fr)
    },
  )
}

// How many headings the contents would list at this depth.
#let entry-count(data, depth) = {
  let is-listed(node) = node.kind == "heading" and node.level <= depth
  data
    .chapters
    .map(chapter => 1.5 + 2 * int(chapter.opens != none) + chapter.body.filter(is-listed).len())
    .sum(default: 0)
}

// The `page` of a line of the contents, and the `place` for its link.
#let listed-at(entry) = {
  let place = entry.element.location()
  if segment == none { return (page: entry.page(), place: place) }
  let at = query(heading.where(outlined: true).before(place)).len() - 1
  (page: str(segment.listed.at(at, default: 999)), place: stand-in("heading-" + str(at)))
}

// Unless the project gives a depth, the sections are listed only if one page holds them.
#let contents(data) = {
  let lines = (sheet.height - 2 * sheet.ends) * 0.8 / (sheet.size * 1.25)
  let depth = if data.contents-depth != none { data.contents-depth } else if (
    entry-count(data, 2) <= 1.85 * lines
  ) { 2 } else { 1 }
  let listed = if depth > 1 { heading } else {
    heading.where(level: 1).or(heading.where(supplement: [chapter])).and(heading.where(outlined: true))
  }
  show outline.entry: it => {
    let role = if it.level == 1 { "top" } else if it.element.supplement == [chapter] {
      "chapter"
    } else { "section" }
    let is-minor = it.element.supplement == [subsection]
    let leader = box(width: 1fr, inset: (x: 0.3em), if role != "top" {
      repeat(text(fill: faint, "."), gap: 0.25em)
    })
    set text(
      weight: if role == "section" { "regular" } else { "semibold" },
      size: if role == "top" { 1.1em } else { 1em },
    )
    block(
      above: (top: 1.5em, chapter: 0.9em, section: 0.55em).at(role),
      inset: (left: if role != "section" { 0pt } else if is-minor { 2.2em } else { 1.1em }),
      {
        let (page, place) = listed-at(it)
        link(place, text(fill: if role == "top" { accent } else { black }, it.body()) + leader + page)
      },
    )
  }
  set par(justify: false, leading: 0.4em)
  if depth > 0 { layout(area => {
    let list = outline(title: none, target: listed)
    let height = measure(list, width: area.width / 2 - 1em).height
    // Two even columns, if they fit on the page.
    if height < area.height * 0.7 { list } else {
      block(
        height: if height < area.height * 1.45 { height / 2 + 3em } else { auto },
        columns(2, gutter: 2.2em, list),
      )
    }
  }) }
  if data.licence != () {
    v(1fr)
    text(0.85em, fill: quiet, prose(data.licence))
  }
}
