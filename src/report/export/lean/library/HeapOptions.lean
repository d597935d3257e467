/-! ### Going through the options of one heap -/

/-- A table whose entries repeat from `s` on, with the period `p` if that is not 0. -/
def Table.cycle (t : Table) (s p n : Nat) : Nat := force n fun n => t.get (branch (s.ble n) (s.add ((n.sub s).mod p)) n)

theorem Table.cycle_period (t : Table) (s p n : Nat) (le : s ≤ n) : t.cycle s p (n + p) = t.cycle s p n := by
  simp only [cycle, force_eq, branch_eq, Nat.ble_eq, if_pos le, if_pos (Nat.le_add_right_of_le le)]
  show t.get (s + (n + p - s) % p) = t.get (s + (n - s) % p)
  rw [Nat.sub_add_comm le, Nat.add_mod_right]

theorem Tail.run_real (t : Tail) (h : Knows V E) : Gives (t.run .heaps [] V found) fun out =>
    ∀ l ∈ out, l ∈ found ∨ ∃ new, t.den [] new E ∧ (∀ x ∈ new, 0 ≤ x) ∧ l = nats (heaps new) := by
  induction t generalizing V E found with
  | pick r rest ih =>
    refine (r.plain_sound (G := []) .nil h).bind fun span e => ?_
    simp only [den, ← show span.list = _ from e]
    induction span.list generalizing found with
    | nil => exact .some fun _ => .inl
    | cons x l more =>
      exact (ih (h.cons x)).bind fun _ a => more.mono fun _ b l m => (b l m).elim
        (fun m => (a l m).imp_right fun ⟨n, d, p⟩ => ⟨n, ⟨x, .head _, d⟩, p⟩) fun ⟨n, ⟨y, m, d⟩, p⟩ => .inr ⟨n, ⟨y, .tail _ m, d⟩, p⟩
  | guard c rest ih =>
    exact (c.plain_sound (G := []) .nil h).bind fun _ e => .branch
      (fun y => (ih h).mono fun _ a l m => (a l m).imp_right fun ⟨n, d, p⟩ => ⟨n, ⟨e.1 y, d⟩, p⟩) fun _ => .some fun _ => .inl
  | result l =>
    exact (l.plain_sound (G := []) .nil h).bind fun n e => Shape.heaps.admits_sound.bind fun _ a => .branch
      (fun y => .some fun _ m => (List.mem_cons.1 m).symm.imp_right fun p => ⟨n, e, a.1 y, p⟩) fun _ => .some fun _ => .inl

namespace Rules
variable (R : Rules) (value : List Nat → Nat)

/-- Adds the value of each option to a set of bits, if all its heaps are below `n`. -/
def markValues (n : Nat) (options : List (List Nat)) : Nat → Option Nat :=
  List.rec some (fun l _ ih seen => branch (every l fun x => x.succ.ble n)
    (force (seen.lor (Nat.pow (nat_lit 2) (value l))) ih) none) options

theorem markValues_sound : Gives (markValues value n options seen) fun out =>
    (∀ l ∈ options, ∀ x ∈ l, x < n) ∧ ∀ u, out.testBit u = true ↔ seen.testBit u = true ∨ ∃ l ∈ options, value l = u := by
  induction options generalizing seen with
  | nil => exact .some (by simp)
  | cons l options ih =>
    refine .branch (fun small => ?_) fun _ => .none
    rw [force_eq]
    refine ih.mono fun out h => ⟨List.forall_mem_cons.2 ⟨fun x m => Nat.le_of_ble_eq_true (every_eq.1 small x m), h.1⟩, fun u => ?_⟩
    rw [h.2]; show (seen ||| 2 ^ value l).testBit u = true ∨ _ ↔ _
    simp [Nat.testBit_two_pow, or_assoc]

def leavesOf (n : Nat) (moves : List (Nat × Tail)) : Option (List (List Nat)) :=
  List.rec (some []) (fun m _ ih => andThen ih (m.2.run .heaps [] [some (.ofNat n)])) moves

theorem leavesOf_sound {moves} : Gives (leavesOf n moves) fun out =>
    ∀ l, l ∈ out ↔ ∃ new, (∃ m ∈ moves, m.2.den [] new [n] ∧ ∀ x ∈ new, 0 ≤ x) ∧ l = nats (heaps new) := by
  induction moves with
  | nil => exact .some (by simp)
  | cons m moves ih =>
    refine ih.bind fun found old out e l => ?_
    have all := m.2.run_sound (G := []) .nil (knows_known [.ofNat n]) out e
    refine ⟨fun h => (m.2.run_real (knows_known [.ofNat n]) out e l h).elim (fun h => ?_) fun ⟨new, d, ok, e⟩ => ⟨new, ⟨m, .head _, d, ok⟩, e⟩, ?_⟩
    · exact ((old l).1 h).imp fun _ => And.imp_left fun ⟨m, h, p⟩ => ⟨m, .tail _ h, p⟩
    · rintro ⟨new, ⟨_, _ | ⟨_, h⟩, d, ok⟩, rfl⟩
      · exact all.2 new d ok
      · exact all.1 ((old _).2 ⟨new, ⟨_, h, d, ok⟩, rfl⟩)

/-- The values of the options of a heap, as the bits of a number, if its moves leave only smaller heaps. -/
def offered (n : Nat) : Option Nat := andThen (leavesOf n R.moves) (markValues value n · 0)

theorem offered_sound {V : List Int → Nat} (n1 : 1 ≤ n) (same : ∀ l, value l = V (ints l)) (tidy : ∀ p, V (heaps p) = V p) :
    Gives (R.offered value n) fun set => R.Shrinks n ∧ ∀ u, set.testBit u = true ↔ R.Offers V n u := by
  have exact {new} (l : R.Leaves n new) : ints (nats (heaps new)) = heaps new :=
    have ⟨_, _, _, ok⟩ := l; Shape.allows.ints_nats (s := .heaps) ok
  have worth {new} (l : R.Leaves n new) : value (nats (heaps new)) = V new := by rw [same, exact l, tidy]
  refine leavesOf_sound.bind fun out options => (markValues_sound value).mono fun set ⟨small, marks⟩ => ⟨fun new l x m => ?_, fun u => ?_⟩
  · by_cases zero : x = 0
    · omega
    have small := small _ ((options _).2 ⟨new, l, rfl⟩)
    have m : x ∈ heaps new := List.mem_filter.2 ⟨m, by simpa⟩
    rw [← exact l] at m
    generalize nats (heaps new) = l at m small
    induction l with
    | nil => cases m
    | cons y l ih => rw [List.forall_mem_cons] at small; exact (List.mem_cons.1 m).elim (· ▸ Int.ofNat_lt.2 small.1) (ih · small.2)
  · simp only [marks, Nat.zero_testBit, Bool.false_eq_true, false_or, options]
    exact ⟨fun ⟨_, ⟨new, l, e⟩, v⟩ => ⟨new, l, (worth l).symm.trans (e ▸ v)⟩, fun ⟨new, l, v⟩ => ⟨_, ⟨new, l, rfl⟩, (worth l).trans v⟩⟩

end Rules
