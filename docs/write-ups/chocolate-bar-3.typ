#set page(paper: "a4", margin: (x: 2.6cm, y: 2.5cm), numbering: "1")
// Written by winproof, which replaces this file until it is edited. Checksums: 4c66352a
#set text(font: "Libertinus Serif", size: 11pt, lang: "en")
#set par(justify: true, leading: 0.62em, spacing: 1em)
#set list(indent: 0.8em)
#set enum(indent: 0.8em)
#set figure(numbering: none, gap: 0.8em)
#set table(stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(190) }), inset: (x: 0.55em, y: 0.42em))
#let accent = rgb("#1d5f8a")
#show link: set text(fill: accent)
#show heading: set text(fill: accent)
#show heading: set block(above: 1.5em, below: 0.8em)
#show figure: set block(above: 1.4em, below: 1.4em)
#show figure.caption: caption => block(width: 85%, text(size: 9.5pt, fill: luma(70), caption.body))
#show table: set text(size: 9.5pt)
#show table: set par(justify: false)
#show table.cell.where(y: 0): strong
#show raw.where(block: true): set par(justify: false)
#show raw.where(block: true): block.with(width: 100%, fill: rgb("#f6f0e4"), inset: 0.9em, radius: 4pt)
#show regex("[^\\s\\p{Cf}]{32,}"): word => word.text.clusters().join(sym.zws)
// Shrinks a part of a formula that is wider than the line.
#let fit(body) = context {
  let (width, room) = (measure(body).width, 15cm)
  if width > room { box(scale(room / width * 100%, reflow: true, body)) } else { body }
}
#let long-formula(body) = align(center, block(par(justify: false, leading: 0.9em, body)))
#let picture(data, width, alt) = context {
  let shape = measure(image(data))
  let is_tall = shape.height > 1.6 * shape.width
  if is_tall { image(data, height: 19cm, alt: alt) } else { image(data, width: width, alt: alt) }
}
#let notes(..items) = block(stroke: (top: 0.3pt), inset: (top: 0.7em), width: 100%, text(size: 9.5pt, enum(..items)))
#let headline(body) = {
  block(below: 0.7em, par(justify: false, text(size: 24pt, weight: "bold", body)))
  line(length: 100%, stroke: 1.2pt + accent)
}
#set document(title: "Chocolate bar, y <= z / 3", date: none)

#headline[Chocolate bar, y \<\= z \/ 3]

A bar of chocolate has one bitter square. To its left lies a strip, one square high. To its right the bar rises in steps, gaining a row for every three columns. Two players take turns to break the bar along a straight groove and eat the part without the bitter square. Whoever is left with the bitter square alone loses.

Three numbers describe the bar: $x$ grooves to the left of the bitter square, $y$ above it and $z$ to its right, with $y \u{2264} class("opening", \u{230a}) z class("normal", upright(\/)) 3 class("closing", \u{230b})$. A move lowers one of them. A break on the right takes the tallest steps with it, so it may lower $y$ too. From which bars does the player to move lose?

#heading(level: 1)[The rules]#label("section:the-rules")

A position is the whole numbers #emph[x];, #emph[y]; and #emph[z];, where #emph[y]; ≤ ⌊#emph[z];\/3⌋. Two players take turns. A move is any one of these:

#list(
  [#strong[left];: Pick a number #emph[w]; from 0 to #emph[x]; − 1. Then change #emph[x]; to #emph[w];.],
  [#strong[top];: Pick a number #emph[w]; from 0 to #emph[y]; − 1. Then change #emph[y]; to #emph[w];.],
  [#strong[right];: Pick a number #emph[w]; from 0 to #emph[z]; − 1. Then do these at once: change #emph[y]; to the smaller of #emph[y]; and ⌊#emph[w];\/3⌋; change #emph[z]; to #emph[w];.],
)

No move may make a number negative, or break the condition above. A player who cannot move #strong[loses];.

Here ⌊#emph[x];⌋ is #emph[x]; rounded down to a whole number.

Play starts from #emph[x]; \= 4, #emph[y]; \= 3 and #emph[z]; \= 13; or from #emph[x]; \= 3, #emph[y]; \= 1 and #emph[z]; \= 4. #strong[Who wins?];

#heading(level: 1)[The rules as written]#label("section:the-rules-as-written")

These lines say the same in the form that the proof is checked against.

#raw(block: true, "game \"Chocolate bar, y <= z / 3\"\ndef k = 3\nstate x, y, z where y <= z / k\nmove left:  x    -> w                 for w in 0..x - 1\nmove top:   y    -> w                 for w in 0..y - 1\nmove right: y, z -> min(y, w / k), w  for w in 0..z - 1")

#emph[The answer is on the next page.]
#pagebreak()

#heading(level: 1)[The answer]#label("section:the-answer")

It depends on the start.

#align(center, block(breakable: false, table(columns: 2, align: (left,left,),
  [Start],
  [With best play],
  [#emph[x]; \= 4, #emph[y]; \= 3 and #emph[z]; \= 13],
  [The first player wins],
  [#emph[x]; \= 3, #emph[y]; \= 1 and #emph[z]; \= 4],
  [The second player wins],
)))

Every position is settled, however large. The player who moves second wins from those that the rule below calls safe, and the player who moves first wins from all others.

#heading(level: 1)[The rule]#label("section:the-rule")

Call a position #emph[safe]; if the player who leaves it can force a win. A position is written (#emph[x];, #emph[y];, #emph[z];). These are safe, and until the game ends the winner needs no others:

#strong[(4, 1, 3), (3, 1, 4), (3, 0, 3), (2, 0, 2), (1, 0, 1) and (0, 0, 0)];

#heading(level: 1)[The strategy]#label("section:the-strategy")

On every turn, leave (4, 1, 3), (3, 1, 4), (3, 0, 3), (2, 0, 2), (1, 0, 1) or (0, 0, 0). If you can reach several of those, any will do.

From #emph[x]; \= 4, #emph[y]; \= 3 and #emph[z]; \= 13, the first player should take 2 from y, and take 10 from z. That leaves #emph[x]; \= 4, #emph[y]; \= 1 and #emph[z]; \= 3.

From #emph[x]; \= 3, #emph[y]; \= 1 and #emph[z]; \= 4, which is safe already, the first player has to spoil it, and the second player follows the strategy.

Here is a reply to everything that you can face:

#align(center, block(breakable: true, table(columns: 2, align: (left,left,),
  [If you face],
  [Leave],
  [(4, 0, 3), (3, 1, 3) or (3, 0, 4)],
  [(3, 0, 3)],
  [(4, 0, 2), (3, 0, 2), (2, 1, 4) or (2, 1, 3)],
  [(2, 0, 2)],
  [(2, 0, 3)],
  [(2, 0, 2)],
  [(4, 0, 1), (3, 0, 1), (2, 0, 1) or (1, 1, 4)],
  [(1, 0, 1)],
  [(1, 1, 3), (1, 0, 3) or (1, 0, 2)],
  [(1, 0, 1)],
  [(4, 0, 0), (3, 0, 0), (2, 0, 0) or (1, 0, 0)],
  [(0, 0, 0)],
  [(0, 1, 4), (0, 1, 3), (0, 0, 3) or (0, 0, 2)],
  [(0, 0, 0)],
  [(0, 0, 1)],
  [(0, 0, 0)],
)))

