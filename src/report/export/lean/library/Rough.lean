/-! ### Formulas that say only what is sure

Outside an invariant nothing is known, so a condition becomes two formulas: for `true` one that implies it, and for `false` one that it implies.
What automata cannot express is unknown in the same way. -/

abbrev Rough := Bool → Build

def Between (w : World) (r : Rough) (P : Prop) : Prop :=
  ∀ v, w ⊑ v → ((r true v.used).holds v.env → P) ∧ (P → (r false v.used).holds v.env)

namespace Rough

def exact (b : Build) : Rough := fun _ => b
def const (b : Bool) : Rough := fun _ _ => .const b
def within (lower upper : Rough) : Rough := Bool.rec (upper false) (lower true)
def unknown : Rough := within (const false) (const true)
def not (a : Rough) : Rough := Bool.rec (a true).not (a false).not
def and (a b : Rough) : Rough := fun sure => .link .and (a sure) (b sure)
def or (a b : Rough) : Rough := fun sure => .link .or (a sure) (b sure)
def implies (a b : Rough) : Rough := a.not.or b
def ite (c a b : Rough) : Rough := (c.and a).or (c.not.and b)
def ex (f : Nat → Rough) : Rough := fun sure => .ex (f · sure)
def any (l : List α) (f : α → Rough) : Rough := List.rec (const false) (fun a _ ih => (f a).or ih) l
def all (l : List α) (f : α → Rough) : Rough := List.rec (const true) (fun a _ ih => (f a).and ih) l

end Rough

namespace Between

theorem iff (h : Between w r P) (e : P ↔ Q) : Between w r Q := propext e ▸ h
theorem mono (h : Between w r P) (g : w ⊑ v) : Between v r P := fun u k => h u (g.trans k)
theorem exact (h : Says w b P) : Between w (.exact b) P := fun v g => ⟨(h v g).1, (h v g).2⟩
theorem const : Between w (.const b) (b = true) := fun _ _ => ⟨id, id⟩
theorem yes (h : P) : Between w (.const true) P := const.iff (iff_of_true rfl h)
theorem no (h : ¬ P) : Between w (.const false) P := const.iff (iff_of_false nofun h)
theorem unknown : Between w .unknown P := fun _ _ => ⟨nofun, fun _ => rfl⟩

theorem within (ha : Between w a A) (hb : Between w b B) (enough : A → P) (needed : P → B) : Between w (.within a b) P :=
  fun v g => ⟨fun h => enough ((ha v g).1 h), fun p => (hb v g).2 (needed p)⟩

theorem not (h : Between w a P) : Between w a.not ¬ P := fun v g =>
  ⟨fun n p => Formula.holds_neg.1 n ((h v g).2 p), fun n => Formula.holds_neg.2 (mt (h v g).1 n)⟩

theorem andIf (ha : Between w a P) (hb : P → Between w b Q) : Between w (a.and b) (P ∧ Q) := fun v g =>
  ⟨fun h => have h := Build.holds_link.1 h; have p := (ha v g).1 h.1; ⟨p, (hb p v g).1 h.2⟩,
    fun h => Build.holds_link.2 ⟨(ha v g).2 h.1, (hb h.1 v g).2 h.2⟩⟩

theorem and (ha : Between w a P) (hb : Between w b Q) : Between w (a.and b) (P ∧ Q) := ha.andIf fun _ => hb

theorem swap (h : Between w (.and a b) P) : Between w (b.and a) P := fun v g =>
  ⟨fun k => (h v g).1 (Build.holds_link.2 (Build.holds_link.1 k).symm), fun p => Build.holds_link.2 (Build.holds_link.1 ((h v g).2 p)).symm⟩

theorem or (ha : Between w a P) (hb : Between w b Q) : Between w (a.or b) (P ∨ Q) := fun v g =>
  ⟨fun h => (Build.holds_link.1 h).imp (ha v g).1 (hb v g).1, fun h => Build.holds_link.2 (h.imp (ha v g).2 (hb v g).2)⟩

theorem implies (ha : Between w a P) (hb : Between w b Q) : Between w (a.implies b) (P → Q) :=
  (ha.not.or hb).iff (by by_cases P <;> simp [*])

theorem ite (hc : Between w c C) (ha : C → Between w a Q) (hb : ¬ C → Between w b Q) : Between w (.ite c a b) Q :=
  ((hc.andIf ha).or (hc.not.andIf hb)).iff (by by_cases C <;> simp [*])

theorem same (ha : Between w a P) (hb : Between w b Q) : Between w (.ite a b b.not) (P ↔ Q) :=
  ha.ite (fun y => hb.iff (iff_true_left y).symm) fun n => hb.not.iff (iff_false_left n).symm

theorem any {l : List α} {P : α → Prop} (h : ∀ a ∈ l, Between w (f a) (P a)) : Between w (.any l f) (∃ a ∈ l, P a) := by
  induction l with
  | nil => exact no (by simp)
  | cons a l ih => rw [List.forall_mem_cons] at h; exact (h.1.or (ih h.2)).iff (by simp)

