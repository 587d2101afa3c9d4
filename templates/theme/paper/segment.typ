// Page numbers and link targets. A long rulebook is set in segments, one run of Typst for each, which
// srdgen then joins. A segment cannot query the others, so it is told what they hold:
//
//   pages-before, footnotes-before   how many the earlier segments have
//   chapter-before                   the title and part of the chapter that was last begun
//   pages, mentions                  for each id that it needs: its page, and the pages that link to it
//   listed                           in the first segment, the page of each heading in the contents

#import "style.typ": data, sheet

#let segment = data.at("segment", default: none)

// The first has only the title page and the contents.
#let is-front = segment != none and "listed" in segment

#let this-page() = here().page() + if segment == none { 0 } else { segment.pages-before }

// A link to this address is given its true target when the segments are joined.
#let stand-in(key) = "srdgen:" + key

// The `page` of `id`, and the `place` for a link to it, or none if it is not printed. A label in a
// table's repeated heading occurs many times, so the first is used.
#let whereabouts(id) = if segment == none {
  let found = query(label(id)).at(0, default: none)
  if found != none { (page: found.location().page(), place: found.location()) }
} else if id in segment.pages { (page: segment.pages.at(id), place: stand-in(id)) }

// For a link, which leads to itself if its target is not printed.
#let target-of(id) = {
  let found = whereabouts(id)
  if found == none { (page: this-page(), place: here()) } else { found }
}

#let is-at-top(mark) = mark.location().position().y < sheet.ends + sheet.size

// What the other segments need to know of this one. It is asked for once the pages are laid out.
#let report() = {
  let page-of(element) = element.location().page()
  let spot(element) = {
    let (page, x, y) = element.location().position()
    (page, x.pt(), (sheet.height - y).pt())
  }
  let first-column = query(<entry>).map(entry => spot(entry).at(1)).at(0, default: none)
  let starts-page(piece) = (
    is-at-top(piece) and (piece.label == <chapter> or spot(piece).at(1) == first-column)
  )
  let ids = query(selector(heading).or(metadata)).filter(each => each.has("label"))
  (
    pages: page-of(query(<report>).first()),
    pieces: query(selector(<chapter>).or(<entry>)).map(piece => (page-of(piece), starts-page(piece))),
    anchors: ids.filter(each => str(each.label).len() == 16).map(each => (str(each.label), spot(each))),
    mentions: query(<mention>).map(mark => (mark.value, spot(mark))),
    listed: query(heading.where(outlined: true)).map(spot),
    bookmarks: query(heading)
      .filter(each => if each.bookmarked == auto { each.outlined } else { each.bookmarked })
      .map(each => (page-of(each), each.level)),
    footnotes: query(footnote).map(page-of).zip(query(<footnote-end>).map(page-of)),
  )
}
