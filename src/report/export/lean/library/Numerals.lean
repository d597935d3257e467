/-! ### Greedy numerals

A numeral is read from its highest place. Its *phase* is how many entries of the numeration's word its latest digits match. -/

def atMost : List Nat → List Nat → Bool
  | [], _ => true
  | _ :: _, [] => false
  | a :: u, b :: v => a < b || a == b && atMost u v

abbrev IsNumeration (word : List Nat) : Prop :=
  1 ≤ word.getD 0 0 ∧ 1 ≤ word.getD (word.length - 1) 0 ∧ (word.length = 1 → 2 ≤ word.getD 0 0) ∧
    ∀ i < word.length, atMost (word.drop i) word = true

theorem numeration (word : List Nat) (h : decide (IsNumeration word) = true) : IsNumeration word := of_decide_eq_true h

/-- In phase `i`, the last `n` digits are worth less than this. -/
def bound (word : List Nat) (i n : Nat) : Nat := recurrence word (word.drop i) n

theorem bound_start : bound word 0 n = place word n := rfl

theorem bound_beyond (h : word.length ≤ i) : bound word i n = 0 := by rw [bound, List.drop_of_length_le h, recurrence]

theorem bound_zero (h : i < word.length) : bound word i 0 = 1 := by rw [bound, List.drop_eq_getElem_cons h, recurrence]

theorem bound_succ (word i n) : bound word i (n + 1) = word.getD i 0 * place word n + bound word (i + 1) n := by
  by_cases h : i < word.length
  · rw [bound, List.drop_eq_getElem_cons h, recurrence]; simp [h, place, bound]
  · rw [bound_beyond (by omega), bound_beyond (by omega)]; simp [List.getElem?_eq_none (Nat.le_of_not_lt h)]

/-- The digits that may come in phase `i`, each with the next phase. -/
def digitsIn (word : List Nat) (i : Nat) : List (Nat × Nat) :=
  (List.range (word.getD i 0)).map (·, 0) ++ if i + 1 < word.length then [(word.getD i 0, i + 1)] else []

theorem mem_digitsIn : (g, j) ∈ digitsIn word i ↔ g < word.getD i 0 ∧ j = 0 ∨ i + 1 < word.length ∧ g = word.getD i 0 ∧ j = i + 1 := by
  simp only [digitsIn, List.mem_append, List.mem_map, List.mem_range, Prod.mk.injEq, List.mem_ite_nil_right, List.mem_singleton]
  exact or_congr_left ⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨g, by omega⟩⟩

/-- What the numbers on all tracks can do next. The phases of the tracks are the digits of one number. -/
def columns (word : List Nat) : Nat → Nat → List (List Nat × Nat)
  | 0, _ => [([], 0)]
  | k + 1, phases => (columns word k (phases / word.length)).flatMap fun others =>
    (digitsIn word (phases % word.length)).map fun own => (own.1 :: others.1, others.2 * word.length + own.2)

def Within (word : List Nat) (n : Nat) : Nat → List Nat → Prop
  | _, [] => True
  | phases, v :: vs => v < bound word (phases % word.length) n ∧ Within word n (phases / word.length) vs

def Small (word : List Nat) (n : Nat) (vs : List Nat) : Prop := ∀ v ∈ vs, v < place word n

theorem Small.within (h : Small word n vs) : Within word n 0 vs := by
  induction vs with
  | nil => trivial
  | cons v vs ih => have h := List.forall_mem_cons.1 h; rw [Within, Nat.zero_mod, Nat.zero_div]; exact ⟨h.1, ih h.2⟩

theorem pair_div {p q n : Nat} (h : q < n) : (p * n + q) / n = p := (pair_eq h).1
theorem pair_mod {p q n : Nat} (h : q < n) : (p * n + q) % n = q := (pair_eq h).2

namespace IsNumeration
variable {word : List Nat} (h : IsNumeration word)
include h

theorem length_pos : 0 < word.length := by cases word; cases h.1; exact Nat.succ_pos _

