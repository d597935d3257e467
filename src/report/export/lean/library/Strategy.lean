/-! ### Checking a strategy -/

/-- Row `i` is the position `keys[i]`. By `kinds[i]` it is losing (0), winning (1) or drawn, and its hints start at
`firsts[i]`. A hint is 0 for a finished game, or else one more than a row and a move that leads to it. -/
structure Strategy where
  (rows base sizeBase countBase : Nat)
  (keys kinds firsts hints : Table)
  /-- The rows that the theorems ask for. -/
  asked : Index

namespace Strategy
variable (R : Rules) (S : Strategy)

def decode (fuel : Nat) : Nat → Runs :=
  Nat.rec (fun _ => .nil) (fun _ ih key => force key fun key =>
    Nat.rec .nil (fun more _ => force ((key.div S.countBase).mod S.sizeBase) fun size =>
      .cons size more (ih ((key.div S.countBase).div S.sizeBase))) (key.mod S.countBase)) fuel

def row (i : Nat) : Runs := S.decode (nat_lit 1000000) (S.keys.entry i)

def winsBy (bound : Nat) (r : Runs) (hint : Nat) : Bool :=
  R.byStatus r true false <| Nat.rec (both R.misere (R.eachOption r (fun _ _ _ => false) (fun _ => true) 0))
    (fun h _ => force (h.mod S.rows) fun j => both (j.succ.ble bound) <| both (Nat.beq (S.kinds.entry j) .zero) <|
      passes (R.play S.base r (h.div S.rows)) (S.row j).beq) hint

def isDrawn (r : Runs) (j : Nat) : Bool := force (j.mod S.rows) fun j => both (Nat.ble 2 (S.kinds.entry j)) ((S.row j).beq r)

def eachHint (r : Runs) (f : Runs → Nat → Bool) : Reader :=
  R.eachOption r (fun q k i => force i fun i => both (f q (S.hints.entry i)) (k i.succ)) fun _ => true

def check (i : Nat) : Bool := force (S.firsts.entry i) fun first =>
  let r := S.row i
  let hint := S.hints.entry first
  let someMove := R.play S.base r (hint.pred.div S.rows)
  match S.kinds.entry i with
  | 0 => R.byStatus r false true <| branch R.misere
    (both (passes someMove fun _ => true) (S.eachHint R r (S.winsBy R i) first.succ)) (S.eachHint R r (S.winsBy R i) first)
  | 1 => S.winsBy R i r hint
  | _ => R.byStatus r false false <| both (passes someMove (S.isDrawn · hint.pred)) <|
    S.eachHint R r (fun q h => S.isDrawn q h.pred || S.winsBy R S.rows q h) first.succ

variable {R S}

theorem eachHint_sound {P : Position → Prop} (h : S.eachHint R r f i = true) (p : ∀ q h, f q h = true → P q.view) :
    ∀ q, R.game.move r.view q → ∃ q', R.shape.same q' q ∧ P q' := by
  refine (R.eachOption_shows (fun q k ⟨i, h⟩ => ?_) _ ⟨i, h⟩).1
  simp only [force_eq, both_iff] at h
  exact ⟨p _ _ h.1, _, h.2⟩

theorem winsBy_sound {bound : Nat} (earlier : ∀ j < bound, S.kinds.entry j = 0 → Loses R.game (S.row j).view)
    (h : S.winsBy R bound r hint = true) : Wins R.game r.view := by
  obtain ⟨w, _⟩ | ⟨_, ⟨⟩⟩ | ⟨on, h⟩ := R.byStatus_sound h
  · exact .over w
  cases hint with
  | zero =>
    have ⟨m, h⟩ := both_iff.1 h
    refine .stuck on m fun q move => ?_
    exact ((R.eachOption_shows (f := fun _ _ _ => false) (P := fun _ => False) (fun _ _ ⟨_, h⟩ => nomatch h) _ ⟨_, h⟩).1 q move).elim fun _ h => h.2
  | succ n =>
    simp only [force_eq, both_iff, Nat.ble_eq, Nat.beq_eq, passes_eq] at h
    obtain ⟨lt, kind, q, e, b⟩ := h
    exact .move on (R.play_sound q e) (Runs.eq_of_beq b ▸ earlier _ lt kind)

theorem loses (h : Below (S.check R) S.rows) (i : Nat) : i < S.rows → S.kinds.entry i = 0 → Loses R.game (S.row i).view := by
  induction i using Nat.strongRecOn with | _ i ih
  intro lt kind
  have h := h i lt
  simp only [check, force_eq, kind] at h
  obtain ⟨_, ⟨⟩⟩ | ⟨l, _⟩ | ⟨on, h⟩ := R.byStatus_sound h
  · exact l
  have wins {n} (h : S.eachHint R (S.row i) (S.winsBy R i) n = true) (q) (m : R.game.move (S.row i).view q) :=
    have ⟨_, s, w⟩ := eachHint_sound h (fun _ _ => winsBy_sound fun j hj => ih j hj (by omega)) q m
    Rules.wins_same s w
  rw [branch_eq] at h
  split at h
  · simp only [both_iff, passes_eq] at h
    obtain ⟨⟨q, e, _⟩, h⟩ := h
    exact .forced on (fun _ => ⟨_, R.play_sound q e⟩) (wins h)
  · exact .forced on (absurd · ‹_›) (wins h)

