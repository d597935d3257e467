/-! ### Formulas that automata decide -/

abbrev Env := Nat → Nat
def Env.set (e : Env) (x v : Nat) : Env := fun i => if i = x then v else e i

inductive Formula
  | const (b : Bool)
  | atom (a : Atom) (vars : List Nat)
  | not (f : Formula)
  | link (l : Link) (f g : Formula)
  | ex (x : Nat) (f : Formula)
  /-- Beyond automata: no plan fits it. -/
  | other (P : Env → Prop)

def Formula.holds : Formula → Env → Prop
  | .const b, _ => b = true
  | .atom a vars, e => a.holds (vars.map e)
  | .not f, e => ¬ f.holds e
  | .link l f g, e => l.den (f.holds e) (g.holds e)
  | .ex x f, e => ∃ v, f.holds (e.set x v)
  | .other P, e => P e

/-- How an automaton on `k` tracks was built, with a proof of each step. -/
inductive Plan : Nat → Aut → Type
  | atom {a k C} (h : IsAtom a k C) : Plan k C
  | not {k A} (p : Plan k A) : Plan k A.flip
  | link {l A a B b k C} (h : IsProduct l A a B b k C) {i j} (p : Plan i A) (q : Plan j B) : Plan k C
  | ex {A m k C} (h : IsProjection A m k C) {i} (p : Plan i A) : Plan k C

def gather (m vars : List Nat) : List Nat := List.rec [] (fun j _ ih => force (nth vars .zero j) (· :: ih)) m

theorem gather_map {vars : List Nat} (h : ∀ j ∈ m, j < vars.length) : (gather m vars).map e = pick m (vars.map e) := by
  induction m with
  | nil => rfl
  | cons j m ih =>
    rw [List.forall_mem_cons] at h
    show List.map e (force _ (· :: gather m vars)) = _ :: pick m _
    simp [ih h.2, h.1]

deriving instance DecidableEq for Link

/-- Whether the plan builds the formula, when its tracks read `vars`. -/
def Plan.fits (p : Plan k A) : Formula → List Nat → Bool := by
  induction p with
  | @atom a k =>
    exact fun f vars => match f with
      | .atom b xs => both (vars.length.beq k) (both (decide (a = b)) (vars == xs))
      | _ => false
  | not _ p => exact fun f vars => match f with | .not f => p f vars | _ => false
  | @link l _ a _ b k _ _ _ _ _ _ p q =>
    exact fun f vars => match f with
      | .link m f g => both (both (both (vars.length.beq k) (decide (l = m))) (both (every a (Nat.blt · k)) (every b (Nat.blt · k))))
        (both (p f (gather a vars)) (q g (gather b vars)))
      | _ => false
  | @ex _ m k _ _ _ _ p =>
    exact fun f vars => match f with
      | .ex x f => both (both (both (vars.length.beq k) (every vars (Nat.blt · x))) (every m (Nat.ble · k))) (p f (gather m (x :: vars)))
      | _ => false

theorem Plan.fits_sound (p : Plan k A) (h : p.fits f vars = true) : A.test (vars.map e) = true ↔ f.holds e := by
  induction p generalizing f vars e with
  | atom fact =>
    cases f <;> try cases h
    have h : both _ (both _ _) = true := h
    simp only [both_iff, Nat.beq_eq, decide_eq_true_eq, beq_iff_eq] at h
    obtain ⟨len, rfl, rfl⟩ := h
    exact fact _ (by simp [len])
  | not p ih =>
    cases f <;> try cases h
    rw [Aut.test_flip, Formula.holds, ← ih h]; simp
  | link fact p q ihp ihq =>
    cases f <;> try cases h
    have h : both _ (both (p.fits _ _) (q.fits _ _)) = true := h
    simp only [both_iff, Nat.beq_eq, decide_eq_true_eq, every_eq, Nat.blt_eq] at h
    obtain ⟨⟨⟨rfl, rfl⟩, a, b⟩, f, g⟩ := h
    rw [fact _ (by simp), Link.test_iff, ← gather_map a, ← gather_map b, ihp f, ihq g, Formula.holds]
  | ex fact p ih =>
    cases f <;> try cases h
    rename_i x _
    have h : both _ (p.fits _ _) = true := h
    simp only [both_iff, Nat.beq_eq, every_eq, Nat.blt_eq, Nat.ble_eq] at h
    obtain ⟨⟨⟨rfl, fresh⟩, m⟩, f⟩ := h
    refine (fact _ (by simp)).trans (exists_congr fun v => ?_)
    rw [← ih f, gather_map (vars := x :: vars) fun j h => Nat.lt_succ_of_le (m j h), List.map_cons,
      List.map_congr_left (f := Env.set e x v) (g := e) fun i h => if_neg (Nat.ne_of_lt (fresh i h)), Env.set, if_pos rfl]

/-! Formulas are built knowing the next unused variable. A `World` gives values to those in use. -/

structure World where
  (used : Nat) (env : Env)

structure World.Grows (w v : World) : Prop where
  le : w.used ≤ v.used
  same : ∀ i < w.used, v.env i = w.env i

infix:50 " ⊑ " => World.Grows
theorem World.Grows.rfl : w ⊑ w := ⟨Nat.le_refl _, fun _ _ => _root_.rfl⟩
theorem World.Grows.trans (a : u ⊑ v) (b : v ⊑ w) : u ⊑ w :=
  ⟨Nat.le_trans a.1 b.1, fun i h => (b.2 i (Nat.lt_of_lt_of_le h a.1)).trans (a.2 i h)⟩