theorem bound_pos (lt : i < word.length) : 0 < bound word i n := by
  induction n generalizing i with
  | zero => rw [bound_zero lt]; decide
  | succ n ih =>
    rw [bound_succ]
    by_cases c : i + 1 < word.length
    · exact Nat.add_pos_right _ (ih c)
    · exact Nat.add_pos_left (Nat.mul_pos ((show word.length - 1 = i by omega) ▸ h.2.1) (ih h.length_pos)) _

theorem place_pos (n) : 0 < place word n := h.bound_pos h.length_pos

theorem place_zero : place word 0 = 1 := bound_zero h.length_pos

/-- This is where the order of the tails matters. -/
theorem bound_le (i n) : bound word i n ≤ place word n := by
  have tails (i) : atMost (word.drop i) word = true := by
    by_cases c : i < word.length; exact h.2.2.2 i c; rw [List.drop_of_length_le (by omega)]; rfl
  suffices ∀ i j, atMost (word.drop i) (word.drop j) = true → bound word i n ≤ bound word j n from this i 0 (tails i)
  induction n using Nat.strongRecOn with | _ n ih
  intro i j le
  by_cases hi : word.length ≤ i
  · rw [bound_beyond hi]; exact Nat.zero_le _
  have hi := Nat.lt_of_not_le hi
  rw [List.drop_eq_getElem_cons hi] at le
  have hj : j < word.length := Nat.lt_of_not_le fun c => by rw [List.drop_of_length_le c] at le; cases le
  rw [List.drop_eq_getElem_cons hj] at le
  obtain _ | n := n
  · rw [bound_zero hi, bound_zero hj]; decide
  simp only [atMost, Bool.or_eq_true, decide_eq_true_eq, Bool.and_eq_true, beq_iff_eq] at le
  simp only [bound_succ, List.getD_eq_getElem?_getD, List.getElem?_eq_getElem, hi, hj, Option.getD_some]
  obtain lt | ⟨e, le⟩ := le
  · have := Nat.mul_le_mul_right (place word n) lt
    have rest : _ ≤ place word n := ih n (Nat.lt_succ_self n) (i + 1) 0 (tails _)
    rw [Nat.succ_mul] at this; omega
  · rw [e]; exact Nat.add_le_add_left (ih n (Nat.lt_succ_self n) _ _ le) _

theorem place_succ (n) : place word n + bound word 1 n ≤ place word (n + 1) :=
  Nat.le_trans (Nat.add_le_add_right (Nat.le_mul_of_pos_left _ h.1) _) (Nat.le_of_eq (bound_succ word 0 n).symm)

theorem place_mono (le : m ≤ n) : place word m ≤ place word n := by
  induction le with | refl => exact Nat.le_refl _ | @step n _ ih => have := h.place_succ n; show _ ≤ place word (n + 1); omega

theorem place_doubles (n) : 2 * place word n ≤ place word (n + word.length) := by
  have last (k) : ∀ i, i + k + 1 = word.length → place word n ≤ bound word i (n + k + 1) := by
    induction k with
    | zero => exact fun i e => bound_succ .. ▸ Nat.le_add_right_of_le (Nat.le_mul_of_pos_left _ ((show word.length - 1 = i by omega) ▸ h.2.1))
    | succ k ih => exact fun i e => bound_succ .. ▸ Nat.le_add_left_of_le (ih (i + 1) (by omega))
  have := h.length_pos
  by_cases one : word.length = 1
  · rw [one, ← bound_start (n := n + 1), bound_succ]; exact Nat.le_add_right_of_le (Nat.mul_le_mul_right _ (h.2.2.1 one))
  obtain ⟨k, e⟩ : ∃ k, word.length = k + 2 := ⟨word.length - 2, by omega⟩
  have := last k 1 (by omega)
  have := h.place_succ (n + k + 1)
  have := h.place_mono (show n ≤ n + k + 1 by omega)
  rw [e, show n + (k + 2) = n + k + 1 + 1 by omega]; omega

