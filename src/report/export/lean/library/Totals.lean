/-! ### Lists with a given total -/

/-- Checks `f` on the lists of up to `more + 1` numbers from `lo` up that add up to `n`, sorted unless `ordered`. -/
def eachSum (ordered : Bool) (more : Nat) : Nat → Nat → (List Int → Bool) → Bool :=
  Nat.rec (fun _ n f => f [.ofNat n]) (fun _ ih lo n f => both (f [.ofNat n]) <|
    allBelow (branch ordered n (n / 2) + 1 - lo) fun d => force (lo + d) fun x => force (n - x) fun n =>
      ih (branch ordered 0 x) n fun l => f (.ofNat x :: l)) more

theorem sum_nonneg {l : List Int} (h : ∀ x ∈ l, 0 ≤ x) : 0 ≤ l.sum := by
  induction l with
  | nil => exact Int.le_refl _
  | cons x l ih => rw [List.forall_mem_cons] at h; exact Int.add_nonneg h.1 (ih h.2)

theorem eachSum_sound (h : eachSum ordered more lo n f = true) (short : l.length ≤ more) (least : ∀ y ∈ x :: l, (lo : Int) ≤ y)
    (sorted : ordered = false → (x :: l).Pairwise (· ≤ ·)) (sum : x + l.sum = n) : f (x :: l) = true := by
  induction l generalizing more lo n f x with
  | nil =>
    obtain rfl : x = n := by simpa using sum
    cases more; exact h; exact (both_iff.1 h).1
  | cons y l ih =>
    obtain _ | more := more
    · cases short
    have hx := least x (.head _)
    have hy := least y (.tail _ (.head _))
    have := sum_nonneg (l := l) fun z m => by have := least z (.tail _ (.tail _ m)); omega
    obtain ⟨d, rfl⟩ : ∃ d : Nat, x = (lo + d : Nat) := ⟨(x - lo).toNat, by omega⟩
    rw [List.sum_cons] at sum
    have h := allBelow_eq.1 (both_iff.1 h).2 d <| by
      cases ordered
      · have := List.rel_of_pairwise_cons (sorted rfl) (.head _); show d < n / 2 + 1 - lo; omega
      · show d < n + 1 - lo; omega
    rw [force_eq, force_eq] at h
    refine ih (f := fun l => f (_ :: l)) h (Nat.le_of_succ_le_succ short) (fun z m => ?_) (sorted · |>.of_cons) (by omega)
    cases ordered
    · exact List.rel_of_pairwise_cons (sorted rfl) m
    · have := least z (.tail _ m); show (0 : Int) ≤ z; omega

theorem length_le_sum {l : List Int} (h : ∀ x ∈ l, 1 ≤ x) : l.length ≤ l.sum := by
  induction l with
  | nil => exact Int.le_refl _
  | cons x l ih => rw [List.forall_mem_cons] at h; have := ih h.2; simp; omega
