#set page(paper: "a4", margin: (x: 2.6cm, y: 2.5cm), numbering: "1")
// Written by winproof, which replaces this file until it is edited. Checksums: e58c040e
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
#set document(title: "IMO Shortlist 2015, C4", date: none)

#headline[IMO Shortlist 2015, C4]

Two players, A and B, take turns to choose one of the numbers from 1 to $n$, and A goes first. A number can be chosen only once, and nobody may choose a neighbour of a number that they chose before. If all the numbers get chosen, the game is a draw. Otherwise whoever cannot choose loses. For each $n$, what is the result with best play?

This was problem C4 on the shortlist for the 2015 International Mathematical Olympiad.

#heading(level: 1)[The rules]#label("section:the-rules")

The game is played on a row of cells, numbered from 1 on the left. Each cell is free, A or B. Two players take turns. A move goes like this:

#strong[choose];: Pick a cell #emph[i];, such that cell #emph[i]; is free, cell (#emph[i]; − 1) is not the mover's mark and cell (#emph[i]; \+ 1) is not the mover's mark. Then change cell #emph[i]; to the mover's mark.

No move may go beyond the edge. The game ends when a player cannot move. Then it is a #strong[draw]; if for every #emph[i]; from 1 to the number of cells, cell #emph[i]; is not free. Otherwise that player #strong[loses];.

A moves first, and B second. #strong[From which positions can A force a win?];

#heading(level: 1)[The rules as written]#label("section:the-rules-as-written")

These lines say the same in the form that the proof is checked against.

#raw(block: true, "game \"IMO Shortlist 2015, C4\"\nplayers A, B\nrow of free, A, B\nmove choose: cell[i] -> mover  for i in 1..length  if cell[i] == free and cell[i - 1] != mover and cell[i + 1] != mover\nstuck: drawn if forall i in 1..length: cell[i] != free")

#emph[The answer is on the next page.]
#pagebreak()

#heading(level: 1)[The answer]#label("section:the-answer")

With best play, with A moving first:

