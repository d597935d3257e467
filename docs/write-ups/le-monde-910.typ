#set page(paper: "a4", margin: (x: 2.6cm, y: 2.5cm), numbering: "1")
// Written by winproof, which replaces this file until it is edited. Checksums: 5b18c8bc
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
#set document(title: "Le Monde puzzle 910", date: none)

#headline[Le Monde puzzle 910]

Two players, A and B, take turns to claim one of the numbers from 1 to $n$, and A goes first. A number can be claimed only once, and nobody may claim a neighbour of a number that they already hold. Whoever cannot move loses. Who wins for $n = 2026$, and who wins in general?

This was puzzle 910 in #emph[Le Monde];.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"55\" viewBox=\"0 0 440 55\" role=\"img\" aria-label=\"The start.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"6.0\" y=\"6.0\" width=\"428.0\" height=\"43.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"23.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">2026 x free</text>\n<text x=\"220.0\" y=\"40.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">A to move</text>\n</svg>\n"), 68%, "The start."), caption: "The start.");

#heading(level: 1)[The rules]#label("section:the-rules")

The game is played on a row of cells, numbered from 1 on the left. Each cell is free, A or B. Two players take turns. A move goes like this:

#strong[mark];: Pick a cell #emph[i];, such that cell #emph[i]; is free, cell (#emph[i]; − 1) is not the mover's mark and cell (#emph[i]; \+ 1) is not the mover's mark. Then change cell #emph[i]; to the mover's mark.

No move may go beyond the edge. A player who cannot move #strong[loses];.

A moves first, and B second. Play starts from a row of 2,026 cells, all free. #strong[Who wins?];

#heading(level: 1)[The rules as written]#label("section:the-rules-as-written")

These lines say the same in the form that the proof is checked against.

#raw(block: true, "game \"Le Monde puzzle 910\"\nplayers A, B\nrow of free, A, B\nmove mark: cell[i] -> mover  for i in 1..length  if cell[i] == free and cell[i - 1] != mover and cell[i + 1] != mover")

#emph[The answer is on the next page.]
#pagebreak()

#heading(level: 1)[The answer]#label("section:the-answer")

#strong[B wins, moving second.]; From a row of 2,026 cells, all free, B can force a win, whatever A does.

More is proved, with A moving first:

