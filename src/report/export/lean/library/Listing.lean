/-! ### Listing every position, where there are few -/

deriving instance DecidableEq for Reading

def Expr.isReading (r : Reading) (e : Expr t) : Bool := by
  cases e with | read s => exact decide (s = r) | _ => exact false

/-- Whether the condition plainly keeps a reading from passing `cap`. -/
def Expr.caps (r : Reading) (cap : Nat) (e : Expr t) : Bool := by
  induction e with
  | link l _ _ a b => exact l matches .and && (a || b)
  | cmp _ a b => exact a.isReading r && passes (b.value .none) (leInt · cap)
  | _ => exact false

def Ty.holds : (t : Ty) → t.den → Prop
  | .prop, P => P | _, _ => False

theorem Expr.caps_sound (e : Expr t) (h : e.caps r cap = true) (holds : t.holds (e.in p [])) : r.den p ≤ cap := by
  have reading {t} (a : Expr t) (h : a.isReading r = true) : ∃ same : t = .num, same ▸ a = .read r := by
    cases a with | read s => exact ⟨rfl, congrArg _ (of_decide_eq_true h)⟩ | _ => cases h
  induction e with
  | link l _ _ a b =>
    have ⟨is, h⟩ := Bool.and_eq_true_iff.1 h
    cases l <;> cases is
    exact (Bool.or_eq_true_iff.1 h).elim (a · holds.1) (b · holds.2)
  | cmp c a b =>
    have ⟨is, small⟩ := Bool.and_eq_true_iff.1 h
    obtain ⟨_, is⟩ := reading a is
    cases (show a = _ from is)
    have ⟨x, e, le⟩ := passes_eq.1 small
    have e : x = b.in p [] := b.value_sound Oracle.none_sound x e
    refine Int.le_trans (e ▸ ?_ : _ ≤ x) (leInt_eq.1 le)
    cases c; exact Int.le_of_eq holds; exact Int.le_of_lt holds; exact holds
  | _ => cases h

/-- The digits of a number, lowest first, each with its own greatest value. -/
def capDigits (caps : List Nat) : Nat → List Int :=
  List.rec (fun _ => []) (fun cap _ ih i => force i fun i => force (i.mod cap.succ) (.ofNat · :: ih (i.div cap.succ))) caps

def capCount (caps : List Nat) : Nat := caps.foldr (·.succ * ·) 1

theorem capDigits_onto {l : List Int} (length : l.length = caps.length) (h : ∀ i < l.length, 0 ≤ l.getD i 0 ∧ l.getD i 0 ≤ caps.getD i 0) :
    ∃ i < capCount caps, capDigits caps i = l := by
  induction caps generalizing l with
  | nil => exact ⟨0, Nat.one_pos, (List.eq_nil_of_length_eq_zero length).symm⟩
  | cons cap caps ih =>
    obtain _ | ⟨x, l⟩ := l
    · cases length
    obtain ⟨i, lt, rfl⟩ := ih (Nat.succ.inj length) fun i lt => h (i + 1) (Nat.succ_lt_succ lt)
    have head : 0 ≤ x ∧ x ≤ cap := h 0 (Nat.succ_pos _)
    obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le head.1
    have small : x < cap + 1 := by omega
    refine ⟨x + (cap + 1) * i, Nat.lt_of_lt_of_le (by rw [Nat.mul_succ]; omega) (Nat.mul_le_mul_left (cap + 1) lt), ?_⟩
    have digits := (Nat.div_mod_unique (a := x + (cap + 1) * i) (Nat.succ_pos cap)).2 ⟨rfl, small⟩
    show force _ (fun i => force (i.mod cap.succ) (Int.ofNat · :: capDigits caps (i.div cap.succ))) = _
    rw [force_eq, force_eq]
    exact List.cons_eq_cons.2 ⟨congrArg Int.ofNat digits.2, congrArg (capDigits caps) digits.1⟩

/-- How many entries there are, the greatest value of any, and that of each state variable. -/
structure Listing where
  (size entry : Nat) (state : List Nat)

namespace Listing
variable (L : Layout) (B : Listing)

def caps : List Nat := L.turns.toNat :: (B.state ++ List.replicate B.size B.entry)

def situation (i : Nat) : Situation :=
  let digits := capDigits (B.caps L) i
  ⟨digits.tail.drop B.state.length, digits.tail.take B.state.length, digits.headD 0 + 1⟩

