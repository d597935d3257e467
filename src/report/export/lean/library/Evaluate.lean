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
  verdict : Bool → List Int → Option Bool := fun _ _ => none
  nim : Int → Option Int := fun _ => none
  ask : Result → Situation → Option Bool := fun _ _ => none
  /-- How many situations it lists, and each of them if it is a position. -/
  positions : Option (Nat × (Nat → Option (Option Situation))) := none

def Model.Listed (M : Model) (n : Nat) (f : Nat → Option (Option Situation)) : Prop :=
  (∀ i p, f i = some (some p) → M.isPosition p) ∧ ∀ p, M.isPosition p → ∃ i < n, Gives (f i) (· = some p)

structure Oracle.Sound (O : Oracle) (M : Model) : Prop where
  verdict : ∀ w p, Gives (O.verdict w p) (· = true ↔ M.verdict w p) := by exact fun _ _ => .none
  nim : ∀ n, Gives (O.nim n) (· = M.nim n) := by exact fun _ => .none
  ask : ∀ r p, Gives (O.ask r p) (· = true ↔ M.ask r p) := by exact fun _ _ => .none
  positions : Gives O.positions fun l => M.Listed l.1 l.2 := by exact .none

def Oracle.none : Oracle := {}
theorem Oracle.none_sound : Oracle.none.Sound M := {}

def Oracle.or (A B : Oracle) : Oracle :=
  ⟨fun w p => (A.verdict w p).or (B.verdict w p), fun n => (A.nim n).or (B.nim n), fun r p => (A.ask r p).or (B.ask r p),
    A.positions.or B.positions⟩

theorem Oracle.Sound.or {A B : Oracle} (a : A.Sound M) (b : B.Sound M) : (A.or B).Sound M :=
  have or {α P} {x y : Option α} (hx : Gives x P) (hy : Gives y P) : Gives (x.or y) P := by cases x <;> assumption
  ⟨fun w p => or (a.1 w p) (b.1 w p), fun n => or (a.2 n) (b.2 n), fun r p => or (a.3 r p) (b.3 r p), or a.4 b.4⟩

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

def entryOf (cells : List Int) (i : Int) : Int :=
  Int.rec (Nat.rec (.negSucc .zero) fun j _ => nth cells (.negSucc .zero) j) (fun _ => .negSucc .zero) i

theorem entryOf_eq : entryOf cells i = entry cells i := by
  obtain (_ | j) | n := i
  · rfl
  · exact nth_eq.trans (by rw [entry, if_neg (by simp; omega)]; simp)
  · exact (if_pos (by omega)).symm

/-- Whether `f` is `goal` in the listed position with this number. -/
def goalAt (goal : Bool) (listed : Nat → Option (Option Situation)) (f : Situation → Option Bool) (i : Nat) : Option Bool :=
  andThen (force i listed) <| Option.rec (some false) fun p => andThen (f p) fun b => some (b == goal)

/-- Whether `f` is `goal` in some position. -/
def Oracle.seek (O : Oracle) (goal : Bool) (f : Situation → Option Bool) : Option Bool :=
  andThen O.positions fun l =>
    Nat.rec (some false) (fun i ih => andThen (goalAt goal l.2 f i) fun b => branch b (some true) ih) l.1

theorem goalAt_sound {M : Model} {P : Situation → Prop} (l : M.Listed n listed) (h : ∀ p, Gives (f p) (· = true ↔ P p)) :
    (∀ i, goalAt goal listed f i = some true → ∃ p, M.isPosition p ∧ (P p ↔ goal = true)) ∧
    ((∀ i < n, goalAt goal listed f i = some false) → ¬ ∃ p, M.isPosition p ∧ (P p ↔ goal = true)) := by
  have key {i b} (e : goalAt goal listed f i = some b) :
      ∃ o, listed i = some o ∧ (b = true ↔ ∃ p, o = some p ∧ (P p ↔ goal = true)) := by
    rw [goalAt, force_eq] at e
    revert e; revert b; show Gives _ _
    refine Gives.bind (P := (listed i = some ·)) (fun _ => id) fun o e => ?_
    cases o with
    | none => exact .some ⟨_, e, by simp⟩
    | some p => exact (h p).bind fun b hb => .some ⟨_, e, by simp [← hb]⟩
  refine ⟨fun i e => ?_, fun all ⟨p, hp, g⟩ => ?_⟩
  · obtain ⟨_, e, found⟩ := key e
    obtain ⟨p, rfl, g⟩ := found.1 rfl
    exact ⟨p, l.1 i p e, g⟩
  · have ⟨i, lt, is⟩ := l.2 p hp
    have ⟨o, e, found⟩ := key (all i lt)
    cases found.2 ⟨p, is o e, g⟩

