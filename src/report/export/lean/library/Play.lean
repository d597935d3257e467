/-! ## Winning and losing, in any game -/

abbrev Position := List Int

structure Game where
  move : Position → Position → Prop
  /-- The game is over here, and the player about to move has won. -/
  won : Position → Prop
  /-- The game is over here, and the player about to move has lost, unless `won` holds too. -/
  lost : Position → Prop
  /-- A player with no move wins. -/
  misere : Bool

def Game.goesOn (g : Game) (p : Position) : Prop := ¬ g.won p ∧ ¬ g.lost p

mutual
/-- The player about to move can force a win. -/
inductive Wins (g : Game) : Position → Prop
  | over {p} : g.won p → Wins g p
  | stuck {p} : g.goesOn p → g.misere → (∀ q, ¬ g.move p q) → Wins g p
  | move {p q} : g.goesOn p → g.move p q → Loses g q → Wins g p
/-- The other player can force a win. -/
inductive Loses (g : Game) : Position → Prop
  | over {p} : ¬ g.won p → g.lost p → Loses g p
  | forced {p} : g.goesOn p → (g.misere → ∃ q, g.move p q) → (∀ q, g.move p q → Wins g q) → Loses g p
end
