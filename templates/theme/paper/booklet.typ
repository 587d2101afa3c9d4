// booklet.pdf: the half-size rulebook, two pages to a side, in the order for folding.

#import "style.typ": *

// More pages than this will not fold, so a thick book is made of several gatherings.
#let thickest = 64

#show: document-style.with(words.pdf_booklet)
#set page(flipped: true, margin: 0pt)

#let half(number) = if number <= data.pages { image(data.file, page: number, width: 100%) } else {
  []
}

#let sheets = calc.ceil(data.pages / 4)
#let gatherings = calc.ceil(data.pages / thickest)
#for gathering in range(sheets).chunks(calc.ceil(sheets / gatherings)) {
  let (first, last) = (gathering.first() * 4 + 1, gathering.last() * 4 + 4)
  for side in range(gathering.len() * 2) {
    let pair = (last - side, first + side)
    if calc.odd(side) != book.right-to-left { pair = pair.rev() }
    page(for (at, number) in pair.enumerate() {
      place(top + left, dx: at * 50%, box(width: 50%, half(number)))
    })
  }
}