#list(
  [In every position, if it is A's turn, and #emph[alternating]; holds, and the number of cells that are not free is even, and (cell 1 is B or cell (the number of cells) is B), then the player to move loses.],
  [B wins from a row of #emph[n]; “free” cells whenever #emph[n]; ≥ 2.],
)

Here:

#list(
  [“#emph[alternating]; holds” means that for every #emph[i]; and #emph[j]; from 1 to the number of cells such that next(#emph[i];, #emph[j];) holds, cell #emph[i]; is not the same as cell #emph[j];.],
  [“next(#emph[i];, #emph[j];) holds” means that #emph[i]; \< #emph[j];, and cell #emph[i]; is A or B, and cell #emph[j]; is A or B, and (for every #emph[k]; from #emph[i]; \+ 1 to #emph[j]; − 1, cell #emph[k]; is free).],
)

#heading(level: 1)[The rule]#label("section:the-rule")

Call a position #emph[good]; if all of these hold:

#list(
  [it is A's turn.],
  [#emph[alternating]; holds.],
  [the number of cells that are not free is even.],
  [cell 1 is B or cell (the number of cells) is B.],
)

The plan has no need of other positions, and says nothing of who wins them.

#heading(level: 1)[The strategy]#label("section:the-strategy")

#strong[To win, leave a good position every time.]; Whatever your opponent then does, you can win at once, or make it good again.

#strong[The opening.]; A start need not be good, so the first few moves go to making it so. The certificate has those too, for every start that it settles. Here is one way in from a row of 9 cells, all free, where you move second. A row is written with “.” for free.

#raw(block: true, "start     . . . . . . . . .\nopponent  . . . . A . . . .\nyou       B . . . A . . . .")

#heading(level: 1)[Why it works]#label("section:why-it-works")

#enum(start: 1,
  [#strong[There is always a reply.]; Every move that your opponent can make from a good position either ends the game in your favour, or can be answered by a move that ends it so or leaves a good position. The checker has shown this for every size at once, and not by trying examples.],
  [#strong[Play cannot go on for ever.]; There is always such a reply that, with the move before it, makes the row come earlier in a dictionary of all the rows of its length (read from the left, with B before A before free). Where you have a choice, take one that does.],
)

So the game ends, and it can end only in your favour.

For example, \[B . . . A . . . .\] is good. On the left is what each of your opponent's moves from it would leave, and on the right what your reply leaves.

#raw(block: true, "B A . . A . . . .   →   B A B . A . . . .\nB . A . A . . . .   →   B . A B A . . . .\nB . . . A . A . .   →   B . . . A B A . .\nB . . . A . . A .   →   B . . . A B . A .\nB . . . A . . . A   →   B . . . A B . . A")

#heading(level: 1)[A sample game]#label("section:a-sample-game")

For a short game, start from a row of 9 cells, all free. A row is written with “.” for free.

#enum(start: 1,
  [A plays cell 5. That leaves \[. . . . A . . . .\].],
  [B plays cell 1. That leaves #strong[\[B . . . A . . . .\]];.],
  [A plays cell 8. That leaves \[B . . . A . . A .\].],
  [B plays cell 6. That leaves #strong[\[B . . . A B . A .\]];.],
  [A plays cell 3. That leaves \[B . A . A B . A .\].],
  [B plays cell 9. That leaves #strong[\[B . A . A B . A B\]];.],
)

The game is over, and B has won.

#heading(level: 1)[With a pencil]#label("section:with-a-pencil")

B wins for every $n \u{2265} 2$, and needs only one idea: keep the claimed numbers #emph[alternating];, so that from left to right their owners read A, B, A, B or B, A, B, A.

B opens by taking an end of the row: whichever end A has left free. From then on, each move of A's puts two of A's numbers in a row with none of B's between them. They cannot be neighbours, so there is a free number between them, and B takes it. It has A's numbers for its nearest claimed ones on both sides, so B is allowed to.

That covers every move, because the alternating row has as many numbers of each player, and ends in B's on one side and in A's on the other. So wherever A moves, the nearest claimed number on one side is A's own. B therefore always has a move, and it is A who runs out.

#heading(level: 1)[Why this is a proof]#label("section:why-this-is-a-proof")

This part is for those who want to know what the checker does. It calls a safe position #emph[losing];, as the player about to move from it loses against best play. A certificate has to say which positions are losing, in a form that can be checked without any cleverness.

#heading(level: 2)[A plan for every size]#label("section:a-plan-for-every-size")

No list could hold a plan for every size, so the certificate describes a set of positions by an #emph[automaton];: a machine with a fixed number of states and no other memory. It reads the cells of a row from the left, however many there are, and says whether the position is in the set. The rules can be turned into such machines too, so a question about all sizes becomes a question about a finite diagram.

A machine with 26 states describes a set that the player about to move loses from, the openings included. The checker confirms that:

#enum(start: 1,
  [a finished game in the set is lost for the player about to move;],
  [every move from the set either loses at once, or has a reply that leads back into the set;],
  [with the move, that reply lowers a measure which cannot fall for ever.],
)

Of a position that is neither in such a set nor one move from it, the checker assumes nothing.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"237\" viewBox=\"0 0 440 237\" role=\"img\" aria-label=\"The first moves of a game. Each of the winner&#39;s leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"6.0\" y=\"24.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">start</text>\n<rect x=\"80.0\" y=\"6.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"10.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<path d=\"M176.0 10.5h162.0v18.0h-162.0zM176.0 10.5v18.0M194.0 10.5v18.0M212.0 10.5v18.0M230.0 10.5v18.0M248.0 10.5v18.0M266.0 10.5v18.0M284.0 10.5v18.0M302.0 10.5v18.0M320.0 10.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"57.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"39.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"43.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"248.0\" y=\"43.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"257.0\" y=\"56.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 43.5h162.0v18.0h-162.0zM176.0 43.5v18.0M194.0 43.5v18.0M212.0 43.5v18.0M230.0 43.5v18.0M248.0 43.5v18.0M266.0 43.5v18.0M284.0 43.5v18.0M302.0 43.5v18.0M320.0 43.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"90.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"72.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"76.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"176.0\" y=\"76.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"185.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 76.5h162.0v18.0h-162.0zM176.0 76.5v18.0M194.0 76.5v18.0M212.0 76.5v18.0M230.0 76.5v18.0M248.0 76.5v18.0M266.0 76.5v18.0M284.0 76.5v18.0M302.0 76.5v18.0M320.0 76.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"123.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"105.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"109.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<rect x=\"284.0\" y=\"109.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"293.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 109.5h162.0v18.0h-162.0zM176.0 109.5v18.0M194.0 109.5v18.0M212.0 109.5v18.0M230.0 109.5v18.0M248.0 109.5v18.0M266.0 109.5v18.0M284.0 109.5v18.0M302.0 109.5v18.0M320.0 109.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"156.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"138.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"142.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<rect x=\"266.0\" y=\"142.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"275.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"293.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 142.5h162.0v18.0h-162.0zM176.0 142.5v18.0M194.0 142.5v18.0M212.0 142.5v18.0M230.0 142.5v18.0M248.0 142.5v18.0M266.0 142.5v18.0M284.0 142.5v18.0M302.0 142.5v18.0M320.0 142.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"189.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"171.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"175.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<rect x=\"212.0\" y=\"175.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"221.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"257.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"275.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"293.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 175.5h162.0v18.0h-162.0zM176.0 175.5v18.0M194.0 175.5v18.0M212.0 175.5v18.0M230.0 175.5v18.0M248.0 175.5v18.0M266.0 175.5v18.0M284.0 175.5v18.0M302.0 175.5v18.0M320.0 175.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"222.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"204.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"208.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"221.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<rect x=\"230.0\" y=\"208.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"239.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"275.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"293.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 208.5h162.0v18.0h-162.0zM176.0 208.5v18.0M194.0 208.5v18.0M212.0 208.5v18.0M230.0 208.5v18.0M248.0 208.5v18.0M266.0 208.5v18.0M284.0 208.5v18.0M302.0 208.5v18.0M320.0 208.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n</svg>\n"), 68%, "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded."), caption: "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded.");

#heading(level: 2)[The rule and the strategy]#label("section:the-rule-and-the-strategy")

The certificate need not spell those out. They were worked out from it, and the same checker proved them before they were printed. #raw("winproof explain le-monde-910.json"); does that again.

#heading(level: 2)[The rules as written, continued]#label("section:the-rules-as-written-continued")

These lines state the answer in the form that the proof is checked against.

#raw(block: true, "def next(i, j) = i < j and cell[i] > free and cell[j] > free and forall k in i + 1..j - 1: cell[k] == free\ndef alternating = forall i in 1..length, j in 1..length: next(i, j) implies cell[i] != cell[j]\nclaim plan: in every position: mover == A and alternating and count % 2 == 0 and (cell[1] == B or cell[length] == B) implies losing\nclaim answer: forall n: n >= 2 implies losing(n x free)")

#heading(level: 1)[Check it yourself]#label("section:check-it-yourself")

You need not trust the program that found the proof. The whole proof is one file, the certificate: #raw("le-monde-910.json");, attached to this PDF (2 KB). A separate, small program from winproof checks it against the rules, and prints what it proves:

#raw(block: true, "winproof-verify le-monde-910.json")

To get both programs, install #link("https://www.rust-lang.org/tools/install")[Rust];, and run these lines in a copy of winproof's source:

#raw(block: true, "cargo install --locked --path .\ncargo install --locked --path verifier")

To avoid trusting even the checker, install the #link("https://lean-lang.org")[Lean 4]; proof assistant, and have it check the proof. It prints nothing when all is well.

#raw(block: true, "winproof export le-monde-910.json --to lean -o Proof.lean\nlean Proof.lean")

#pdf.attach("le-monde-910.json", bytes("{\n  \"format\": \"winproof/1\",\n  \"game\": \"# Le Monde puzzle 910, by way of Xi'an's Og. The players claim numbers of 1..n in turn, never beside one of their own.\\ngame \\\"Le Monde puzzle 910\\\"\\nplayers A, B\\nrow of free, A, B\\nmove mark: cell[i] -> mover  for i in 1..length  if cell[i] == free and cell[i - 1] != mover and cell[i + 1] != mover\\n\\ndef next(i, j) = i < j and cell[i] > free and cell[j] > free and forall k in i + 1..j - 1: cell[k] == free\\ndef alternating = forall i in 1..length, j in 1..length: next(i, j) implies cell[i] != cell[j]\\n\\nstart 2026 x free won by B\\nclaim plan: in every position: mover == A and alternating and count % 2 == 0 and (cell[1] == B or cell[length] == B) implies losing\\nclaim answer: forall n: n >= 2 implies losing(n x free)\\n\",\n  \"evidence\": [\n    {\"kind\": \"invariant\", \"promise\": \"loses\", \"from\": \"left\", \"order\": [2,1,0], \"parts\": [{\"beside\": [1], \"accepting\": [0,2,3,4,6,7,8,10,11,16,18,20,21], \"transitions\": [\n      [1,2,3],\n      [4,2,5],\n      [6,7,8],\n      [9,10,11],\n      [4,12,5],\n      [5,5,5],\n      [13,7,8],\n      [11,7,11],\n      [14,2,11],\n      [15,10,5],\n      [16,7,3],\n      [17,7,11],\n      [12,5,18],\n      [12,7,18],\n      [19,2,5],\n      [15,20,5],\n      [21,7,3],\n      [5,7,5],\n      [19,12,5],\n      [19,12,5],\n      [20,5,15],\n      [20,7,15]\n    ]}, {\"beside\": [2], \"accepting\": [0,2], \"transitions\": [\n      [1,0,2],\n      [3,3,2],\n      [0,0,2],\n      [3,3,3]\n    ]}]}\n  ]\n}\n"), mime-type: "application/json", description: "The certificate")
