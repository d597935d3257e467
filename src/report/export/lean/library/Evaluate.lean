/-! ### Evaluating expressions -/

inductive Span
  | interval (lo hi : Int)
  | listed (l : List Int)

def countUp (n : Nat) : Int → List Int := Nat.rec (fun _ => []) (fun _ ih x => x :: forceInt (x.add (.ofNat 1)) ih) n

def Span.list (s : Span) : List Int := Span.rec (fun lo hi => countUp (hi + 1 - lo).toNat lo) (fun l => l) s

def Span.has (s : Span) (x : Int) : Bool :=
  Span.rec (fun lo hi => both (leInt lo x) (leInt x hi)) (fun l => !every l fun y => !both (leInt x y) (leInt y x)) s

theorem Span.list_interval : (interval lo hi).list = range lo hi := by
  show countUp _ lo = List.map _ _
  generalize (hi + 1 - lo).toNat = n
  induction n generalizing lo with
  | zero => rfl
  | succ n ih =>
    show lo :: forceInt (lo + 1) (countUp n) = _
    simp [ih, List.range_succ_eq_map]; omega

theorem Span.has_iff {s : Span} : s.has x = true ↔ x ∈ s.list := by
  cases s with
  | interval => simp [has, list_interval, mem_range]
  | listed l =>
    simp only [has, list, Bool.not_eq_true', ← Bool.not_eq_true, every_eq]
    simp [← Int.le_antisymm_iff]

@[reducible] def Ty.val : Ty → Type
  | .num => Int | .prop => Bool | .list => List Int | .range => Span

@[reducible] def Ty.means : (t : Ty) → t.den → t.val → Prop
  | .num, d, v => v = d | .prop, d, v => v = true ↔ d | .list, d, v => v = d | .range, d, v => v.list = d

/-- What the evidence knows of a model. -/
structure Oracle where
  verdict : Bool → List Int → Option Bool
  nim : Int → Option Int

structure Oracle.Sound (O : Oracle) (M : Model) : Prop where
  verdict : ∀ w p, Gives (O.verdict w p) (· = true ↔ M.verdict w p)
  nim : ∀ n, Gives (O.nim n) (· = M.nim n)

def Oracle.none : Oracle := ⟨fun _ _ => .none, fun _ => .none⟩
theorem Oracle.none_sound : Oracle.none.Sound M := ⟨fun _ _ => .none, fun _ => .none⟩

def Oracle.or (A B : Oracle) : Oracle :=
  ⟨fun w p => (A.verdict w p).or (B.verdict w p), fun n => (A.nim n).or (B.nim n)⟩

theorem Oracle.Sound.or {A B : Oracle} (a : A.Sound M) (b : B.Sound M) : (A.or B).Sound M :=
  have or {α P} {x y : Option α} (hx : Gives x P) (hy : Gives y P) : Gives (x.or y) P := by cases x <;> assumption
  ⟨fun w p => or (a.1 w p) (b.1 w p), fun n => or (a.2 n) (b.2 n)⟩

def guessRoot (n : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) id
    (fun i ih r => force (r + 2 ^ i) fun s => branch (Nat.ble (s * s) n) (ih s) (ih r)) (n.log2 / 2 + 1) 0

def Fn.run : Fn → Int → Option Int
  | .isqrt, x => force x.toNat fun n => force (guessRoot n) fun r =>
    branch (both (Nat.ble (r * r) n) (Nat.blt n ((r + 1) * (r + 1)))) (some (.ofNat r)) none
  | f, x => forceInt (f.den x) some

theorem Fn.run_sound (f : Fn) : Gives (f.run x) (· = f.den x) := by
  cases f <;> simp only [run, force_eq, forceInt_eq] <;> try exact .some rfl
  refine .branch (fun h => .some (congrArg Int.ofNat ?_)) fun _ => .none
  simp only [both_iff, Nat.ble_eq, Nat.blt_eq] at h
  have e := Classical.epsilon_spec (p := fun r : Nat => r * r ≤ x.toNat ∧ x.toNat < (r + 1) * (r + 1)) ⟨_, h⟩
  have := Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt h.1 e.2)
  have := Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt e.1 h.2)
  omega

def Cmp.run (c : Cmp) (a b : Int) : Bool :=
  Cmp.rec (both (leInt a b) (leInt b a)) (Bool.rec true false (leInt b a)) (leInt a b) c

theorem Cmp.run_sound (c : Cmp) : c.run a b = true ↔ c.den a b := by
  cases c
  · simp [run, den, Int.le_antisymm_iff]
  · have := @leInt_eq b a
    simp only [run, den]; cases h : leInt b a <;> simp_all
  · exact leInt_eq

