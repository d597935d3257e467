#set page(paper: "a4", margin: (x: 2.6cm, y: 2.5cm), numbering: "1")
// Written by winproof, which replaces this file until it is edited. Checksums: 41259e37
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
#set document(title: "The Y2K game", date: none)

#headline[The Y2K game]

Two players take turns to write an S or an O in an empty square of a row of 2000. Whoever first makes three neighbouring squares spell SOS wins. If the row fills up without that, the game is a draw. Show that the second player can force a win.

This was problem 5 of the 1999 USA Mathematical Olympiad, where it is called the Y2K game.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"38\" viewBox=\"0 0 440 38\" role=\"img\" aria-label=\"The start.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"6.0\" y=\"6.0\" width=\"428.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"23.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">2000 x empty</text>\n</svg>\n"), 68%, "The start."), caption: "The start.");

#heading(level: 1)[The rules]#label("section:the-rules")

The game is played on a row of cells, numbered from 1 on the left. Each cell is empty, S or O. Two players take turns. A move goes like this:

#strong[write];: Pick a cell #emph[i];, and a number #emph[letter]; equal to S or O, such that cell #emph[i]; is empty. Then change cell #emph[i]; to #emph[letter];.

No move may go beyond the edge. If there is a number #emph[i]; from 1 to the number of cells such that reads(#emph[i];, S, O, S) holds, the game is over, and the player who has just moved #strong[wins];. Apart from that, the game ends when a player cannot move. Then it is a #strong[draw];.

