/-! ### Functions as formulas

A term passes its value, as a linear combination of fresh variables, to the rest of the formula. -/

abbrev Term (α : Type) := (α → Build) → Build

def Yields (w : World) (m : Term α) (R : World → α → β → Prop) (z : β) : Prop :=
  ∀ k Q, (∀ v, w ⊑ v → ∀ a, R v a z → Says v (k a) Q) → Says w (m k) Q

namespace Term
open Build

def pure (a : α) : Term α := fun k => k a
def bind (m : Term α) (f : α → Term β) : Term β := fun k => m fun a => f a k
def ite (c : Build) (a b : Term α) : Term α := fun k => .ite c (a k) (b k)

/-- The one number that satisfies `spec`. -/
def the (natural : Bool) (spec : Lin → Build) : Term Lin := fun k => .some natural fun y => link .and (spec y) (k y)

def other (f : Env → Int) : Term Lin := the false fun y _ => .other fun e => y.eval e = f e

/-- A list whose length may vary. Like `other`, it has a meaning but no automaton. -/
def otherList (f : Env → List Int) : Term (List Lin) := fun k n => .other fun e => (k ((f e).map .num) n).holds e

def max (a b : Lin) : Term Lin := ite (le a b) (pure b) (pure a)
def clamp (a : Lin) : Term Lin := max (.num 0) a

def bit (o : Bit) (a b : Lin) : Term Lin := the true fun y => clamp a fun a => clamp b fun b => atom (.bit o) [a, b, y]

/-- The function whose graph is an atom. It reads a negative argument as 0. -/
def graphed (graph : Atom) (a : Lin) : Term Lin := the true fun y => clamp a fun a => atom graph [a, y]

def remainder (r : Lin) (c : Int) : Build := link .and (natural r) (lt r (.num c))

def divisor (b : Lin) : Option Int := b.asNum.filter (0 < ·)

def op (o : Op) (a b : Lin) : Term Lin :=
  let other := other fun e => o.den (a.eval e) (b.eval e)
  match o with
  | .add => pure (a.plus 1 b)
  | .sub => pure (a.plus (-1) b)
  | .mul => a.asNum.elim (b.asNum.elim other fun c => pure ((Lin.num 0).plus c a)) fun c => pure ((Lin.num 0).plus c b)
  | .div => (divisor b).elim other fun c => the a.natural fun q => remainder (a.plus (-c) q) c
  | .mod => (divisor b).elim other fun c => the true fun r =>
    link .and (remainder r c) (.some a.natural fun q => eq r (a.plus (-c) q))
  | .min => ite (le a b) (pure a) (pure b)
  | .max => max a b
  | .bit o => bit o a b
  | _ => other

def fn (f : Fn) (a : Lin) : Term Lin :=
  match f with
  | .neg => pure ((Lin.num 0).plus (-1) a)
  | .highbit => the true fun y => .ite (le a (.num 0)) (eq y (.num 0)) <|
    link .and (atom (.bit .and) [y, y.plus 1 (.num (-1)), .num 0]) (link .and (le y a) (lt a (y.plus 1 y)))
  | .isqrt => other fun e => isqrt (a.eval e)
  | .shift word => graphed (.shift word) a
  | .lowest word => graphed (.lowest word) a

def fold (f : Lin → Lin → Term Lin) (l : List Lin) : Term Lin := l.foldr (fun a m => m.bind (f a)) (pure (.num 0))

def global (p : List Lin) : Nat → Term Lin
  | 0 => fold (op .add) p
  | 1 => fold (fun a n => ite (eq a (.num 0)) (pure n) (pure (n.plus 1 (.num 1)))) p
  | 2 => fold max p
  | _ => pure (.num 0)

end Term

namespace Yields

theorem pure {R : World → α → β → Prop} (h : R w a z) : Yields w (.pure a) R z := fun _ _ k => k w .rfl a h
theorem eq {R : World → α → β → Prop} (h : Yields w m R x) (e : x = y) : Yields w m R y := e ▸ h

theorem bind {R : World → α → β → Prop} {S : World → γ → δ → Prop} (h : Yields w m R x)
    (k : ∀ v, w ⊑ v → ∀ a, R v a x → Yields v (f a) S y) : Yields w (m.bind f) S y :=
  fun _ _ c => h _ _ fun v g a r => k v g a r _ _ fun u g' => c u (g.trans g')

theorem ite {R : World → α → β → Prop} (hc : Says w c C) (ha : C → Yields w a R z) (hb : ¬ C → Yields w b R z) :
    Yields w (.ite c a b) R z := fun _ _ k => hc.ite (ha · _ _ k) (hb · _ _ k)