def Link.run (l : Link) (a : Bool) (b : Option Bool) : Option Bool :=
  Link.rec (branch a b (some false)) (branch a (some true) b) (branch a b (some true)) (andThen b fun b => some (a == b)) l

theorem Link.run_sound (l : Link) (ha : a = true ↔ P) (hb : Gives b (· = true ↔ Q)) :
    Gives (l.run a b) (· = true ↔ l.den P Q) := by
  obtain _ | b := b
  · cases propext ha; cases l <;> cases a <;> first | exact .none | exact .some (by simp [den])
  · cases propext ha; cases propext (hb b rfl); cases l <;> cases a <;> cases b <;> exact .some (by simp [den])

/-- Whether some `f x` is `goal`. Stops at the first. -/
def seek (goal : Bool) (f : Int → Option Bool) (l : List Int) : Option Bool :=
  List.rec (some false) (fun x _ ih => andThen (f x) fun b => branch (branch goal b !b) (some true) ih) l

theorem seek_sound {P : Int → Prop} (h : ∀ x, Gives (f x) (· = true ↔ P x)) :
    Gives (seek goal f l) (· = true ↔ ∃ x ∈ l, (P x ↔ goal = true)) := by
  induction l with
  | nil => exact .some (by simp)
  | cons x l ih =>
    have key (b : Bool) : branch goal b (!b) = true ↔ (b = true ↔ goal = true) := by cases goal <;> simp
    exact (h x).bind fun b hb => .branch (fun c => .some (by rw [key, hb] at c; simp [c]))
      fun c => ih.mono (by rw [key, hb] at c; simp [c])

def addUp (f : Int → Option Int) (l : List Int) : Int → Option Int :=
  List.rec some (fun x _ ih s => andThen (f x) fun y => forceInt (s + y) ih) l

theorem addUp_sound {F : Int → Int} (h : ∀ x, Gives (f x) (· = F x)) : Gives (addUp f l s) (· = s + (l.map F).sum) := by
  induction l generalizing s with
  | nil => exact .some (by simp)
  | cons x l ih => exact (h x).bind fun y hy => by rw [forceInt_eq]; exact ih.mono (by simp; omega)

/-- The value of an expression, or `none` where the oracle is silent or a variable has no range. -/
def Expr.run (O : Oracle) (G : Nat → Option Int) (e : Expr t) : List (Option Int) → Option t.val := by
  induction e with
  | num z => exact fun _ => some z
  | var i => exact fun E => nth E none i
  | global i => exact fun _ => G i
  | fn f _ a => exact fun E => andThen (a E) f.run
  | op o _ _ a b => exact fun E => andThen (a E) fun x => andThen (b E) fun y => forceInt (o.den x y) some
  | nim _ a => exact fun E => andThen (a E) O.nim
  | sum _ _ r f => exact fun E => andThen (r E) fun s => addUp (fun x => f (some x :: E)) s.list 0
  | truth b => exact fun _ => some b
  | cmp c _ _ a b => exact fun E => andThen (a E) fun x => andThen (b E) fun y => some (c.run x y)
  | mem _ _ a r => exact fun E => andThen (a E) fun x => andThen (r E) fun s => some (s.has x)
  | not _ a => exact fun E => andThen (a E) fun x => some (!x)
  | link l _ _ a b => exact fun E => andThen (a E) fun x => l.run x (b E)
  | all _ _ r f => exact fun E => andThen (r E) fun s => andThen (seek false (fun x => f (some x :: E)) s.list) (some !·)
  | any _ _ r f => exact fun E => andThen (r E) fun s => seek true (fun x => f (some x :: E)) s.list
  | allFrom | anyFrom => exact fun _ => none
  | verdict w _ l => exact fun E => andThen (l E) (O.verdict w)
  | ite _ _ _ c a b => exact fun E => andThen (c E) fun x => branch x (a E) (b E)
  | const _ a => exact fun _ => a []
  | nil => exact fun _ => some []
  | cons _ _ a l => exact fun E => andThen (a E) fun x => andThen (l E) fun xs => some (x :: xs)
  | interval _ _ a b => exact fun E => andThen (a E) fun x => andThen (b E) fun y => some (.interval x y)
  | listed _ l => exact fun E => andThen (l E) fun xs => some (.listed xs)
  | distinct _ l => exact fun E => andThen (l E) fun xs => some (.listed xs.eraseDups)

