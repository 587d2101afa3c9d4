// An entry's stats and tables, as on its card and in its list. Any entry is called a creature here.

#import "style.typ": *
#import "boxes.typ": kept-together, named, picture
#import "brief.typ": brief-list, two-columns
#import "segment.typ": target-of
#import "table.typ": data-table

#let name-line(creature, size, name: body => body) = block(
  width: 100%,
  sticky: true,
  stroke: (bottom: 0.9pt + accent),
  inset: (bottom: size * 0.4),
  below: size * 0.55,
  {
    set par(justify: false, leading: 0.35em)
    let is-short = creature.rank.len() <= 12
    let rank = text(size * 1.1, weight: "bold", creature.rank)
    let large = size * if creature.name.len() > 20 { 1.15 } else { 1.4 }
    let title = name(text(
      large,
      font: heading-font,
      weight: "semibold",
      fill: accent,
      hyphenate: true,
      creature.name,
    ))
    if is-short {
      grid(
        columns: (1fr, auto),
        column-gutter: 0.6em,
        align: bottom,
        title, rank,
      )
    } else { stack(spacing: 0.5em, title, rank) }
  },
)

// Short stats share a line, and long ones have their own.
#let stat-paragraph(stats) = {
  let is-short(stat) = (
    "drawn" not in stat
      and not stat.is-alone
      and (stat.label + stat.text + stat.remark).len() <= 34
  )
  if stats != () {
    par(for (at, stat) in stats.enumerate() {
      if at > 0 {
        if is-short(stat) and is-short(stats.at(at - 1)) { h(0.7em) + " " } else { linebreak() }
      }
      let whole = (
        if stat.label != "" { strong(stat.label) + "\u{a0}" }
          + stat.at("drawn", default: stat.text)
          + if stat.remark != "" { text(fill: quiet, " (" + stat.remark + ")") }
      )
      if is-short(stat) { box(whole) } else { whole }
    })
  }
}

// A note may have `prose` for `draw`. Its first paragraph follows the label, and the rest is below.
#let stat-lines(stats, draw: none) = {
  let waiting = ()
  for stat in stats {
    let blocks = ()
    if draw != none and "prose" in stat {
      blocks = stat.prose
      let starts-with-text = blocks != () and blocks.first().kind == "paragraph"
      stat.drawn = if starts-with-text { draw(blocks.remove(0).body) }
    }
    waiting.push(stat)
    if blocks != () {
      stat-paragraph(waiting)
      draw(blocks)
      waiting = ()
    }
  }
  stat-paragraph(waiting)
}

#let tags(creature) = if creature.tags != () {
  par(justify: false, caps(creature.tags.join(", "), fill: quiet))
}

#let portrait(creature, height) = if creature.picture != none {
  layout(area => block(width: 100%, align(center, picture(
    (name: creature.picture, alt: creature.name),
    (width: area.width, height: height),
  ))))
}

#let entry-size = sheet.size * 0.83
#let entry-width = (sheet.width - 2 * sheet.edge - gutter) / 2
#let card-size = 8.8pt

#let own-table(table, size) = data-table(
  table,
  size: calc.max(smallest, size * 0.9),
  pitch: 1.38,
  gap: size * 0.9,
)

// In a large bestiary, a table may be a "plate": a page that shared-tables.typ has already printed.
#let odds(creature, size) = for table in creature.tables {
  if table.kind == "plate" {
    block(spacing: size * 0.9 - 2.5pt, image(
      table.file,
      page: table.page,
      width: 100%,
      alt: table.alt,
    ))
  } else { own-table(table, size) }
}

// Everything under the creature's name. `tables` is none when the caller prints them at the side.
#let particulars(creature, tables, picture-height, draw) = {
  tags(creature)
  stat-lines(creature.stats, draw: draw)
  if not creature.has-odds { par(emph(words.no_odds)) }
  tables
  stat-lines(creature.notes, draw: draw)
  portrait(creature, picture-height)
  draw(creature.description)
}

// Text with tight line spacing, for cards and entries.
#let snug(size, body) = {
  set text(size)
  set par(leading: 0.5em, spacing: 0.85em, justify: false)
  body
}

// A creature within a chapter. If there is room, its tables stand beside its text.
#let boxed-creature(creature, size, draw) = block(spacing: 1.5em, snug(size, layout(area => {
  kept-together({
    name-line(creature, size)
    if creature.tables != () and area.width > 105mm {
      grid(
        columns: (1fr, 1.15fr),
        column-gutter: 1.5em,
        particulars(creature, none, 45mm, draw), odds(creature, size),
      )
    } else { particulars(creature, odds(creature, size), 45mm, draw) }
  })
})))

// Page numbers are costly to lay out, so a very long list leaves them to the book's own index.
#let index-by-rank(node) = for rank in node.ranks {
  let names = rank.members.map(at => {
    let (name, id) = node.places.at(at)
    if id == none or node.places.len() > 500 { name } else {
      context {
        let (page, place) = target-of(id)
        link(place, name + "\u{a0}" + text(fill: quiet, str(page)))
      }
    }
  })
  par(
    hanging-indent: 1.2em,
    if rank.title != "" { strong(rank.title) + h(0.7em) } + names.join("\u{a0}· "),
  )
}

// The list of any collection. Its entries' names become bookmarks, as headings of this `level`.
#let bestiary(node, level, draw) = if "rows" in node {
  brief-list(node, sheet.size * 0.88, draw)
} else {
  // A screen has no entries, and shows only their index.
  let creatures = if data.creatures == () { () } else { node.members.map(at => data.creatures.at(at)) }
  let is-cut = "is-cut" in node // a long list, which a segment may end in
  let entries(positions) = for at in positions {
    let creature = creatures.at(at)
    let entry = block(below: 1.7em, width: 100%, breakable: creature.lines > 30, {
      name-line(creature, entry-size, name: name => named(
        heading(level: level, outlined: false, bookmarked: true, name),
        node.places.at(at).id,
      ))
      particulars(creature, odds(creature, entry-size), 45mm, draw)
    })
    if is-cut [#entry<entry>] else { entry }
  }
  snug(entry-size, {
    if node.ranks != () {
      block(above: 1.5em, below: 2.2em, sticky: node.places.len() <= 12, index-by-rank(node))
    }
    show heading: it => it.body
    two-columns(creatures.map(creature => creature.lines), entry-size, entries, pages: int(not is-cut))
  })
}