#heading(level: 1)[Why it works]#label("section:why-it-works")

#enum(start: 1,
  [#strong[Every move from a safe position on the list has a reply that leads back to the list];, unless that move loses the game at once.],
  [#strong[If the game ends at a position on the list, the player who left it has won.];],
  [#strong[The replies never go round in a circle];, so the game does end.],
)

So once you have left a position on the list, you can leave another on every turn, until you have won. The checker has tried every legal move from every position on the list.

#heading(level: 1)[A sample game]#label("section:a-sample-game")

Start from #emph[x]; \= 4, #emph[y]; \= 3 and #emph[z]; \= 13. A position is written (#emph[x];, #emph[y];, #emph[z];).

#enum(start: 1,
  [The first player takes 2 from y, and takes 10 from z. That leaves #strong[(4, 1, 3)];.],
  [The second player takes 1 from x. That leaves (3, 1, 3).],
  [The first player takes 1 from y. That leaves #strong[(3, 0, 3)];.],
  [The second player takes 2 from x. That leaves (1, 0, 3).],
  [The first player takes 2 from z. That leaves #strong[(1, 0, 1)];.],
  [The second player takes 1 from x. That leaves (0, 0, 1).],
  [The first player takes 1 from z. That leaves #strong[(0, 0, 0)];.],
)

The game is over, and the first player has won.

#heading(level: 1)[Why the steps matter]#label("section:why-the-steps-matter")

A rectangular bar is Nim: the player to move loses when the xor of $x$, $y$ and $z$ is 0. With steps that are $k$ columns wide, that is still the rule when $k$ is even. For $k = 3$ it fails almost at once: $3 \, 1 \, 4$ is losing, although its xor is 6.

The strip on the left is a plain Nim heap. So for each $y$ and $z$ exactly one $x$ loses, and that $x$ is the nim\-value of the stepped part. These are the first:

#align(center, block(breakable: false, table(columns: 15, align: (left,left,left,left,left,left,left,left,left,left,left,left,left,left,left,),
  [$y$ down, $z$ across],
  [0],
  [1],
  [2],
  [3],
  [4],
  [5],
  [6],
  [7],
  [8],
  [9],
  [10],
  [11],
  [12],
  [13],
  [#strong[0];],
  [0],
  [1],
  [2],
  [3],
  [4],
  [5],
  [6],
  [7],
  [8],
  [9],
  [10],
  [11],
  [12],
  [13],
  [#strong[1];],
  [],
  [],
  [],
  [4],
  [3],
  [6],
  [5],
  [8],
  [7],
  [10],
  [9],
  [12],
  [11],
  [14],
  [#strong[2];],
  [],
  [],
  [],
  [],
  [],
  [],
  [7],
  [5],
  [9],
  [8],
  [11],
  [10],
  [13],
  [12],
  [#strong[3];],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [11],
  [8],
  [13],
  [10],
  [15],
  [#strong[4];],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [],
  [14],
  [10],
)))

#heading(level: 1)[The rule]#label("section:the-rule-1")

The table has a pattern, but it is one for a machine. Write $x$, $y$ and $z$ in binary, one under another, and read the columns from the left. An automaton with 87 states, which remembers nothing but its state, then says whether the player to move loses. It is right for bars of every size.

Nobody supplied that automaton. #raw("winproof discover chocolate-bar"); solves all small bars, notices which strings of leading digits behave alike, and hands the guess to the verifier. The same search settles wider steps:

#align(center, block(breakable: false, table(columns: 5, align: (left,left,left,left,left,),
  [Columns in a step, $k$],
  [3],
  [5],
  [7],
  [9],
  [States],
  [87],
  [161],
  [257],
  [377],
)))

Each $k$ has its own proof. None of them says anything about all odd $k$ at once.

#heading(level: 1)[Why this is a proof]#label("section:why-this-is-a-proof")

This part is for those who want to know what the checker does. It calls a safe position #emph[losing];, as the player about to move from it loses against best play. A certificate has to say which positions are losing, in a form that can be checked without any cleverness.

#heading(level: 2)[A reply to every move]#label("section:a-reply-to-every-move")

The certificate lists 6 losing positions, with 28 replies: one for each move that can be made from them. The checker works out every legal move for itself, and confirms that:

#enum(start: 1,
  [a listed position where the game is over is lost for the player about to move;],
  [every move from a listed position either loses at once, or has a legal reply that leads back to the list;],
  [following the replies never goes round in a circle.],
)

So a player who faces a listed position faces another on every turn, until the game ends and is lost.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"374\" viewBox=\"0 0 440 374\" role=\"img\" aria-label=\"The strategy begins: every possible move, and its reply. Each reply leaves the second player in a losing position again.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"6.0\" y=\"6.0\" width=\"428.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"23.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">x = 4, y = 3, z = 13</text>\n<path d=\"M16.0 32.0L16.0 60.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M16.0 60.0L19.5 53.0 12.5 53.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"30.0\" y=\"50.5\" text-anchor=\"start\" class=\"accent\" fill=\"#1d5f8a\">First player moves to</text>\n<rect x=\"6.0\" y=\"60.0\" width=\"428.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"77.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 4, y = 1, z = 3</text>\n<text x=\"129.0\" y=\"109.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">Second player may move to</text>\n<text x=\"341.0\" y=\"109.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">First player replies</text>\n<path d=\"M16.0 131.0L35.0 131.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 131.0L28.0 127.5 28.0 134.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"118.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"135.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 0, y = 1, z = 3</text>\n<path d=\"M224.0 131.0L247.0 131.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 131.0L240.0 127.5 240.0 134.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"118.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"135.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 0, y = 0, z = 0</text>\n<path d=\"M16.0 163.0L35.0 163.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 163.0L28.0 159.5 28.0 166.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"150.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"167.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 1, y = 1, z = 3</text>\n<path d=\"M224.0 163.0L247.0 163.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 163.0L240.0 159.5 240.0 166.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"150.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"167.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 1, y = 0, z = 1</text>\n<path d=\"M16.0 195.0L35.0 195.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 195.0L28.0 191.5 28.0 198.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"182.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"199.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 2, y = 1, z = 3</text>\n<path d=\"M224.0 195.0L247.0 195.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 195.0L240.0 191.5 240.0 198.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"182.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"199.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 2, y = 0, z = 2</text>\n<path d=\"M16.0 227.0L35.0 227.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 227.0L28.0 223.5 28.0 230.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"214.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"231.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 3, y = 1, z = 3</text>\n<path d=\"M224.0 227.0L247.0 227.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 227.0L240.0 223.5 240.0 230.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"214.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"231.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 3, y = 0, z = 3</text>\n<path d=\"M16.0 259.0L35.0 259.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 259.0L28.0 255.5 28.0 262.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"246.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"263.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 4, y = 0, z = 0</text>\n<path d=\"M224.0 259.0L247.0 259.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 259.0L240.0 255.5 240.0 262.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"246.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"263.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 0, y = 0, z = 0</text>\n<path d=\"M16.0 291.0L35.0 291.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 291.0L28.0 287.5 28.0 294.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"278.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"295.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 4, y = 0, z = 1</text>\n<path d=\"M224.0 291.0L247.0 291.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 291.0L240.0 287.5 240.0 294.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"278.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"295.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 1, y = 0, z = 1</text>\n<path d=\"M16.0 323.0L35.0 323.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 323.0L28.0 319.5 28.0 326.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"310.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"327.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 4, y = 0, z = 2</text>\n<path d=\"M224.0 323.0L247.0 323.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 323.0L240.0 319.5 240.0 326.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"310.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"327.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 2, y = 0, z = 2</text>\n<path d=\"M16.0 355.0L35.0 355.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 355.0L28.0 351.5 28.0 358.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"342.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"359.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">x = 4, y = 0, z = 3</text>\n<path d=\"M224.0 355.0L247.0 355.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 355.0L240.0 351.5 240.0 358.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"342.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"359.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">x = 3, y = 0, z = 3</text>\n<path d=\"M16 86.0V355.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n</svg>\n"), 68%, "The strategy begins: every possible move, and its reply. Each reply leaves the second player in a losing position again."), caption: "The strategy begins: every possible move, and its reply. Each reply leaves the second player in a losing position again.");

