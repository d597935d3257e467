/-! ### Arithmetic as formulas -/

/-- A linear combination of variables, plus a constant. -/
structure Lin where
  (terms : List (Nat × Int)) (constant : Int)

def addTerm (x : Nat) (c : Int) (l : List (Nat × Int)) : List (Nat × Int) :=
  List.rec [(x, c)] (fun t rest ih => branch (x.beq t.1)
    (forceInt (c + t.2) fun s => branch (decide (s = 0)) rest ((x, s) :: rest)) (t :: ih)) l

def evalTerms (e : Env) (l : List (Nat × Int)) : Int := dot (l.map (·.2)) ((l.map (·.1)).map e)
@[simp] theorem evalTerms_nil : evalTerms e [] = 0 := rfl
@[simp] theorem evalTerms_cons : evalTerms e (t :: l) = t.2 * e t.1 + evalTerms e l := rfl

theorem evalTerms_add : evalTerms e (addTerm x c l) = c * e x + evalTerms e l := by
  induction l with
  | nil => rfl
  | cons t l ih =>
    show evalTerms e (branch _ _ (t :: addTerm x c l)) = _
    simp only [branch_eq, forceInt_eq, Nat.beq_eq, decide_eq_true_eq]
    split
    · subst x; rw [evalTerms_cons, ← Int.add_assoc, ← Int.add_mul]; split <;> simp [*]
    · simp only [evalTerms_cons, ih]; omega

namespace Lin

def eval (e : Env) (a : Lin) : Int := evalTerms e a.terms + a.constant
def num (z : Int) : Lin := ⟨[], z⟩
def var (x : Nat) : Lin := ⟨[(x, 1)], 0⟩

/-- `b + k * a` -/
def plus (b : Lin) (k : Int) (a : Lin) : Lin :=
  ⟨branch (decide (k = 0)) b.terms (List.rec b.terms (fun t _ ih => forceInt (k * t.2) (addTerm t.1 · ih)) a.terms),
    b.constant + k * a.constant⟩

theorem eval_plus : (plus b k a).eval e = b.eval e + k * a.eval e := by
  suffices evalTerms e (plus b k a).terms = evalTerms e b.terms + k * evalTerms e a.terms by
    rw [eval, this]; simp only [eval, plus, Int.mul_add]; omega
  simp only [plus, branch_eq, decide_eq_true_eq, forceInt_eq]
  split
  · simp [*]
  induction a.terms with
  | nil => simp
  | cons t l ih => simp only [evalTerms_add, ih, evalTerms_cons, Int.mul_add, Int.mul_assoc]; omega

def natural (a : Lin) : Bool := both (leInt 0 a.constant) (every a.terms fun t => leInt 0 t.2)

def asNum (a : Lin) : Option Int := List.rec (some a.constant) (fun _ _ _ => none) a.terms

def asVar (a : Lin) : Option Nat :=
  match a.terms with
  | [t] => branch (both (decide (t.2 = 1)) (decide (a.constant = 0))) (some t.1) none
  | _ => none

end Lin

def Is (w : World) (a : Lin) (z : Int) : Prop := ∀ v, w ⊑ v → a.eval v.env = z

namespace Is
theorem mono (h : Is w a z) (g : w ⊑ v) : Is v a z := fun u k => h u (g.trans k)
theorem eq (h : Is w a x) (e : x = y) : Is w a y := e ▸ h
theorem num (z) : Is w (.num z) z := fun _ _ => Int.zero_add _
theorem var (h : x < w.used) : Is w (.var x) (w.env x) := fun v g => by simp [Lin.eval, Lin.var, g.2 x h]
theorem plus (hb : Is w b y) (k) (ha : Is w a x) : Is w (b.plus k a) (y + k * x) :=
  fun v g => by rw [Lin.eval_plus, ha v g, hb v g]