theorem all {l : List α} {P : α → Prop} (h : ∀ a ∈ l, Between w (f a) (P a)) : Between w (.all l f) (∀ a ∈ l, P a) := by
  induction l with
  | nil => exact yes nofun
  | cons a l ih => rw [List.forall_mem_cons] at h; exact (h.1.and (ih h.2)).iff List.forall_mem_cons.symm

theorem ex {P : Nat → Prop} (h : ∀ v, w ⊑ v → ∀ x < v.used, Between v (f x) (P (v.env x))) : Between w (.ex f) (∃ y, P y) := by
  intro v g
  have opens (s) : (Rough.ex f s v.used).holds v.env ↔ ∃ y, (f v.used s v.used.succ).holds (v.env.set v.used y) := by
    rw [Rough.ex, Build.ex, force_eq]; split
    next e => rw [Formula.asConst_eq e]; simp [Formula.holds]
    rfl
  have inside (y) := h ⟨v.used.succ, v.env.set v.used y⟩
    (g.trans ⟨Nat.le_succ _, fun i l => if_neg (Nat.ne_of_lt l)⟩) _ (Nat.lt_succ_self _) _ .rfl
  simp only [Env.set, if_true] at inside
  rw [opens, opens]
  exact ⟨.imp fun y => (inside y).1, .imp fun y => (inside y).2⟩

theorem decided (h : ∀ w, Between w r P) (ok : (r true 0).follows plan = true) : P := by
  refine (h ⟨0, fun _ => 0⟩ _ .rfl).1 ?_
  obtain _ | ⟨A, p⟩ := plan
  · obtain ⟨_, e, rfl⟩ := passes_eq.1 ok; exact Formula.asConst_eq e ▸ rfl
  · have ⟨fits, yes⟩ := both_iff.1 ok; exact (p.fits_sound fits).1 yes

end Between

/-- Passes a value, or each of several, to the rest of a formula. -/
abbrev Guess (α : Type) := (α → Rough) → Rough

/-- `m` passes on something that stands for `z`. -/
def Delivers (w : World) (m : Guess α) (R : World → α → β → Prop) (z : β) : Prop :=
  ∀ k Q, (∀ v, w ⊑ v → ∀ a, R v a z → Between v (k a) Q) → Between w (m k) Q

/-- `m` asks whether the rest holds of some member of `D`. -/
def Offers (w : World) (m : Guess α) (R : World → α → β → Prop) (D : β → Prop) : Prop :=
  ∀ k (P : β → Prop), (∀ v, w ⊑ v → ∀ a z, D z → R v a z → Between v (k a) (P z)) → Between w (m k) (∃ z, D z ∧ P z)

namespace Guess

def pure (a : α) : Guess α := fun k => k a
def bind (m : Guess α) (f : α → Guess β) : Guess β := fun k => m fun a => f a k
def unknown : Guess α := fun _ => .unknown
def ite (c : Rough) (a b : Guess α) : Guess α := fun k => .ite c (a k) (b k)
def all (m : Guess α) (k : α → Rough) : Rough := (m fun a => (k a).not).not
def those (m : Guess α) (test : α → Rough) : Guess α := fun k => m fun a => (test a).and (k a)

/-- Any that passes the test will do. Neither formula relies on there being one. -/
def such (m : Guess α) (test : α → Rough) : Guess α := fun k => .within (m.those test k) ((m.those test).all k)

/-- The rest comes first, as it is often false whatever the test says. -/
def cases (l : List α) (test : α → Rough) : Guess α := fun k => .any l fun a => (k a).and (test a)

/-- One of the values is right, and `possible` rules out some of the others. -/
def among (l : List α) (possible : α → Rough) : Guess α := fun k =>
  .within (.all l fun a => (k a).or (possible a).not) (cases l possible k)

end Guess

namespace Offers
variable {R : World → α → β → Prop}

theorem iff (h : Offers w m R D) (e : ∀ z, D z ↔ E z) : Offers w m R E := (funext fun z => propext (e z) : D = E) ▸ h

theorem all {P : β → Prop} (h : Offers w m R D) (k : ∀ v, w ⊑ v → ∀ a z, D z → R v a z → Between v (f a) (P z)) :
    Between w (m.all f) (∀ z, D z → P z) :=
  (h _ _ fun v g a z d r => (k v g a z d r).not).not.iff (by simp)

theorem those {T : β → Prop} (h : Offers w m R D) (t : ∀ v, w ⊑ v → ∀ a z, D z → R v a z → Between v (test a) (T z)) :
    Offers w (m.those test) R fun z => D z ∧ T z :=
  fun _ _ k => (h _ _ fun v g a z d r => (t v g a z d r).andIf fun y => k v g a z ⟨d, y⟩ r).iff (by simp [and_assoc])