#heading(level: 2)[Every size at once]#label("section:every-size-at-once")

No list could hold every position, so the certificate has an #emph[automaton];: a machine with 87 states and no other memory. It reads the sizes of a position in binary, one column of digits at a time from the highest place, and each column sends it to a next state. It ends in an #emph[accepting]; state exactly when the position is losing.

Addition and comparison can be done by such machines too, so a question about all sizes becomes a question about a finite diagram. In that way, and not by trying examples, the checker confirms that:

#enum(start: 1,
  [a finished game is accepted exactly when the player about to move has lost it;],
  [no move leads from an accepted position to another;],
  [every other unfinished position has a move to an accepted one;],
  [the game ends, because every move lowers a quantity that the certificate names, which cannot go below 0.],
)

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"456\" viewBox=\"0 0 440 456\" role=\"img\" aria-label=\"Of the 87 states, the first that the example below passes through. A label is a column of digits, one from each number, and a double border accepts. Arrows to the others are left out.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<path d=\"M220.0 8.0L220.0 40.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 40.0L223.5 33.0 216.5 33.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"20.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">start</text>\n<path d=\"M237.0 48.0L247.0 48.0Q253.0 48.0 253.0 54.0L253.0 54.0Q253.0 60.0 247.0 60.0L237.0 60.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M237.0 60.0L244.0 63.5 244.0 56.5z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"257.0\" y=\"57.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">000</text>\n<path d=\"M220.0 74.0L220.0 114.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 114.0L223.5 107.0 216.5 107.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"96.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">101</text>\n<path d=\"M220.0 148.0L220.0 188.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 188.0L223.5 181.0 216.5 181.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"170.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">000</text>\n<path d=\"M220.0 222.0L220.0 262.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 262.0L223.5 255.0 216.5 255.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"244.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">011</text>\n<path d=\"M220.0 296.0L220.0 336.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 336.0L223.5 329.0 216.5 329.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"318.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">000</text>\n<path d=\"M220.0 370.0L220.0 410.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 410.0L223.5 403.0 216.5 403.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"392.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">110</text>\n<rect x=\"203.0\" y=\"40.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"0\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"40.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<rect x=\"206.5\" y=\"43.5\" width=\"27.0\" height=\"27.0\" rx=\"5.5\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"61.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">0</text>\n<rect x=\"203.0\" y=\"114.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"4\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"114.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<rect x=\"206.5\" y=\"117.5\" width=\"27.0\" height=\"27.0\" rx=\"5.5\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"135.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">4</text>\n<rect x=\"203.0\" y=\"188.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"7\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"188.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<rect x=\"206.5\" y=\"191.5\" width=\"27.0\" height=\"27.0\" rx=\"5.5\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"209.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">7</text>\n<rect x=\"203.0\" y=\"262.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"21\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"262.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"283.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">21</text>\n<rect x=\"203.0\" y=\"336.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"50\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"336.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"357.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">50</text>\n<rect x=\"203.0\" y=\"410.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"63\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"410.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<rect x=\"206.5\" y=\"413.5\" width=\"27.0\" height=\"27.0\" rx=\"5.5\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"431.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">63</text>\n</svg>\n"), 68%, "Of the 87 states, the first that the example below passes through. A label is a column of digits, one from each number, and a double border accepts. Arrows to the others are left out."), caption: "Of the 87 states, the first that the example below passes through. A label is a column of digits, one from each number, and a double border accepts. Arrows to the others are left out.");

