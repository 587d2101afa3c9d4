// rulebook.pdf, and the pages of the booklet.

#import "style.typ": *
#import "boxes.typ": named
#import "chapter.typ": between-breaks, chapter-text, is-long, is-wide, page-height, widened
#import "cover.typ": contents, title-page
#import "index.typ": index
#import "prose.typ": prose, surroundings
#import "segment.typ": is-at-top, is-front, report, segment, this-page
#import "spacing.typ": needs-room

#show: document-style.with(none)
// The header and footer are as wide as the widest table.
#let across(body) = layout(area => pad(x: (area.width - sheet.width) / 2 + sheet.edge, body))
#let outer() = if calc.odd(this-page()) { end } else { start }

// A page that opens a chapter has no running head.
#let running-head = context {
  let marks = query(<chapter>).filter(mark => mark.location().page() <= here().page())
  let earlier = marks.filter(mark => mark.location().page() < here().page())
  let current = if earlier != () { earlier.last().value } else if segment != none {
    segment.chapter-before
  }
  if current != none and not marks.slice(earlier.len()).any(is-at-top) {
    let (title, part) = current
    let name = if calc.odd(this-page()) { title } else if part != "" { part } else { book.title }
    set text(0.82em, fill: quiet)
    across(block(width: 100%, stroke: (bottom: 0.4pt + faint), inset: (bottom: 0.45em), align(
      outer(),
      caps(shortened(name, 50)),
    )))
  }
}

#set page(
  margin: (x: sheet.side, y: sheet.ends),
  header: running-head,
  header-ascent: 35%,
  footer: context across(align(outer(), text(0.9em, weight: "semibold", fill: accent, str(
    this-page(),
  )))),
)
#set par(justify: true)
#set list(marker: text(fill: accent, "•"), indent: 0.4em, spacing: 0.7em)
#set enum(indent: 0.4em, spacing: 0.7em)

// Tells the running head where a chapter starts. It goes inside the first block, to move with it.
#let chapter-mark(title, part) = place[#metadata((title: title, part: part)) <chapter>]

#let part-opening(chapter) = block(
  width: 100%,
  below: 2.4em,
  sticky: true,
  breakable: false,
  stroke: (y: 1.8pt + accent),
  inset: (y: 2.5pt),
  {
    chapter-mark(chapter.title, chapter.part)
    block(
      width: 100%,
      fill: tint,
      stroke: (y: 0.5pt + accent),
      inset: (x: 1em, top: 1.3em, bottom: 1.7em),
      align(center, {
        block(below: 1.1em, text(
          1.2em,
          fill: accent,
          tracking: 0.1em,
          "— " + numbering("I", chapter.opens) + " —",
        ))
        show heading: set text(sheet.size * 2.7)
        show heading: set block(spacing: 0pt)
        heading(level: 1, chapter.part)
      }),
    )
  },
)

#let chapter-title(title) = block(width: 100%, below: 1.5em, sticky: true, breakable: false, {
  show heading: set text(sheet.size * 2.05)
  show heading: set block(spacing: 0pt)
  title
  block(above: 0.65em, line(length: 100%, stroke: 0.9pt + accent))
})

#let opening(chapter, levels) = {
  let mark = chapter-mark(chapter.title, chapter.part)
  let title = named(heading(level: 1 + levels, supplement: [chapter], chapter.title), chapter.id)
  if chapter.opens != none { part-opening(chapter) } else if chapter.part != "" {
    block(below: 0.9em, sticky: true, breakable: false, mark + caps(chapter.part, fill: quiet))
  }
  chapter-title(if chapter.part == "" { mark } + title)
}

// A chapter starts on the page where the last one ended, if this much of it is left.
#let room-to-start = (chapter: 0.24, part: 0.42, wide: 0.36, long: 0.6)
#let room-for(kind) = needs-room(page-height * room-to-start.at(kind), above: 3.6em)

#let whole(chapter) = {
  let levels = int(chapter.part != "")
  let begins = "is-continued" not in chapter // from the segment before
  if begins {
    if chapter.starts-page { pagebreak(weak: true) }
    room-for(if is-long(chapter) { "long" } else if chapter.opens != none { "part" } else if (
      is-wide(chapter)
    ) { "wide" } else { "chapter" })
  }
  for (at, nodes) in between-breaks(chapter.body).enumerate() {
    let body = {
      if at == 0 and begins { opening(chapter, levels) }
      show heading: set text(sheet.size * 1.1)
      show heading: set block(above: sheet.size * 1.9, below: 0.7em)
      show heading.where(level: 2 + levels): set text(sheet.size * 1.35)
      chapter-text(nodes, chapter, levels)
    }
    if at > 0 { pagebreak(weak: true) }
    if is-wide(chapter) and (at == 0 or nodes != ()) { widened(body) } else { body }
  }
}

#if segment == none or is-front {
  title-page(data)
  if data.contents-depth != 0 {
    chapter-title(heading(outlined: false, bookmarked: true, words.contents))
  }
  contents(data)
  pagebreak(weak: true)
} else { counter(footnote).update(segment.footnotes-before) }

// The first segment has the headings of all the others, unseen, for the contents to list.
#let only-headings(chapter) = {
  let levels = int(chapter.part != "")
  show heading: none
  if chapter.opens != none { heading(level: 1, chapter.part) }
  heading(level: 1 + levels, supplement: [chapter], chapter.title)
  prose(chapter.body, around: (..surroundings, levels: levels))
}

#if is-front { chapter-mark("", "") + par[This page is left out, with all that follows it.] }
#data.chapters.map(if is-front { only-headings } else { whole }).join()

#if data.index != () and is-front {
  only-headings((title: words.index, part: "", opens: none, body: ()))
} else if data.index != () {
  room-for("wide")
  widened({
    chapter-title(chapter-mark(words.index, "") + heading(supplement: [chapter], words.index))
    index(data.index)
  })
}

#if segment != none [#metadata(report)<report>]