theorem natural (h : Is w a z) (n : a.natural = true) : 0 ≤ z := by
  simp only [Lin.natural, both_iff, leInt_eq, every_eq] at n
  rw [← h w .rfl]
  refine Int.add_nonneg ?_ n.1
  have n := n.2
  generalize a.terms = l at n
  induction l with
  | nil => exact Int.le_refl _
  | cons t l ih => rw [List.forall_mem_cons] at n; exact Int.add_nonneg (Int.mul_nonneg n.1 (by omega)) (ih n.2)

theorem asNum (h : Is w a z) (n : a.asNum = some c) : c = z := by
  obtain ⟨_ | _, _⟩ := a <;> cases n
  exact (Int.zero_add _).symm.trans (h w .rfl)

theorem asVar (n : Lin.asVar a = some x) : a = .var x := by
  obtain ⟨_ | ⟨⟨_, _⟩, _ | _⟩, _⟩ := a <;> simp_all [Lin.asVar, Lin.var]
end Is

inductive Are (w : World) : List Lin → List Int → Prop
  | nil : Are w [] []
  | cons {a z l zs} : Is w a z → Are w l zs → Are w (a :: l) (z :: zs)

namespace Are
theorem mono (h : Are w l zs) (g : w ⊑ v) : Are v l zs := by
  induction h with | nil => exact .nil | cons a _ ih => exact .cons (a.mono g) ih
theorem getD (h : Are w l zs) (i) : Is w (l.getD i (.num 0)) (zs.getD i 0) := by
  induction h generalizing i with | nil => exact .num 0 | cons a _ ih => cases i; exact a; exact ih _
theorem eval (h : Are w l zs) (g : w ⊑ v) : l.map (Lin.eval v.env) = zs := by
  induction h with | nil => rfl | cons a _ ih => rw [List.map, a v g, ih]
theorem length (h : Are w l zs) : l.length = zs.length := by rw [← h.eval .rfl, List.length_map]
theorem append (h : Are w l zs) (k : Are w m ys) : Are w (l ++ m) (zs ++ ys) := by
  induction h with | nil => exact k | cons a _ ih => exact .cons a ih
theorem any {P : Int → Prop} (h : Are w l zs) (k : ∀ a z, Is w a z → Says w (f a) (P z)) : Says w (.any l f) (∃ z ∈ zs, P z) := by
  induction h with
  | nil => exact Says.const.iff (by simp)
  | cons a _ ih => exact ((k _ _ a).or ih).iff (by simp)
end Are

namespace Build

def natural (a : Lin) : Build := fun _ =>
  branch a.natural (.const true) <| match a.asNum with
    | some _ => .const false
    | none => .atom (.linear (a.terms.map (·.2)) a.constant) (a.terms.map (·.1))

def le (a b : Lin) : Build := natural (b.plus (-1) a)
def lt (a b : Lin) : Build := (le b a).not
def eq (a b : Lin) : Build := link .and (le a b) (le b a)
def ite (c a b : Build) : Build := link .or (link .and c a) (link .and c.not b)

/-- Some integer, or some natural number, satisfies `f`. -/
def some (natural : Bool) (f : Lin → Build) : Build :=
  ex fun x => branch natural (f (.var x)) (link .or (f (.var x)) (f ((Lin.num (-1)).plus (-1) (.var x))))

def onTracks : List Lin → (List Nat → Build) → Build
  | [], k => k []
  | a :: l, k => match a.asVar with
    | .some x => onTracks l fun xs => k (x :: xs)
    | none => ex fun x => link .and (eq (.var x) a) (onTracks l fun xs => k (x :: xs))

def atom (a : Atom) (l : List Lin) : Build := onTracks l fun xs _ => .atom a xs

end Build

namespace Says

theorem natural (h : Is w a z) : Says w (.natural a) (0 ≤ z) := by
  intro v g
  rw [Build.natural, branch_eq]
  split
  · exact iff_of_true rfl (h.natural ‹_›)
  split
  next n _ _ e =>
    cases h.asNum e
    obtain ⟨_ | _, _⟩ := a <;> cases e
    simpa [Lin.natural, Formula.holds] using n
  rw [← h v g]; rfl

