/-! ### Long claims, checked in pieces -/

def Expr.at (O : Oracle) (body : Expr t) (x : Int) : Option t.val := forceInt x fun x => body.run O (nth [] none) [some x]

theorem Expr.at_sound {O : Oracle} (o : O.Sound M) (e : Expr t) : Gives (e.at O x) (t.means (e.den M [] [x])) := by
  rw [Expr.at, forceInt_eq]; exact e.run_sound o .nil (Knows.nil.cons x)

/-- Whether the range is the `n` numbers from `lo` up. -/
def Expr.spans (O : Oracle) (r : Expr .range) (lo : Int) (n : Nat) : Bool :=
  passes (r.value O) fun | .interval a b => a == lo && (b + 1 - a).toNat == n | _ => false

theorem Expr.spans_sound {O : Oracle} {r : Expr .range} (o : O.Sound M) (h : r.spans O lo n = true) :
    r.den M [] [] = (List.range n).map fun (i : Nat) => lo + i := by
  obtain ⟨_ | _, e, h⟩ := passes_eq.1 h
  · simp only [Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨rfl, rfl⟩ := h
    exact (r.value_sound o _ e).symm.trans Span.list_interval
  · cases h

theorem byEach {O : Oracle} (o : O.Sound M) (r : Expr .range) (body : Expr .prop) (lo : Int) (n : Nat)
    (spans : r.spans O lo n = true) (h : Below (fun i => passes (body.at O (lo + i)) id) n) : (Expr.all r body).den M [] [] := by
  intro x m
  rw [Expr.spans_sound o spans] at m
  obtain ⟨i, lt, rfl⟩ := List.mem_map.1 m
  obtain ⟨_, e, yes⟩ := passes_eq.1 (h i (List.mem_range.1 lt))
  exact (body.at_sound o _ e).1 yes

/-- The running totals of the sum are in a table, shifted to be 0 or more. -/
theorem Expr.sum_sound {O : Oracle} {totals : Table} {r : Expr .range} {body : Expr .num} {lo : Int} (o : O.Sound M)
    (spans : r.spans O lo n = true)
    (h : Below (fun i => passes (body.at O (lo + i)) fun x => (totals.get i + x : Int) == totals.get (i + 1)) n) :
    ((r.den M [] []).map fun x => body.den M [] [x]).sum = (totals.get n - totals.get 0 : Int) := by
  rw [Expr.spans_sound o spans]
  clear spans
  induction n with
  | zero => exact (Int.sub_self _).symm
  | succ n ih =>
    obtain ⟨x, e, step⟩ := passes_eq.1 (h n (Nat.lt_succ_self n))
    have ih := ih fun i lt => h i (Nat.lt_succ_of_lt lt)
    have step : (totals.get n + x : Int) = totals.get (n + 1) := eq_of_beq step
    have e : x = body.den M [] [lo + n] := body.at_sound o _ e
    simp only [List.range_succ, List.map_append, List.sum_append_int, List.map, List.sum_cons, List.sum_nil, ih, ← e]
    have same (a b c d : Int) (h : a + d = b) : a - c + (d + 0) = b - c := by omega
    exact same _ _ _ _ step

/-- Compares a sum with `other`, which stands on the left or on the right. -/
theorem bySum {O : Oracle} (o : O.Sound M) (c : Cmp) (left : Bool) (other : Expr .num) (totals : Table)
    (r : Expr .range) (body : Expr .num) (lo : Int) (n : Nat)
    (ok : both (r.spans O lo n) (passes (other.value O) fun x =>
      bif left then c.run x (totals.get n - totals.get 0) else c.run (totals.get n - totals.get 0) x) = true)
    (h : Below (fun i => passes (body.at O (lo + i)) fun x => (totals.get i + x : Int) == totals.get (i + 1)) n) :
    (bif left then Expr.cmp c other (.sum r body) else .cmp c (.sum r body) other).den M [] [] := by
  obtain ⟨x, e, yes⟩ := passes_eq.1 (both_iff.1 ok).2
  rw [← Expr.sum_sound o (both_iff.1 ok).1 h, show x = other.den M [] [] from other.value_sound o _ e] at yes
  cases left <;> exact c.run_sound.1 yes

def Expr.goalAt (O : Oracle) (body : Expr .prop) (goal : Bool) (i : Nat) : Bool := passes O.positions fun l =>
  Winproof.goalAt goal l.2 (fun p => body.runIn O (nth [] none) (some p) []) i == some goal

theorem byEveryPosition {O : Oracle} (o : O.Sound M) (body : Expr .prop) (n : Nat) (count : passes O.positions (·.1.beq n) = true)
    (h : Below (body.goalAt O false) n) : (Expr.everywhere body).den M [] [] := by
  obtain ⟨⟨_, listed⟩, e, count⟩ := passes_eq.1 count
  cases Nat.eq_of_beq_eq_true count
  have none := (goalAt_sound (goal := false) (o.positions _ e) fun p => body.runIn_sound (G := []) (E := []) (p := p) o .nil (.some rfl) .nil).2
    fun i lt => by simpa [Expr.goalAt, e] using h i lt
  exact fun p is => Classical.byContradiction fun fails => none ⟨p, is, iff_of_false fails nofun⟩

theorem bySomePosition {O : Oracle} (o : O.Sound M) (body : Expr .prop) (i : Nat) (h : body.goalAt O true i = true) :
    (Expr.somewhere body).den M [] [] :=
  have ⟨_, e, h⟩ := passes_eq.1 h
  have ⟨p, is, holds⟩ := (goalAt_sound (o.positions _ e) fun p => body.runIn_sound (G := []) (E := []) (p := p) o .nil (.some rfl) .nil).1
    i (eq_of_beq h)
  ⟨p, is, holds.2 rfl⟩
