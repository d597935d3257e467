/-! ### The rules of a game of heaps alone, or of state variables alone -/

/-- What follows the pattern of a move: its ranges, its guard and its result. -/
inductive Tail
  | pick (r : Expr .range) (rest : Tail)
  | guard (c : Expr .prop) (rest : Tail)
  | result (l : Expr .list)

def Tail.den (G new : List Int) : Tail → List Int → Prop
  | .pick r rest, E => ∃ x ∈ r.den .none G E, rest.den G new (x :: E)
  | .guard c rest, E => c.den .none G E ∧ rest.den G new E
  | .result l, E => new = l.den .none G E

def someList : Nat → (List Int → Prop) → Prop
  | 0, P => P []
  | n + 1, P => ∃ x, someList n fun l => P (x :: l)

/-- Unfolds to `∃ a b, p = [a, b] ∧ P [a, b]`. -/
def named (n : Nat) (p : List Int) (P : List Int → Prop) : Prop := someList n fun l => p = l ∧ P l

theorem someList_iff : someList n P ↔ ∃ l, l.length = n ∧ P l := by
  induction n generalizing P with
  | zero => simp [someList]
  | succ n ih =>
    simp only [someList, ih]
    exact ⟨fun ⟨x, l, h, p⟩ => ⟨x :: l, by simp [h], p⟩, fun ⟨x :: l, h, p⟩ => ⟨x, l, by simpa using h, p⟩⟩

@[simp] theorem named_iff : named n p P ↔ p.length = n ∧ P p := by
  rw [named, someList_iff]
  exact ⟨fun ⟨_, h, e, p⟩ => e ▸ ⟨h, p⟩, fun ⟨h, p⟩ => ⟨_, h, rfl, p⟩⟩

inductive Shape
  | heaps
  | fixed (n least : Nat)
  | state (n : Nat) (domain : Option (Expr .prop))

structure Rules where
  shape : Shape
  /-- Whether the rules use `total`, `count` or `largest`. If not, the kernel can reuse what it found for a heap. -/
  globals : Bool
  moves : List (Nat × Tail)
  won : List (Expr .prop)
  lost : List (Expr .prop)
  misere : Bool

namespace Shape

def isPosition : Shape → Position → Prop
  | .heaps, p => ∀ n ∈ p, 1 ≤ n
  | .fixed k least, p => p.length = k ∧ ∀ n ∈ p, (least : Int) ≤ n
  | .state k none, p => p.length = k ∧ ∀ n ∈ p, 0 ≤ n
  | .state k (some c), p => (∀ n ∈ p, 0 ≤ n) ∧ named k p (c.den .none [])

def tidy : Shape → List Int → Position
  | .heaps, l => Winproof.heaps l
  | _, l => l

def ordered : Shape → Bool
  | .state .. => true
  | _ => false

/-- What a move may leave. -/
def allows : Shape → List Int → Prop
  | .heaps, new => ∀ n ∈ new, 0 ≤ n
  | .fixed _ least, new => ∀ n ∈ new, (least : Int) ≤ n
  | s, new => s.isPosition new

def same (s : Shape) (p q : Position) : Prop := bif s.ordered then p = q else p.Perm q

/-- A move replaces `old` and keeps `rest`. -/
def splits (s : Shape) (p old rest : List Int) : Prop := bif s.ordered then old = p ∧ rest = [] else p.Perm (old ++ rest)

variable {s : Shape}
theorem same_refl (s : Shape) (p) : s.same p p := by unfold same; cases s.ordered <;> simp
theorem same.symm : s.same p q → s.same q p := by
  unfold same; cases s.ordered; exact .symm; exact .symm
theorem same.trans : s.same p q → s.same q r → s.same p r := by
  unfold same; cases s.ordered; exact .trans; exact .trans
theorem same.perm : s.same p q → p.Perm q := by
  unfold same; cases s.ordered; exact id; exact .of_eq

end Shape

theorem globalsOf_perm (h : p.Perm q) : globalsOf p = globalsOf q := by
  have t : total p = total q := h.foldr_eq' (by intros; omega) 0
  have l : largest p = largest q := h.foldr_eq' (by intros; omega) 0
  rw [globalsOf, t, l, count, (h.filter _).length_eq]; rfl

namespace Rules
variable (R : Rules)

def scope (p : Position) : List Int := bif R.globals then globalsOf p else []