Here it reads #emph[x]; \= 17, #emph[y]; \= 5 and #emph[z]; \= 20, from state 0, and accepts.

#align(center, block(breakable: false, table(columns: 6, align: (left,left,left,left,left,left,),
  [Place],
  [16],
  [8],
  [4],
  [2],
  [1],
  [Digit of 17],
  [1],
  [0],
  [0],
  [0],
  [1],
  [Digit of 5],
  [0],
  [0],
  [1],
  [0],
  [1],
  [Digit of 20],
  [1],
  [0],
  [1],
  [0],
  [0],
  [Next state],
  [#strong[4];],
  [#strong[7];],
  [#strong[21];],
  [#strong[50];],
  [#strong[63];],
)))

#heading(level: 2)[A map of the losing positions]#label("section:a-map-of-the-losing-positions")

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"466\" viewBox=\"0 0 440 466\" role=\"img\" aria-label=\"A square is coloured when some size of z, up to 127, makes a losing position. The colour gives the least such size.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"48.0\" y=\"10.0\" width=\"368.0\" height=\"368.0\" class=\"panel\" fill=\"#f6f0e4\"/>\n<path d=\"M48.5 367.0h10.5v10.5h-10.5z\" fill=\"#60a5cd\"/>\n<path d=\"M60.0 367.0h10.5v10.5h-10.5z\" fill=\"#5aa4c4\"/>\n<path d=\"M71.5 367.0h10.5v10.5h-10.5z\" fill=\"#55a3bc\"/>\n<path d=\"M83.0 367.0h10.5v10.5h-10.5zM94.5 355.5h10.5v10.5h-10.5z\" fill=\"#4fa2b3\"/>\n<path d=\"M94.5 367.0h10.5v10.5h-10.5zM83.0 355.5h10.5v10.5h-10.5z\" fill=\"#4aa1ab\"/>\n<path d=\"M106.0 367.0h10.5v10.5h-10.5zM117.5 355.5h10.5v10.5h-10.5z\" fill=\"#45a1a2\"/>\n<path d=\"M117.5 367.0h10.5v10.5h-10.5zM106.0 355.5h10.5v10.5h-10.5zM129.0 344.0h10.5v10.5h-10.5z\" fill=\"#3fa09a\"/>\n<path d=\"M129.0 367.0h10.5v10.5h-10.5zM140.5 355.5h10.5v10.5h-10.5zM106.0 344.0h10.5v10.5h-10.5z\" fill=\"#3a9f91\"/>\n<path d=\"M140.5 367.0h10.5v10.5h-10.5zM129.0 355.5h10.5v10.5h-10.5zM152.0 344.0h10.5v10.5h-10.5z\" fill=\"#349e89\"/>\n<path d=\"M152.0 367.0h10.5v10.5h-10.5zM163.5 355.5h10.5v10.5h-10.5zM140.5 344.0h10.5v10.5h-10.5zM175.0 332.5h10.5v10.5h-10.5z\" fill=\"#2f9d80\"/>\n<path d=\"M163.5 367.0h10.5v10.5h-10.5zM152.0 355.5h10.5v10.5h-10.5zM175.0 344.0h10.5v10.5h-10.5zM140.5 332.5h10.5v10.5h-10.5z\" fill=\"#2a9d78\"/>\n<path d=\"M175.0 367.0h10.5v10.5h-10.5zM186.5 355.5h10.5v10.5h-10.5zM163.5 344.0h10.5v10.5h-10.5zM198.0 332.5h10.5v10.5h-10.5z\" fill=\"#3c9f70\"/>\n<path d=\"M186.5 367.0h10.5v10.5h-10.5zM175.0 355.5h10.5v10.5h-10.5zM198.0 344.0h10.5v10.5h-10.5zM163.5 332.5h10.5v10.5h-10.5zM209.5 321.0h10.5v10.5h-10.5z\" fill=\"#4ea168\"/>\n<path d=\"M198.0 367.0h10.5v10.5h-10.5zM209.5 355.5h10.5v10.5h-10.5zM186.5 344.0h10.5v10.5h-10.5zM221.0 332.5h10.5v10.5h-10.5zM163.5 321.0h10.5v10.5h-10.5z\" fill=\"#61a360\"/>\n<path d=\"M209.5 367.0h10.5v10.5h-10.5zM198.0 355.5h10.5v10.5h-10.5zM221.0 344.0h10.5v10.5h-10.5zM186.5 332.5h10.5v10.5h-10.5zM232.5 321.0h10.5v10.5h-10.5z\" fill=\"#73a658\"/>\n<path d=\"M221.0 367.0h10.5v10.5h-10.5zM232.5 355.5h10.5v10.5h-10.5zM209.5 344.0h10.5v10.5h-10.5zM244.0 332.5h10.5v10.5h-10.5zM186.5 321.0h10.5v10.5h-10.5zM255.5 309.5h10.5v10.5h-10.5z\" fill=\"#86a850\"/>\n<path d=\"M232.5 367.0h10.5v10.5h-10.5zM221.0 355.5h10.5v10.5h-10.5zM244.0 344.0h10.5v10.5h-10.5zM209.5 332.5h10.5v10.5h-10.5zM255.5 321.0h10.5v10.5h-10.5zM186.5 309.5h10.5v10.5h-10.5z\" fill=\"#98aa48\"/>\n<path d=\"M244.0 367.0h10.5v10.5h-10.5zM255.5 355.5h10.5v10.5h-10.5zM232.5 344.0h10.5v10.5h-10.5zM267.0 332.5h10.5v10.5h-10.5zM221.0 321.0h10.5v10.5h-10.5zM278.5 309.5h10.5v10.5h-10.5z\" fill=\"#aaad40\"/>\n<path d=\"M255.5 367.0h10.5v10.5h-10.5zM244.0 355.5h10.5v10.5h-10.5zM267.0 344.0h10.5v10.5h-10.5zM232.5 332.5h10.5v10.5h-10.5zM278.5 321.0h10.5v10.5h-10.5zM221.0 309.5h10.5v10.5h-10.5zM290.0 298.0h10.5v10.5h-10.5z\" fill=\"#bdaf38\"/>\n<path d=\"M267.0 367.0h10.5v10.5h-10.5zM278.5 355.5h10.5v10.5h-10.5zM255.5 344.0h10.5v10.5h-10.5zM290.0 332.5h10.5v10.5h-10.5zM244.0 321.0h10.5v10.5h-10.5zM301.5 309.5h10.5v10.5h-10.5zM221.0 298.0h10.5v10.5h-10.5z\" fill=\"#cfb130\"/>\n<path d=\"M278.5 367.0h10.5v10.5h-10.5zM267.0 355.5h10.5v10.5h-10.5zM290.0 344.0h10.5v10.5h-10.5zM255.5 332.5h10.5v10.5h-10.5zM301.5 321.0h10.5v10.5h-10.5zM244.0 309.5h10.5v10.5h-10.5zM313.0 298.0h10.5v10.5h-10.5z\" fill=\"#e2b428\"/>\n<path d=\"M290.0 367.0h10.5v10.5h-10.5zM301.5 355.5h10.5v10.5h-10.5zM278.5 344.0h10.5v10.5h-10.5zM313.0 332.5h10.5v10.5h-10.5zM267.0 321.0h10.5v10.5h-10.5zM324.5 309.5h10.5v10.5h-10.5zM244.0 298.0h10.5v10.5h-10.5zM336.0 286.5h10.5v10.5h-10.5z\" fill=\"#e2ac28\"/>\n<path d=\"M301.5 367.0h10.5v10.5h-10.5zM290.0 355.5h10.5v10.5h-10.5zM313.0 344.0h10.5v10.5h-10.5zM278.5 332.5h10.5v10.5h-10.5zM324.5 321.0h10.5v10.5h-10.5zM267.0 309.5h10.5v10.5h-10.5zM336.0 298.0h10.5v10.5h-10.5zM244.0 286.5h10.5v10.5h-10.5z\" fill=\"#e2a528\"/>\n<path d=\"M313.0 367.0h10.5v10.5h-10.5zM324.5 355.5h10.5v10.5h-10.5zM301.5 344.0h10.5v10.5h-10.5zM336.0 332.5h10.5v10.5h-10.5zM290.0 321.0h10.5v10.5h-10.5zM347.5 309.5h10.5v10.5h-10.5zM267.0 298.0h10.5v10.5h-10.5zM359.0 286.5h10.5v10.5h-10.5z\" fill=\"#e29d29\"/>\n<path d=\"M324.5 367.0h10.5v10.5h-10.5zM313.0 355.5h10.5v10.5h-10.5zM336.0 344.0h10.5v10.5h-10.5zM301.5 332.5h10.5v10.5h-10.5zM347.5 321.0h10.5v10.5h-10.5zM290.0 309.5h10.5v10.5h-10.5zM359.0 298.0h10.5v10.5h-10.5zM267.0 286.5h10.5v10.5h-10.5zM370.5 275.0h10.5v10.5h-10.5z\" fill=\"#e29629\"/>\n<path d=\"M336.0 367.0h10.5v10.5h-10.5zM347.5 355.5h10.5v10.5h-10.5zM324.5 344.0h10.5v10.5h-10.5zM359.0 332.5h10.5v10.5h-10.5zM313.0 321.0h10.5v10.5h-10.5zM370.5 309.5h10.5v10.5h-10.5zM301.5 298.0h10.5v10.5h-10.5zM382.0 286.5h10.5v10.5h-10.5zM267.0 275.0h10.5v10.5h-10.5z\" fill=\"#e28f2a\"/>\n<path d=\"M347.5 367.0h10.5v10.5h-10.5zM336.0 355.5h10.5v10.5h-10.5zM359.0 344.0h10.5v10.5h-10.5zM324.5 332.5h10.5v10.5h-10.5zM370.5 321.0h10.5v10.5h-10.5zM313.0 309.5h10.5v10.5h-10.5zM382.0 298.0h10.5v10.5h-10.5zM301.5 286.5h10.5v10.5h-10.5zM393.5 275.0h10.5v10.5h-10.5z\" fill=\"#e2872a\"/>\n<path d=\"M359.0 367.0h10.5v10.5h-10.5zM370.5 355.5h10.5v10.5h-10.5zM347.5 344.0h10.5v10.5h-10.5zM382.0 332.5h10.5v10.5h-10.5zM336.0 321.0h10.5v10.5h-10.5zM393.5 309.5h10.5v10.5h-10.5zM324.5 298.0h10.5v10.5h-10.5zM405.0 286.5h10.5v10.5h-10.5zM301.5 275.0h10.5v10.5h-10.5z\" fill=\"#e2802a\"/>\n<path d=\"M370.5 367.0h10.5v10.5h-10.5zM359.0 355.5h10.5v10.5h-10.5zM382.0 344.0h10.5v10.5h-10.5zM347.5 332.5h10.5v10.5h-10.5zM393.5 321.0h10.5v10.5h-10.5zM336.0 309.5h10.5v10.5h-10.5zM405.0 298.0h10.5v10.5h-10.5zM324.5 286.5h10.5v10.5h-10.5zM301.5 263.5h10.5v10.5h-10.5z\" fill=\"#e2782b\"/>\n<path d=\"M382.0 367.0h10.5v10.5h-10.5zM393.5 355.5h10.5v10.5h-10.5zM370.5 344.0h10.5v10.5h-10.5zM405.0 332.5h10.5v10.5h-10.5zM359.0 321.0h10.5v10.5h-10.5zM347.5 298.0h10.5v10.5h-10.5zM324.5 275.0h10.5v10.5h-10.5z\" fill=\"#e2712b\"/>\n<path d=\"M393.5 367.0h10.5v10.5h-10.5zM382.0 355.5h10.5v10.5h-10.5zM405.0 344.0h10.5v10.5h-10.5zM370.5 332.5h10.5v10.5h-10.5zM359.0 309.5h10.5v10.5h-10.5zM347.5 286.5h10.5v10.5h-10.5zM324.5 263.5h10.5v10.5h-10.5z\" fill=\"#e26a2c\"/>\n<path d=\"M405.0 367.0h10.5v10.5h-10.5zM393.5 344.0h10.5v10.5h-10.5zM382.0 321.0h10.5v10.5h-10.5zM370.5 298.0h10.5v10.5h-10.5zM347.5 275.0h10.5v10.5h-10.5zM324.5 252.0h10.5v10.5h-10.5z\" fill=\"#dd6433\"/>\n<path d=\"M405.0 355.5h10.5v10.5h-10.5zM393.5 332.5h10.5v10.5h-10.5zM382.0 309.5h10.5v10.5h-10.5zM370.5 286.5h10.5v10.5h-10.5zM347.5 263.5h10.5v10.5h-10.5z\" fill=\"#d85e3b\"/>\n<path d=\"M405.0 321.0h10.5v10.5h-10.5zM393.5 298.0h10.5v10.5h-10.5zM382.0 275.0h10.5v10.5h-10.5zM347.5 252.0h10.5v10.5h-10.5z\" fill=\"#d35842\"/>\n<path d=\"M405.0 309.5h10.5v10.5h-10.5zM393.5 286.5h10.5v10.5h-10.5zM382.0 263.5h10.5v10.5h-10.5zM347.5 240.5h10.5v10.5h-10.5z\" fill=\"#ce524a\"/>\n<path d=\"M405.0 275.0h10.5v10.5h-10.5zM382.0 252.0h10.5v10.5h-10.5z\" fill=\"#c94d52\"/>\n<path d=\"M405.0 263.5h10.5v10.5h-10.5zM382.0 240.5h10.5v10.5h-10.5z\" fill=\"#c44759\"/>\n<path d=\"M405.0 252.0h10.5v10.5h-10.5zM382.0 229.0h10.5v10.5h-10.5z\" fill=\"#bf4161\"/>\n<path d=\"M405.0 240.5h10.5v10.5h-10.5z\" fill=\"#ba3b68\"/>\n<path d=\"M405.0 229.0h10.5v10.5h-10.5z\" fill=\"#b53570\"/>\n<path d=\"M405.0 217.5h10.5v10.5h-10.5z\" fill=\"#b03078\"/>\n<text x=\"53.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">0</text>\n<text x=\"43.0\" y=\"376.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">0</text>\n<text x=\"99.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">4</text>\n<text x=\"43.0\" y=\"330.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">4</text>\n<text x=\"145.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">8</text>\n<text x=\"43.0\" y=\"284.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">8</text>\n<text x=\"191.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">12</text>\n<text x=\"43.0\" y=\"238.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">12</text>\n<text x=\"237.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">16</text>\n<text x=\"43.0\" y=\"192.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">16</text>\n<text x=\"283.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">20</text>\n<text x=\"43.0\" y=\"146.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">20</text>\n<text x=\"329.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">24</text>\n<text x=\"43.0\" y=\"100.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">24</text>\n<text x=\"375.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">28</text>\n<text x=\"43.0\" y=\"54.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">28</text>\n<text x=\"232.0\" y=\"412.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">x</text>\n<text x=\"-194.0\" y=\"16.5\" text-anchor=\"middle\" transform=\"rotate(-90)\" class=\"ink\" fill=\"#23201c\">y</text>\n<rect x=\"48.0\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#60a5cd\"/>\n<text x=\"52.5\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">0</text>\n<rect x=\"57.0\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#5aa4c4\"/>\n<rect x=\"66.0\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#55a3bc\"/>\n<rect x=\"74.9\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#4fa2b3\"/>\n<rect x=\"83.9\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#4aa1ab\"/>\n<rect x=\"92.9\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#45a1a2\"/>\n<text x=\"97.4\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">5</text>\n<rect x=\"101.9\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#3fa09a\"/>\n<rect x=\"110.8\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#3a9f91\"/>\n<rect x=\"119.8\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#349e89\"/>\n<rect x=\"128.8\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#2f9d80\"/>\n<rect x=\"137.8\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#2a9d78\"/>\n<text x=\"142.2\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">10</text>\n<rect x=\"146.7\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#3c9f70\"/>\n<rect x=\"155.7\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#4ea168\"/>\n<rect x=\"164.7\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#61a360\"/>\n<rect x=\"173.7\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#73a658\"/>\n<rect x=\"182.6\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#86a850\"/>\n<text x=\"187.1\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">15</text>\n<rect x=\"191.6\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#98aa48\"/>\n<rect x=\"200.6\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#aaad40\"/>\n<rect x=\"209.6\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#bdaf38\"/>\n<rect x=\"218.5\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#cfb130\"/>\n<rect x=\"227.5\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2b428\"/>\n<text x=\"232.0\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">20</text>\n<rect x=\"236.5\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2ac28\"/>\n<rect x=\"245.5\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2a528\"/>\n<rect x=\"254.4\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e29d29\"/>\n<rect x=\"263.4\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e29629\"/>\n<rect x=\"272.4\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e28f2a\"/>\n<text x=\"276.9\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">25</text>\n<rect x=\"281.4\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2872a\"/>\n<rect x=\"290.3\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2802a\"/>\n<rect x=\"299.3\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2782b\"/>\n<rect x=\"308.3\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e2712b\"/>\n<rect x=\"317.3\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#e26a2c\"/>\n<text x=\"321.8\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">30</text>\n<rect x=\"326.2\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#dd6433\"/>\n<rect x=\"335.2\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#d85e3b\"/>\n<rect x=\"344.2\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#d35842\"/>\n<rect x=\"353.2\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#ce524a\"/>\n<rect x=\"362.1\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#c94d52\"/>\n<text x=\"366.6\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">35</text>\n<rect x=\"371.1\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#c44759\"/>\n<rect x=\"380.1\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#bf4161\"/>\n<rect x=\"389.1\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#ba3b68\"/>\n<rect x=\"398.0\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#b53570\"/>\n<rect x=\"407.0\" y=\"426.0\" width=\"9.0\" height=\"12.0\" fill=\"#b03078\"/>\n<text x=\"411.5\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">40</text>\n</svg>\n"), 68%, "A square is coloured when some size of z, up to 127, makes a losing position. The colour gives the least such size."), caption: "A square is coloured when some size of z, up to 127, makes a losing position. The colour gives the least such size.");

#heading(level: 1)[Check it yourself]#label("section:check-it-yourself")

You need not trust the program that found the proof. The whole proof is one file, the certificate: #raw("chocolate-bar-3.json");, attached to this PDF (4 KB). A separate, small program from winproof checks it against the rules, and prints what it proves:

#raw(block: true, "winproof-verify chocolate-bar-3.json")

To get both programs, install #link("https://www.rust-lang.org/tools/install")[Rust];, and run these lines in a copy of winproof's source:

#raw(block: true, "cargo install --locked --path .\ncargo install --locked --path verifier")

To avoid trusting even the checker, install the #link("https://lean-lang.org")[Lean 4]; proof assistant, and have it check the proof. It prints nothing when all is well.

#raw(block: true, "winproof export chocolate-bar-3.json --to lean -o Proof.lean\nlean Proof.lean")

#heading(level: 1)[Sources]#label("section:sources")

#list(
  [S. Nakamura, R. Hanafusa, W. Ogasa, T. Kitagawa and R. Miyadera, "Chocolate games that satisfy the inequality $y \u{2264} class("opening", \u{230a}) z class("normal", upright(\/)) k class("closing", \u{230b})$ for $k = 1 \, 2$ and Grundy numbers", #emph[Visual Mathematics]; 15 (2013). Its abstract calls the extension from $k = 1$ to other odd numbers an open problem.],
  [S. Nakamura and R. Miyadera, "Impartial chocolate bar games", #emph[Integers]; 15 (2015), G4. Its abstract announces the nim\-values for even $k$, and conjectures for the rest.],
)

We do not know whether anyone has solved the odd cases since.

#pdf.attach("chocolate-bar-3.json", bytes("{\n  \"format\": \"winproof/1\",\n  \"game\": \"# Break a stepped chocolate bar along a groove and eat the part without the bitter square; x, y and z count\\n# the grooves to the left of that square, above it and to its right. Whoever is left with the bitter square loses.\\n# Source: S. Nakamura and R. Miyadera, 2015, \\\"Impartial chocolate bar games\\\", which leaves odd k open\\ngame \\\"Chocolate bar, y <= z / 3\\\"\\ndef k = 3\\nstate x, y, z where y <= z / k\\nmove left:  x    -> w                 for w in 0..x - 1\\nmove top:   y    -> w                 for w in 0..y - 1\\nmove right: y, z -> min(y, w / k), w  for w in 0..z - 1\\n\\n# Computed, not quoted.\\nstart 4 3 13 won by first\\nstart 3 1 4 won by second\\n\",\n  \"evidence\": [\n    {\"kind\": \"strategy\", \"nodes\": [\n      [\"4 1 3\",[2,3,4,5,2,3,4,5]],\n      [\"3 1 4\",[2,3,4,2,3,4,5,5]],\n      [\"0 0 0\",[]],\n      [\"1 0 1\",[2,2]],\n      [\"2 0 2\",[2,3,2,3]],\n      [\"3 0 3\",[2,3,4,2,3,4]]\n    ]},\n    {\"kind\": \"losing_set\", \"digits\": \"msd\", \"measure\": [\"x + y + z\"], \"accepting\": [0,4,7,10,14,16,18,23,25,33,34,36,38,45,46,52,56,58,63,68,73,77,82,85], \"transitions\": [\n      [0,1,2,2,3,4,2,2],\n      [2,2,2,2,5,2,2,2],\n      [2,2,2,2,2,2,2,2],\n      [2,6,2,2,2,2,2,2],\n      [7,8,2,2,9,10,11,12],\n      [2,2,2,2,13,2,14,2],\n      [2,15,2,16,2,2,2,17],\n      [18,13,19,20,15,18,21,22],\n      [2,2,2,2,13,2,23,2],\n      [2,15,24,25,2,2,2,26],\n      [18,13,27,28,15,18,29,30],\n      [31,32,2,2,2,33,2,2],\n      [2,34,2,2,35,2,2,2],\n      [2,2,2,2,13,2,36,2],\n      [1,2,2,2,37,5,2,2],\n      [2,15,2,38,2,2,2,2],\n      [39,40,2,2,2,41,2,42],\n      [2,2,2,43,2,2,2,2],\n      [18,13,30,28,15,18,44,30],\n      [2,45,2,2,46,2,47,2],\n      [8,2,2,2,48,13,49,14],\n      [50,51,52,53,2,9,54,55],\n      [2,56,2,57,58,2,59,2],\n      [13,2,20,2,48,13,60,23],\n      [2,2,2,61,2,2,2,2],\n      [15,62,63,64,2,15,65,66],\n      [2,2,2,24,2,2,2,2],\n      [2,56,2,67,68,2,69,2],\n      [13,2,28,2,48,13,67,36],\n      [15,62,25,70,2,15,26,29],\n      [2,56,2,67,68,2,71,2],\n      [2,11,2,2,2,2,2,2],\n      [72,2,2,2,73,74,2,2],\n      [17,75,2,2,2,24,2,31],\n      [34,1,2,2,2,37,2,2],\n      [76,2,2,2,77,78,32,2],\n      [13,2,28,2,48,13,67,36],\n      [45,8,2,2,2,48,2,49],\n      [15,62,38,71,2,15,2,44],\n      [26,79,33,35,2,2,2,39],\n      [40,2,2,2,41,46,80,47],\n      [2,50,81,82,2,2,2,83],\n      [42,47,2,2,43,52,2,2],\n      [2,54,2,2,2,2,2,2],\n      [15,62,38,71,2,15,2,44],\n      [56,13,57,20,2,48,2,60],\n      [51,2,53,2,9,58,84,59],\n      [2,2,2,2,53,2,2,2],\n      [56,13,67,28,2,48,2,67],\n      [2,34,2,2,2,2,2,2],\n      [2,15,61,63,2,2,2,65],\n      [62,2,64,2,15,68,66,69],\n      [55,59,2,2,61,85,11,72],\n      [2,2,2,2,74,2,2,2],\n      [2,65,2,73,2,2,2,17],\n      [86,76,74,2,24,77,75,76],\n      [56,13,67,28,2,48,2,67],\n      [2,45,2,2,2,2,2,2],\n      [62,2,70,2,15,68,29,71],\n      [2,2,2,2,78,2,2,2],\n      [2,56,2,57,2,2,2,2],\n      [2,26,24,77,2,2,2,26],\n      [62,2,71,2,15,68,44,71],\n      [79,40,78,2,2,41,79,80],\n      [2,2,2,2,46,2,47,2],\n      [2,2,2,81,2,2,2,2],\n      [50,51,82,53,2,9,83,84],\n      [2,56,2,67,2,2,2,2],\n      [62,2,71,2,15,68,44,71],\n      [2,2,2,2,58,2,59,2],\n      [2,2,2,2,68,2,69,2],\n      [2,2,2,2,68,2,71,2],\n      [2,2,2,2,35,2,2,2],\n      [39,80,2,2,2,81,2,42],\n      [47,2,2,2,82,53,47,2],\n      [83,84,52,53,2,61,54,55],\n      [59,2,2,2,85,74,59,2],\n      [65,86,85,74,2,24,65,86],\n      [76,2,2,2,77,78,76,2],\n      [26,79,77,78,2,2,26,79],\n      [80,47,2,2,81,82,80,47],\n      [2,83,81,82,2,2,2,83],\n      [84,59,53,2,61,85,84,59],\n      [2,65,61,85,2,2,2,65],\n      [86,76,74,2,24,77,86,76],\n      [79,80,78,2,2,81,79,80],\n      [83,84,82,53,2,61,83,84]\n    ]}\n  ]\n}\n"), mime-type: "application/json", description: "The certificate")