theorem le (ha : Is w a x) (hb : Is w b y) : Says w (.le a b) (x ≤ y) := (natural (hb.plus _ ha)).iff (by omega)
theorem lt (ha : Is w a x) (hb : Is w b y) : Says w (.lt a b) (x < y) := (le hb ha).not.iff Int.not_le
theorem eq (ha : Is w a x) (hb : Is w b y) : Says w (.eq a b) (x = y) := ((le ha hb).and (le hb ha)).iff (by omega)

theorem ite (hc : Says w c C) (ha : C → Says w a Q) (hb : ¬ C → Says w b Q) : Says w (.ite c a b) Q := by
  intro v g
  simp only [Build.ite, Build.holds_link, Link.den, hc v g, hc.not v g]
  by_cases h : C
  · simp [h, ha h v g]
  · simp [h, hb h v g]

theorem some {P : Int → Prop} (sign : n = true → ∀ z, P z → 0 ≤ z) (h : ∀ v, w ⊑ v → ∀ a z, Is v a z → Says v (f a) (P z)) :
    Says w (.some n f) (∃ z, P z) := by
  cases n
  · refine (Says.ex (P := fun y => P y ∨ P (-1 + -1 * y)) fun v g x l =>
      (h v g _ _ (.var l)).or (h v g _ _ ((Is.num _).plus _ (.var l)))).iff ⟨fun ⟨_, p⟩ => p.elim (⟨_, ·⟩) (⟨_, ·⟩), ?_⟩
    rintro ⟨y | y, p⟩
    · exact ⟨y, .inl p⟩
    · exact ⟨y, .inr (by rwa [show -1 + -1 * (y : Int) = Int.negSucc y by omega])⟩
  · exact (Says.ex (P := fun y => P y) fun v g x l => h v g _ _ (.var l)).iff
      ⟨fun ⟨_, p⟩ => ⟨_, p⟩, fun ⟨z, p⟩ => ⟨z.toNat, by rwa [Int.toNat_of_nonneg (sign rfl z p)]⟩⟩

theorem atom (h : Are w l zs) : Says w (.atom a l) ((∀ z ∈ zs, 0 ≤ z) ∧ a.holds (zs.map Int.toNat)) := by
  suffices ∀ k (P : List Int → Prop), (∀ v, w ⊑ v → ∀ xs ys, Are v (xs.map Lin.var) ys → Says v (k xs) (P ys)) →
      Says w (.onTracks l k) ((∀ z ∈ zs, 0 ≤ z) ∧ P zs) by
    refine this _ (fun ys => a.holds (ys.map Int.toNat)) fun v _ xs ys h u g => ?_
    simp [← h.eval g, Formula.holds, Function.comp_def, Lin.eval, Lin.var]
  induction l generalizing w zs with
  | nil => cases h; exact fun k P h => (h w .rfl [] [] .nil).iff (by simp)
  | cons a l ih =>
    obtain _ | ⟨ha, hl⟩ := h
    rename_i z zs
    intro k P h
    have rest {v x y} (g : w ⊑ v) (hx : Is v (.var x) y) := ih (hl.mono g) (fun xs => k (x :: xs)) (fun ys => P (y :: ys))
      fun u g' xs ys e => h u (g.trans g') (x :: xs) _ (.cons (hx.mono g') e)
    rw [Build.onTracks]; split
    next e => cases Is.asVar e; exact (rest .rfl ha).iff (by simp [ha.natural rfl])
    refine (Says.ex (P := fun y => y = z ∧ (∀ z ∈ zs, 0 ≤ z) ∧ P (y :: zs)) fun v g x l =>
      (eq (.var l) (ha.mono g)).and (rest g (.var l))).iff ?_
    rw [List.forall_mem_cons, and_assoc]
    exact ⟨fun ⟨y, e, p⟩ => e ▸ ⟨by omega, p⟩, fun ⟨n, p⟩ => ⟨z.toNat, by rw [Int.toNat_of_nonneg n]; exact ⟨rfl, p⟩⟩⟩

end Says
