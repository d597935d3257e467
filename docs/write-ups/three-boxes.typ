#set page(paper: "a4", margin: (x: 2.6cm, y: 2.5cm), numbering: "1")
// Written by winproof, which replaces this file until it is edited. Checksums: db1e3fb4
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
#set document(title: "Three boxes of chocolates", date: none)

#headline[Three boxes of chocolates]

Thirty\-two chocolates are shared among three boxes, with at least one in each. Two players take turns. A turn is to empty one box into a jar, and then refill it with some of the chocolates from another box, so that no box is left empty. A player who cannot do this, because each box holds a single chocolate, loses.

Does it matter how the chocolates were shared? The puzzle appeared in #emph[Le Monde];, and Christian Robert took it up on his blog.

#heading(level: 1)[The rules]#label("section:the-rules")

The game is played with 3 heaps of tokens. Two players take turns. A move goes like this:

#strong[refill];: Pick 2 heaps, and call their sizes #emph[a]; and #emph[b];. Pick a number #emph[x]; from 1 to #emph[b]; − 1. Then replace those heaps by heaps of #emph[x]; and #emph[b]; − #emph[x];.

No move may leave a heap empty. A player who cannot move #strong[loses];.

Play starts from any of the 85 positions whose numbers add up to 32. #strong[Who wins?];

#heading(level: 1)[The rules as written]#label("section:the-rules-as-written")

These lines say the same in the form that the proof is checked against.

#raw(block: true, "game \"Three boxes of chocolates\"\nheaps 3 nonempty\nmove refill: a, b -> x, b - x  for x in 1..b - 1")

#emph[The answer is on the next page.]
#pagebreak()

#heading(level: 1)[The answer]#label("section:the-answer")

#strong[The first player wins.]; From each of the 85 positions whose numbers add up to 32, the first player can force a win, whatever the second player does.

More is proved:

