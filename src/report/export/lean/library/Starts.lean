/-! ### Starting positions -/

inductive Winner | first | second | nobody

def Model.settles (M : Model) : Winner → Position → Prop
  | .first, p => M.verdict true p
  | .second, p => M.verdict false p
  | .nobody, p => ¬ M.verdict true p ∧ ¬ M.verdict false p

def Oracle.settles (O : Oracle) : Winner → Position → Bool
  | .first, p => passes (O.verdict true p) id
  | .second, p => passes (O.verdict false p) id
  | .nobody, p => both (passes (O.verdict true p) not) (passes (O.verdict false p) not)

theorem byLookup {O : Oracle} (o : O.Sound M) (w : Winner) (p : Position) (h : O.settles w p = true) : M.settles w p := by
  have yes {w} (h : passes (O.verdict w p) id = true) := have ⟨_, e, t⟩ := passes_eq.1 h; (o.1 _ _ _ e).1 t
  have no {w} (h : passes (O.verdict w p) not = true) : ¬ M.verdict w p :=
    have ⟨_, e, t⟩ := passes_eq.1 h; fun v => by rw [(o.1 _ _ _ e).2 v] at t; cases t
  cases w
  · exact yes h
  · exact yes h
  · exact (both_iff.1 h).imp no no

theorem byLookups {O : Oracle} (o : O.Sound M) (w : Winner) (l : List Position) (h : every l (O.settles w) = true) :
    ∀ p ∈ l, M.settles w p := fun p m => byLookup o w p (every_eq.1 h p m)

theorem Shape.isPosition.same {s : Shape} (h : s.isPosition p) (e : s.same p q) : s.isPosition q := by
  cases s with
  | heaps => exact fun n m => h n (e.perm.mem_iff.2 m)
  | fixed => exact ⟨e.perm.length_eq ▸ h.1, fun n m => h.2 n (e.perm.mem_iff.2 m)⟩
  | state => cases e; exact h

theorem Shape.isPosition.tidy {s : Shape} (h : s.isPosition p) : s.tidy p = p := by
  cases s with
  | heaps => exact List.filter_eq_self.2 fun x m => by have := h x m; simp; omega
  | _ => rfl

def Rules.checkTotal (R : Rules) (O : Oracle) (w : Winner) (n : Nat) : Bool :=
  let f p := passes (R.shape.test p) fun ok => branch ok (O.settles w p) true
  both (branch (n.beq 0) (f []) true) <| match R.shape with
    | .heaps => eachSum false n 1 n f
    | .fixed k _ => eachSum false (k - 1) 0 n f
    | .state k _ => eachSum true (k - 1) 0 n f

theorem byTotal {R : Rules} {O : Oracle} (o : O.Sound R.model) (w : Winner) (n : Nat) (h : R.checkTotal O w n = true) :
    ∀ p, R.shape.isPosition p → total p = n → R.model.settles w p := by
  intro p hp sum
  obtain ⟨q, same, sorted⟩ : ∃ q, R.shape.same q p ∧ (R.shape.ordered = false → q.Pairwise (· ≤ ·)) := by
    unfold Shape.same
    cases R.shape.ordered
    · exact ⟨p.mergeSort (· ≤ ·), p.mergeSort_perm _, fun _ =>
        (p.pairwise_mergeSort (by simp; omega) (by simp; omega)).imp of_decide_eq_true⟩
    · exact ⟨p, rfl, nofun⟩
  have hq := hp.same same.symm
  have sum : q.sum = n := (List.cons.inj (globalsOf_perm same.perm)).1.trans sum
  have ⟨empty, h⟩ := both_iff.1 h
  have checked : passes (R.shape.test q) (fun ok => branch ok (O.settles w q) true) = true := by
    rcases q with _ | ⟨x, l⟩
    · obtain rfl : n = 0 := by simp at sum; omega
      exact empty
    have nonneg := hq.nonneg
    generalize R.shape = s at *
    rcases s with _ | _ | ⟨k, _ | c⟩
    · exact eachSum_sound h (by have := length_le_sum hq; simp at this sum; omega) hq sorted sum
    · exact eachSum_sound h (by simp [← hq.1]) nonneg sorted sum
    · exact eachSum_sound h (by simp [← hq.1]) nonneg sorted sum
    · exact eachSum_sound h (by simp [← (named_iff.1 hq.2).1]) nonneg sorted sum
  obtain ⟨ok, e, checked⟩ := passes_eq.1 checked
  rw [(R.shape.test_sound ok e).2 hq] at checked
  have e (b) : R.model.verdict b q ↔ R.model.verdict b p := by
    simp only [Rules.model, hp.tidy, hq.tidy, hp, hq, true_and]
    cases b; exact ⟨Rules.loses_same same, Rules.loses_same same.symm⟩; exact ⟨Rules.wins_same same, Rules.wins_same same.symm⟩
  have := byLookup o w q checked
  cases w <;> simpa only [Model.settles, e] using this
