/-! ### The rules of any game, as data

As with `Expr`, their meaning unfolds to the text of the statement. -/

/-- A part of the rules, read in a situation. -/
abbrev Expr.in (e : Expr t) (p : Situation) (E : List Int) : t.den := e.den (Model.none.at p) [] E

/-- What a move does to the heaps or cells. -/
inductive Change
  | keep
  | write (changes : List (Expr .num × Option (Expr .num)))
  | each (value : Expr .num)
  | eachSquare (rows columns : Nat) (value : Expr .num)
  /-- These heaps join those that the move has not picked. -/
  | replace (new : Expr .list)

/-- A `move` line, from the outside in. `heap` picks a heap that is not yet picked, and binds its size. -/
inductive Step
  | heap (rest : Step)
  | pick (r : Expr .range) (rest : Step)
  | guard (c : Expr .prop) (rest : Step)
  | result (change : Change) (state : Expr .list)

inductive Ending
  | fixed (r : Result)
  | wonBy (player : Nat)

/-- Cells keep their places. Heaps are sorted, and under plain `heaps` those of size 0 vanish. -/
inductive Collection | cells | fixedHeaps | heaps

structure Layout where
  collection : Collection
  /-- How many entries there are, if that is fixed. With no collection it is 0. -/
  size : Option Nat
  least : Nat
  most : Option Nat
  /-- How many state variables there are. -/
  state : Nat
  /-- Whether the player to move is a part of the position. -/
  turns : Bool
  condition : Option (Expr .prop)

structure Rulebook where
  layout : Layout
  moves : List Step
  endings : List (Expr .prop × Ending)
  stuck : List (Expr .prop × Ending)
  /-- Where there is no move, and no line of `stuck` applies. -/
  otherwise : Ending

def Collection.tidy : Collection → List Int → List Int
  | .cells, l => l
  | .fixedHeaps, l => sorted l
  | .heaps, l => sorted (Winproof.heaps l)

def Change.den (c : Collection) (p : Situation) (left E : List Int) : Change → List Int
  | .keep => p.entries
  | .write changes => Winproof.write p.entries (changes.map fun change => (change.1.in p E, change.2.map (·.in p E)))
  | .each v => (range 1 p.entries.length).map fun i => v.in p (i :: E)
  | .eachSquare rows columns v => (range 1 rows).flatMap fun r => (range 1 columns).map fun c => v.in p (c :: r :: E)
  | .replace new => c.tidy (new.in p E ++ left)

def Layout.pass (L : Layout) (p : Situation) : Int := bif L.turns then 3 - p.mover else 1

def Step.den (L : Layout) (p q : Situation) : Step → List Int → List Int → Prop
  | .heap rest, left, E => ∃ x ∈ left, rest.den L p q (left.erase x) (x :: E)
  | .pick r rest, left, E => ∃ x ∈ r.in p E, rest.den L p q left (x :: E)
  | .guard c rest, left, E => c.in p E ∧ rest.den L p q left E
  | .result change state, left, E => q = ⟨change.den L.collection p left E, state.in p E, L.pass p⟩

def Ending.den (p : Situation) : Ending → Result
  | .fixed r => r
  | .wonBy player => Winproof.wonBy p player

/-- The result by the first line whose condition holds. -/
def firstEnding (p : Situation) (otherwise : Option Result) : List (Expr .prop × Ending) → Option Result
  | [] => otherwise
  | line :: lines => @ite _ (line.1.in p []) (Classical.propDecidable _) (some (line.2.den p)) (firstEnding p otherwise lines)

namespace Layout
variable (L : Layout)

def admits (x : Int) : Prop := L.most.elim (L.least ≤ x) fun most => L.least ≤ x ∧ x ≤ most

def hasEntries (l : List Int) : Prop := L.size.elim (∀ x ∈ l, L.admits x) fun n => l.length = n ∧ ∀ x ∈ l, L.admits x