theorem Oracle.Sound.seek {O : Oracle} {P : Situation → Prop} (o : O.Sound M) (h : ∀ p, Gives (f p) (· = true ↔ P p)) :
    Gives (O.seek goal f) (· = true ↔ ∃ p, M.isPosition p ∧ (P p ↔ goal = true)) := by
  refine o.positions.bind fun ⟨n, listed⟩ l => ?_
  have ⟨yes, no⟩ := goalAt_sound (goal := goal) l h
  refine Gives.mono (P := fun b => bif b then ∃ i, goalAt goal listed f i = some true else ∀ i < n, goalAt goal listed f i = some false)
    ?_ fun | true, ⟨i, e⟩ => iff_of_true rfl (yes i e) | false, all => iff_of_false nofun (no all)
  clear l yes no
  induction n with
  | zero => exact .some nofun
  | succ n ih =>
    exact Gives.bind (P := (goalAt goal listed f n = some ·)) (fun _ => id) fun
      | true, e => .some ⟨n, e⟩
      | false, e => ih.mono fun | true, h => h | false, h => Nat.forall_lt_succ_right.2 ⟨h, e⟩

/-- The value of an expression, or `none` where the oracle is silent or a variable has no range.
A `const` or `still` term is not given what it does not need, so that the kernel finds its value in the cache. -/
def Expr.runIn (O : Oracle) (G : Nat → Option Int) (e : Expr t) : Option Situation → List (Option Int) → Option t.val := by
  induction e with
  | num z => exact fun _ _ => some z
  | var i => exact fun _ E => nth E none i
  | global i => exact fun _ _ => G i
  | fn f _ a => exact fun H E => andThen (a H E) f.run
  | op o _ _ a b => exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => forceInt (o.den x y) some
  | read r => exact fun H _ => andThen H fun p => forceInt (r.den p) some
  | cell _ a => exact fun H E => andThen H fun p => andThen (a H E) fun i => forceInt (entryOf p.entries i) some
  | nim _ a => exact fun H E => andThen (a H E) O.nim
  | sum _ _ r f => exact fun H E => andThen (r H E) fun s => addUp (fun x => f H (some x :: E)) s.list 0
  | truth b => exact fun _ _ => some b
  | cmp c _ _ a b => exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => some (c.run x y)
  | mem _ _ a r => exact fun H E => andThen (a H E) fun x => andThen (r H E) fun s => some (s.has x)
  | not _ a => exact fun H E => andThen (a H E) fun x => some (!x)
  | link l _ _ a b => exact fun H E => andThen (a H E) fun x => l.run x (b H E)
  | all _ _ r f => exact fun H E => andThen (r H E) fun s => andThen (seek false (fun x => f H (some x :: E)) s.list) (some !·)
  | any _ _ r f => exact fun H E => andThen (r H E) fun s => seek true (fun x => f H (some x :: E)) s.list
  | allFrom | anyFrom | periodic => exact fun _ _ => none
  | verdict w _ l => exact fun H E => andThen (l H E) (O.verdict w)
  | ask r _ _ _ a b c =>
    exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => andThen (c H E) fun z => O.ask r ⟨x, y, z⟩
  | askHere r => exact fun H _ => andThen H (O.ask r)
  | everywhere _ f => exact fun _ E => andThen (O.seek false fun p => f (some p) E) (some !·)
  | somewhere _ f => exact fun _ E => O.seek true fun p => f (some p) E
  | ite _ _ _ c a b => exact fun H E => andThen (c H E) fun x => branch x (a H E) (b H E)
  | const _ a => exact fun _ _ => a none []
  | still _ a => exact fun _ E => a none E
  | nil => exact fun _ _ => some []
  | cons _ _ a l => exact fun H E => andThen (a H E) fun x => andThen (l H E) fun xs => some (x :: xs)
  | copies _ _ a b => exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => some (Winproof.copies x y)
  | append _ _ a b => exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => some (List.rec y (fun a _ ih => a :: ih) x)
  | interval _ _ a b => exact fun H E => andThen (a H E) fun x => andThen (b H E) fun y => some (.interval x y)
  | listed _ l => exact fun H E => andThen (l H E) fun xs => some (.listed xs)
  | distinct _ l => exact fun H E => andThen (l H E) fun xs => some (.listed xs.eraseDups)

def Expr.run (O : Oracle) (G : Nat → Option Int) (e : Expr t) : List (Option Int) → Option t.val := e.runIn O G none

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