theorem the (sign : n = true → 0 ≤ z) (h : ∀ v, w ⊑ v → ∀ a y, Is v a y → Says v (spec a) (y = z)) : Yields w (.the n spec) Is z := by
  refine fun k Q c => (Says.some (P := fun y => y = z ∧ Q) (fun n _ p => p.1 ▸ sign n) fun v g a y ha => ?_).iff (by simp)
  exact (h v g a y ha).andIf fun e => c v g a (ha.eq e)

theorem other (h : ∀ v, w ⊑ v → f v.env = z) : Yields w (.other f) Is z :=
  the nofun fun v g a y ha u g' => by rw [← ha u g', ← h u (g.trans g')]; rfl

theorem otherList (h : ∀ v, w ⊑ v → f v.env = l) : Yields w (.otherList f) Are l := by
  have nums (l : List Int) : Are w (l.map .num) l := by induction l with | nil => exact .nil | cons x _ ih => exact .cons (.num x) ih
  intro k Q c v g
  show (k ((f v.env).map .num) v.used).holds v.env ↔ Q
  rw [h v g]; exact c w .rfl _ (nums l) v g

theorem max (ha : Is w a x) (hb : Is w b y) : Yields w (.max a b) Is (max x y) :=
  ite (.le ha hb) (fun _ => pure (hb.eq (by omega))) fun _ => pure (ha.eq (by omega))

theorem clamp (ha : Is w a x) : Yields w (.clamp a) Is x.toNat := (max (.num 0) ha).eq (by omega)

theorem bit (ha : Is w a x) (hb : Is w b y) : Yields w (.bit o a b) Is (o.den x.toNat y.toNat : Nat) :=
  the (by omega) fun _ g _ _ hz => clamp (ha.mono g) _ _ fun _ g₁ _ ha => clamp (hb.mono (g.trans g₁)) _ _ fun _ g₂ _ hb =>
    (Says.atom (.cons (ha.mono g₂) (.cons hb (.cons (hz.mono (g₁.trans g₂)) .nil)))).iff <| by
      simp only [List.forall_mem_cons, List.map, Int.toNat_natCast, Atom.holds, List.getD_cons_zero, List.getD_cons_succ,
        List.not_mem_nil, false_imp_iff, implies_true, and_true]
      omega

theorem graphed {graph : Atom} {z : Nat} (ha : Is w a x) (h : ∀ y, graph.holds [x.toNat, y] ↔ (y : Int) = z) :
    Yields w (.graphed graph a) Is z :=
  the (by omega) fun _ g _ _ hy => clamp (ha.mono g) _ _ fun _ g _ ha => (Says.atom (.cons ha (.cons (hy.mono g) .nil))).iff <| by
    simp only [List.forall_mem_cons, List.map, Int.toNat_natCast, h, List.not_mem_nil, false_imp_iff, implies_true, and_true]
    omega

theorem op (o : Op) (ha : Is w a x) (hb : Is w b y) : Yields w (.op o a b) Is (o.den x y) := by
  have other : Yields w (.other fun e => o.den (a.eval e) (b.eval e)) Is (o.den x y) := other fun v g => by rw [ha v g, hb v g]
  have divisor {c} (e : Term.divisor b = some c) : c = y ∧ 0 < y := by
    have ⟨e, p⟩ := Option.filter_eq_some_iff.1 e
    cases hb.asNum e; exact ⟨rfl, of_decide_eq_true p⟩
  have remainder {v r z} (h : Is v r z) : Says v (Term.remainder r y) (0 ≤ z ∧ z < y) := (Says.natural h).and (.lt h (.num y))
  have unique {q} (p : 0 < y) (h : 0 ≤ x + -y * q ∧ x + -y * q < y) : x / y = q ∧ x % y = x + -y * q :=
    (Int.ediv_emod_unique p).2 ⟨by rw [Int.neg_mul]; omega, h⟩
  have mod : x % y = x + -y * (x / y) := by rw [Int.emod_def, Int.neg_mul]; rfl
  have bounds (p : 0 < y) : 0 ≤ x % y ∧ x % y < y := ⟨Int.emod_nonneg _ (by omega), Int.emod_lt_of_pos _ p⟩
  have sign (p : 0 < y) (n : a.natural = true) : 0 ≤ x / y := Int.ediv_nonneg (ha.natural n) (by omega)
  cases o with
  | add => exact pure ((ha.plus _ hb).eq (show _ = x + y by omega))
  | sub => exact pure ((ha.plus _ hb).eq (show _ = x - y by omega))
  | mul =>
    simp only [Term.op]
    cases e : a.asNum with
    | some c => cases ha.asNum e; exact pure (((Is.num 0).plus _ hb).eq (Int.zero_add _))
    | none => cases e : b.asNum with
      | some c => cases hb.asNum e; exact pure (((Is.num 0).plus _ ha).eq ((Int.zero_add _).trans (Int.mul_comm ..)))
      | none => exact other
  | div =>
    simp only [Term.op]
    cases e : Term.divisor b with
    | none => exact other
    | some c =>
      obtain ⟨rfl, p⟩ := divisor e
      exact the (sign p) fun _ g _ _ hq => (remainder ((ha.mono g).plus _ hq)).iff
        ⟨fun h => (unique p h).1.symm, fun e => e ▸ mod ▸ bounds p⟩
  | mod =>
    simp only [Term.op]
    cases e : Term.divisor b with
    | none => exact other
    | some c =>
      obtain ⟨rfl, p⟩ := divisor e
      refine the (fun _ => (bounds p).1) fun v g _ r hr => ?_
      have quotient (h : 0 ≤ r ∧ r < c) := Says.some (w := v) (P := fun q => r = x + -c * q)
        (fun n q e => (unique p (e ▸ h)).1 ▸ sign p n) fun _ g' _ _ hq => .eq (hr.mono g') ((ha.mono (g.trans g')).plus _ hq)
      exact ((remainder hr).andIf quotient).iff
        ⟨fun ⟨h, q, e⟩ => e.trans (unique p (e ▸ h)).2.symm, fun e => e ▸ ⟨bounds p, _, mod⟩⟩
  | min =>
    exact ite (.le ha hb) (fun _ => pure (ha.eq (show _ = min x y by omega))) fun _ => pure (hb.eq (show _ = min x y by omega))
  | max => exact max ha hb
  | bit => exact bit ha hb
  | _ => exact other

theorem fn (f : Fn) (ha : Is w a x) : Yields w (.fn f a) Is (f.den x) := by
  cases f with
  | neg => exact pure (((Is.num 0).plus _ ha).eq (show _ = -x by omega))
  | isqrt => exact other fun v g => congrArg isqrt (ha v g)
  | shift | lowest => exact graphed ha fun _ => .rfl
  | highbit =>
    refine the (fun _ => by simp only [Fn.den, highbit]; split; exact Int.le_refl _; exact Int.natCast_nonneg _) fun v g _ y hy => ?_
    have ha := ha.mono g
    refine (Says.le ha (.num 0)).ite (fun h => (Says.eq hy (.num 0)).iff (by simp [Fn.den, highbit, h])) fun h => ?_
    refine ((Says.atom (.cons hy (.cons (hy.plus _ (.num _)) (.cons (.num 0) .nil)))).and
      ((Says.le hy ha).and (.lt ha (hy.plus _ hy)))).iff ?_
    have power (p : 1 ≤ y) : 0 = y.toNat &&& (y + 1 * -1).toNat ↔ ∃ k, y.toNat = 2 ^ k := by
      rw [show (y + 1 * -1).toNat = y.toNat - 1 by omega, eq_comm]; exact Nat.and_sub_one_eq_zero_iff_isPowerOfTwo (by omega)
    have log (k) := Nat.log2_eq_iff (n := x.toNat) (k := k) (by omega)
    simp only [Fn.den, highbit, if_neg h, List.forall_mem_cons]
    constructor
    · rintro ⟨⟨_, bits⟩, _⟩
      obtain ⟨k, e⟩ := (power (by omega)).1 bits
      rw [(log k).2 (by omega)]; omega
    · intro e
      have := (log _).1 rfl
      exact ⟨⟨⟨by omega, by omega, by simp⟩, (power (by omega)).2 ⟨x.toNat.log2, by omega⟩⟩, by omega⟩

theorem fold {F : Int → Int → Int} (h : Are w l zs) (k : ∀ v a b x y, Is v a x → Is v b y → Yields v (f a b) Is (F x y)) :
    Yields w (.fold f l) Is (zs.foldr F 0) := by
  induction h with
  | nil => exact pure (.num 0)
  | cons ha _ ih => exact ih.bind fun v g _ hb => k v _ _ _ _ (ha.mono g) hb

theorem global (h : Are w l p) : ∀ i, Yields w (.global l i) Is ((globalsOf p).getD i 0)
  | 0 => fold (F := Op.add.den) h fun _ _ _ _ _ => op .add
  | 1 => by
    refine (fold (F := fun x n => if x = 0 then n else n + 1) h fun _ _ _ _ _ ha hb =>
      ite (.eq ha (.num 0)) (fun e => pure (hb.eq (if_pos e).symm)) fun e => pure ((hb.plus _ (.num 1)).eq (if_neg e).symm)).eq ?_
    show _ = count p
    clear h
    induction p with
    | nil => rfl
    | cons x p ih => rw [List.foldr, ih]; by_cases e : x = 0 <;> simp [count, e]
  | 2 => fold h fun _ _ _ _ _ => max
  | _ + 3 => pure (.num 0)

end Yields
