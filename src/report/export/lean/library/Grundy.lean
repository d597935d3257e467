/-! ### The theorem of Sprague and Grundy -/

def xorOf (g : Nat → Nat) (p : List Int) : Nat := (p.map (g ·.toNat)).foldr (· ^^^ ·) 0

theorem xorOf_cons : xorOf g (x :: p) = g x.toNat ^^^ xorOf g p := rfl

theorem xorOf_append : xorOf g (p ++ q) = xorOf g p ^^^ xorOf g q := by
  induction p with
  | nil => exact (Nat.zero_xor _).symm
  | cons x p ih => rw [List.cons_append, xorOf_cons, ih, xorOf_cons, Nat.xor_assoc]

theorem xorOf_perm (h : p.Perm q) : xorOf g p = xorOf g q := (h.map _).foldr_eq' (by intros; ac_rfl) 0

theorem xorOf_heaps (zero : g 0 = 0) : xorOf g (heaps p) = xorOf g p := by
  induction p with
  | nil => rfl
  | cons x p ih => by_cases e : x = 0 <;> simp_all [heaps, xorOf_cons]

theorem xor_cancel {a b : Nat} : a ^^^ (a ^^^ b) = b := by rw [← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]

theorem xor_eq_zero {a b : Nat} : a ^^^ b = 0 ↔ a = b :=
  ⟨fun h => by rw [← xor_cancel (a := a) (b := b), h, Nat.xor_zero], (· ▸ Nat.xor_self a)⟩

/-- Some heap has the highest bit of the sum, so its value can be lowered to make the sum 0. -/
theorem exists_lower (h : xorOf g p ≠ 0) : ∃ x ∈ p, g x.toNat ^^^ xorOf g p < g x.toNat := by
  have has (i) (p : List Int) : (xorOf g p).testBit i = true → ∃ x ∈ p, (g x.toNat).testBit i = true := by
    induction p with
    | nil => simp [xorOf]
    | cons x p ih => cases e : (g x.toNat).testBit i <;> simp_all [xorOf_cons]
  have top := Nat.testBit_log2 h
  obtain ⟨x, m, bit⟩ := has _ p top
  refine ⟨x, m, Nat.lt_of_div_lt_div (c := 2 ^ (xorOf g p).log2) ?_⟩
  have high : (g x.toNat ^^^ xorOf g p) / 2 ^ ((xorOf g p).log2 + 1) = g x.toNat / 2 ^ ((xorOf g p).log2 + 1) := by
    rw [Nat.xor_div_two_pow, Nat.div_eq_of_lt (Nat.lt_log2_self (n := xorOf g p)), Nat.xor_zero]
  have low : (g x.toNat ^^^ xorOf g p).testBit (xorOf g p).log2 = false := by rw [Nat.testBit_xor, bit, top]; rfl
  simp only [Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq, decide_eq_false_iff_not] at bit low
  simp only [Nat.pow_succ, ← Nat.div_div_eq_div_mul] at high
  omega

namespace Rules

/-- The moves from `n` leave smaller heaps, and `g n` is the least number that is not the value of one. -/
def Mex (R : Rules) (g : Nat → Nat) (n : Int) : Prop :=
  (∀ new, R.Leaves n new → (∀ x ∈ new, x < n) ∧ xorOf g new ≠ g n.toNat) ∧ ∀ u < g n.toNat, ∃ new, R.Leaves n new ∧ xorOf g new = u

/-- `g` gives the nim-values of the heaps up to `top`. -/
structure Values (R : Rules) (g : Nat → Nat) (top : Int) : Prop where
  sum : R.isSum false = true
  zero : g 0 = 0
  mex : ∀ n, 1 ≤ n → n ≤ top → R.Mex g n

variable {R : Rules}

namespace Values

theorem shrinks (v : R.Values g top) (n) (n1 : 1 ≤ n) (le : n ≤ top) : R.Shrinks n := fun new l => ((v.mex n n1 le).1 new l).1

/-- A position is losing exactly when the values of its heaps cancel. -/
theorem sprague_grundy (v : R.Values g top) (h : ∀ x ∈ p, 1 ≤ x ∧ x ≤ top) :
    (xorOf g p = 0 → Loses R.game p) ∧ (xorOf g p ≠ 0 → Wins R.game p) := by
  obtain ⟨_, on, normal, move⟩ := sum_game v.sum
  induction ends v.sum v.shrinks h with | intro p _ ih
  have after {n new rest q} (s : p.Perm (n :: rest)) (l : R.Leaves n new) (e : q.Perm (heaps new ++ rest)) :
      (xorOf g new = xorOf g rest → Loses R.game q) ∧ (xorOf g new ≠ xorOf g rest → Wins R.game q) := by
    have hn := h n (s.mem_iff.2 (.head _))
    have := ih q ((move ..).2 ⟨n, new, rest, s, l, e⟩) fun x m => (List.mem_append.1 (e.mem_iff.1 m)).elim
      (fun m => by have := (v.shrinks n hn.1 hn.2).smaller l m; omega) fun m => h x (s.mem_iff.2 (.tail _ m))
    rwa [xorOf_perm e, xorOf_append, xorOf_heaps v.zero, Ne, xor_eq_zero] at this
  refine ⟨fun zero => .forced (on p) (by simp [normal]) fun q m => ?_, fun some => ?_⟩
  · obtain ⟨n, new, rest, s, l, e⟩ := (move ..).1 m
    have hn := h n (s.mem_iff.2 (.head _))
    rw [xorOf_perm s, xorOf_cons, xor_eq_zero] at zero
    exact (after s l e).2 (zero ▸ ((v.mex n hn.1 hn.2).1 new l).2)
  · obtain ⟨n, m, lt⟩ := exists_lower some
    have s := List.perm_cons_erase m
    rw [xorOf_perm s, xorOf_cons, xor_cancel] at lt
    obtain ⟨new, l, e⟩ := (v.mex n (h n m).1 (h n m).2).2 _ lt
    exact .move (on p) ((move ..).2 ⟨n, new, _, s, l, .refl _⟩) ((after s l (.refl _)).1 e)