/-- Whatever passes the test stands for `y`. -/
theorem such {T : β → Prop} {S : World → α → γ → Prop} (h : Offers w m R D)
    (t : ∀ v, w ⊑ v → ∀ a z, D z → R v a z → Between v (test a) (T z)) (only : ∀ v a z, D z → T z → R v a z → S v a y) :
    Delivers w (m.such test) S y := fun f Q k =>
  have rest (v g a z) (d : D z ∧ T z) (r : R v a z) := k v g a (only v a z d.1 d.2 r)
  .within (h.those t f (fun _ => Q) rest) ((h.those t).all rest) (fun ⟨_, _, q⟩ => q) fun q _ _ => q

end Offers

namespace Delivers
variable {R : World → α → β → Prop} {S : World → γ → δ → Prop}

theorem pure (h : R w a z) : Delivers w (.pure a) R z := fun _ _ k => k w .rfl a h
theorem eq (h : Delivers w m R x) (e : x = y) : Delivers w m R y := e ▸ h
theorem unknown : Delivers w .unknown R z := fun _ _ _ => .unknown

theorem bind (h : Delivers w m R x) (k : ∀ v, w ⊑ v → ∀ a, R v a x → Delivers v (f a) S y) : Delivers w (m.bind f) S y :=
  fun _ _ c => h _ _ fun v g a r => k v g a r _ _ fun u g' => c u (g.trans g')

theorem ite (hc : Between w c C) (ha : C → Delivers w a R z) (hb : ¬ C → Delivers w b R z) : Delivers w (.ite c a b) R z :=
  fun _ _ k => hc.ite (ha · _ _ k) (hb · _ _ k)

theorem cases {l : List α} {z : α} (right : z ∈ l) (t : ∀ a ∈ l, Between w (test a) (a = z)) :
    Delivers w (.cases l test) (fun _ => Eq) z := fun _ _ k =>
  (Between.any fun a m => ((t a m).andIf (k w .rfl a)).swap).iff ⟨fun ⟨_, _, _, q⟩ => q, fun q => ⟨z, right, rfl, q⟩⟩

theorem among {l : List α} {z : α} (right : z ∈ l) (t : Between w (possible z) True) : Delivers w (.among l possible) (fun _ => Eq) z := by
  intro f Q k v g
  have k := k w .rfl z rfl
  constructor
  · show (Rough.all l _ true _).holds _ → Q
    induction right with
    | head => exact fun h => ((k.or t.not v g).1 (Build.holds_link.1 h).1).resolve_right (· trivial)
    | tail _ _ ih => exact fun h => ih (Build.holds_link.1 h).2
  · show Q → (Rough.any l _ false _).holds _
    induction right with
    | head => exact fun q => Build.holds_link.2 (.inl ((k.and t v g).2 ⟨q, trivial⟩))
    | tail _ _ ih => exact fun q => Build.holds_link.2 (.inr (ih q))

end Delivers

/-- Two lists that are related member by member. -/
inductive Paired (R : α → β → Prop) : List α → List β → Prop
  | nil : Paired R [] []
  | cons {a z l zs} : R a z → Paired R l zs → Paired R (a :: l) (z :: zs)

namespace Paired
variable {R S : α → β → Prop}

theorem imp (h : Paired R l zs) (f : ∀ {a z}, R a z → S a z) : Paired S l zs := by
  induction h with | nil => exact .nil | cons a _ ih => exact .cons (f a) ih

theorem length (h : Paired R l zs) : l.length = zs.length := by
  induction h with | nil => rfl | cons _ _ ih => exact congrArg Nat.succ ih

theorem getD (h : Paired R l zs) (fallback : R a z) (i) : R (l.getD i a) (zs.getD i z) := by
  induction h generalizing i with | nil => exact fallback | cons a _ ih => cases i; exact a; exact ih _

theorem append (h : Paired R l zs) (k : Paired R m ys) : Paired R (l ++ m) (zs ++ ys) := by
  induction h with | nil => exact k | cons a _ ih => exact .cons a ih

theorem map {f : γ → α} {g : γ → β} (h : ∀ c, R (f c) (g c)) (l : List γ) : Paired R (l.map f) (l.map g) := by
  induction l with | nil => exact .nil | cons c _ ih => exact .cons (h c) ih

theorem any {P : β → Prop} (h : Paired R l zs) (k : ∀ a z, z ∈ zs → R a z → Between w (f a) (P z)) :
    Between w (.any l f) (∃ z ∈ zs, P z) := by
  induction h with
  | nil => exact .no (by simp)
  | cons a _ ih => exact ((k _ _ (.head _) a).or (ih fun a z m => k a z (.tail _ m))).iff (by simp)

theorem all {P : β → Prop} (h : Paired R l zs) (k : ∀ a z, R a z → Between w (f a) (P z)) : Between w (.all l f) (∀ z ∈ zs, P z) := by
  induction h with
  | nil => exact .yes nofun
  | cons a _ ih => exact ((k _ _ a).and ih).iff List.forall_mem_cons.symm

end Paired
