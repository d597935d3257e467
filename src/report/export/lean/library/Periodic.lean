/-! ### Nim-values with a period -/

theorem Rules.Recurs.nimValues {R : Rules} (h : R.Recurs g first p) (graph : Graphs N g)
    (table : Below (R.checkHeap g) (first + p + 1)) : R.NimValues N := by
  have table := Rules.nimTable table
  have respects : Respects g (xorOf g) := ⟨(Nat.xor_zero _).trans table.zero, fun a b => by rw [xorOf_cons, xorOf_cons, a, b]⟩
  have all := h.extend respects (fun v offers => ¬ offers v ∧ ∀ u < v, offers u) fun n n1 le =>
    have mex := table.mex n n1 le
    ⟨table.shrinks n n1 le, fun ⟨new, l, e⟩ => (mex.1 new l).2 e, mex.2⟩
  exact .of_values graph fun _ => ⟨table.sum, table.zero, fun n n1 _ =>
    have ⟨down, avoids, reaches⟩ := all n n1
    ⟨fun new l => ⟨down new l, fun e => avoids ⟨new, l, e⟩⟩, reaches⟩⟩