def hasState (p : Situation) : Prop :=
  let plain := p.state.length = L.state ∧ ∀ x ∈ p.state, 0 ≤ x
  L.condition.elim plain fun c => plain ∧ c.in p []

def hasMover (m : Int) : Prop := bif L.turns then m = 1 ∨ m = 2 else m = 1

def isPosition (p : Situation) : Prop := L.hasEntries p.entries ∧ L.hasState p ∧ L.hasMover p.mover

def tidy (p : Situation) : Situation := ⟨L.collection.tidy p.entries, p.state, p.mover⟩

theorem admits_iff : L.admits x ↔ (L.least : Int) ≤ x ∧ ∀ most, L.most = some most → x ≤ (most : Nat) := by
  unfold admits; cases L.most <;> simp

theorem isPosition_iff : L.isPosition p ↔ (∀ n, L.size = some n → p.entries.length = n) ∧ (∀ x ∈ p.entries, L.admits x) ∧
    p.state.length = L.state ∧ (∀ x ∈ p.state, 0 ≤ x) ∧ (∀ c, L.condition = some c → c.in p []) ∧ L.hasMover p.mover := by
  unfold isPosition hasEntries hasState; cases L.size <;> cases L.condition <;> simp [and_assoc]

end Layout

def Game.gives (g : Game) : Result → Situation → Prop
  | .win => Wins g | .lose => Loses g | .draw => Draws g

namespace Rulebook
variable (R : Rulebook)

def move (p q : Situation) : Prop := anyOf (fun m => m.den R.layout p q p.entries []) R.moves ∧ R.layout.isPosition q

def result (p : Situation) : Option Result :=
  firstEnding p (@ite _ (∃ q, R.move p q) (Classical.propDecidable _) none (firstEnding p (some (R.otherwise.den p)) R.stuck)) R.endings

def game : Game := ⟨R.move, R.result⟩

def model : Model :=
  { Model.none with
    ask r p := R.layout.isPosition (R.layout.tidy p) ∧ R.game.gives r (R.layout.tidy p)
    isPosition := R.layout.isPosition }

end Rulebook

theorem Wins.not_loses (h : Wins g p) : ¬ Loses g p := by
  refine Wins.rec (motive_1 := fun p _ => ¬ Loses g p) (motive_2 := fun p _ => ¬ Wins g p) ?_ ?_ ?_ ?_ h
  · rintro p w (l | ⟨o, _⟩) <;> simp_all
  · rintro p q o m _ ih (l | ⟨_, w⟩); simp_all; exact ih (w q m)
  · rintro p l (w | ⟨o, _, _⟩) <;> simp_all
  · rintro p o _ ih (w | ⟨_, m, l⟩); simp_all; exact ih _ m l

/-- The player to move cannot win from a set in which every move can be answered, or ends the game without a win. -/
theorem not_wins_of_answers {g : Game} {I : Situation → Prop}
    (answers : ∀ p, I p → g.result p ≠ some .win ∧ (g.result p = none → ∀ q, g.move p q →
      g.result q ≠ some .lose ∧ (g.result q = none → ∃ r, g.move q r ∧ I r))) (inside : I p) : ¬ Wins g p := by
  refine fun w => Wins.rec (motive_1 := fun p _ => ¬ I p)
    (motive_2 := fun q _ => ¬ (g.result q ≠ some .lose ∧ (g.result q = none → ∃ r, g.move q r ∧ I r))) ?_ ?_ ?_ ?_ w inside
  · exact fun won i => (answers _ i).1 won
  · exact fun on m _ ih i => ih ((answers _ i).2 on _ m)
  · exact fun lost h => h.1 lost
  · exact fun on _ ih h => (h.2 on).elim fun r m => ih r m.1 m.2

theorem not_loses_of_move {g : Game} (on : g.result p = none) (m : g.move p q) (safe : ¬ Wins g q) : ¬ Loses g p := by
  rintro (l | ⟨_, w⟩); simp_all; exact safe (w q m)
