/-! ## Winning, losing and drawing, in any game -/

structure Game where
  move : Situation → Situation → Prop
  /-- How the game has ended, or `none` if play goes on. -/
  result : Situation → Option Result

mutual
/-- The player about to move can force a win. -/
inductive Wins (g : Game) : Situation → Prop
  | over {p} : g.result p = some .win → Wins g p
  | move {p q} : g.result p = none → g.move p q → Loses g q → Wins g p
/-- The other player can force a win. -/
inductive Loses (g : Game) : Situation → Prop
  | over {p} : g.result p = some .lose → Loses g p
  | forced {p} : g.result p = none → (∀ q, g.move p q → Wins g q) → Loses g p
end

/-- Neither player can force a win. -/
def Draws (g : Game) (p : Situation) : Prop := ¬ Wins g p ∧ ¬ Loses g p