theorem Expr.runIn_sound {O : Oracle} (o : O.Sound M) (g : Knows U G) (e : Expr t) (here : Gives H (· = p)) (h : Knows V E) :
    Gives (e.runIn O (nth U none) H V) (t.means (e.den (M.at p) G E)) := by
  induction e generalizing H p V E with
  | num | nil => exact .some rfl
  | var i => exact h i
  | global i => exact g i
  | fn f _ a => exact (a here h).bind fun _ e => e ▸ f.run_sound
  | op _ _ _ a b =>
    exact (a here h).bind fun _ x => (b here h).bind fun _ y => by rw [forceInt_eq]; exact .some (by rw [x, y]; rfl)
  | read r => exact here.bind fun _ e => by rw [forceInt_eq, e]; exact .some rfl
  | cell _ a => exact here.bind fun _ e => (a here h).bind fun _ i => by rw [forceInt_eq, entryOf_eq, e, i]; exact .some rfl
  | nim _ a => exact (a here h).bind fun _ e => e ▸ o.nim _
  | sum _ _ r f =>
    exact (r here h).bind fun _ e => (addUp_sound fun x => f here (h.cons x)).mono fun _ s => by rw [s, e, Int.zero_add]; rfl
  | truth b => exact .some (by cases b; exact ⟨nofun, nofun⟩; exact iff_of_true rfl trivial)
  | cmp c _ _ a b => exact (a here h).bind fun _ x => (b here h).bind fun _ y => .some (by rw [x, y]; exact c.run_sound)
  | mem _ _ a r => exact (a here h).bind fun _ x => (r here h).bind fun _ y => .some (Span.has_iff.trans (by rw [x, y]; rfl))
  | not _ a => exact (a here h).bind fun _ x => .some (Iff.trans (by simp) (not_congr x))
  | link l _ _ a b => exact (a here h).bind fun _ x => l.run_sound x (b here h)
  | all _ _ r f =>
    refine (r here h).bind fun _ e => (seek_sound fun x => f here (h.cons x)).bind fun _ s => .some ?_
    refine Iff.trans (Iff.trans (by simp) (not_congr s)) ?_
    rw [e]; show _ ↔ ∀ _ ∈ _, _; simp
  | any _ _ r f =>
    exact (r here h).bind fun _ e => (seek_sound fun x => f here (h.cons x)).mono fun _ s => s.trans (by rw [e]; show _ ↔ ∃ _ ∈ _, _; simp)
  | allFrom | anyFrom | periodic => exact .none
  | verdict w _ l => exact (l here h).bind fun _ e => e ▸ o.verdict w _
  | ask r _ _ _ a b c =>
    exact (a here h).bind fun _ x => (b here h).bind fun _ y => (c here h).bind fun _ z => by rw [x, y, z]; exact o.ask r _
  | askHere r => exact here.bind fun _ e => e ▸ o.ask r _
  | everywhere _ f =>
    have all (P Q : Situation → Prop) : (¬ ∃ p, P p ∧ (Q p ↔ false = true)) ↔ ∀ p, P p → Q p := by simp
    exact (o.seek fun _ => f (.some rfl) h).bind fun _ s => .some (Iff.trans (Iff.trans (by simp) (not_congr s)) (all ..))
  | somewhere _ f =>
    exact (o.seek fun _ => f (.some rfl) h).mono fun _ s => s.trans (exists_congr fun _ => and_congr_right' (iff_true_right rfl))
  | ite _ _ _ c a b =>
    exact (c here h).bind fun _ e => .branch (fun y => by rw [den_ite, if_pos (e.1 y)]; exact a here h)
      fun n => by rw [den_ite, if_neg (mt e.2 n)]; exact b here h
  | const _ a => exact a .none .nil
  | still _ a => exact a .none h
  | cons _ _ a b => exact (a here h).bind fun _ x => (b here h).bind fun _ y => .some (by rw [x, y]; rfl)
  | copies _ _ a b => exact (a here h).bind fun _ x => (b here h).bind fun _ y => .some (by rw [x, y]; rfl)
  | append _ _ a b =>
    have append (x y : List Int) : List.rec y (fun a _ ih => a :: ih) x = x ++ y := by induction x <;> simp_all
    exact (a here h).bind fun _ x => (b here h).bind fun _ y => .some ((append ..).trans (by rw [x, y]; rfl))
  | interval _ _ a b =>
    exact (a here h).bind fun _ x => (b here h).bind fun _ y => .some (by rw [x, y]; exact Span.list_interval)
  | listed _ l | distinct _ l => exact (l here h).bind fun _ e => .some (by rw [e]; rfl)

theorem Expr.run_sound {O : Oracle} (o : O.Sound M) (g : Knows U G) (e : Expr t) (h : Knows V E) :
    Gives (e.run O (nth U none) V) (t.means (e.den M G E)) := e.runIn_sound (p := M.here) o g .none h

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
