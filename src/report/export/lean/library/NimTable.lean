/-! ### Checking a table of nim-values -/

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
variable (R : Rules) (g : Nat → Nat)

def xorNats (l : List Nat) : Nat := List.rec .zero (fun x _ ih => (g x).xor ih) l

/-- Adds the value of each option to a set of bits, if all its heaps are below `n`. -/
def markValues (n : Nat) (options : List (List Nat)) : Nat → Option Nat :=
  List.rec some (fun l _ ih seen => branch (every l fun x => x.succ.ble n)
    (force (seen.lor (Nat.pow (nat_lit 2) (xorNats g l))) ih) none) options

theorem markValues_sound : Gives (markValues g n options seen) fun out =>
    (∀ l ∈ options, ∀ x ∈ l, x < n) ∧ ∀ u, out.testBit u = true ↔ seen.testBit u = true ∨ ∃ l ∈ options, xorNats g l = u := by
  induction options generalizing seen with
  | nil => exact .some (by simp)
  | cons l options ih =>
    refine .branch (fun small => ?_) fun _ => .none
    rw [force_eq]
    refine ih.mono fun out h => ⟨List.forall_mem_cons.2 ⟨fun x m => Nat.le_of_ble_eq_true (every_eq.1 small x m), h.1⟩, fun u => ?_⟩
    rw [h.2]; show (seen ||| 2 ^ xorNats g l).testBit u = true ∨ _ ↔ _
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

def checkHeap (n : Nat) : Bool := branch (n.beq 0) (both R.isSum ((g 0).beq 0)) <|
  passes (andThen (leavesOf n R.moves) (markValues g n · 0)) fun seen => (seen % 2 ^ (g n + 1)).beq (2 ^ g n - 1)

variable {R g}

theorem nimTable (h : Below (R.checkHeap g) (top + 1)) : R.Values g (top : Nat) := by
  have ⟨sum, zero⟩ := both_iff.1 (h 0 (Nat.succ_pos _))
  have zero := Nat.eq_of_beq_eq_true zero
  refine ⟨sum, zero, fun n n1 le => ?_⟩
  obtain ⟨n, rfl⟩ : ∃ k : Nat, n = (k + 1 : Nat) := ⟨n.toNat - 1, by omega⟩
  obtain ⟨seen, e, bits⟩ := passes_eq.1 (show passes _ _ = true from h (n + 1) (by omega))
  have exact {new} (l : R.Leaves (n + 1 : Nat) new) : ints (nats (heaps new)) = heaps new :=
    have ⟨_, _, _, ok⟩ := l; Shape.allows.ints_nats (s := .heaps) ok
  have value {new} (l : R.Leaves (n + 1 : Nat) new) : xorNats g (nats (heaps new)) = xorOf g new := by
    have same (l) : xorNats g l = xorOf g (ints l) := by induction l with | nil => rfl | cons x l ih => exact congrArg (g x ^^^ ·) ih
    rw [same, exact l, xorOf_heaps zero]
  revert bits; revert seen; show Gives _ _
  refine leavesOf_sound.bind fun out options => (markValues_sound g).mono fun seen ⟨small, marks⟩ bits => ?_
  have bit (u) (le : u < g (n + 1) + 1) : (∃ l ∈ out, xorNats g l = u) ↔ u < g (n + 1) := by
    simpa [le, marks u] using Bool.eq_iff_iff.1 (congrArg (·.testBit u) (Nat.eq_of_beq_eq_true bits))
  refine ⟨fun new l => ⟨fun x m => ?_, fun e => ?_⟩, fun u lt => ?_⟩
  · by_cases zero : x = 0
    · omega
    have small := small _ ((options _).2 ⟨new, l, rfl⟩)
    have m : x ∈ heaps new := List.mem_filter.2 ⟨m, by simpa⟩
    rw [← exact l] at m
    generalize nats (heaps new) = l at m small
    induction l with
    | nil => cases m
    | cons y l ih => rw [List.forall_mem_cons] at small; exact (List.mem_cons.1 m).elim (· ▸ Int.ofNat_lt.2 small.1) (ih · small.2)
  · exact Nat.lt_irrefl _ ((bit _ (Nat.lt_succ_self _)).1 ⟨_, (options _).2 ⟨new, l, rfl⟩, (value l).trans e⟩)
  · obtain ⟨_, m, e⟩ := (bit u (Nat.lt_succ_of_lt lt)).2 lt
    obtain ⟨new, l, rfl⟩ := (options _).1 m
    exact ⟨new, l, (value l).symm.trans e⟩

theorem Values.sound (v : R.Values g top) : (valueOracle g (leInt · top)).Sound R.model :=
  valueOracle_sound (fun _ _ => rfl) fun _ h => ⟨top, v, by simpa using h⟩

end Rules
