/-! ### Checking a table of nim-values -/

namespace Rules
variable (R : Rules) (g : Nat → Nat)

def xorNats (l : List Nat) : Nat := List.rec .zero (fun x _ ih => (g x).xor ih) l

def checkHeap (n : Nat) : Bool := branch (n.beq 0) (both (R.isSum false) ((g 0).beq 0)) <|
  passes (R.offered (xorNats g) n) fun seen => (seen % 2 ^ (g n + 1)).beq (2 ^ g n - 1)

variable {R g}

theorem nimTable (h : Below (R.checkHeap g) (top + 1)) : R.Values g (top : Nat) := by
  have ⟨sum, zero⟩ := both_iff.1 (h 0 (Nat.succ_pos _))
  have zero := Nat.eq_of_beq_eq_true zero
  refine ⟨sum, zero, fun n n1 le => ?_⟩
  obtain ⟨n, rfl⟩ : ∃ k : Nat, n = (k + 1 : Nat) := ⟨n.toNat - 1, by omega⟩
  obtain ⟨seen, e, bits⟩ := passes_eq.1 (show passes _ _ = true from h (n + 1) (by omega))
  have same (l) : xorNats g l = xorOf g (ints l) := by induction l with | nil => rfl | cons x l ih => exact congrArg (g x ^^^ ·) ih
  have ⟨down, marks⟩ := R.offered_sound _ (Nat.succ_pos n) same (fun _ => xorOf_heaps zero) seen e
  have bit (u) (le : u < g (n + 1) + 1) : R.Offers (xorOf g) (n + 1 : Nat) u ↔ u < g (n + 1) := by
    simpa [le, marks u] using Bool.eq_iff_iff.1 (congrArg (·.testBit u) (Nat.eq_of_beq_eq_true bits))
  exact ⟨fun new l => ⟨down new l, fun e => Nat.lt_irrefl _ ((bit _ (Nat.lt_succ_self _)).1 ⟨new, l, e⟩)⟩,
    fun u lt => (bit u (Nat.lt_succ_of_lt lt)).2 lt⟩

theorem Values.sound (v : R.Values g top) : (valueOracle g (leInt · top)).Sound R.model :=
  valueOracle_sound (fun _ _ => rfl) fun _ h => ⟨top, v, by simpa using h⟩

end Rules