theorem lt_enough (x) : x < place word (enough word x) := by
  refine Nat.lt_of_lt_of_le Nat.lt_log2_self ?_
  rw [enough]
  induction x.log2 + 1 with
  | zero => exact h.place_pos _
  | succ k ih => have := h.place_doubles (word.length * k); rw [Nat.mul_succ]; omega

theorem small_enough (vs : List Nat) : Small word (enough word vs.sum) vs := by
  refine fun v m => Nat.lt_of_le_of_lt ?_ (h.lt_enough _)
  induction m with | head => exact Nat.le_add_right .. | tail _ _ ih => exact Nat.le_trans ih (Nat.le_add_left ..)

theorem small_mono (s : Small word m vs) (le : m ≤ n) : Small word n vs := fun v mem => Nat.lt_of_lt_of_le (s v mem) (h.place_mono le)

/-- What does not change with one more leading zero is the same for all numbers of places that are enough. -/
theorem unpadded {f : Nat → α} (pad : ∀ n, Small word n vs → f (n + 1) = f n) (a : Small word m vs) (b : Small word n vs) : f m = f n := by
  have more {m} (s : Small word m vs) (k) : f (m + k) = f m := by
    induction k with | zero => rfl | succ k ih => exact (pad _ (h.small_mono s (Nat.le_add_right ..))).trans ih
  rw [← more a n, ← more b m, Nat.add_comm]

theorem phase_lt (m : (g, j) ∈ digitsIn word i) : j < word.length := by
  have := h.length_pos; have := mem_digitsIn.1 m; omega

theorem split (lt : x < bound word i (n + 1)) : ∃ j, (x / place word n, j) ∈ digitsIn word i ∧ x % place word n < bound word j n := by
  rw [bound_succ] at lt
  by_cases c : x < word.getD i 0 * place word n
  · exact ⟨0, mem_digitsIn.2 (.inl ⟨(Nat.div_lt_iff_lt_mul (h.place_pos n)).2 c, rfl⟩), Nat.mod_lt _ (h.place_pos n)⟩
  obtain ⟨r, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt c)
  have rest : r < place word n := by have := h.bound_le (i + 1) n; omega
  rw [pair_div rest, pair_mod rest]
  exact ⟨_, mem_digitsIn.2 (.inr ⟨Nat.lt_of_not_le fun c => by rw [bound_beyond c] at lt; omega, rfl, rfl⟩), by omega⟩

omit h in
theorem join (m : (g, j) ∈ digitsIn word i) (lt : r < bound word j n) : g * place word n + r < bound word i (n + 1) := by
  rw [bound_succ]
  obtain ⟨less, rfl⟩ | ⟨_, rfl, rfl⟩ := mem_digitsIn.1 m
  · have := Nat.mul_le_mul_right (place word n) less
    rw [Nat.succ_mul] at this; rw [bound_start] at lt; omega
  · omega

theorem small (w : Within word n phases vs) : Small word n vs := by
  induction vs generalizing phases with
  | nil => nofun
  | cons v vs ih => exact List.forall_mem_cons.2 ⟨Nat.lt_of_lt_of_le w.1 (h.bound_le ..), ih w.2⟩

theorem column (w : Within word (n + 1) phases vs) :
    ∃ next, (tops word n vs, next) ∈ columns word vs.length phases ∧ Within word n next (rests word n vs) := by
  induction vs generalizing phases with
  | nil => exact ⟨0, .head _, trivial⟩
  | cons v vs ih =>
    have ⟨others, listed, within⟩ := ih w.2
    have ⟨j, m, lt⟩ := h.split w.1
    refine ⟨others * word.length + j, List.mem_flatMap.2 ⟨_, listed, List.mem_map.2 ⟨_, m, rfl⟩⟩, ?_⟩
    rw [rests, List.map, Within, pair_div (h.phase_lt m), pair_mod (h.phase_lt m)]
    exact ⟨lt, within⟩

end IsNumeration