abbrev Build := Nat → Formula

def Says (w : World) (b : Build) (P : Prop) : Prop := ∀ v, w ⊑ v → ((b v.used).holds v.env ↔ P)

theorem Says.iff (h : Says w b P) (e : P ↔ Q) : Says w b Q := fun v g => (h v g).trans e
theorem Says.mono (h : Says w b P) (g : w ⊑ v) : Says v b P := fun u k => h u (g.trans k)

def Formula.neg : Formula → Formula
  | .const b => .const !b
  | .not f => f
  | f => .not f

theorem Formula.holds_neg {f : Formula} : f.neg.holds e ↔ ¬ f.holds e := by cases f <;> simp [neg, holds]

/-- The formula that is `yes` where `f` holds and `no` elsewhere. -/
def Formula.choose (f : Formula) (yes no : Bool) : Formula := bif yes == no then .const yes else bif yes then f else f.neg

def Formula.asConst (f : Formula) : Option Bool := match f with | .const b => some b | _ => none

theorem Formula.asConst_eq {f : Formula} (h : f.asConst = some b) : f = .const b := by cases f <;> cases h; rfl

namespace Build

def const (b : Bool) : Build := fun _ => .const b
def not (a : Build) : Build := fun n => (a n).neg

def link (l : Link) (a b : Build) : Build := fun n =>
  match (a n).asConst with
  | some x => (b n).choose (l.test x true) (l.test x false)
  | none => match (b n).asConst with
    | some y => (a n).choose (l.test true y) (l.test false y)
    | none => .link l (a n) (b n)

def ex (f : Nat → Build) : Build := fun n => force n fun n =>
  match (f n n.succ).asConst with
  | some b => .const b
  | none => .ex n (f n n.succ)

def any (l : List α) (f : α → Build) : Build := l.foldr (fun a => link .or (f a)) (const false)

end Build

theorem Says.const : Says w (.const b) (b = true) := fun _ _ => .rfl
theorem Says.not (h : Says w a P) : Says w a.not ¬ P := fun v g => Formula.holds_neg.trans (not_congr (h v g))

theorem Build.holds_link : (link l a b n).holds env ↔ l.den ((a n).holds env) ((b n).holds env) := by
  rw [link]
  split
  next x e => rw [Formula.asConst_eq e]; cases l <;> cases x <;> simp [Formula.choose, Link.test, Link.den, Formula.holds, Formula.holds_neg]
  split
  next x e => rw [Formula.asConst_eq e]; cases l <;> cases x <;> simp [Formula.choose, Link.test, Link.den, Formula.holds, Formula.holds_neg]
  rfl

theorem Says.link (l : Link) (ha : Says w a P) (hb : Says w b Q) : Says w (.link l a b) (l.den P Q) :=
  fun v g => by rw [Build.holds_link, ha v g, hb v g]
theorem Says.and (ha : Says w a P) (hb : Says w b Q) : Says w (.link .and a b) (P ∧ Q) := ha.link .and hb
theorem Says.andIf (ha : Says w a P) (hb : P → Says w b Q) : Says w (.link .and a b) (P ∧ Q) :=
  fun v g => by rw [Build.holds_link, ha v g]; exact and_congr_right (hb · v g)
theorem Says.or (ha : Says w a P) (hb : Says w b Q) : Says w (.link .or a b) (P ∨ Q) := ha.link .or hb

theorem Says.any {l : List α} {P : α → Prop} (h : ∀ a ∈ l, Says w (f a) (P a)) : Says w (.any l f) (∃ a ∈ l, P a) := by
  induction l with
  | nil => exact Says.const.iff (by simp)
  | cons a l ih => rw [List.forall_mem_cons] at h; exact (h.1.or (ih h.2)).iff (by simp)

theorem Says.ex {P : Nat → Prop} (h : ∀ v, w ⊑ v → ∀ x < v.used, Says v (f x) (P (v.env x))) : Says w (.ex f) (∃ y, P y) := by
  intro v g
  have : (Build.ex f v.used).holds v.env ↔ ∃ y, (f v.used v.used.succ).holds (v.env.set v.used y) := by
    rw [Build.ex, force_eq]; split
    next e => rw [Formula.asConst_eq e]; simp [Formula.holds]
    rfl
  refine this.trans (exists_congr fun y => ?_)
  have := h ⟨v.used.succ, v.env.set v.used y⟩ (g.trans ⟨Nat.le_succ _, fun i l => if_neg (Nat.ne_of_lt l)⟩) _ (Nat.lt_succ_self _) _ .rfl
  simpa only [Env.set, if_true] using this

/-- A plan for a closed formula; there is none if it is plainly true. -/
def Formula.follows (f : Formula) : Option (Σ A, Plan 0 A) → Bool
  | none => passes f.asConst id
  | some ⟨A, p⟩ => both (p.fits f []) (A.test [])

theorem Says.decided (h : ∀ w, Says w b P) (ok : (b 0).follows plan = true) : P := by
  refine (h ⟨0, fun _ => 0⟩ _ .rfl).1 ?_
  obtain _ | ⟨A, p⟩ := plan
  · obtain ⟨_, e, rfl⟩ := passes_eq.1 ok; exact Formula.asConst_eq e ▸ rfl
  · have ⟨fits, yes⟩ := both_iff.1 ok; exact (p.fits_sound fits).1 yes
