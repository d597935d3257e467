/-! ### A rulebook's `start total` -/

theorem Oracle.Sound.asked {O : Oracle} (o : O.Sound M) (h : passes (O.ask r p) id = true) : M.ask r p :=
  have ⟨_, e, yes⟩ := passes_eq.1 h; (o.ask _ _ _ e).1 yes

theorem byAsking {O : Oracle} (o : O.Sound M) (r : Result) (l : List Situation) (h : every l (fun p => passes (O.ask r p) id) = true) :
    ∀ p ∈ l, M.ask r p := fun p m => o.asked (every_eq.1 h p m)

def Rulebook.settles (R : Rulebook) (O : Oracle) (r : Result) (p : Situation) : Bool :=
  passes (R.layout.test p) fun ok => branch ok (passes (O.ask r p) id) true

theorem Rulebook.settles_sound {R : Rulebook} {O : Oracle} (o : O.Sound R.model) (h : R.settles O r p = true)
    (is : R.layout.isPosition p) : R.model.ask r p := by
  obtain ⟨ok, e, h⟩ := passes_eq.1 h
  rw [(R.layout.test_sound ok e).2 is] at h
  exact o.asked h

theorem byStateTotal {R : Rulebook} {O : Oracle} (o : O.Sound R.model) (r : Result) (n : Nat)
    (h : (R.layout.size == some 0 && R.layout.state != 0 && eachSum true (R.layout.state - 1) 0 n (R.settles O r ⟨[], ·, 1⟩)) = true) :
    ∀ p, R.layout.isPosition p → p.mover = 1 → total p.state = n → R.model.ask r p := by
  rintro ⟨entries, state, _⟩ is ⟨⟩ sum
  simp only [Bool.and_eq_true, beq_iff_eq, bne_iff_ne] at h
  have ⟨size, _, length, sign, _⟩ := R.layout.isPosition_iff.1 is
  cases List.eq_nil_of_length_eq_zero (size _ h.1.1)
  obtain _ | ⟨x, l⟩ := state
  · exact absurd length.symm h.1.2
  · exact R.settles_sound o (eachSum_sound h.2 (by simp [← length]) sign nofun sum) is

def Rulebook.checkHeaps (R : Rulebook) (O : Oracle) (r : Result) (n : Nat) : Bool :=
  let f l := passes (O.ask r ⟨l, [], 1⟩) id
  R.layout.state == 0 && match R.layout.collection, R.layout.size with
    | .heaps, none => branch (n.beq 0) (f []) (eachSum false n 1 n f)
    | .fixedHeaps, some (k + 1) => eachSum false k R.layout.least n fun l => !(l.length == k + 1 && l.all R.layout.allows) || f l
    | _, _ => false

theorem sorted_facts (l : List Int) : (sorted l).Pairwise (· ≤ ·) ∧ (sorted l).Perm l ∧ (sorted l).sum = l.sum ∧ sorted (sorted l) = sorted l :=
  have order := l.pairwise_mergeSort (le := (· ≤ ·)) (by simp; omega) (by simp; omega)
  ⟨order.imp of_decide_eq_true, l.mergeSort_perm _, (l.mergeSort_perm _).foldr_eq' (by intros; omega) 0, List.mergeSort_of_pairwise order⟩

theorem byHeapTotal {R : Rulebook} {O : Oracle} (o : O.Sound R.model) (r : Result) (n : Nat) (h : R.checkHeaps O r n = true) :
    ∀ p, R.layout.isPosition p → p.mover = 1 → total p.entries = n → R.model.ask r p := by
  rintro ⟨entries, state, _⟩ is ⟨⟩ sum
  have ⟨size, admits, length, _⟩ := R.layout.isPosition_iff.1 is
  have least (x m) := (R.layout.admits_iff.1 (admits x m)).1
  have ⟨stateless, h⟩ := Bool.and_eq_true_iff.1 h
  cases List.eq_nil_of_length_eq_zero (length.trans (eq_of_beq stateless))
  have same {l} (e : R.layout.collection.tidy l = R.layout.collection.tidy entries) (h : passes (O.ask r ⟨l, [], 1⟩) id = true) :
      R.model.ask r ⟨entries, [], 1⟩ := by simpa only [Rulebook.model, Layout.tidy, e] using o.asked h
  dsimp only at h size admits least sum
  split at h
  next plain _ =>
    have ⟨order, perm, adds, again⟩ := sorted_facts (heaps entries)
    have positive (x) (m : x ∈ sorted (heaps entries)) : 1 ≤ x := by
      have ⟨m, nonzero⟩ := List.mem_filter.1 (perm.mem_iff.1 m)
      have := least x m; have := of_decide_eq_true nonzero; omega
    have kept (l) : (heaps l).sum = l.sum := by
      induction l with
      | nil => rfl
      | cons x l ih => by_cases e : x = 0 <;> simpa [heaps, e] using ih
    have whole : heaps (sorted (heaps entries)) = _ := List.filter_eq_self.2 fun x m => by have := positive x m; simp; omega
    refine same (l := sorted (heaps entries)) (by simp only [plain, Collection.tidy, whole, again]) ?_
    have adds := adds.trans ((kept _).trans sum)
    have short := length_le_sum positive
    generalize sorted (heaps entries) = l at *
    obtain _ | ⟨x, l⟩ := l
    · obtain rfl : n = 0 := by simp at adds; omega
      exact h
    · rw [List.length_cons, adds] at short
      rw [branch_eq, if_neg (by simp; omega)] at h
      exact eachSum_sound h (by omega) positive (fun _ => order) adds
  next k fixed sized =>
    have ⟨order, perm, adds, again⟩ := sorted_facts entries
    refine same (l := sorted entries) (by simp only [fixed, Collection.tidy, again]) ?_
    have length := perm.length_eq.trans (size _ sized)
    have allowed : (sorted entries).all R.layout.allows = true :=
      List.all_eq_true.2 fun x m => R.layout.allows_iff.2 (admits x (perm.mem_iff.1 m))
    generalize sorted entries = l at *
    obtain _ | ⟨x, l⟩ := l
    · cases length
    · have := eachSum_sound h (Nat.le_of_eq (Nat.succ.inj length)) (fun y m => least y (perm.mem_iff.1 m)) (fun _ => order) (adds.trans sum)
      simpa only [length, allowed, BEq.rfl, Bool.and_self, Bool.not_true, Bool.false_or] using this
  next => cases h