/-- `V` holds some of the values in `E`. -/
def Knows (V : List (Option Int)) (E : List Int) : Prop := ∀ i, Gives (nth V none i) (· = E.getD i 0)

theorem Knows.nil : Knows [] E := fun _ => .none
theorem Knows.cons (h : Knows V E) (x : Int) : Knows (some x :: V) (x :: E)
  | 0 => .some rfl
  | i + 1 => h i

def known (E : List Int) : List (Option Int) := List.rec [] (fun x _ ih => some x :: ih) E
theorem knows_known : ∀ E, Knows (known E) E
  | [] => .nil
  | x :: E => (knows_known E).cons x

theorem Expr.run_sound {O : Oracle} (o : O.Sound M) (g : Knows U G) (e : Expr t) (h : Knows V E) :
    Gives (e.run O (nth U none) V) (t.means (e.den M G E)) := by
  induction e generalizing V E with
  | num | nil => exact .some rfl
  | var i => exact h i
  | global i => exact g i
  | fn f _ a => exact (a h).bind fun _ e => e ▸ f.run_sound
  | op _ _ _ a b =>
    exact (a h).bind fun _ x => (b h).bind fun _ y => by rw [forceInt_eq]; exact .some (by rw [x, y]; rfl)
  | nim _ a => exact (a h).bind fun _ e => e ▸ o.nim _
  | sum _ _ r f =>
    exact (r h).bind fun _ e => (addUp_sound fun x => f (h.cons x)).mono fun _ s => by rw [s, e, Int.zero_add]; rfl
  | truth b => exact .some (by cases b; exact ⟨nofun, nofun⟩; exact iff_of_true rfl trivial)
  | cmp c _ _ a b => exact (a h).bind fun _ x => (b h).bind fun _ y => .some (by rw [x, y]; exact c.run_sound)
  | mem _ _ a r => exact (a h).bind fun _ x => (r h).bind fun _ y => .some (Span.has_iff.trans (by rw [x, y]; rfl))
  | not _ a => exact (a h).bind fun _ x => .some (Iff.trans (by simp) (not_congr x))
  | link l _ _ a b => exact (a h).bind fun _ x => l.run_sound x (b h)
  | all _ _ r f =>
    refine (r h).bind fun _ e => (seek_sound fun x => f (h.cons x)).bind fun _ s => .some ?_
    refine Iff.trans (Iff.trans (by simp) (not_congr s)) ?_
    rw [e]; show _ ↔ ∀ _ ∈ _, _; simp
  | any _ _ r f =>
    exact (r h).bind fun _ e => (seek_sound fun x => f (h.cons x)).mono fun _ s => s.trans (by rw [e]; show _ ↔ ∃ _ ∈ _, _; simp)
  | allFrom | anyFrom => exact .none
  | verdict w _ l => exact (l h).bind fun _ e => e ▸ o.verdict w _
  | ite _ _ _ c a b =>
    exact (c h).bind fun _ e => .branch (fun y => by rw [den_ite, if_pos (e.1 y)]; exact a h)
      fun n => by rw [den_ite, if_neg (mt e.2 n)]; exact b h
  | const _ a => exact a .nil
  | cons _ _ a b => exact (a h).bind fun _ x => (b h).bind fun _ y => .some (by rw [x, y]; rfl)
  | interval _ _ a b =>
    exact (a h).bind fun _ x => (b h).bind fun _ y => .some (by rw [x, y]; exact Span.list_interval)
  | listed _ l | distinct _ l => exact (l h).bind fun _ e => .some (by rw [e]; rfl)

/-- The value of an expression with no free variable. -/
def Expr.value (O : Oracle) (e : Expr t) : Option t.val := e.run O (nth [] none) []

theorem Expr.value_sound {O : Oracle} (o : O.Sound M) (e : Expr t) : Gives (e.value O) (t.means (e.den M G E)) :=
  e.run_sound o .nil .nil

theorem byEvaluation {O : Oracle} (o : O.Sound M) (c : Expr .prop) (h : passes (c.value O) id = true) : c.den M [] [] :=
  have ⟨_, e, t⟩ := passes_eq.1 h
  (c.value_sound o _ e).1 t

/-- The value of a part of the rules. -/
def Expr.plain (U V : List (Option Int)) (e : Expr t) : Option t.val := e.run .none (nth U none) V

theorem Expr.plain_sound (g : Knows U G) (h : Knows V E) (e : Expr t) : Gives (e.plain U V) (t.means (e.den .none G E)) :=
  e.run_sound Oracle.none_sound g h