def oracle : Oracle where
  positions := some (capCount (B.caps L), fun i =>
    andThen (L.test (B.situation L i)) fun ok => some (branch ok (some (B.situation L i)) none))

def check : Bool :=
  let capped r cap := L.condition.any (·.caps r cap)
  L.size == some B.size && L.state == B.state.length && allBelow L.state (fun i => capped (.state i) (B.state.getD i 0)) &&
    (B.size == 0 || L.most.any (· ≤ B.entry) || capped .total B.entry || capped .largest B.entry)

variable {L B}

theorem le_summaries {l : List Int} (h : ∀ x ∈ l, 0 ≤ x) : 0 ≤ total l ∧ ∀ x ∈ l, x ≤ total l ∧ x ≤ largest l := by
  induction l with
  | nil => exact ⟨Int.le_refl _, nofun⟩
  | cons y l ih =>
    rw [List.forall_mem_cons] at h ⊢
    have ⟨sign, ih⟩ := ih h.2
    rw [show total (y :: l) = y + total l from rfl, show largest (y :: l) = max y (largest l) from rfl]
    exact ⟨by omega, by omega, fun x m => by have := ih x m; omega⟩

theorem covers (h : B.check L = true) (is : L.isPosition p) : ∃ i < capCount (B.caps L), B.situation L i = p := by
  obtain ⟨size, entries, length, state, condition, mover⟩ := L.isPosition_iff.1 is
  have capped {r cap} (h : L.condition.any (·.caps r cap) = true) : r.den p ≤ cap :=
    have ⟨c, e, h⟩ := (Option.any_eq_true ..).1 h; c.caps_sound h (condition c e)
  simp only [check, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, allBelow_eq] at h
  obtain ⟨⟨⟨sized, stated⟩, states⟩, entry⟩ := h
  have size := size _ sized
  have sign (x) (m : x ∈ p.entries) : 0 ≤ x := by have := (L.admits_iff.1 (entries x m)).1; omega
  have small (x) (m : x ∈ p.entries) : x ≤ B.entry := by
    obtain ((none | most) | c) | c := entry
    · have := List.length_pos_of_mem m; omega
    · have ⟨most, e, le⟩ := (Option.any_eq_true ..).1 most
      exact Int.le_trans ((L.admits_iff.1 (entries x m)).2 _ e) (Int.ofNat_le.2 (of_decide_eq_true le))
    · exact Int.le_trans ((le_summaries sign).2 x m).1 (capped c)
    · exact Int.le_trans ((le_summaries sign).2 x m).2 (capped c)
  have ⟨i, lt, e⟩ := capDigits_onto (caps := B.caps L) (l := (p.mover - 1) :: (p.state ++ p.entries)) (by simp [caps]; omega) fun
    | 0, _ => by revert mover; unfold Layout.hasMover caps; cases L.turns <;> simp <;> omega
    | i + 1, lt => by
      simp only [caps, List.getD_cons_succ, List.length_cons, List.length_append] at lt ⊢
      by_cases c : i < p.state.length
      · have : p.state.getD i 0 ≤ _ := capped (states i (by omega))
        simp only [List.getD_eq_getElem?_getD, List.getElem?_append_left c, List.getElem?_append_left (show i < B.state.length by omega)] at this ⊢
        exact ⟨by simpa [c] using state _ (List.getElem_mem c), this⟩
      · have inside : i - p.state.length < p.entries.length := by omega
        simp only [List.getD_eq_getElem?_getD, List.getElem?_append_right (Nat.le_of_not_lt c),
          List.getElem?_append_right (show B.state.length ≤ i by omega), List.getElem?_eq_getElem inside,
          List.getElem?_replicate, if_pos (show i - B.state.length < B.size by omega)]
        exact ⟨sign _ (List.getElem_mem _), small _ (List.getElem_mem _)⟩
  exact ⟨i, lt, by simp [situation, e, ← stated, ← length]⟩

theorem sound {R : Rulebook} (h : B.check R.layout = true) : (B.oracle R.layout).Sound R.model := by
  refine { positions := .some ⟨fun i p e => ?_, fun p is => ?_⟩ }
  · refine (R.layout.test_sound.bind (Q := fun o => o = some p → R.layout.isPosition p) fun ok e => .some ?_) _ e rfl
    cases ok; exact nofun; exact fun same => Option.some.inj same ▸ e.1 rfl
  · obtain ⟨i, lt, rfl⟩ := covers h is
    exact ⟨i, lt, R.layout.test_sound.bind fun _ e => .some (by rw [e.2 is]; rfl)⟩

end Listing
