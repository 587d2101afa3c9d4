// The rulebook's index. A bold number is where a thing is printed, and the rest are links to it.

#import "style.typ": *
#import "segment.typ": segment, stand-in, target-of, whereabouts
#import "spacing.typ": needs-room

#let index-size = calc.max(smallest, sheet.size * 0.83)

// The last lines stay together, so that one or two never have a page to themselves.
#let kept-together = 12

// Notes a link to `id`, for the index.
#let mention(id) = if id != none [#metadata(id)<mention>]

// A term is found by the alphabet, so a link to it needs no page number.
#let term-link(id, body) = if id == none { body } else {
  context link(
    if segment == none { target-of(id).place } else { stand-in(id) },
    underline(stroke: (paint: accent, thickness: 0.6pt, dash: "dotted"), offset: 2pt, body),
  )
}

// For each id, the first link to it on each page.
#let all-mentions() = {
  if segment != none {
    return for (id, pages) in segment.mentions {
      ((id): pages.map(page => (page: page, place: stand-in(id + "-" + str(page)), is-home: false)))
    } + (:)
  }
  let start = query(<chapter>).map(mark => mark.location().page()).at(0, default: 0)
  let found = (:)
  for mark in query(<mention>) {
    let page = mark.location().page()
    // The contents repeat any link in a heading.
    if page < start { continue }
    if mark.value not in found { found.insert(mark.value, ()) }
    if found.at(mark.value).at(-1, default: (page: 0)).page != page {
      found.at(mark.value).push((page: page, place: mark.location(), is-home: false))
    }
  }
  found
}

// Three or more pages in a row are one run, such as 12–15. A bold page stands alone.
#let runs(places) = {
  let found = ()
  for each in places {
    let last = found.at(-1, default: (none,)).last()
    if last != none and each.page == last.page + 1 and not (each.is-home or last.is-home) {
      found.at(-1).push(each)
    } else { found.push((each,)) }
  }
  found.map(run => if run.len() == 2 { run.chunks(1) } else { (run,) }).sum(default: ())
}

#let page-number(each) = link(each.place, text(
  weight: if each.is-home { "bold" } else { "regular" },
  str(each.page),
))

#let index-line(item, mentions) = {
  let homes = item.ids.map(whereabouts).filter(home => home != none)
  let places = (
    homes.map(home => (..home, is-home: true))
      + item.ids.map(id => mentions.at(id, default: ())).sum()
  )
  let numbers = runs(places.dedup(key: each => each.page).sorted(key: each => each.page)).map(run => (
    page-number(run.first()) + if run.len() > 1 { "\u{2060}–\u{2060}" + page-number(run.last()) }
  ))
  let section = if item.section != "" { text(fill: quiet, " (" + item.section + ")") }
  par(hanging-indent: 1.2em, item.name + section + ",\u{a0}" + numbers.join(", "))
}

#let index-letter(letter) = block(above: 1.3em, below: 0.6em, sticky: true, text(
  1.25em,
  font: heading-font,
  weight: "semibold",
  fill: accent,
  letter,
))

// As many as leave room for nine names in ten, each with a number or two.
#let column-count(letters) = {
  let lengths = letters.map(group => group.items.map(item => item.name.clusters().len())).sum()
  let usual = lengths.sorted().at(calc.floor(lengths.len() * 0.9))
  let width = (usual + 8) * index-size * 0.46 + gutter
  calc.clamp(calc.floor((sheet.width - 2 * sheet.edge + gutter) / width), 2, 4)
}

// About how tall each of `count` columns is. The page numbers are not known yet.
#let column-height(letters, count) = {
  let lines = for group in letters {
    index-letter(group.letter)
    for item in group.items { par(hanging-indent: 1.2em, item.name + ", 00, 00") }
  }
  measure(lines, width: (sheet.width - 2 * sheet.edge + gutter) / count - gutter).height / count
}

#let index(letters) = {
  set text(index-size)
  set par(justify: false, leading: 0.45em, spacing: 0.55em)
  block(below: 1.6em, sticky: true, text(fill: quiet, style: "italic", words.index_key))
  let lines = letters.map(group => 2 + group.items.len())
  let drawn(groups) = context {
    let mentions = all-mentions()
    let left = groups.map(group => group.items.len()).sum(default: 0)
    for group in groups {
      if group.letter != "" { index-letter(group.letter) }
      for item in group.items {
        let line = index-line(item, mentions)
        left -= 1
        if left > 0 and left < kept-together { block(sticky: true, line) } else { line }
      }
    }
  }
  // An index that one page can hold is shared evenly between its columns, with one more if need be.
  context {
    let usual = column-count(letters)
    let counts = if lines.sum() < 400 { (usual, usual + 1) } else { () }
    let count = counts.find(count => column-height(letters, count) < 0.62 * sheet.height)
    if count == none { return columns(usual, gutter: gutter, drawn(letters)) }
    let (shares, done) = (((),) * count, 0)
    for (group, length) in letters.zip(lines) {
      shares.at(calc.floor((done + length / 2) / lines.sum() * count)).push(group)
      done += length
    }
    needs-room(column-height(letters, count) * 1.15)
    grid(columns: (1fr,) * count, column-gutter: gutter, ..shares.map(drawn))
  }
}