def rule (p old new : List Int) : Prop := anyOf (fun m => named m.1 old (m.2.den (R.scope p) new)) R.moves

def line (p : Position) (c : Expr .prop) : Prop :=
  match R.shape with
  | .state k _ => named k p (c.den .none (R.scope p))
  | _ => c.den .none (R.scope p) []

def move (p q : Position) : Prop :=
  bif R.shape.ordered then R.rule p p q ∧ R.shape.isPosition q
  else ∃ old new rest, p.Perm (old ++ rest) ∧ R.rule p old new ∧ R.shape.allows new ∧ q.Perm (R.shape.tidy new ++ rest)

def game : Game := ⟨R.move, fun p => anyOf (R.line p) R.won, fun p => anyOf (R.line p) R.lost, R.misere⟩

def model : Model where
  verdict wins sizes := R.shape.isPosition (R.shape.tidy sizes) ∧
    bif wins then Wins R.game (R.shape.tidy sizes) else Loses R.game (R.shape.tidy sizes)
  nim n := nimValue R.game n.toNat

theorem move_iff : R.game.move p q ↔ ∃ old new rest,
    R.shape.splits p old rest ∧ R.rule p old new ∧ R.shape.allows new ∧ R.shape.same q (R.shape.tidy new ++ rest) := by
  show R.move p q ↔ _
  unfold move
  cases R.shape with
  | state =>
    refine ⟨fun h => ⟨p, q, [], ⟨rfl, rfl⟩, h.1, h.2, (List.append_nil _).symm⟩, ?_⟩
    rintro ⟨_, new, _, ⟨rfl, rfl⟩, h, a, e⟩
    cases e.trans (List.append_nil _); exact ⟨h, a⟩
  | _ => rfl

variable {R}

/-- The order of heaps does not matter. -/
theorem game_same (h : R.shape.same p q) :
    R.game.move p = R.game.move q ∧ R.game.won p = R.game.won q ∧ R.game.lost p = R.game.lost q := by
  have g : R.scope p = R.scope q := by rw [scope, globalsOf_perm h.perm]; rfl
  have l : R.line p = R.line q ∧ R.move p = R.move q := by
    have e := fun l => h.perm.congr_left l
    unfold line move rule
    cases hs : R.shape with
    | state => rw [hs] at h; cases h; exact ⟨rfl, rfl⟩
    | _ => simp only [g, e, Shape.ordered, cond_false, and_self]
  simp only [game, l, and_self]

theorem goesOn_same (h : R.shape.same p q) : R.game.goesOn p = R.game.goesOn q := by
  simp only [Game.goesOn, game_same h]

theorem wins_same (h : R.shape.same p q) : Wins R.game p → Wins R.game q
  | .over w => .over ((game_same h).2.1 ▸ w)
  | .stuck o m s => .stuck (goesOn_same h ▸ o) m ((game_same h).1 ▸ s)
  | .move o m l => .move (goesOn_same h ▸ o) ((game_same h).1 ▸ m) l

theorem loses_same (h : R.shape.same p q) : Loses R.game p → Loses R.game q
  | .over w l => .over ((game_same h).2.1 ▸ w) ((game_same h).2.2 ▸ l)
  | .forced o m w => .forced (goesOn_same h ▸ o) ((game_same h).1 ▸ m) ((game_same h).1 ▸ w)

end Rules

theorem Wins.not_loses (h : Wins g p) : ¬ Loses g p := by
  refine Wins.rec (motive_1 := fun p _ => ¬ Loses g p) (motive_2 := fun p _ => ¬ Wins g p) ?_ ?_ ?_ ?_ ?_ h
  · rintro p w (⟨n, _⟩ | ⟨o, _, _⟩); exact n w; exact o.1 w
  · rintro p o m s (⟨_, l⟩ | ⟨_, e, _⟩); exact o.2 l; exact (e m).elim s
  · rintro p q o m _ ih (⟨_, l⟩ | ⟨_, _, w⟩); exact o.2 l; exact ih (w q m)
  · rintro p n l (w | ⟨o, _, _⟩ | ⟨o, _, _⟩); exact n w; exact o.2 l; exact o.2 l
  · rintro p o e _ ih (w | ⟨_, m, s⟩ | ⟨_, m, l⟩); exact o.1 w; exact (e m).elim s; exact ih _ m l