#list(
  [In every position, if it is A's turn, and #emph[apart]; holds, and ((cell (the number of cells) is B, and 1 is #emph[ahead];, and spoilt(B, A) holds), or (cell 1 is B, and −1 is #emph[ahead];, and spoilt(A, B) holds)), then the player to move loses.],
  [For every whole number #emph[n]; such that #emph[n]; ≥ 1: if #emph[n]; is 1, 2, 4 or 6, then the game is a draw from a row of #emph[n]; “free” cells; otherwise B wins from a row of #emph[n]; “free” cells.],
)

Here:

#list(
  [“#emph[apart]; holds” means that for every #emph[i]; from 1 to the number of cells, cell #emph[i]; is free or cell #emph[i]; is not the same as cell (#emph[i]; \+ 1).],
  [“#emph[d]; is #emph[ahead];” means that for every #emph[i]; and #emph[j]; from 1 to the number of cells such that extra(#emph[i];, #emph[d];) holds, and extra(#emph[j];, #emph[d];) holds, #emph[i]; \= #emph[j]; and #emph[doubled]; holds.],
  [“spoilt(#emph[odd];, #emph[even];) holds” means that the number of cells is odd, or (there is a number #emph[i]; from 1 to the number of cells such that cell #emph[i]; is #emph[odd]; if #emph[i]; is odd, and otherwise #emph[even];).],
  [“#emph[doubled]; holds” means that there are numbers #emph[i]; and #emph[j]; from 1 to the number of cells such that cell #emph[i]; is A, and cell #emph[j]; is A, and next(#emph[i];, #emph[j];, 1) holds.],
  [“extra(#emph[j];, #emph[d];) holds” means that cell #emph[j]; is B, and it is not true that (there is a number #emph[i]; from 1 to the number of cells such that cell #emph[i]; is A, and next(#emph[i];, #emph[j];, #emph[d];) holds).],
  [“next(#emph[i];, #emph[j];, #emph[d];) holds” means that if #emph[d]; \= 1, then (#emph[i]; \< #emph[j];, and (for every #emph[k]; from #emph[i]; \+ 1 to #emph[j]; − 1, cell #emph[k]; is free)); otherwise #emph[j]; \< #emph[i];, and (for every #emph[k]; from #emph[j]; \+ 1 to #emph[i]; − 1, cell #emph[k]; is free).],
)

#heading(level: 1)[The rule]#label("section:the-rule")

Call a position #emph[good]; if all of these hold:

#list(
  [it is A's turn.],
  [#emph[apart]; holds.],
  [(cell (the number of cells) is B, and 1 is #emph[ahead];, and spoilt(B, A) holds), or (cell 1 is B, and −1 is #emph[ahead];, and spoilt(A, B) holds).],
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

#raw(block: true, "B A . . A . . . .   →   B A B . A . . . .\nB . A . A . . . .   →   B . A B A . . . .\nB . . . A . A . .   →   B . B . A . A . .\nB . . . A . . A .   →   B . B . A . . A .\nB . . . A . . . A   →   B . B . A . . . A")

#heading(level: 1)[A sample game]#label("section:a-sample-game")

For a short game, start from a row of 9 cells, all free. A row is written with “.” for free.

#enum(start: 1,
  [A plays cell 5. That leaves \[. . . . A . . . .\].],
  [B plays cell 1. That leaves #strong[\[B . . . A . . . .\]];.],
  [A plays cell 8. That leaves \[B . . . A . . A .\].],
  [B plays cell 3. That leaves #strong[\[B . B . A . . A .\]];.],
  [A plays cell 2. That leaves \[B A B . A . . A .\].],
  [B plays cell 9. That leaves #strong[\[B A B . A . . A B\]];.],
)

The game is over, and B has won.

#heading(level: 1)[With a pencil]#label("section:with-a-pencil")

The game is drawn for $n = 1 \, 2 \, 4$ and $6$, and B wins for every other $n$.

B first takes an end of the row. After that, A's numbers cut the rest of the row into gaps. No two of A's numbers are neighbours, so each gap between two of them has a free number, and after A's $k$th move there are $k$ gaps to the side of B's end, counting the one that holds it. B has made only $k \u{2212} 1$ moves, so one gap has none of B's numbers, and B can move there. So B is never the one who is stuck.

What remains is to avoid the draw. The row can fill up only as A, B, A, B, … or its mirror image, with as many numbers for each player, since B holds an end and moves second. For odd $n$ that is impossible. For even $n \u{2265} 8$, B has room to spend the second move on a number that the full row would give to A.

#heading(level: 1)[Why this is a proof]#label("section:why-this-is-a-proof")

This part is for those who want to know what the checker does. It calls a safe position #emph[losing];, as the player about to move from it loses against best play. A certificate has to say which positions are losing, in a form that can be checked without any cleverness.

#heading(level: 2)[A plan for every size]#label("section:a-plan-for-every-size")

No list could hold a plan for every size, so the certificate describes a set of positions by an #emph[automaton];: a machine with a fixed number of states and no other memory. It reads the cells of a row from the left, however many there are, and says whether the position is in the set. The rules can be turned into such machines too, so a question about all sizes becomes a question about a finite diagram.

A machine with 150 states describes a set that the player about to move loses from, the openings included. The checker confirms that:

#enum(start: 1,
  [a finished game in the set is lost for the player about to move;],
  [every move from the set either loses at once, or has a reply that leads back into the set;],
  [with the move, that reply lowers a measure which cannot fall for ever.],
)

A machine with 76 states describes a set that the player about to move cannot win from. The checker confirms that no finished game in it is won for that player, and that every move from it either ends the game without a win, or has a reply that leads back into the set.

Of a position that is neither in such a set nor one move from it, the checker assumes nothing.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"237\" viewBox=\"0 0 440 237\" role=\"img\" aria-label=\"The first moves of a game. Each of the winner&#39;s leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"6.0\" y=\"24.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">start</text>\n<rect x=\"80.0\" y=\"6.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"10.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<path d=\"M176.0 10.5h162.0v18.0h-162.0zM176.0 10.5v18.0M194.0 10.5v18.0M212.0 10.5v18.0M230.0 10.5v18.0M248.0 10.5v18.0M266.0 10.5v18.0M284.0 10.5v18.0M302.0 10.5v18.0M320.0 10.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"57.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"39.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"43.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"248.0\" y=\"43.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"257.0\" y=\"56.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 43.5h162.0v18.0h-162.0zM176.0 43.5v18.0M194.0 43.5v18.0M212.0 43.5v18.0M230.0 43.5v18.0M248.0 43.5v18.0M266.0 43.5v18.0M284.0 43.5v18.0M302.0 43.5v18.0M320.0 43.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"90.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"72.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"76.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"176.0\" y=\"76.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"185.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 76.5h162.0v18.0h-162.0zM176.0 76.5v18.0M194.0 76.5v18.0M212.0 76.5v18.0M230.0 76.5v18.0M248.0 76.5v18.0M266.0 76.5v18.0M284.0 76.5v18.0M302.0 76.5v18.0M320.0 76.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"123.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"105.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"109.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<rect x=\"284.0\" y=\"109.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"293.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 109.5h162.0v18.0h-162.0zM176.0 109.5v18.0M194.0 109.5v18.0M212.0 109.5v18.0M230.0 109.5v18.0M248.0 109.5v18.0M266.0 109.5v18.0M284.0 109.5v18.0M302.0 109.5v18.0M320.0 109.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"156.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"138.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"142.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<rect x=\"212.0\" y=\"142.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"221.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"293.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 142.5h162.0v18.0h-162.0zM176.0 142.5v18.0M194.0 142.5v18.0M212.0 142.5v18.0M230.0 142.5v18.0M248.0 142.5v18.0M266.0 142.5v18.0M284.0 142.5v18.0M302.0 142.5v18.0M320.0 142.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"189.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"171.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"175.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<rect x=\"194.0\" y=\"175.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"203.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"221.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"293.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 175.5h162.0v18.0h-162.0zM176.0 175.5v18.0M194.0 175.5v18.0M212.0 175.5v18.0M230.0 175.5v18.0M248.0 175.5v18.0M266.0 175.5v18.0M284.0 175.5v18.0M302.0 175.5v18.0M320.0 175.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"222.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"204.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"208.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"203.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<text x=\"221.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"257.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<rect x=\"266.0\" y=\"208.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"275.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"warm\" fill=\"#b4480f\">B</text>\n<text x=\"293.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">A</text>\n<path d=\"M176.0 208.5h162.0v18.0h-162.0zM176.0 208.5v18.0M194.0 208.5v18.0M212.0 208.5v18.0M230.0 208.5v18.0M248.0 208.5v18.0M266.0 208.5v18.0M284.0 208.5v18.0M302.0 208.5v18.0M320.0 208.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n</svg>\n"), 68%, "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded."), caption: "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “free”. The cells that a move changed are shaded.");

#heading(level: 2)[The rule and the strategy]#label("section:the-rule-and-the-strategy")

The certificate need not spell those out. They were worked out from it, and the same checker proved them before they were printed. #raw("winproof explain imo-shortlist-2015-c4.json"); does that again.

#heading(level: 2)[The rules as written, continued]#label("section:the-rules-as-written-continued")

These lines state the answer in the form that the proof is checked against.

#raw(block: true, "def next(i, j, d) = if d == 1 then i < j and forall k in i + 1..j - 1: cell[k] == free else j < i and forall k in j + 1..i - 1: cell[k] == free\ndef extra(j, d) = cell[j] == B and not exists i in 1..length: cell[i] == A and next(i, j, d)\ndef apart = forall i in 1..length: cell[i] == free or cell[i] != cell[i + 1]\ndef doubled = exists i in 1..length, j in 1..length: cell[i] == A and cell[j] == A and next(i, j, 1)\ndef ahead(d) = forall i in 1..length, j in 1..length: extra(i, d) and extra(j, d) implies i == j and doubled\ndef spoilt(odd, even) = length % 2 == 1 or exists i in 1..length: cell[i] == if i % 2 == 1 then odd else even\nclaim plan: in every position: mover == A and apart\n    and (cell[length] == B and ahead(1) and spoilt(B, A) or cell[1] == B and ahead(-1) and spoilt(A, B)) implies losing\nclaim answer: forall n: n >= 1 implies if n in {1, 2, 4, 6} then drawn(n x free) else losing(n x free)")

#heading(level: 1)[Check it yourself]#label("section:check-it-yourself")

You need not trust the program that found the proof. The whole proof is one file, the certificate: #raw("imo-shortlist-2015-c4.json");, attached to this PDF (7 KB). A separate, small program from winproof checks it against the rules, and prints what it proves:

#raw(block: true, "winproof-verify imo-shortlist-2015-c4.json")

To get both programs, install #link("https://www.rust-lang.org/tools/install")[Rust];, and run these lines in a copy of winproof's source:

#raw(block: true, "cargo install --locked --path .\ncargo install --locked --path verifier")

To avoid trusting even the checker, install the #link("https://lean-lang.org")[Lean 4]; proof assistant, and have it check the proof. It prints nothing when all is well.

#raw(block: true, "winproof export imo-shortlist-2015-c4.json --to lean -o Proof.lean\nlean Proof.lean")

#pdf.attach("imo-shortlist-2015-c4.json", bytes("{\n  \"format\": \"winproof/1\",\n  \"game\": \"# IMO Shortlist 2015, C4. Choose unused numbers of 1..n, never next to one of your own. If all are chosen it is a draw,\\n# and otherwise whoever cannot choose loses.\\ngame \\\"IMO Shortlist 2015, C4\\\"\\nplayers A, B\\nrow of free, A, B\\nmove choose: cell[i] -> mover  for i in 1..length  if cell[i] == free and cell[i - 1] != mover and cell[i + 1] != mover\\nstuck: drawn if forall i in 1..length: cell[i] != free\\n\\n# Going by d = 1 or -1, j is the next mark after i.\\ndef next(i, j, d) = if d == 1 then i < j and forall k in i + 1..j - 1: cell[k] == free else j < i and forall k in j + 1..i - 1: cell[k] == free\\ndef extra(j, d) = cell[j] == B and not exists i in 1..length: cell[i] == A and next(i, j, d)\\ndef apart = forall i in 1..length: cell[i] == free or cell[i] != cell[i + 1]\\ndef doubled = exists i in 1..length, j in 1..length: cell[i] == A and cell[j] == A and next(i, j, 1)\\ndef ahead(d) = forall i in 1..length, j in 1..length: extra(i, d) and extra(j, d) implies i == j and doubled\\n# The row can no longer fill up as A, B, A, B, …, or as its mirror image.\\ndef spoilt(odd, even) = length % 2 == 1 or exists i in 1..length: cell[i] == if i % 2 == 1 then odd else even\\n\\nclaim plan: in every position: mover == A and apart\\n    and (cell[length] == B and ahead(1) and spoilt(B, A) or cell[1] == B and ahead(-1) and spoilt(A, B)) implies losing\\nclaim answer: forall n: n >= 1 implies if n in {1, 2, 4, 6} then drawn(n x free) else losing(n x free)\\n\",\n  \"evidence\": [\n    {\"kind\": \"invariant\", \"promise\": \"loses\", \"from\": \"left\", \"order\": [2,1,0], \"parts\": [{\"beside\": [1], \"accepting\": [5,7,13,16,17,18,23,24,28,30,39,43,44,46,50,51,55,57,59,64,65,74,75,78,79,82,83,97,103,104,110,112,116,122,123,124,125,126,127,128,130,131,133,134,135,136,139,141], \"transitions\": [\n      [1,2,3],\n      [4,5,6],\n      [7,8,9],\n      [10,11,12],\n      [13,14,15],\n      [16,17,18],\n      [19,20,21],\n      [22,23,18],\n      [24,8,12],\n      [25,26,12],\n      [27,28,29],\n      [30,8,31],\n      [32,8,12],\n      [33,34,6],\n      [35,21,36],\n      [15,37,21],\n      [38,39,18],\n      [24,17,24],\n      [40,5,24],\n      [6,37,21],\n      [41,21,6],\n      [21,21,21],\n      [42,39,36],\n      [43,17,44],\n      [32,17,24],\n      [45,5,6],\n      [46,8,9],\n      [47,48,49],\n      [50,17,51],\n      [52,53,21],\n      [54,55,51],\n      [56,11,12],\n      [21,17,21],\n      [57,14,15],\n      [58,21,59],\n      [60,61,59],\n      [62,14,21],\n      [63,21,15],\n      [58,39,59],\n      [64,17,65],\n      [66,5,15],\n      [67,68,15],\n      [69,61,59],\n      [70,23,65],\n      [71,23,24],\n      [62,14,15],\n      [72,23,18],\n      [73,74,29],\n      [75,21,76],\n      [49,77,21],\n      [78,79,51],\n      [80,28,24],\n      [29,77,21],\n      [81,21,29],\n      [75,79,76],\n      [82,17,83],\n      [84,28,29],\n      [85,34,6],\n      [58,86,59],\n      [66,34,21],\n      [35,86,36],\n      [87,21,88],\n      [45,34,6],\n      [63,89,15],\n      [90,39,65],\n      [91,39,24],\n      [66,34,15],\n      [41,89,6],\n      [92,21,93],\n      [94,86,36],\n      [87,39,88],\n      [95,39,93],\n      [35,39,36],\n      [96,48,49],\n      [97,21,98],\n      [99,100,98],\n      [101,48,21],\n      [102,21,49],\n      [97,79,98],\n      [103,17,104],\n      [105,28,49],\n      [106,107,49],\n      [108,55,104],\n      [109,55,24],\n      [101,48,49],\n      [110,14,15],\n      [111,21,112],\n      [113,61,112],\n      [114,61,21],\n      [115,21,116],\n      [111,39,112],\n      [117,39,116],\n      [118,68,116],\n      [119,68,21],\n      [120,61,59],\n      [114,61,116],\n      [121,74,29],\n      [97,122,98],\n      [105,74,21],\n      [75,122,76],\n      [123,21,124],\n      [84,74,29],\n      [102,125,49],\n      [126,79,104],\n      [127,79,24],\n      [105,74,49],\n      [81,125,29],\n      [128,21,129],\n      [123,79,124],\n      [130,79,129],\n      [131,34,6],\n      [111,86,112],\n      [117,86,21],\n      [87,86,88],\n      [95,86,93],\n      [115,89,116],\n      [132,89,21],\n      [117,86,116],\n      [92,89,93],\n      [93,89,21],\n      [94,86,133],\n      [96,134,49],\n      [135,21,136],\n      [137,100,136],\n      [138,100,21],\n      [139,21,140],\n      [135,79,136],\n      [141,79,140],\n      [142,107,140],\n      [143,107,21],\n      [138,100,140],\n      [110,14,15],\n      [132,89,21],\n      [62,14,21],\n      [75,21,76],\n      [135,122,136],\n      [141,122,21],\n      [123,122,124],\n      [130,122,129],\n      [139,125,140],\n      [140,125,21],\n      [141,122,140],\n      [128,125,129],\n      [129,125,21]\n    ]}, {\"beside\": [2], \"accepting\": [4,5], \"transitions\": [\n      [1,0,2],\n      [3,3,4],\n      [5,0,2],\n      [3,3,3],\n      [5,5,4],\n      [1,5,4]\n    ]}]},\n    {\"kind\": \"invariant\", \"promise\": \"cannot win\", \"parts\": [{\"beside\": [1], \"accepting\": [1,4,9,11,27,32,33,36,41], \"transitions\": [\n      [1,2,3],\n      [4,5,6],\n      [7,8,9],\n      [10,11,8],\n      [12,13,14],\n      [15,8,16],\n      [17,18,8],\n      [19,20,21],\n      [8,8,8],\n      [22,19,8],\n      [23,24,25],\n      [26,8,23],\n      [27,28,29],\n      [28,8,27],\n      [29,30,8],\n      [31,8,27],\n      [32,31,8],\n      [29,8,8],\n      [33,8,29],\n      [28,8,33],\n      [8,8,28],\n      [34,28,8],\n      [34,28,29],\n      [35,36,8],\n      [32,8,35],\n      [8,37,8],\n      [32,31,35],\n      [38,39,8],\n      [39,8,8],\n      [8,38,8],\n      [38,8,8],\n      [39,8,38],\n      [38,39,40],\n      [8,39,8],\n      [8,39,8],\n      [40,38,8],\n      [38,8,40],\n      [40,8,8],\n      [41,8,8],\n      [8,8,41],\n      [8,41,8],\n      [8,8,8]\n    ]}, {\"beside\": [2], \"accepting\": [2,5,7,22,26,28,29,33], \"transitions\": [\n      [1,2,3],\n      [4,5,6],\n      [7,8,9],\n      [10,11,8],\n      [12,8,13],\n      [14,8,12],\n      [13,15,8],\n      [16,17,12],\n      [8,8,8],\n      [18,19,8],\n      [13,8,8],\n      [20,8,13],\n      [21,22,8],\n      [8,21,8],\n      [23,24,8],\n      [25,8,8],\n      [26,24,25],\n      [27,8,28],\n      [25,22,8],\n      [29,8,25],\n      [8,22,8],\n      [30,8,8],\n      [8,8,30],\n      [8,8,30],\n      [8,8,31],\n      [30,31,8],\n      [31,8,30],\n      [32,8,31],\n      [31,32,8],\n      [31,32,30],\n      [8,33,8],\n      [33,8,8],\n      [8,8,33],\n      [8,8,8]\n    ]}]}\n  ]\n}\n"), mime-type: "application/json", description: "The certificate")