Here “reads(#emph[i];, #emph[a];, #emph[b];, #emph[c];) holds” means that cell #emph[i]; is #emph[a];, cell (#emph[i]; \+ 1) is #emph[b]; and cell (#emph[i]; \+ 2) is #emph[c];.

Play starts from a row of 2,000 cells, all empty. #strong[Who wins?];

#heading(level: 1)[The rules as written]#label("section:the-rules-as-written")

These lines say the same in the form that the proof is checked against.

#raw(block: true, "game \"The Y2K game\"\nrow of empty, S, O\ndef reads(i, a, b, c) = cell[i] == a and cell[i + 1] == b and cell[i + 2] == c\nmove write: cell[i] -> letter  for i in 1..length, letter in {S, O}  if cell[i] == empty\nlose if exists i in 1..length: reads(i, S, O, S)\nstuck: drawn")

#emph[The answer is on the next page.]
#pagebreak()

#heading(level: 1)[The answer]#label("section:the-answer")

#strong[The second player wins.]; From a row of 2,000 cells, all empty, the second player can force a win, whatever the first player does.

More is proved:

#list(
  [In every position, if #emph[trap]; holds, #emph[quiet]; holds and #emph[blanks]; is even, then the player to move loses.],
  [The second player wins from a row of #emph[n]; “empty” cells whenever #emph[n]; ≥ 16 and #emph[n]; is even.],
  [The first player wins from a row of #emph[n]; “empty” cells whenever #emph[n]; ≥ 7 and #emph[n]; is odd.],
)

Here:

#list(
  [“#emph[trap]; holds” means that there is a number #emph[i]; from 1 to the number of cells such that reads(#emph[i];, S, empty, empty) holds, and cell (#emph[i]; \+ 3) is S.],
  [“#emph[quiet]; holds” means that it is not true that (there is a number #emph[i]; from 1 to the number of cells such that reads(#emph[i];, empty, O, S) holds, or reads(#emph[i];, S, empty, S) holds, or reads(#emph[i];, S, O, empty) holds).],
  [#emph[blanks]; is the number of values of #emph[i]; from 1 to the number of cells for which cell #emph[i]; is empty.],
  [“reads(#emph[i];, #emph[a];, #emph[b];, #emph[c];) holds” means that cell #emph[i]; is #emph[a];, cell (#emph[i]; \+ 1) is #emph[b]; and cell (#emph[i]; \+ 2) is #emph[c];.],
)

#heading(level: 1)[The rule]#label("section:the-rule")

Call a position #emph[good]; if all of these hold:

#list(
  [#emph[trap]; holds.],
  [#emph[quiet]; holds.],
  [#emph[blanks]; is even.],
)

The plan has no need of other positions, and says nothing of who wins them.

#heading(level: 1)[The strategy]#label("section:the-strategy")

#strong[To win, leave a good position every time.]; Whatever your opponent then does, you can win at once, or make it good again.

#strong[The opening.]; A start need not be good, so the first few moves go to making it so. The certificate has those too, for every start that it settles. Here is one way in from a row of 9 cells, all empty, where you move first. A row is written with “.” for empty.

#raw(block: true, "start     . . . . . . . . .\nyou       . . . S . . . . .\nopponent  . . . S . O . . .\nyou       S . . S . O . . .")

#heading(level: 1)[Why it works]#label("section:why-it-works")

#enum(start: 1,
  [#strong[There is always a reply.]; Every move that your opponent can make from a good position either ends the game in your favour, or can be answered by a move that ends it so or leaves a good position. The checker has shown this for every size at once, and not by trying examples.],
  [#strong[Play cannot go on for ever.]; There is always such a reply that, with the move before it, makes the row come earlier in a dictionary of all the rows of its length (read from the left, with O before S before empty). Where you have a choice, take one that does.],
)

So the game ends, and it can end only in your favour.

For example, \[S . . S . O . . .\] is good. On the left is what some of your opponent's moves from it would leave, and on the right what your reply leaves.

#raw(block: true, "S O . S . O . . .   →   S O S S . O . . .   (game over)\nS . O S . O . . .   →   S S O S . O . . .   (game over)\nS . . S O O . . .   →   S . . S O O O . .\nS . . S . O O . .   →   S . . S O O O . .\nS . . S . O . O .   →   S . . S O O . O .\nS . . S . O . . O   →   S . . S O O . . O")

#heading(level: 1)[A sample game]#label("section:a-sample-game")

For a short game, start from the row \[. . . S . . . . .\]. A row is written with “.” for empty.

#enum(start: 1,
  [The first player puts O on cell 6. That leaves \[. . . S . O . . .\].],
  [The second player puts S on cell 1. That leaves #strong[\[S . . S . O . . .\]];.],
  [The first player puts O on cell 8. That leaves \[S . . S . O . O .\].],
  [The second player puts O on cell 5. That leaves #strong[\[S . . S O O . O .\]];.],
  [The first player puts S on cell 3. That leaves \[S . S S O O . O .\].],
  [The second player puts O on cell 2. That leaves #strong[\[S O S S O O . O .\]];.],
)

The game is over, and the second player has won.

#heading(level: 1)[With a pencil]#label("section:with-a-pencil")

Call two empty squares between two S's a #emph[trap];. Whoever writes in a trap first loses: after either letter, in either square, the other player completes SOS.

The second player builds a trap in two moves. The first is an S far from the ends and from the opponent's letter. The opponent's next move can spoil only one side of it, so the second is an S three squares away on the other side. Now the game cannot be drawn, as someone must enter the trap in the end.

It remains never to be the one who is forced to. Call an empty square #emph[deadly]; if either letter there lets the other player complete SOS. A little checking shows that, unless someone can already win at once, a deadly square is half of a trap, so such squares come in pairs. The second player always faces an odd number of empty squares, and so always has one that is not deadly.

The same plan wins for the second player on every even row of 16 squares or more, and for the first player on every odd row of 7 or more.

#heading(level: 1)[Why this is a proof]#label("section:why-this-is-a-proof")

This part is for those who want to know what the checker does. It calls a safe position #emph[losing];, as the player about to move from it loses against best play. A certificate has to say which positions are losing, in a form that can be checked without any cleverness.

#heading(level: 2)[A plan for every size]#label("section:a-plan-for-every-size")

No list could hold a plan for every size, so the certificate describes a set of positions by an #emph[automaton];: a machine with a fixed number of states and no other memory. It reads the cells of a row from the left, however many there are, and says whether the position is in the set. The rules can be turned into such machines too, so a question about all sizes becomes a question about a finite diagram.

A machine with 171 states describes a set that the player about to move loses from, the openings included. The checker confirms that:

#enum(start: 1,
  [a finished game in the set is lost for the player about to move;],
  [every move from the set either loses at once, or has a reply that leads back into the set;],
  [with the move, that reply lowers a measure which cannot fall for ever.],
)

Of a position that is neither in such a set nor one move from it, the checker assumes nothing.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"237\" viewBox=\"0 0 440 237\" role=\"img\" aria-label=\"The first moves of a game. Each of the winner&#39;s leads into the set. In a cell, blank is “empty”. The cells that a move changed are shaded.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"6.0\" y=\"24.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">start</text>\n<rect x=\"80.0\" y=\"6.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"10.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<path d=\"M176.0 10.5h162.0v18.0h-162.0zM176.0 10.5v18.0M194.0 10.5v18.0M212.0 10.5v18.0M230.0 10.5v18.0M248.0 10.5v18.0M266.0 10.5v18.0M284.0 10.5v18.0M302.0 10.5v18.0M320.0 10.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"57.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"39.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"43.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"230.0\" y=\"43.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"239.0\" y=\"56.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 43.5h162.0v18.0h-162.0zM176.0 43.5v18.0M194.0 43.5v18.0M212.0 43.5v18.0M230.0 43.5v18.0M248.0 43.5v18.0M266.0 43.5v18.0M284.0 43.5v18.0M302.0 43.5v18.0M320.0 43.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"90.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"72.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"76.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"239.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<rect x=\"248.0\" y=\"76.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"257.0\" y=\"89.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 76.5h162.0v18.0h-162.0zM176.0 76.5v18.0M194.0 76.5v18.0M212.0 76.5v18.0M230.0 76.5v18.0M248.0 76.5v18.0M266.0 76.5v18.0M284.0 76.5v18.0M302.0 76.5v18.0M320.0 76.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"123.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"105.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"109.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"176.0\" y=\"109.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"185.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"239.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"257.0\" y=\"122.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 109.5h162.0v18.0h-162.0zM176.0 109.5v18.0M194.0 109.5v18.0M212.0 109.5v18.0M230.0 109.5v18.0M248.0 109.5v18.0M266.0 109.5v18.0M284.0 109.5v18.0M302.0 109.5v18.0M320.0 109.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"156.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"138.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"142.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"239.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"257.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<rect x=\"266.0\" y=\"142.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"275.0\" y=\"155.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 142.5h162.0v18.0h-162.0zM176.0 142.5v18.0M194.0 142.5v18.0M212.0 142.5v18.0M230.0 142.5v18.0M248.0 142.5v18.0M266.0 142.5v18.0M284.0 142.5v18.0M302.0 142.5v18.0M320.0 142.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"189.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">winner</text>\n<rect x=\"80.0\" y=\"171.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"175.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"239.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"257.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"275.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<rect x=\"284.0\" y=\"175.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"293.0\" y=\"188.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 175.5h162.0v18.0h-162.0zM176.0 175.5v18.0M194.0 175.5v18.0M212.0 175.5v18.0M230.0 175.5v18.0M248.0 175.5v18.0M266.0 175.5v18.0M284.0 175.5v18.0M302.0 175.5v18.0M320.0 175.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"6.0\" y=\"222.0\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">loser</text>\n<rect x=\"80.0\" y=\"204.0\" width=\"354.0\" height=\"27.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"176.0\" y=\"208.5\" width=\"162.0\" height=\"18.0\" class=\"paper\" fill=\"#fff\"/>\n<text x=\"185.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<rect x=\"212.0\" y=\"208.5\" width=\"18.0\" height=\"18.0\" fill=\"#e0a030\" fill-opacity=\"0.35\"/>\n<text x=\"221.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"239.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"257.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"275.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<text x=\"293.0\" y=\"221.8\" text-anchor=\"middle\" font-size=\"12.2\" font-weight=\"bold\" class=\"accent\" fill=\"#1d5f8a\">S</text>\n<path d=\"M176.0 208.5h162.0v18.0h-162.0zM176.0 208.5v18.0M194.0 208.5v18.0M212.0 208.5v18.0M230.0 208.5v18.0M248.0 208.5v18.0M266.0 208.5v18.0M284.0 208.5v18.0M302.0 208.5v18.0M320.0 208.5v18.0\" stroke-width=\"0.6\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n</svg>\n"), 68%, "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “empty”. The cells that a move changed are shaded."), caption: "The first moves of a game. Each of the winner's leads into the set. In a cell, blank is “empty”. The cells that a move changed are shaded.");

#heading(level: 2)[The rule and the strategy]#label("section:the-rule-and-the-strategy")

The certificate need not spell those out. They were worked out from it, and the same checker proved them before they were printed. #raw("winproof explain usamo-1999-5.json"); does that again.

#heading(level: 2)[The rules as written, continued]#label("section:the-rules-as-written-continued")

These lines state the answer in the form that the proof is checked against.

#raw(block: true, "def trap = exists i in 1..length: reads(i, S, empty, empty) and cell[i + 3] == S\ndef quiet = not exists i in 1..length: reads(i, empty, O, S) or reads(i, S, empty, S) or reads(i, S, O, empty)\ndef blanks = sum i in 1..length: if cell[i] == empty then 1 else 0\nclaim plan: in every position: trap and quiet and blanks % 2 == 0 implies losing\nclaim even: forall n: n >= 16 and n % 2 == 0 implies losing(n x empty)\nclaim odd: forall n: n >= 7 and n % 2 == 1 implies winning(n x empty)")

#heading(level: 1)[Check it yourself]#label("section:check-it-yourself")

You need not trust the program that found the proof. The whole proof is one file, the certificate: #raw("usamo-1999-5.json");, attached to this PDF (5 KB). A separate, small program from winproof checks it against the rules, and prints what it proves:

#raw(block: true, "winproof-verify usamo-1999-5.json")

To get both programs, install #link("https://www.rust-lang.org/tools/install")[Rust];, and run these lines in a copy of winproof's source:

#raw(block: true, "cargo install --locked --path .\ncargo install --locked --path verifier")

To avoid trusting even the checker, install the #link("https://lean-lang.org")[Lean 4]; proof assistant, and have it check the proof. It prints nothing when all is well.

#raw(block: true, "winproof export usamo-1999-5.json --to lean -o Proof.lean\nlean Proof.lean")

#pdf.attach("usamo-1999-5.json", bytes("{\n  \"format\": \"winproof/1\",\n  \"game\": \"# USAMO 1999, problem 5. Write S or O in a free square; whoever completes SOS wins. Between S . . S, whoever writes first loses.\\ngame \\\"The Y2K game\\\"\\nrow of empty, S, O\\ndef reads(i, a, b, c) = cell[i] == a and cell[i + 1] == b and cell[i + 2] == c\\nmove write: cell[i] -> letter  for i in 1..length, letter in {S, O}  if cell[i] == empty\\nlose if exists i in 1..length: reads(i, S, O, S)\\nstuck: drawn\\n\\ndef trap = exists i in 1..length: reads(i, S, empty, empty) and cell[i + 3] == S\\ndef quiet = not exists i in 1..length: reads(i, empty, O, S) or reads(i, S, empty, S) or reads(i, S, O, empty)\\ndef blanks = sum i in 1..length: if cell[i] == empty then 1 else 0\\n\\nstart 2000 x empty won by second\\nclaim plan: in every position: trap and quiet and blanks % 2 == 0 implies losing\\nclaim even: forall n: n >= 16 and n % 2 == 0 implies losing(n x empty)\\nclaim odd: forall n: n >= 7 and n % 2 == 1 implies winning(n x empty)\\n\",\n  \"evidence\": [\n    {\"kind\": \"invariant\", \"promise\": \"loses\", \"from\": \"left\", \"order\": [2,1,0], \"parts\": [{\"beside\": [], \"accepting\": [24,38,58,67,71,73,80,83,94,99,103,106,112,113,117,119,123,130,131,137,139,143,147,148,154,155,157,160,161,162,164,165,168,169], \"transitions\": [\n      [1,2,3],\n      [4,5,6],\n      [7,8,9],\n      [10,8,11],\n      [12,2,13],\n      [14,15,16],\n      [17,18,19],\n      [20,18,21],\n      [22,8,9],\n      [23,24,25],\n      [26,15,21],\n      [27,8,25],\n      [28,29,6],\n      [30,18,11],\n      [31,18,32],\n      [33,15,16],\n      [23,24,34],\n      [10,8,32],\n      [23,18,35],\n      [36,15,34],\n      [37,38,32],\n      [39,18,34],\n      [40,18,41],\n      [23,18,23],\n      [24,24,24],\n      [42,8,25],\n      [43,8,32],\n      [44,15,41],\n      [45,46,13],\n      [47,15,16],\n      [48,15,21],\n      [49,50,21],\n      [51,18,25],\n      [52,18,53],\n      [54,15,34],\n      [23,24,23],\n      [55,8,53],\n      [56,15,21],\n      [57,38,58],\n      [27,8,53],\n      [42,38,53],\n      [54,18,34],\n      [54,15,41],\n      [59,60,21],\n      [61,8,53],\n      [62,29,6],\n      [63,8,9],\n      [64,18,53],\n      [65,8,32],\n      [66,8,32],\n      [67,50,68],\n      [36,15,41],\n      [54,50,41],\n      [42,18,25],\n      [42,8,53],\n      [69,15,41],\n      [70,8,53],\n      [71,18,72],\n      [23,24,73],\n      [74,75,32],\n      [76,15,16],\n      [69,77,41],\n      [78,46,13],\n      [79,18,41],\n      [80,50,41],\n      [81,15,21],\n      [56,15,41],\n      [82,18,83],\n      [23,24,84],\n      [61,85,53],\n      [86,15,41],\n      [82,38,83],\n      [71,18,84],\n      [82,38,73],\n      [87,60,21],\n      [88,8,9],\n      [89,18,53],\n      [90,15,16],\n      [91,29,6],\n      [92,38,53],\n      [93,8,94],\n      [43,75,32],\n      [71,50,72],\n      [82,18,73],\n      [71,50,84],\n      [95,8,9],\n      [96,8,53],\n      [97,75,32],\n      [98,18,41],\n      [99,50,41],\n      [100,18,53],\n      [101,46,102],\n      [103,15,104],\n      [103,15,105],\n      [42,18,106],\n      [107,18,41],\n      [108,15,41],\n      [109,60,21],\n      [110,38,53],\n      [111,8,112],\n      [113,50,41],\n      [114,29,115],\n      [116,18,11],\n      [93,8,117],\n      [54,18,118],\n      [119,18,118],\n      [120,8,25],\n      [120,38,53],\n      [121,8,53],\n      [122,75,32],\n      [123,15,41],\n      [123,15,124],\n      [42,18,25],\n      [120,8,53],\n      [125,46,102],\n      [126,18,19],\n      [127,15,21],\n      [128,18,106],\n      [113,15,34],\n      [129,130,131],\n      [113,15,41],\n      [132,15,41],\n      [133,60,21],\n      [111,8,131],\n      [113,18,34],\n      [134,29,115],\n      [135,8,32],\n      [136,8,32],\n      [137,138,124],\n      [139,138,124],\n      [140,8,9],\n      [120,18,25],\n      [120,8,53],\n      [141,75,32],\n      [142,143,102],\n      [144,15,21],\n      [145,15,21],\n      [146,130,131],\n      [147,15,16],\n      [111,130,131],\n      [148,18,41],\n      [145,60,21],\n      [149,150,115],\n      [151,8,9],\n      [141,8,32],\n      [152,75,32],\n      [123,138,124],\n      [52,18,53],\n      [42,38,53],\n      [153,143,102],\n      [154,15,16],\n      [155,18,41],\n      [156,60,21],\n      [157,150,115],\n      [64,18,53],\n      [92,38,53],\n      [158,75,32],\n      [159,143,160],\n      [161,60,21],\n      [162,150,163],\n      [116,18,11],\n      [158,75,32],\n      [159,143,164],\n      [165,18,19],\n      [166,18,11],\n      [167,8,32],\n      [168,15,21],\n      [169,15,21],\n      [170,8,32],\n      [158,8,32],\n      [161,15,21]\n    ]}]}\n  ]\n}\n"), mime-type: "application/json", description: "The certificate")