theorem verdict (v : R.Values g top) (h : ∀ x ∈ p, x ≤ top) :
    R.model.verdict wins p ↔ (∀ x ∈ p, 0 ≤ x) ∧ (xorOf g p = 0 ↔ wins = false) := by
  rw [sum_verdict v.sum (fun _ => v.sprague_grundy) h, xorOf_heaps v.zero]

theorem nim (v : R.Values g top) (n : Nat) (le : n = 0 ∨ n ≤ top) : nimValue R.game n = g n := by
  have least {S : Nat → Prop} {u} (h : ¬ S u ∧ ∀ v < u, S v) : Classical.epsilon (fun u => ¬ S u ∧ ∀ v < u, S v) = u :=
    have e := Classical.epsilon_spec (p := fun u => ¬ S u ∧ ∀ v < u, S v) ⟨u, h⟩
    Nat.le_antisymm (Nat.le_of_not_lt (mt (e.2 _) h.1)) (Nat.le_of_not_lt (mt (h.2 _) e.1))
  have move := (sum_game v.sum).2.2.2
  induction n using Nat.strongRecOn with | _ n ih
  rw [nimValue]
  refine least ?_
  by_cases zero : n = 0
  · subst n
    exact ⟨fun ⟨q, m, _⟩ => have ⟨_, _, _, s, _⟩ := (move ..).1 m; (nomatch s.length_eq), by simp [v.zero]⟩
  have mex := v.mex n (by omega) (by omega)
  have value {new q : List Int} (l : R.Leaves n new) (e : q.Perm (heaps new ++ [])) :
      (q.map fun m => if m.toNat < n then nimValue R.game m.toNat else 0).foldr (· ^^^ ·) 0 = xorOf g new := by
    rw [List.append_nil] at e
    rw [← xorOf_heaps v.zero, ← xorOf_perm e]
    refine congrArg _ (List.map_congr_left fun x m => ?_)
    have := (v.shrinks n (by omega) (by omega)).smaller l (e.mem_iff.1 m)
    rw [if_pos (by omega), ih _ (by omega) (by omega)]
  rw [show heaps [(n : Int)] = [(n : Int)] by simp [heaps, zero]]
  constructor
  · rintro ⟨q, m, same⟩
    obtain ⟨_, new, _, s, l, e⟩ := (move ..).1 m
    cases List.singleton_perm.1 s
    exact (mex.1 new l).2 (same.trans (value l e)).symm
  · intro u lt
    obtain ⟨new, l, rfl⟩ := mex.2 u lt
    exact ⟨_, (move ..).2 ⟨n, new, [], .refl _, l, .refl _⟩, (value l (.refl _)).symm⟩

end Values

/-- What a list of nim-values says, about the heaps that it `covers`. -/
def valueOracle (g : Nat → Nat) (covers : Int → Bool) : Oracle where
  verdict wins p := branch (every p covers) (some (both (Shape.atLeast 0 p) ((xorOf g p).beq 0 != wins))) none
  nim n := branch (covers n) (force n.toNat fun n => force (g n) fun v => some (.ofNat v)) none

theorem valueOracle_sound (same : ∀ x, covers x = true → guess x.toNat = g x.toNat)
    (h : ∀ p : List Int, every p covers = true → ∃ top, R.Values g top ∧ ∀ x ∈ p, x ≤ top) :
    (valueOracle guess covers).Sound R.model := by
  refine { verdict := fun wins p => .branch (fun c => .some ?_) fun _ => .none, nim := fun n => .branch (fun c => ?_) fun _ => .none }
  · have ⟨_, v, le⟩ := h p c
    rw [v.verdict le, ← Nat.beq_eq, xorOf, List.map_congr_left fun x m => same x (every_eq.1 c x m), ← xorOf]
    cases wins <;> simp [Shape.atLeast, -Nat.beq_eq]
  · have ⟨_, v, le⟩ := h [n] (by simpa)
    rw [force_eq, force_eq, same n c]
    exact .some (congrArg Int.ofNat (v.nim _ (by have := le n (.head _); omega)).symm)

end Rules
