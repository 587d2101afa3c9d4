// The users' Markdown. A node is text, or a dictionary with a `kind`.

#import "style.typ": *
#import "table.typ": data-table
#import "boxes.typ": *
#import "creature.typ": bestiary, boxed-creature

// `size` is the tables' type. A wide table may `reach` past the text, and one that `turns` may lie on its side.
#let surroundings = (size: sheet.size * 0.9, reach: 0pt, turns: false, pitch: 1.55, gap: 1.5em, levels: 0)

#let styles = (
  emphasis: emph,
  strong: strong,
  struck: strike,
  underlined: underline,
  below: sub,
  above: super,
  small: text.with(0.85em),
  paragraph: par,
  group: body => body,
  footnote: footnote,
  pointer: body => box(text(fill: accent, "→\u{a0}") + emph(body)),
)

#let prose(nodes, around: surroundings) = {
  if type(nodes) == str { return nodes }
  let nested = (..around, reach: 0pt, turns: false)
  for node in nodes {
    if type(node) == str {
      node
      continue
    }
    let kind = node.kind
    if kind in styles {
      styles.at(kind)([#prose(node.body, around: nested)])
    } else if kind == "heading" {
      let body = [#prose(node.body, around: nested)]
      // The chapter has the first level, and only the next one is listed in the contents.
      let level = calc.max(2, node.level)
      named(heading(level: level + around.levels, outlined: level == 2, bookmarked: level <= 3, body), node.id)
    } else if kind == "anchor" {
      anchor(node.id)
    } else if kind == "link" {
      link(node.address, underline(stroke: 0.4pt + faint, offset: 2pt, [#prose(node.body, around: nested)]))
    } else if kind == "reference" {
      reference(node.at("target", default: none), [#prose(node.body, around: nested)])
    } else if kind == "pointers" {
      par(justify: false, node.body.map(each => prose((each,), around: nested)).join(h(1.5em, weak: true) + " "))
    } else if kind == "break" {
      linebreak()
    } else if kind == "rule" {
      block(width: 100%, spacing: 1.6em, align(center, ornament(40%)))
    } else if kind == "code" {
      raw(node.text)
    } else if kind == "listing" {
      listing(node.text)
    } else if kind == "quote" {
      quote(block: true, [#prose(node.body, around: nested)])
    } else if kind == "list" {
      let items = node.items.map(item => [#prose(item, around: nested)])
      if node.start == none { list(..items) } else { enum(start: node.start, ..items) }
    } else if kind == "terms" {
      for item in node.items {
        let body = [#prose(item.body, around: nested)]
        if item.term { block(sticky: true, below: 0.6em, text(weight: "bold", body)) } else { pad(left: 1.2em, body) }
      }
    } else if kind == "picture" {
      inline-picture(node)
    } else if kind == "figure" {
      pictures(node.pictures)
    } else if kind == "aside" {
      aside(prose(node.title, around: nested), prose(node.body, around: nested))
    } else if kind == "ruling" {
      // The label runs into the first paragraph.
      let opens = node.body.slice(0, int(node.body != () and node.body.first().kind == "paragraph"))
      let first = prose(opens.map(paragraph => paragraph.body).flatten(), around: nested)
      ruling(first, prose(node.body.slice(opens.len()), around: nested))
    } else if kind == "claims" {
      claims(node.items, around.size, prose.with(around: nested))
    } else if kind == "table" {
      let (levels, ..room) = around
      data-table(node, ..room, anchor: anchor(node.at("id", default: none)), draw: prose.with(around: nested))
    } else if kind == "creature" {
      boxed-creature(node, around.size, prose.with(around: nested))
    } else if kind == "bestiary" {
      bestiary(node, 2 + around.levels, prose.with(around: nested))
    }
  }
}
