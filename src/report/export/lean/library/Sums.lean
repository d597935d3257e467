/-! ### Games of independent heaps -/

theorem exists_top (p : List Int) : ∃ top, ∀ x ∈ p, x ≤ top := by
  induction p with
  | nil => exact ⟨0, nofun⟩
  | cons x p ih => have ⟨t, h⟩ := ih; exact ⟨max x t, List.forall_mem_cons.2 ⟨by omega, fun y m => by have := h y m; omega⟩⟩

namespace Rules

def isSum (R : Rules) (misere : Bool) : Bool :=
  R.shape matches .heaps && !R.globals && R.won.isEmpty && R.lost.isEmpty && R.misere == misere && R.moves.all (·.1 == 1)

/-- One move can turn the heap `n` into the heaps `new`, of which some may be empty. -/
def Leaves (R : Rules) (n : Int) (new : List Int) : Prop := ∃ m ∈ R.moves, m.2.den [] new [n] ∧ ∀ x ∈ new, 0 ≤ x

def Shrinks (R : Rules) (n : Int) : Prop := ∀ new, R.Leaves n new → ∀ x ∈ new, x < n

/-- Some option of the heap `n` has the value `u`. -/
def Offers (R : Rules) (value : List Int → Nat) (n : Int) (u : Nat) : Prop := ∃ new, R.Leaves n new ∧ value new = u

variable {R : Rules} {misere : Bool}

theorem sum_game (h : R.isSum misere = true) : R.shape = .heaps ∧ (∀ p, R.game.goesOn p) ∧ R.game.misere = misere ∧
    ∀ p q, R.game.move p q ↔ ∃ n new rest, p.Perm (n :: rest) ∧ R.Leaves n new ∧ q.Perm (heaps new ++ rest) := by
  obtain ⟨shape, globals, moves, won, lost, _⟩ := R
  cases shape <;> simp only [isSum, Bool.and_eq_true, Bool.not_eq_true', List.isEmpty_iff, List.all_eq_true, beq_iff_eq,
    Bool.false_eq_true, false_and, true_and] at h
  obtain ⟨⟨⟨⟨rfl, rfl⟩, rfl⟩, rfl⟩, one⟩ := h
  refine ⟨rfl, fun _ => ⟨id, id⟩, rfl, fun p q => ⟨?_, ?_⟩⟩
  · rintro ⟨old, new, rest, a, rule, ok, b⟩
    obtain ⟨m, hm, d⟩ := anyOf_iff.1 rule
    obtain ⟨len, d⟩ := named_iff.1 d
    obtain ⟨n, rfl⟩ := List.length_eq_one_iff.1 (len.trans (one m hm))
    exact ⟨n, new, rest, a, ⟨m, hm, d, ok⟩, b⟩
  · rintro ⟨n, new, rest, a, ⟨m, hm, d, ok⟩, b⟩
    exact ⟨[n], new, rest, a, anyOf_iff.2 ⟨m, hm, named_iff.2 ⟨(one m hm).symm, d⟩⟩, ok, b⟩

theorem Shrinks.smaller (down : R.Shrinks n) (h : R.Leaves n new) (m : x ∈ heaps new) : 1 ≤ x ∧ x < n := by
  have ⟨m, ne⟩ := List.mem_filter.1 m
  have := down new h x m
  have ⟨_, _, _, ok⟩ := h
  have := ok x m; have := of_decide_eq_true ne; omega

/-- Play ends: a move on `n :: rest` either is one on `rest`, or replaces `n` by smaller heaps. -/
theorem ends {top : Int} (sum : R.isSum misere = true) (down : ∀ n, 1 ≤ n → n ≤ top → R.Shrinks n) (h : ∀ x ∈ p, 1 ≤ x ∧ x ≤ top) :
    Acc (fun q p => R.game.move p q) p := by
  have move := (sum_game sum).2.2.2
  let Ends := Acc fun q p => R.game.move p q
  have perm {p q : List Int} (e : p.Perm q) (a : Ends q) : Ends p :=
    ⟨_, fun _ m => a.inv (have ⟨n, l, r, s, h⟩ := (move ..).1 m; (move ..).2 ⟨n, l, r, e.symm.trans s, h⟩)⟩
  have all {l rest : List Int} (h : ∀ x ∈ l, ∀ r, Ends r → Ends (x :: r)) (a : Ends rest) : Ends (l ++ rest) := by
    induction l with
    | nil => exact a
    | cons x l ih => rw [List.forall_mem_cons] at h; exact h.1 _ (ih h.2)
  have one (k : Nat) : ∀ n : Int, n < k → 1 ≤ n → n ≤ top → ∀ rest, Ends rest → Ends (n :: rest) := by
    induction k with
    | zero => omega
    | succ k less =>
      intro n lt n1 le rest a
      induction a with | intro rest a ih
      refine ⟨_, fun q m => ?_⟩
      obtain ⟨x, new, r, s, leaves, e⟩ := (move ..).1 m
      by_cases same : x = n
      · subst x
        exact perm e <| all (fun y m => have := (down n n1 le).smaller leaves m; less y (by omega) this.1 (by omega))
          (perm s.cons_inv.symm ⟨_, a⟩)
      · have r' := List.perm_cons_erase ((List.mem_cons.1 (s.mem_iff.1 (.head _))).resolve_left (Ne.symm same))
        exact perm (e.trans ((r'.append_left _).trans List.perm_middle))
          (ih _ ((move ..).2 ⟨x, new, _, (s.trans ((r'.cons x).trans (.swap ..))).cons_inv, leaves, .refl _⟩))
  refine perm (.of_eq (List.append_nil p).symm) (all (fun x m => one (x.toNat + 1) x (by omega) (h x m).1 (h x m).2) ⟨_, fun q m => ?_⟩)
  obtain ⟨_, _, _, s, _⟩ := (move ..).1 m
  cases s.length_eq

theorem sum_verdict {top : Int} {P : Position → Prop} (sum : R.isSum misere = true)
    (rule : ∀ p, (∀ x ∈ p, 1 ≤ x ∧ x ≤ top) → (P p → Loses R.game p) ∧ (¬ P p → Wins R.game p)) (h : ∀ x ∈ p, x ≤ top) :
    R.model.verdict wins p ↔ (∀ x ∈ p, 0 ≤ x) ∧ (P (heaps p) ↔ wins = false) := by
  have position : (∀ x ∈ heaps p, 1 ≤ x) ↔ ∀ x ∈ p, 0 ≤ x := by
    simp only [heaps, List.mem_filter, decide_eq_true_eq, and_imp]
    exact forall_congr' fun x => imp_congr_right fun _ => by omega
  simp only [model, (sum_game sum).1, Shape.tidy, Shape.isPosition, ← position]
  refine and_congr_right fun hp => ?_
  have ⟨loses, w⟩ := rule _ fun x m => ⟨hp x m, h x (List.mem_filter.1 m).1⟩
  by_cases e : P (heaps p)
  · cases wins <;> simp [e, loses e, mt Wins.not_loses (not_not_intro (loses e))]
  · cases wins <;> simp [e, w e, (w e).not_loses]

end Rules