/-- Neither player can force a win from a set where the player to move can stay, and can leave only to lose. -/
theorem drawn_of_closed {D : Position → Prop}
    (h : ∀ p, D p → g.goesOn p ∧ (∃ q, g.move p q ∧ D q) ∧ ∀ q, g.move p q → D q ∨ Wins g q) (d : D p) :
    ¬ Wins g p ∧ ¬ Loses g p := by
  have wins {p} (w : Wins g p) : ¬ D p :=
    Wins.rec (motive_1 := fun p _ => ¬ D p) (motive_2 := fun p _ => ¬ D p)
      (fun w d => (h _ d).1.1 w) (fun _ _ s d => (h _ d).2.1.elim fun q m => s q m.1)
      (fun _ m l ih d => ((h _ d).2.2 _ m).elim ih (·.not_loses l)) (fun _ l d => (h _ d).1.2 l)
      (fun _ _ _ ih d => (h _ d).2.1.elim fun q m => ih q m.1 m.2) w
  refine ⟨(wins · d), ?_⟩
  rintro (⟨_, l⟩ | ⟨_, _, w⟩)
  · exact (h _ d).1.2 l
  · exact (h _ d).2.1.elim fun q m => wins (w q m.1) m.2

theorem drawn (h : Below (S.check R) S.rows) (lt : i < S.rows) (kind : 2 ≤ S.kinds.entry i)
    (s : R.shape.same (S.row i).view p) : ¬ Wins R.game p ∧ ¬ Loses R.game p := by
  let D p := ∃ i < S.rows, 2 ≤ S.kinds.entry i ∧ R.shape.same (S.row i).view p
  have isD {q j} (h : S.isDrawn q j = true) : D q.view := by
    simp only [isDrawn, force_eq, both_iff, Nat.ble_eq] at h
    exact ⟨_, Nat.mod_lt _ (by omega), h.1, Runs.eq_of_beq h.2 ▸ Shape.same_refl ..⟩
  refine drawn_of_closed (D := D) (fun p ⟨i, lt, kind, s⟩ => ?_) ⟨i, lt, kind, s⟩
  rw [← Rules.goesOn_same s, ← (Rules.game_same s).1]
  have c := h i lt
  obtain ⟨k, e⟩ := Nat.exists_eq_add_of_le' kind
  simp only [check, force_eq, e] at c
  obtain ⟨_, ⟨⟩⟩ | ⟨_, ⟨⟩⟩ | ⟨on, c⟩ := R.byStatus_sound c
  simp only [both_iff, passes_eq] at c
  obtain ⟨⟨q, e, d⟩, c⟩ := c
  refine ⟨on, ⟨_, R.play_sound q e, isD d⟩, fun q m => ?_⟩
  have ⟨_, s, o⟩ := eachHint_sound (P := fun q => D q ∨ Wins R.game q) c
    (fun _ _ o => (Bool.or_eq_true_iff.1 o).imp isD (winsBy_sound (loses h))) q m
  exact o.imp (fun ⟨j, a, b, t⟩ => ⟨j, a, b, t.trans s⟩) (Rules.wins_same s)

variable (R S)

def search (r : Runs) : Nat := S.asked.get (Runs.rec 0 (fun s m _ ih => m + 1 + S.countBase * (s + S.sizeBase * ih)) r)

def oracle : Oracle where
  verdict wins sizes := andThen (R.shape.test (R.shape.tidy sizes)) fun ok => branch ok
    (let r := Runs.put R.shape (nats (R.shape.tidy sizes)) .nil
     force (S.search r) fun i => branch (both (i.succ.ble S.rows) ((S.row i).beq r))
      (some ((S.kinds.entry i).beq wins.toNat)) none) (some false)

variable {R S}

theorem sound (h : Below (S.check R) S.rows) : (S.oracle R).Sound R.model := by
  refine { verdict := fun wins sizes => ?_ }
  refine R.shape.test_sound.bind fun _ e => .branch (fun y => ?_) fun n => .some ⟨nofun, fun v => absurd (e.2 v.1) n⟩
  simp only [force_eq]
  generalize S.search _ = i
  refine .branch (fun found => .some ?_) fun _ => .none
  simp only [both_iff, Nat.ble_eq] at found
  have s : R.shape.same (S.row i).view (R.shape.tidy sizes ++ []) := by
    rw [Runs.eq_of_beq found.2]; conv => rhs; rw [← ints_nats (e.1 y).nonneg]
    exact Runs.view_put _
  rw [List.append_nil] at s
  simp only [Rules.model, e.1 y, true_and]
  match kind : S.kinds.entry i with
  | 0 =>
    have l := Rules.loses_same s (loses h i found.1 kind)
    cases wins; exact ⟨fun _ => l, fun _ => rfl⟩; exact ⟨nofun, fun w => absurd l (Wins.not_loses w)⟩
  | 1 =>
    have c := h i found.1
    simp only [check, force_eq, kind] at c
    have w := Rules.wins_same s (winsBy_sound (fun j _ => loses h j (by omega)) c)
    cases wins; exact ⟨nofun, fun l => absurd l w.not_loses⟩; exact ⟨fun _ => w, fun _ => rfl⟩
  | k + 2 =>
    have d := drawn h found.1 (by omega) s
    cases wins; exact ⟨nofun, (absurd · d.2)⟩; exact ⟨nofun, (absurd · d.1)⟩

end Strategy