#list(
  [The second player wins from heaps of #emph[a];, #emph[b]; and #emph[c]; whenever #emph[a];, #emph[b]; and #emph[c]; are all odd.],
  [The first player wins from heaps of #emph[a];, #emph[b]; and #emph[c]; whenever #emph[a];, #emph[b]; and #emph[c]; are all at least 1, and #emph[a]; \+ #emph[b]; \+ #emph[c]; is a power of 2.],
  [From heaps of #emph[a];, #emph[b]; and #emph[c];, the second player wins exactly when #emph[a];, #emph[b]; and #emph[c]; are all at least 1, and #emph[a];, #emph[b]; and #emph[c]; can each be halved the same number of times before they become odd. In the other cases, the first player wins.],
  [The second player wins from heaps of #emph[a];, low(#emph[a];) and #emph[b]; − low(#emph[a];) whenever #emph[a]; ≥ 1 and the largest power of 2 that divides #emph[a]; is less than the largest power of 2 that divides #emph[b];.],
  [For every whole number #emph[n]; such that #emph[n]; ≥ 3 and #emph[n]; is not a power of 2: there are numbers #emph[a];, #emph[b]; and #emph[c]; such that #emph[a]; \+ #emph[b]; \+ #emph[c]; \= #emph[n];, and the second player wins from heaps of #emph[a];, #emph[b]; and #emph[c];.],
)

Here low(#emph[x];) is the largest power of 2 that divides #emph[x];, and low(0) is 0.

Every position is settled, however large. The player who moves second wins from those that the rule below calls safe, and the player who moves first wins from all others.

#heading(level: 1)[The rule]#label("section:the-rule")

Call a position #emph[safe]; if the player who leaves it can force a win.

#strong[Heaps of #emph[a];, #emph[b]; and #emph[c]; are safe exactly when #emph[a];, #emph[b]; and #emph[c]; can each be halved the same number of times before they become odd.];

Some safe positions: (1, 1, 1), (1, 1, 3), (2, 2, 2), (1, 1, 5), (1, 3, 3) and (1, 1, 7). The rule holds for every size.

#heading(level: 1)[The strategy]#label("section:the-strategy")

Always leave a safe position. When you face a position that is not safe, call the heaps #emph[a];, #emph[b]; and #emph[c]; in such an order that #emph[b]; can be halved more times than #emph[c]; before it becomes odd. That is always possible. Then throw away heap #emph[a];, and split heap #emph[b]; into low(#emph[c];) and #emph[b]; − low(#emph[c];).

From heaps of 10, 11 and 11, the first player should empty the 11, and share the 10 as 1 and 9. That leaves heaps of 1, 9 and 11.

#heading(level: 1)[Why it works]#label("section:why-it-works")

#enum(start: 1,
  [#strong[No move leads from one safe position to another.]; For example, from (1, 1, 7) the moves lead to (1, 1, 6), (1, 2, 5) or (1, 3, 4), and none of those is safe.],
  [#strong[From every other position, unless the game is over, some move leads to a safe one.]; The strategy gives one: it covers every such position, and its move is always legal.],
  [#strong[The game ends];, because every move lowers the number of tokens, which cannot go below 0. When it does, the position is safe exactly if the player who left it has won.],
)

So once you have left a safe position, your opponent must spoil it, and you can make it safe again, until the game ends and you have won. The checker has proved these facts for every size at once, and not just on examples.

#heading(level: 1)[A sample game]#label("section:a-sample-game")

Start from heaps of 10, 11 and 11.

#enum(start: 1,
  [The first player empties the 11, and shares the 10 as 1 and 9. That leaves #strong[(1, 9, 11)];.],
  [The second player empties the 9, and shares the 11 as 5 and 6. That leaves (1, 5, 6).],
  [The first player empties the 1, and shares the 6 as 1 and 5. That leaves #strong[(1, 5, 5)];.],
  [The second player empties the 5, and shares the 5 as 2 and 3. That leaves (1, 2, 3).],
  [The first player empties the 1, and shares the 2 as 1 and 1. That leaves #strong[(1, 1, 3)];.],
  [The second player empties the 1, and shares the 3 as 1 and 2. That leaves (1, 1, 2).],
  [The first player empties the 1, and shares the 2 as 1 and 1. That leaves #strong[(1, 1, 1)];.],
)

The game is over, and the first player has won.

#heading(level: 1)[With a pencil]#label("section:with-a-pencil")

Antoine Dreyer computed the winning and losing configurations. Robin Ryder established a complete resolution, which involves two facts: three odd boxes always lose, and a total that is a power of two always wins.

Of the 950 positions with up to 32 chocolates, 175 are losing. Those, and both facts, follow from one idea. Call the largest power of two that divides a number its #emph[lowest bit];: that of 12 is 4, and that of any odd number is 1. #strong[The player to move loses exactly when all three boxes have the same lowest bit.];

#strong[If the lowest bits are equal, every move spoils that.]; Say they are all $p$. A move keeps one box and splits another. Two odd multiples of $p$ add up to an even multiple of $p$, and the box being split is an odd multiple. So its two parts cannot both have the lowest bit $p$ of the box that was kept.

#strong[If they differ, one move makes them equal.]; Keep a box whose lowest bit $p$ is the smallest. Split a box $b$ with a larger lowest bit into $p$ and $b \u{2212} p$, and empty the remaining box to make room. As $b$ is an even multiple of $p$, both parts are odd multiples of $p$.

Each move sends chocolates to the jar, so the game ends, at 1, 1, 1, where the lowest bits are equal. Finally, three odd multiples of $p$ add up to an odd multiple of $p$ that is at least $3 p$, which is never a power of two. So with 32 chocolates the lowest bits always differ, and the first player wins.

#heading(level: 1)[If nobody thinks]#label("section:if-nobody-thinks")

Christian Robert also asked how long the game lasts when it is played at random. Put one chocolate in each box and deal the other 29 at random. On each turn choose the two boxes at random, put one chocolate in each part, and toss a coin for each of the rest. The game then lasts 6.32 moves on average. It takes five, six or seven moves with probabilities 0.199, 0.244 and 0.209.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 480 320\" role=\"img\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#222\">\n<title>Random play lasts 6.32 moves on average</title>\n<path d=\"M0 0h480v320H0z\" fill=\"#fff\"/>\n<text x=\"261.0\" y=\"20.0\" text-anchor=\"middle\">Random play lasts 6.32 moves on average</text>\n<text x=\"261.0\" y=\"312.0\" text-anchor=\"middle\">moves</text>\n<path d=\"M56 270.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"275.0\" text-anchor=\"end\">0%</text>\n<path d=\"M56 224.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"229.0\" text-anchor=\"end\">5%</text>\n<path d=\"M56 178.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"183.0\" text-anchor=\"end\">10%</text>\n<path d=\"M56 132.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"137.0\" text-anchor=\"end\">15%</text>\n<path d=\"M56 86.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"91.0\" text-anchor=\"end\">20%</text>\n<path d=\"M56 40.0h410\" stroke=\"#ddd\"/>\n<text x=\"48.0\" y=\"45.0\" text-anchor=\"end\">25%</text>\n<rect x=\"59.2\" y=\"269.8\" width=\"25.2\" height=\"0.2\" fill=\"#3b7dd8\"><title>2: 0.02%</title></rect>\n<text x=\"71.8\" y=\"290.0\" text-anchor=\"middle\">2</text>\n<rect x=\"90.7\" y=\"249.8\" width=\"25.2\" height=\"20.2\" fill=\"#3b7dd8\"><title>3: 2.20%</title></rect>\n<text x=\"103.3\" y=\"290.0\" text-anchor=\"middle\">3</text>\n<rect x=\"122.2\" y=\"175.3\" width=\"25.2\" height=\"94.7\" fill=\"#3b7dd8\"><title>4: 10.29%</title></rect>\n<text x=\"134.8\" y=\"290.0\" text-anchor=\"middle\">4</text>\n<rect x=\"153.8\" y=\"86.9\" width=\"25.2\" height=\"183.1\" fill=\"#3b7dd8\"><title>5: 19.90%</title></rect>\n<text x=\"166.4\" y=\"290.0\" text-anchor=\"middle\">5</text>\n<rect x=\"185.3\" y=\"46.0\" width=\"25.2\" height=\"224.0\" fill=\"#3b7dd8\"><title>6: 24.35%</title></rect>\n<text x=\"197.9\" y=\"290.0\" text-anchor=\"middle\">6</text>\n<rect x=\"216.8\" y=\"77.9\" width=\"25.2\" height=\"192.1\" fill=\"#3b7dd8\"><title>7: 20.88%</title></rect>\n<text x=\"229.5\" y=\"290.0\" text-anchor=\"middle\">7</text>\n<rect x=\"248.4\" y=\"150.6\" width=\"25.2\" height=\"119.4\" fill=\"#3b7dd8\"><title>8: 12.98%</title></rect>\n<text x=\"261.0\" y=\"290.0\" text-anchor=\"middle\">8</text>\n<rect x=\"279.9\" y=\"213.6\" width=\"25.2\" height=\"56.4\" fill=\"#3b7dd8\"><title>9: 6.13%</title></rect>\n<text x=\"292.5\" y=\"290.0\" text-anchor=\"middle\">9</text>\n<rect x=\"311.5\" y=\"248.8\" width=\"25.2\" height=\"21.2\" fill=\"#3b7dd8\"><title>10: 2.31%</title></rect>\n<text x=\"324.1\" y=\"290.0\" text-anchor=\"middle\">10</text>\n<rect x=\"343.0\" y=\"263.5\" width=\"25.2\" height=\"6.5\" fill=\"#3b7dd8\"><title>11: 0.71%</title></rect>\n<text x=\"355.6\" y=\"290.0\" text-anchor=\"middle\">11</text>\n<rect x=\"374.5\" y=\"268.3\" width=\"25.2\" height=\"1.7\" fill=\"#3b7dd8\"><title>12: 0.18%</title></rect>\n<text x=\"387.2\" y=\"290.0\" text-anchor=\"middle\">12</text>\n<rect x=\"406.1\" y=\"269.6\" width=\"25.2\" height=\"0.4\" fill=\"#3b7dd8\"><title>13: 0.04%</title></rect>\n<text x=\"418.7\" y=\"290.0\" text-anchor=\"middle\">13</text>\n<rect x=\"437.6\" y=\"269.9\" width=\"25.2\" height=\"0.1\" fill=\"#3b7dd8\"><title>14: 0.01%</title></rect>\n<text x=\"450.2\" y=\"290.0\" text-anchor=\"middle\">14</text>\n</svg>\n"), 72%, "How many moves random play lasts."), caption: [How many moves random play lasts.]);

These figures are not part of the certificate. They are computed exactly by #raw("winproof random three-boxes --amounts binomial --deal multinomial");.

#heading(level: 1)[Why this is a proof]#label("section:why-this-is-a-proof")

This part is for those who want to know what the checker does. It calls a safe position #emph[losing];, as the player about to move from it loses against best play. A certificate has to say which positions are losing, in a form that can be checked without any cleverness.

#heading(level: 2)[A reply to every move]#label("section:a-reply-to-every-move")

The certificate lists 43 losing positions, with 521 replies: one for each move that can be made from them. The checker works out every legal move for itself, and confirms that:

#enum(start: 1,
  [a listed position where the game is over is lost for the player about to move;],
  [every move from a listed position either loses at once, or has a legal reply that leads back to the list;],
  [following the replies never goes round in a circle.],
)

So a player who faces a listed position faces another on every turn, until the game ends and is lost.

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"438\" viewBox=\"0 0 440 438\" role=\"img\" aria-label=\"The strategy begins: 10 of the 18 possible moves, each with its reply. Each reply leaves the second player in a losing position again.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"6.0\" y=\"6.0\" width=\"428.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"23.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">10 11 11</text>\n<path d=\"M16.0 32.0L16.0 60.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M16.0 60.0L19.5 53.0 12.5 53.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"30.0\" y=\"50.5\" text-anchor=\"start\" class=\"accent\" fill=\"#1d5f8a\">First player moves to</text>\n<rect x=\"6.0\" y=\"60.0\" width=\"428.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"220.0\" y=\"77.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 9 11</text>\n<text x=\"129.0\" y=\"109.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">Second player may move to</text>\n<text x=\"341.0\" y=\"109.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">First player replies</text>\n<path d=\"M16.0 131.0L35.0 131.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 131.0L28.0 127.5 28.0 134.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"118.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"135.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 1 8</text>\n<path d=\"M224.0 131.0L247.0 131.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 131.0L240.0 127.5 240.0 134.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"118.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"135.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 7</text>\n<path d=\"M16.0 163.0L35.0 163.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 163.0L28.0 159.5 28.0 166.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"150.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"167.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 1 10</text>\n<path d=\"M224.0 163.0L247.0 163.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 163.0L240.0 159.5 240.0 166.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"150.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"167.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 9</text>\n<path d=\"M16.0 195.0L35.0 195.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 195.0L28.0 191.5 28.0 198.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"182.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"199.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 2 7</text>\n<path d=\"M224.0 195.0L247.0 195.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 195.0L240.0 191.5 240.0 198.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"182.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"199.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 1</text>\n<path d=\"M16.0 227.0L35.0 227.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 227.0L28.0 223.5 28.0 230.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"214.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"231.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 2 9</text>\n<path d=\"M224.0 227.0L247.0 227.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 227.0L240.0 223.5 240.0 230.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"214.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"231.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 1</text>\n<path d=\"M16.0 259.0L35.0 259.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 259.0L28.0 255.5 28.0 262.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"246.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"263.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 3 6</text>\n<path d=\"M224.0 259.0L247.0 259.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 259.0L240.0 255.5 240.0 262.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"246.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"263.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 5</text>\n<path d=\"M16.0 291.0L35.0 291.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 291.0L28.0 287.5 28.0 294.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"278.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"295.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 3 8</text>\n<path d=\"M224.0 291.0L247.0 291.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 291.0L240.0 287.5 240.0 294.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"278.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"295.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 7</text>\n<path d=\"M16.0 323.0L35.0 323.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 323.0L28.0 319.5 28.0 326.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"310.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"327.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 4 5</text>\n<path d=\"M224.0 323.0L247.0 323.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 323.0L240.0 319.5 240.0 326.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"310.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"327.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 3</text>\n<path d=\"M16.0 355.0L35.0 355.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 355.0L28.0 351.5 28.0 358.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"342.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"359.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 4 7</text>\n<path d=\"M224.0 355.0L247.0 355.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 355.0L240.0 351.5 240.0 358.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"342.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"359.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 3</text>\n<path d=\"M16.0 387.0L35.0 387.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 387.0L28.0 383.5 28.0 390.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"374.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"391.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 5 6</text>\n<path d=\"M224.0 387.0L247.0 387.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 387.0L240.0 383.5 240.0 390.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"374.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"391.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 5</text>\n<path d=\"M16.0 419.0L35.0 419.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M35.0 419.0L28.0 415.5 28.0 422.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"36.0\" y=\"406.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"129.0\" y=\"423.5\" text-anchor=\"middle\" class=\"warm\" fill=\"#b4480f\">1 8 11</text>\n<path d=\"M224.0 419.0L247.0 419.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M247.0 419.0L240.0 415.5 240.0 422.5z\" class=\"ink\" fill=\"#23201c\"/>\n<rect x=\"248.0\" y=\"406.0\" width=\"186.0\" height=\"26.0\" rx=\"6\" class=\"panel\" fill=\"#f6f0e4\"/>\n<text x=\"341.0\" y=\"423.5\" text-anchor=\"middle\" class=\"accent\" fill=\"#1d5f8a\">1 1 7</text>\n<path d=\"M16 86.0V419.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n</svg>\n"), 68%, "The strategy begins: 10 of the 18 possible moves, each with its reply. Each reply leaves the second player in a losing position again."), caption: "The strategy begins: 10 of the 18 possible moves, each with its reply. Each reply leaves the second player in a losing position again.");

#heading(level: 2)[Every size at once]#label("section:every-size-at-once")

No list could hold every position, so the certificate has an #emph[automaton];: a machine with 3 states and no other memory. It reads the sizes of a position in binary, one column of digits at a time from the lowest place, and each column sends it to a next state. It ends in an #emph[accepting]; state exactly when the position is losing.

Addition and comparison can be done by such machines too, so a question about all sizes becomes a question about a finite diagram. In that way, and not by trying examples, the checker confirms that:

#enum(start: 1,
  [a finished game is accepted exactly when the player about to move has lost it;],
  [no move leads from an accepted position to another;],
  [every other unfinished position has a move to an accepted one;],
  [the game ends, because every move lowers a quantity that the certificate names, which cannot go below 0.],
)

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"160\" viewBox=\"0 0 440 160\" role=\"img\" aria-label=\"The automaton. A label is a column of digits, one from each number, and a double border accepts. A column with no arrow leads to rejection.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<path d=\"M220.0 8.0L220.0 40.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 40.0L223.5 33.0 216.5 33.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"20.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">start</text>\n<path d=\"M237.0 48.0L247.0 48.0Q253.0 48.0 253.0 54.0L253.0 54.0Q253.0 60.0 247.0 60.0L237.0 60.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M237.0 60.0L244.0 63.5 244.0 56.5z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"257.0\" y=\"57.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">000</text>\n<path d=\"M220.0 74.0L220.0 114.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M220.0 114.0L223.5 107.0 216.5 107.0z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"227.0\" y=\"96.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">111</text>\n<path d=\"M237.0 122.0L247.0 122.0Q253.0 122.0 253.0 128.0L253.0 128.0Q253.0 134.0 247.0 134.0L237.0 134.0\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<path d=\"M237.0 134.0L244.0 137.5 244.0 130.5z\" class=\"ink\" fill=\"#23201c\"/>\n<text x=\"257.0\" y=\"131.5\" text-anchor=\"start\" class=\"ink\" fill=\"#23201c\">any</text>\n<rect x=\"203.0\" y=\"40.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"0\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"40.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"61.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">0</text>\n<rect x=\"203.0\" y=\"114.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" data-automaton-state=\"2\" class=\"panel\" fill=\"#f6f0e4\"/>\n<rect x=\"203.0\" y=\"114.0\" width=\"34.0\" height=\"34.0\" rx=\"9\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<rect x=\"206.5\" y=\"117.5\" width=\"27.0\" height=\"27.0\" rx=\"5.5\" class=\"line\" fill=\"none\" stroke=\"#6b645a\"/>\n<text x=\"220.0\" y=\"135.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">2</text>\n</svg>\n"), 68%, "The automaton. A label is a column of digits, one from each number, and a double border accepts. A column with no arrow leads to rejection."), caption: "The automaton. A label is a column of digits, one from each number, and a double border accepts. A column with no arrow leads to rejection.");

Here it reads heaps of 10, 14 and 18, from state 0, and accepts.

#align(center, block(breakable: false, table(columns: 6, align: (left,left,left,left,left,left,),
  [Place],
  [1],
  [2],
  [4],
  [8],
  [16],
  [Digit of 10],
  [0],
  [1],
  [0],
  [1],
  [0],
  [Digit of 14],
  [0],
  [1],
  [1],
  [1],
  [0],
  [Digit of 18],
  [0],
  [1],
  [0],
  [0],
  [1],
  [Next state],
  [#strong[0];],
  [#strong[2];],
  [#strong[2];],
  [#strong[2];],
  [#strong[2];],
)))

#heading(level: 2)[A map of the losing positions]#label("section:a-map-of-the-losing-positions")

#figure(picture(bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"466\" viewBox=\"0 0 440 466\" role=\"img\" aria-label=\"A square is coloured when some size of a third heap, up to 128, makes a losing position. The colour gives the least such size.\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n<rect x=\"48.0\" y=\"10.0\" width=\"368.0\" height=\"368.0\" class=\"panel\" fill=\"#f6f0e4\"/>\n<path d=\"M48.5 367.0h10.5v10.5h-10.5zM71.5 367.0h10.5v10.5h-10.5zM94.5 367.0h10.5v10.5h-10.5zM117.5 367.0h10.5v10.5h-10.5zM140.5 367.0h10.5v10.5h-10.5zM163.5 367.0h10.5v10.5h-10.5zM186.5 367.0h10.5v10.5h-10.5zM209.5 367.0h10.5v10.5h-10.5zM232.5 367.0h10.5v10.5h-10.5zM255.5 367.0h10.5v10.5h-10.5zM278.5 367.0h10.5v10.5h-10.5zM301.5 367.0h10.5v10.5h-10.5zM324.5 367.0h10.5v10.5h-10.5zM347.5 367.0h10.5v10.5h-10.5zM370.5 367.0h10.5v10.5h-10.5zM393.5 367.0h10.5v10.5h-10.5zM48.5 344.0h10.5v10.5h-10.5zM71.5 344.0h10.5v10.5h-10.5zM94.5 344.0h10.5v10.5h-10.5zM117.5 344.0h10.5v10.5h-10.5zM140.5 344.0h10.5v10.5h-10.5zM163.5 344.0h10.5v10.5h-10.5zM186.5 344.0h10.5v10.5h-10.5zM209.5 344.0h10.5v10.5h-10.5zM232.5 344.0h10.5v10.5h-10.5zM255.5 344.0h10.5v10.5h-10.5zM278.5 344.0h10.5v10.5h-10.5zM301.5 344.0h10.5v10.5h-10.5zM324.5 344.0h10.5v10.5h-10.5zM347.5 344.0h10.5v10.5h-10.5zM370.5 344.0h10.5v10.5h-10.5zM393.5 344.0h10.5v10.5h-10.5zM48.5 321.0h10.5v10.5h-10.5zM71.5 321.0h10.5v10.5h-10.5zM94.5 321.0h10.5v10.5h-10.5zM117.5 321.0h10.5v10.5h-10.5zM140.5 321.0h10.5v10.5h-10.5zM163.5 321.0h10.5v10.5h-10.5zM186.5 321.0h10.5v10.5h-10.5zM209.5 321.0h10.5v10.5h-10.5zM232.5 321.0h10.5v10.5h-10.5zM255.5 321.0h10.5v10.5h-10.5zM278.5 321.0h10.5v10.5h-10.5zM301.5 321.0h10.5v10.5h-10.5zM324.5 321.0h10.5v10.5h-10.5zM347.5 321.0h10.5v10.5h-10.5zM370.5 321.0h10.5v10.5h-10.5zM393.5 321.0h10.5v10.5h-10.5zM48.5 298.0h10.5v10.5h-10.5zM71.5 298.0h10.5v10.5h-10.5zM94.5 298.0h10.5v10.5h-10.5zM117.5 298.0h10.5v10.5h-10.5zM140.5 298.0h10.5v10.5h-10.5zM163.5 298.0h10.5v10.5h-10.5zM186.5 298.0h10.5v10.5h-10.5zM209.5 298.0h10.5v10.5h-10.5zM232.5 298.0h10.5v10.5h-10.5zM255.5 298.0h10.5v10.5h-10.5zM278.5 298.0h10.5v10.5h-10.5zM301.5 298.0h10.5v10.5h-10.5zM324.5 298.0h10.5v10.5h-10.5zM347.5 298.0h10.5v10.5h-10.5zM370.5 298.0h10.5v10.5h-10.5zM393.5 298.0h10.5v10.5h-10.5zM48.5 275.0h10.5v10.5h-10.5zM71.5 275.0h10.5v10.5h-10.5zM94.5 275.0h10.5v10.5h-10.5zM117.5 275.0h10.5v10.5h-10.5zM140.5 275.0h10.5v10.5h-10.5zM163.5 275.0h10.5v10.5h-10.5zM186.5 275.0h10.5v10.5h-10.5zM209.5 275.0h10.5v10.5h-10.5zM232.5 275.0h10.5v10.5h-10.5zM255.5 275.0h10.5v10.5h-10.5zM278.5 275.0h10.5v10.5h-10.5zM301.5 275.0h10.5v10.5h-10.5zM324.5 275.0h10.5v10.5h-10.5zM347.5 275.0h10.5v10.5h-10.5zM370.5 275.0h10.5v10.5h-10.5zM393.5 275.0h10.5v10.5h-10.5zM48.5 252.0h10.5v10.5h-10.5zM71.5 252.0h10.5v10.5h-10.5zM94.5 252.0h10.5v10.5h-10.5zM117.5 252.0h10.5v10.5h-10.5zM140.5 252.0h10.5v10.5h-10.5zM163.5 252.0h10.5v10.5h-10.5zM186.5 252.0h10.5v10.5h-10.5zM209.5 252.0h10.5v10.5h-10.5zM232.5 252.0h10.5v10.5h-10.5zM255.5 252.0h10.5v10.5h-10.5zM278.5 252.0h10.5v10.5h-10.5zM301.5 252.0h10.5v10.5h-10.5zM324.5 252.0h10.5v10.5h-10.5zM347.5 252.0h10.5v10.5h-10.5zM370.5 252.0h10.5v10.5h-10.5zM393.5 252.0h10.5v10.5h-10.5zM48.5 229.0h10.5v10.5h-10.5zM71.5 229.0h10.5v10.5h-10.5zM94.5 229.0h10.5v10.5h-10.5zM117.5 229.0h10.5v10.5h-10.5zM140.5 229.0h10.5v10.5h-10.5zM163.5 229.0h10.5v10.5h-10.5zM186.5 229.0h10.5v10.5h-10.5zM209.5 229.0h10.5v10.5h-10.5zM232.5 229.0h10.5v10.5h-10.5zM255.5 229.0h10.5v10.5h-10.5zM278.5 229.0h10.5v10.5h-10.5zM301.5 229.0h10.5v10.5h-10.5zM324.5 229.0h10.5v10.5h-10.5zM347.5 229.0h10.5v10.5h-10.5zM370.5 229.0h10.5v10.5h-10.5zM393.5 229.0h10.5v10.5h-10.5zM48.5 206.0h10.5v10.5h-10.5zM71.5 206.0h10.5v10.5h-10.5zM94.5 206.0h10.5v10.5h-10.5zM117.5 206.0h10.5v10.5h-10.5zM140.5 206.0h10.5v10.5h-10.5zM163.5 206.0h10.5v10.5h-10.5zM186.5 206.0h10.5v10.5h-10.5zM209.5 206.0h10.5v10.5h-10.5zM232.5 206.0h10.5v10.5h-10.5zM255.5 206.0h10.5v10.5h-10.5zM278.5 206.0h10.5v10.5h-10.5zM301.5 206.0h10.5v10.5h-10.5zM324.5 206.0h10.5v10.5h-10.5zM347.5 206.0h10.5v10.5h-10.5zM370.5 206.0h10.5v10.5h-10.5zM393.5 206.0h10.5v10.5h-10.5zM48.5 183.0h10.5v10.5h-10.5zM71.5 183.0h10.5v10.5h-10.5zM94.5 183.0h10.5v10.5h-10.5zM117.5 183.0h10.5v10.5h-10.5zM140.5 183.0h10.5v10.5h-10.5zM163.5 183.0h10.5v10.5h-10.5zM186.5 183.0h10.5v10.5h-10.5zM209.5 183.0h10.5v10.5h-10.5zM232.5 183.0h10.5v10.5h-10.5zM255.5 183.0h10.5v10.5h-10.5zM278.5 183.0h10.5v10.5h-10.5zM301.5 183.0h10.5v10.5h-10.5zM324.5 183.0h10.5v10.5h-10.5zM347.5 183.0h10.5v10.5h-10.5zM370.5 183.0h10.5v10.5h-10.5zM393.5 183.0h10.5v10.5h-10.5zM48.5 160.0h10.5v10.5h-10.5zM71.5 160.0h10.5v10.5h-10.5zM94.5 160.0h10.5v10.5h-10.5zM117.5 160.0h10.5v10.5h-10.5zM140.5 160.0h10.5v10.5h-10.5zM163.5 160.0h10.5v10.5h-10.5zM186.5 160.0h10.5v10.5h-10.5zM209.5 160.0h10.5v10.5h-10.5zM232.5 160.0h10.5v10.5h-10.5zM255.5 160.0h10.5v10.5h-10.5zM278.5 160.0h10.5v10.5h-10.5zM301.5 160.0h10.5v10.5h-10.5zM324.5 160.0h10.5v10.5h-10.5zM347.5 160.0h10.5v10.5h-10.5zM370.5 160.0h10.5v10.5h-10.5zM393.5 160.0h10.5v10.5h-10.5zM48.5 137.0h10.5v10.5h-10.5zM71.5 137.0h10.5v10.5h-10.5zM94.5 137.0h10.5v10.5h-10.5zM117.5 137.0h10.5v10.5h-10.5zM140.5 137.0h10.5v10.5h-10.5zM163.5 137.0h10.5v10.5h-10.5zM186.5 137.0h10.5v10.5h-10.5zM209.5 137.0h10.5v10.5h-10.5zM232.5 137.0h10.5v10.5h-10.5zM255.5 137.0h10.5v10.5h-10.5zM278.5 137.0h10.5v10.5h-10.5zM301.5 137.0h10.5v10.5h-10.5zM324.5 137.0h10.5v10.5h-10.5zM347.5 137.0h10.5v10.5h-10.5zM370.5 137.0h10.5v10.5h-10.5zM393.5 137.0h10.5v10.5h-10.5zM48.5 114.0h10.5v10.5h-10.5zM71.5 114.0h10.5v10.5h-10.5zM94.5 114.0h10.5v10.5h-10.5zM117.5 114.0h10.5v10.5h-10.5zM140.5 114.0h10.5v10.5h-10.5zM163.5 114.0h10.5v10.5h-10.5zM186.5 114.0h10.5v10.5h-10.5zM209.5 114.0h10.5v10.5h-10.5zM232.5 114.0h10.5v10.5h-10.5zM255.5 114.0h10.5v10.5h-10.5zM278.5 114.0h10.5v10.5h-10.5zM301.5 114.0h10.5v10.5h-10.5zM324.5 114.0h10.5v10.5h-10.5zM347.5 114.0h10.5v10.5h-10.5zM370.5 114.0h10.5v10.5h-10.5zM393.5 114.0h10.5v10.5h-10.5zM48.5 91.0h10.5v10.5h-10.5zM71.5 91.0h10.5v10.5h-10.5zM94.5 91.0h10.5v10.5h-10.5zM117.5 91.0h10.5v10.5h-10.5zM140.5 91.0h10.5v10.5h-10.5zM163.5 91.0h10.5v10.5h-10.5zM186.5 91.0h10.5v10.5h-10.5zM209.5 91.0h10.5v10.5h-10.5zM232.5 91.0h10.5v10.5h-10.5zM255.5 91.0h10.5v10.5h-10.5zM278.5 91.0h10.5v10.5h-10.5zM301.5 91.0h10.5v10.5h-10.5zM324.5 91.0h10.5v10.5h-10.5zM347.5 91.0h10.5v10.5h-10.5zM370.5 91.0h10.5v10.5h-10.5zM393.5 91.0h10.5v10.5h-10.5zM48.5 68.0h10.5v10.5h-10.5zM71.5 68.0h10.5v10.5h-10.5zM94.5 68.0h10.5v10.5h-10.5zM117.5 68.0h10.5v10.5h-10.5zM140.5 68.0h10.5v10.5h-10.5zM163.5 68.0h10.5v10.5h-10.5zM186.5 68.0h10.5v10.5h-10.5zM209.5 68.0h10.5v10.5h-10.5zM232.5 68.0h10.5v10.5h-10.5zM255.5 68.0h10.5v10.5h-10.5zM278.5 68.0h10.5v10.5h-10.5zM301.5 68.0h10.5v10.5h-10.5zM324.5 68.0h10.5v10.5h-10.5zM347.5 68.0h10.5v10.5h-10.5zM370.5 68.0h10.5v10.5h-10.5zM393.5 68.0h10.5v10.5h-10.5zM48.5 45.0h10.5v10.5h-10.5zM71.5 45.0h10.5v10.5h-10.5zM94.5 45.0h10.5v10.5h-10.5zM117.5 45.0h10.5v10.5h-10.5zM140.5 45.0h10.5v10.5h-10.5zM163.5 45.0h10.5v10.5h-10.5zM186.5 45.0h10.5v10.5h-10.5zM209.5 45.0h10.5v10.5h-10.5zM232.5 45.0h10.5v10.5h-10.5zM255.5 45.0h10.5v10.5h-10.5zM278.5 45.0h10.5v10.5h-10.5zM301.5 45.0h10.5v10.5h-10.5zM324.5 45.0h10.5v10.5h-10.5zM347.5 45.0h10.5v10.5h-10.5zM370.5 45.0h10.5v10.5h-10.5zM393.5 45.0h10.5v10.5h-10.5zM48.5 22.0h10.5v10.5h-10.5zM71.5 22.0h10.5v10.5h-10.5zM94.5 22.0h10.5v10.5h-10.5zM117.5 22.0h10.5v10.5h-10.5zM140.5 22.0h10.5v10.5h-10.5zM163.5 22.0h10.5v10.5h-10.5zM186.5 22.0h10.5v10.5h-10.5zM209.5 22.0h10.5v10.5h-10.5zM232.5 22.0h10.5v10.5h-10.5zM255.5 22.0h10.5v10.5h-10.5zM278.5 22.0h10.5v10.5h-10.5zM301.5 22.0h10.5v10.5h-10.5zM324.5 22.0h10.5v10.5h-10.5zM347.5 22.0h10.5v10.5h-10.5zM370.5 22.0h10.5v10.5h-10.5zM393.5 22.0h10.5v10.5h-10.5z\" fill=\"#60a5cd\"/>\n<path d=\"M60.0 355.5h10.5v10.5h-10.5zM106.0 355.5h10.5v10.5h-10.5zM152.0 355.5h10.5v10.5h-10.5zM198.0 355.5h10.5v10.5h-10.5zM244.0 355.5h10.5v10.5h-10.5zM290.0 355.5h10.5v10.5h-10.5zM336.0 355.5h10.5v10.5h-10.5zM382.0 355.5h10.5v10.5h-10.5zM60.0 309.5h10.5v10.5h-10.5zM106.0 309.5h10.5v10.5h-10.5zM152.0 309.5h10.5v10.5h-10.5zM198.0 309.5h10.5v10.5h-10.5zM244.0 309.5h10.5v10.5h-10.5zM290.0 309.5h10.5v10.5h-10.5zM336.0 309.5h10.5v10.5h-10.5zM382.0 309.5h10.5v10.5h-10.5zM60.0 263.5h10.5v10.5h-10.5zM106.0 263.5h10.5v10.5h-10.5zM152.0 263.5h10.5v10.5h-10.5zM198.0 263.5h10.5v10.5h-10.5zM244.0 263.5h10.5v10.5h-10.5zM290.0 263.5h10.5v10.5h-10.5zM336.0 263.5h10.5v10.5h-10.5zM382.0 263.5h10.5v10.5h-10.5zM60.0 217.5h10.5v10.5h-10.5zM106.0 217.5h10.5v10.5h-10.5zM152.0 217.5h10.5v10.5h-10.5zM198.0 217.5h10.5v10.5h-10.5zM244.0 217.5h10.5v10.5h-10.5zM290.0 217.5h10.5v10.5h-10.5zM336.0 217.5h10.5v10.5h-10.5zM382.0 217.5h10.5v10.5h-10.5zM60.0 171.5h10.5v10.5h-10.5zM106.0 171.5h10.5v10.5h-10.5zM152.0 171.5h10.5v10.5h-10.5zM198.0 171.5h10.5v10.5h-10.5zM244.0 171.5h10.5v10.5h-10.5zM290.0 171.5h10.5v10.5h-10.5zM336.0 171.5h10.5v10.5h-10.5zM382.0 171.5h10.5v10.5h-10.5zM60.0 125.5h10.5v10.5h-10.5zM106.0 125.5h10.5v10.5h-10.5zM152.0 125.5h10.5v10.5h-10.5zM198.0 125.5h10.5v10.5h-10.5zM244.0 125.5h10.5v10.5h-10.5zM290.0 125.5h10.5v10.5h-10.5zM336.0 125.5h10.5v10.5h-10.5zM382.0 125.5h10.5v10.5h-10.5zM60.0 79.5h10.5v10.5h-10.5zM106.0 79.5h10.5v10.5h-10.5zM152.0 79.5h10.5v10.5h-10.5zM198.0 79.5h10.5v10.5h-10.5zM244.0 79.5h10.5v10.5h-10.5zM290.0 79.5h10.5v10.5h-10.5zM336.0 79.5h10.5v10.5h-10.5zM382.0 79.5h10.5v10.5h-10.5zM60.0 33.5h10.5v10.5h-10.5zM106.0 33.5h10.5v10.5h-10.5zM152.0 33.5h10.5v10.5h-10.5zM198.0 33.5h10.5v10.5h-10.5zM244.0 33.5h10.5v10.5h-10.5zM290.0 33.5h10.5v10.5h-10.5zM336.0 33.5h10.5v10.5h-10.5zM382.0 33.5h10.5v10.5h-10.5z\" fill=\"#349e89\"/>\n<path d=\"M83.0 332.5h10.5v10.5h-10.5zM175.0 332.5h10.5v10.5h-10.5zM267.0 332.5h10.5v10.5h-10.5zM359.0 332.5h10.5v10.5h-10.5zM83.0 240.5h10.5v10.5h-10.5zM175.0 240.5h10.5v10.5h-10.5zM267.0 240.5h10.5v10.5h-10.5zM359.0 240.5h10.5v10.5h-10.5zM83.0 148.5h10.5v10.5h-10.5zM175.0 148.5h10.5v10.5h-10.5zM267.0 148.5h10.5v10.5h-10.5zM359.0 148.5h10.5v10.5h-10.5zM83.0 56.5h10.5v10.5h-10.5zM175.0 56.5h10.5v10.5h-10.5zM267.0 56.5h10.5v10.5h-10.5zM359.0 56.5h10.5v10.5h-10.5z\" fill=\"#98aa48\"/>\n<path d=\"M129.0 286.5h10.5v10.5h-10.5zM313.0 286.5h10.5v10.5h-10.5zM129.0 102.5h10.5v10.5h-10.5zM313.0 102.5h10.5v10.5h-10.5z\" fill=\"#e29629\"/>\n<path d=\"M221.0 194.5h10.5v10.5h-10.5z\" fill=\"#d85e3b\"/>\n<path d=\"M405.0 10.5h10.5v10.5h-10.5z\" fill=\"#b03078\"/>\n<text x=\"53.8\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">1</text>\n<text x=\"43.0\" y=\"376.8\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">1</text>\n<text x=\"88.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">4</text>\n<text x=\"43.0\" y=\"342.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">4</text>\n<text x=\"134.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">8</text>\n<text x=\"43.0\" y=\"296.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">8</text>\n<text x=\"180.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">12</text>\n<text x=\"43.0\" y=\"250.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">12</text>\n<text x=\"226.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">16</text>\n<text x=\"43.0\" y=\"204.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">16</text>\n<text x=\"272.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">20</text>\n<text x=\"43.0\" y=\"158.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">20</text>\n<text x=\"318.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">24</text>\n<text x=\"43.0\" y=\"112.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">24</text>\n<text x=\"364.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">28</text>\n<text x=\"43.0\" y=\"66.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">28</text>\n<text x=\"410.2\" y=\"393.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">32</text>\n<text x=\"43.0\" y=\"20.2\" text-anchor=\"end\" class=\"ink\" fill=\"#23201c\">32</text>\n<text x=\"232.0\" y=\"412.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">one heap</text>\n<text x=\"-194.0\" y=\"16.5\" text-anchor=\"middle\" transform=\"rotate(-90)\" class=\"ink\" fill=\"#23201c\">another heap</text>\n<rect x=\"48.0\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#60a5cd\"/>\n<text x=\"78.7\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">1</text>\n<rect x=\"109.3\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#349e89\"/>\n<text x=\"140.0\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">2</text>\n<rect x=\"170.7\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#98aa48\"/>\n<text x=\"201.3\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">4</text>\n<rect x=\"232.0\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#e29629\"/>\n<text x=\"262.7\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">8</text>\n<rect x=\"293.3\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#d85e3b\"/>\n<text x=\"324.0\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">16</text>\n<rect x=\"354.7\" y=\"426.0\" width=\"61.3\" height=\"12.0\" fill=\"#b03078\"/>\n<text x=\"385.3\" y=\"454.5\" text-anchor=\"middle\" class=\"ink\" fill=\"#23201c\">32</text>\n</svg>\n"), 68%, "A square is coloured when some size of a third heap, up to 128, makes a losing position. The colour gives the least such size."), caption: "A square is coloured when some size of a third heap, up to 128, makes a losing position. The colour gives the least such size.");

#heading(level: 2)[The rule and the strategy]#label("section:the-rule-and-the-strategy")

The certificate need not spell those out. They were worked out from it, and the same checker proved them before they were printed. #raw("winproof explain three-boxes.json"); does that again.

#heading(level: 2)[The rules as written, continued]#label("section:the-rules-as-written-continued")

These lines state the answer in the form that the proof is checked against.

#raw(block: true, "def filled(a, b, c) = min(a, b, c) >= 1\ndef odd(n) = n % 2 == 1\ndef power_of_two(n) = n >= 1 and lowbit(n) == n\nclaim all_odd_loses: forall a, b, c: odd(a) and odd(b) and odd(c) implies losing(a, b, c)\nclaim power_of_two_total_wins: forall a, b, c:\n    filled(a, b, c) and power_of_two(a + b + c) implies winning(a, b, c)\nclaim rule: forall a, b, c:\n    losing(a, b, c) iff filled(a, b, c) and lowbit(a) == lowbit(b) == lowbit(c)\nclaim reply: forall a, b: a >= 1 and lowbit(a) < lowbit(b) implies losing(a, lowbit(a), b - lowbit(a))\nclaim only_powers_of_two: forall n: n >= 3 and not power_of_two(n) implies\n    exists a, b, c: a + b + c == n and losing(a, b, c)")

#heading(level: 1)[Check it yourself]#label("section:check-it-yourself")

You need not trust the program that found the proof. The whole proof is one file, the certificate: #raw("three-boxes.json");, attached to this PDF (4 KB). A separate, small program from winproof checks it against the rules, and prints what it proves:

#raw(block: true, "winproof-verify three-boxes.json")

To get both programs, install #link("https://www.rust-lang.org/tools/install")[Rust];, and run these lines in a copy of winproof's source:

#raw(block: true, "cargo install --locked --path .\ncargo install --locked --path verifier")

To avoid trusting even the checker, install the #link("https://lean-lang.org")[Lean 4]; proof assistant, and have it check the proof. It prints nothing when all is well.

#raw(block: true, "winproof export three-boxes.json --to lean -o Proof.lean\nlean Proof.lean")

#heading(level: 1)[Credits]#label("section:credits")

The puzzle is from the mathematical column of #emph[Le Monde];, by way of Christian Robert's blog #emph[Xi'an's Og];. Antoine Dreyer computed the winning and losing configurations, and Robin Ryder established a complete resolution.

#pdf.attach("three-boxes.json", bytes("{\n  \"format\": \"winproof/1\",\n  \"game\": \"# Empty one box into the jar, then refill it from another box so that neither is empty.\\n# Whoever cannot do so loses.\\ngame \\\"Three boxes of chocolates\\\"\\nheaps 3 nonempty\\nmove refill: a, b -> x, b - x  for x in 1..b - 1\\n\\nstart total 32 won by first\\n\\ndef filled(a, b, c) = min(a, b, c) >= 1\\ndef odd(n) = n % 2 == 1\\ndef power_of_two(n) = n >= 1 and lowbit(n) == n\\n\\n# Two facts that Robin Ryder's complete resolution involves.\\nclaim all_odd_loses: forall a, b, c: odd(a) and odd(b) and odd(c) implies losing(a, b, c)\\nclaim power_of_two_total_wins: forall a, b, c:\\n    filled(a, b, c) and power_of_two(a + b + c) implies winning(a, b, c)\\n\\n# The full solution: the same power of two divides all three boxes exactly.\\nclaim rule: forall a, b, c:\\n    losing(a, b, c) iff filled(a, b, c) and lowbit(a) == lowbit(b) == lowbit(c)\\nclaim reply: forall a, b: a >= 1 and lowbit(a) < lowbit(b) implies losing(a, lowbit(a), b - lowbit(a))\\nclaim only_powers_of_two: forall n: n >= 3 and not power_of_two(n) implies\\n    exists a, b, c: a + b + c == n and losing(a, b, c)\\n\",\n  \"evidence\": [\n    {\"kind\": \"strategy\", \"nodes\": [\n      [\"1 1 29\",[2,1,4,3,6,5,8,7,10,9,12,11,14,13]],\n      [\"1 1 1\",[]],\n      [\"1 3 25\",[1,6,1,1,8,6,3,10,5,12,7,14,9,13,11,3,6,21,8,23,25,24,27,11,28,26]],\n      [\"1 1 3\",[1]],\n      [\"1 5 21\",[3,10,1,1,12,3,3,14,10,5,13,7,11,9,3,5,25,23,25,24,12,33,36,35]],\n      [\"1 1 5\",[3,1]],\n      [\"1 3 21\",[1,10,1,1,12,10,3,14,5,13,7,11,9,3,25,21,27,23,28,24,26,11]],\n      [\"1 1 7\",[5,1,3]],\n      [\"1 3 19\",[1,12,1,1,14,12,3,13,5,11,7,9,3,27,21,28,23,26,24,11]],\n      [\"1 1 9\",[7,1,5,3]],\n      [\"1 1 19\",[12,1,14,3,13,5,11,7,9]],\n      [\"1 3 9\",[1,7,1,1,5,7,3,3,23,21]],\n      [\"1 5 13\",[3,11,1,1,9,3,3,7,11,5,3,5,11,23,33,24]],\n      [\"1 1 13\",[11,1,9,3,7,5]],\n      [\"1 1 15\",[13,1,11,3,9,5,7]],\n      [\"2 10 18\",[9,12,1,1,12,9,18,20,3,3,16,16,5,5,19,7,18,18,9,20,25,11,18,19,34,35,38,40,38,27]],\n      [\"2 2 2\",[1]],\n      [\"2 6 18\",[5,12,1,1,12,5,16,20,3,3,16,16,5,19,20,7,18,9,25,23,18,24,38,33,38,35]],\n      [\"2 2 6\",[1,5,1,16,3]],\n      [\"2 2 10\",[1,9,1,18,3,16,5]],\n      [\"2 2 14\",[1,13,1,19,3,16,5,18,7]],\n      [\"1 3 3\",[1,1]],\n      [\"3 5 21\",[1,1,3,10,3,10,3,3,3,5,25,21,27,25,23,28,24,26,11,23,25,24,12,33,36,35]],\n      [\"1 3 5\",[1,3,1,1,3,3]],\n      [\"3 3 5\",[1,1,3,3]],\n      [\"3 5 13\",[1,1,3,11,3,11,3,3,3,5,11,21,24,11,23,23,33,24]],\n      [\"1 3 11\",[1,9,1,1,7,9,3,5,3,24,21,23]],\n      [\"3 7 9\",[1,1,5,7,5,7,3,3,5,7,21,23,21,21,23,23]],\n      [\"1 3 13\",[1,11,1,1,9,11,3,7,5,3,11,21,24,23]],\n      [\"4 12 12\",[11,3,11,19,16,19,21,26,30,23,18,30,36,38]],\n      [\"4 4 4\",[3,16]],\n      [\"4 4 12\",[3,11,3,16,19,16,21,30,23,18]],\n      [\"5 9 11\",[3,3,7,9,7,9,3,3,5,5,7,9,23,24,23,24,23,23,23,11,24,24]],\n      [\"1 5 7\",[3,5,1,1,3,3,5,3,5,21]],\n      [\"5 9 9\",[3,7,7,3,5,7,23,23,23,23]],\n      [\"1 5 9\",[3,7,1,1,5,3,3,7,3,5,23,23]],\n      [\"1 5 11\",[3,9,1,1,7,3,3,5,9,3,5,24,23,24]],\n      [\"6 6 10\",[5,9,5,16,16,18,23,11,23,18,24]],\n      [\"2 6 10\",[5,9,1,1,9,5,16,18,3,3,16,16,5,18,11,23,18,24]],\n      [\"1 7 17\",[5,14,1,1,3,13,3,11,5,5,9,14,7,5,7,21,28,28,36,33,40,40]],\n      [\"1 7 9\",[5,7,1,1,3,5,3,5,7,5,7,21,23,23]],\n      [\"8 8 8\",[7,18,24,30]],\n      [\"1 9 11\",[7,9,1,1,5,7,3,3,5,7,9,7,9,23,24,23,11,24]]\n    ]},\n    {\"kind\": \"losing_set\", \"digits\": \"lsd\", \"measure\": [\"total\"], \"accepting\": [2], \"transitions\": [\n      [0,1,1,1,1,1,1,2],\n      [1,1,1,1,1,1,1,1],\n      [2,2,2,2,2,2,2,2]\n    ]}\n  ]\n}\n"), mime-type: "application/json", description: "The certificate")
