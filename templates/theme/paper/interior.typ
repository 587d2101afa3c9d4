// interior.pdf: the rulebook for a printer. Its page is narrower than the trimmed one by the gutter,
// which is laid out as more bleed on the inside. The trim box is set afterwards.

#import "style.typ": data
#import "segment.typ": segment

// Typst counts a segment's pages from 1, so it has the sides swapped if that page is truly even.
#let spine = if segment != none and calc.odd(segment.pages-before) { "outside" } else { "inside" }

#set page(bleed: ((spine): (data.bleed + data.gutter) * 1pt, rest: data.bleed * 1pt))

// Nobody can click on paper, so a link looks like any other text.
#show link: it => {
  show underline: underlined => underlined.body
  it
}

#include "rulebook.typ"
