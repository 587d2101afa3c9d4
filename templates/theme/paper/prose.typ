// The users' Markdown. A node is text, or a dictionary with a `kind`. Some have a `look` too.

#import "style.typ": *
#import "table.typ": data-table
#import "boxes.typ": *
#import "index.typ": mention, term-link
#import "fitting.typ": fitted, measured
#import "segment.typ": segment
#import "spacing.typ": is-lead-in
#import "creature.typ": bestiary, boxed-creature

// The arguments for data-table, and `levels`: 1 if the chapter is inside a part, and otherwise 0.
#let surroundings = (
  size: sheet.size * 0.9,
  reach: 0pt,
  turns: false,
  pitch: 1.55,
  gap: 1.5em,
  levels: 0,
)

#let styles = (
  emphasis: emph,
  strong: strong,
  struck: strike,
  underlined: underline,
  highlighted: highlight.with(fill: luma(222), extent: 1pt),
  below: sub,
  above: super,
  small: text.with(0.85em),
  paragraph: par,
  ragged: par.with(justify: false),
  group: body => body,
  caption: body => align(center, text(0.9em, style: "italic", body)),
  pointer: body => box(text(fill: accent, "→\u{a0}") + emph(body)),
)

#let keycap(body) = [#h(2pt)#highlight(
    fill: none,
    stroke: 0.4pt + faint,
    radius: 1.5pt,
    extent: 1.5pt,
    body,
  )#h(2pt)]

// Split off the first paragraph's words, so that they can follow a label on the same line.
#let run-in(nodes) = if nodes != () and nodes.first().kind == "paragraph" {
  (nodes.first().body, nodes.slice(1))
} else { ((), nodes) }

// On paper, a button is a cross-reference, and is of no use if it points at nothing.
#let leads-somewhere(pointer) = pointer.body.all(node => (
  type(node) == str or node.kind != "reference" or node.at("target", default: none) != none
))

// A chart is kept whole, so a long one may need a page to itself. So does a table on its side.
// `most` is the share of a page that is left for it.
#let fills-page(table, around, most) = {
  let room = (width: sheet.width - 2 * sheet.side, height: sheet.height - 2 * sheet.ends)
  let is-long = table.grid and (table.rows.len() + 6) * sheet.size * 1.15 > most * room.height
  is-long or (around.turns and fitted(table, measured(table), around.size, room + around).turned)
}

// What the node at `at` introduces, if anything: a table, a list or a listing, whose page it shares.
// A short example may stand between a lead-in and its table.
#let introduced(nodes, at) = {
  let (node, next, after) = range(3).map(by => nodes.at(at + by, default: ""))
  let kind(each) = if type(each) != str { each.kind }
  if kind(node) == "aside" {
    if kind(next) == "table" and is-lead-in(node) { next }
  } else if kind(next) in ("table", "claims", "list", "listing") {
    if is-lead-in(node) { next }
  } else if (kind(next), kind(after)) == ("aside", "table") {
    if is-lead-in(node) and is-lead-in(next) { after }
  }
}

#let prose(nodes, around: surroundings) = {
  if type(nodes) == str { return nodes }
  let nested = (..around, reach: 0pt, turns: false)
  for (at, node) in nodes.enumerate() {
    if type(node) == str {
      node
      continue
    }
    let kind = node.kind
    let next = if kind in ("paragraph", "aside") { introduced(nodes, at) }
    if next != none {
      let body = prose((node,), around: nested)
      let most = if "aside" in (kind, nodes.at(at + 1).kind) { 0.6 } else { 0.85 }
      context block(sticky: next.kind != "table" or not fills-page(next, around, most), body)
    } else if "hangs" in node {
      par(hanging-indent: 1.2em, justify: false, [#prose(node.body, around: nested)])
    } else if kind in styles {
      styles.at(node.at("look", default: kind))([#prose(node.body, around: nested)])
    } else if kind == "heading" {
      let body = [#prose(node.body, around: nested)]
      // The chapter has the first level. By default, only the next one is listed in the contents.
      let level = calc.max(2, node.level)
      let is-listed = level == 2 or (level == 3 and data.at("contents-depth", default: none) == 3)
      let drawn = heading(
        level: level + around.levels,
        supplement: if level == 2 [section] else [subsection],
        outlined: is-listed,
        bookmarked: level <= 3,
        body,
      )
      named(drawn, node.id)
    } else if kind == "anchor" {
      anchor(node.id)
    } else if kind == "link" {
      link(node.address, underline(stroke: 0.4pt + faint, offset: 2pt, [#prose(
        node.body,
        around: nested,
      )]))
    } else if kind == "reference" {
      let (target, body) = (node.at("target", default: none), [#prose(node.body, around: nested)])
      mention(target)
      if "look" in node { term-link(target, body) } else { reference(target, body) }
    } else if kind == "pointers" {
      par(justify: false, [#(
        node
          .body
          .filter(leads-somewhere)
          .map(each => prose((each,), around: nested))
          .join(h(1.5em, weak: true) + " ")
      )])
    } else if kind == "break" {
      linebreak()
    } else if kind == "rule" {
      block(width: 100%, spacing: 1.6em, align(center, ornament(40%)))
    } else if kind == "code" {
      if "look" in node { keycap(code(node.text)) } else { code(node.text) }
    } else if kind == "listing" {
      listing(node.text)
    } else if kind == "quote" {
      quotation([#prose(node.body, around: nested)])
    } else if kind == "list" {
      let items = node.items.map(item => [#prose(item, around: nested)])
      let markers = node.at("markers", default: none)
      if markers != none {
        enum(numbering: number => markers.at(number - 1), ..items)
      } else if node.start == none { list(..items) } else { enum(start: node.start, ..items) }
    } else if kind == "terms" {
      for item in node.items {
        let body = [#prose(item.body, around: nested)]
        if item.term {
          let style = if "look" in node { caps.with(fill: accent) } else { text }
          block(sticky: true, above: 1.1em, below: 0.6em, style(body, weight: "bold"))
        } else { pad(left: 1.2em, body) }
      }
    } else if kind == "picture" {
      inline-picture(node)
    } else if kind == "figure" and "is-wide" in node {
      block(width: 100%, spacing: 1.3em, inset: (x: -around.reach), pictures(node.pictures))
    } else if kind == "figure" {
      pictures(node.pictures)
    } else if kind == "aside" {
      aside(prose(node.title, around: nested), prose(node.body, around: nested))
    } else if kind == "ruling" {
      ruling(..run-in(node.body).map(prose.with(around: nested)))
    } else if kind == "footnote" {
      footnote({
        run-in(node.body).map(prose.with(around: nested)).join()
        if segment != none [#metadata(none)<footnote-end>]
      })
    } else if kind == "claims" {
      claims(node.items, around.size, prose.with(around: nested))
    } else if kind == "table" {
      let (levels, ..room) = around
      data-table(
        node,
        ..room,
        anchor: anchor(node.at("id", default: none)),
        draw: prose.with(around: nested),
      )
    } else if kind == "creature" {
      boxed-creature(node, around.size, prose.with(around: nested))
    } else if kind == "bestiary" {
      bestiary(node, 2 + around.levels, prose.with(around: nested))
    }
  }
}
