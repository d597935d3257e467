/-! ### A misère quotient with a period -/

namespace MisereQuotient
variable (Q : MisereQuotient) (R : Rules) (N : Aut)

theorem classOf_period (n) (le : Q.start ≤ n) : Q.classOf (n + Q.period) = Q.classOf n := by
  rw [classOf, Table.cycle_period _ _ _ _ le, classOf]

/-- Beside some position, any two classes give different winners. -/
def separates (a : Nat) : Bool := allBelow a fun b => !allBelow Q.lastState.succ fun x => Q.loses (Q.step x a) == Q.loses (Q.step x b)

structure Always : Prop where
  graph : Graphs N Q.classOf
  holds : ∀ top, Q.Holds R top
  separate : Below Q.separates (Q.lastClass + 1)

/-- The heaps lead from the state `x` to a losing one. -/
def leadToLoss : List Lin → Nat → Build
  | [], x => .const (Q.loses x)
  | a :: l, x => .any (List.range Q.lastClass.succ) fun c =>
    .link .and (force (Q.step x c) (leadToLoss l)) (Term.clamp a fun n => .atom (.given N) [n, .num c])

def hooks : Hooks where
  model := R.model
  oracle := Q.oracle fun _ => true
  verdict wins p := .link .and (.atLeast 0 p) (.link .iff (Q.leadToLoss N p 0) (.const !wins))
  nim := (Hooks.blind R.model).nim
  periodic p s := .link .and (.le (.num 1) p) (.repeats N s p)

variable {Q R N}

theorem Lawful.always (lawful : Q.Lawful) (h : R.Recurs Q.classOf first p) (graph : Graphs N Q.classOf)
    (table : Below (Q.checkHeap R) (first + p + 1)) (separate : Below Q.separates (Q.lastClass + 1)) : Q.Always R N := by
  have small := lawful.holds table
  have respects : Respects Q.classOf Q.state := ⟨lawful.state_zero, fun a b => by rw [lawful.state_cons, lawful.state_cons, a, b]⟩
  exact ⟨graph, fun _ => ⟨lawful, small.sum, small.root, fun n n1 _ => h.extend respects Q.HasKind small.heap n n1⟩, separate⟩

namespace Always
variable (h : Q.Always R N)
include h

theorem verdict : R.model.verdict wins p ↔ (∀ x ∈ p, 0 ≤ x) ∧ Q.loses (Q.state p) ≠ wins :=
  have ⟨top, le⟩ := exists_top p
  (h.holds top).verdict le

theorem no_draws (p) (hp : R.shape.isPosition p) : R.model.verdict true p ∨ R.model.verdict false p := by
  simp only [h.verdict, and_iff_right hp.nonneg]
  cases Q.loses (Q.state p) <;> simp

theorem stands_in {m n : Int} (hm : 0 ≤ m) (hn : 0 ≤ n) :
    Q.classOf n.toNat = Q.classOf m.toNat ↔ ∀ others, R.model.verdict false (m :: others) ↔ R.model.verdict false (n :: others) := by
  have lawful := (h.holds 0).lawful
  simp only [h.verdict, List.forall_mem_cons, hm, hn, true_and, lawful.state_cons]
  refine ⟨fun e _ => by rw [e], fun same => ?_⟩
  have natural (l : List Nat) : ∀ x ∈ ints l, 0 ≤ x := by
    induction l with | nil => nofun | cons a l ih => exact List.forall_mem_cons.2 ⟨Int.natCast_nonneg a, ih⟩
  have agree (x) (lt : x < Q.lastState + 1) : Q.loses (Q.step x (Q.classOf m.toNat)) = Q.loses (Q.step x (Q.classOf n.toNat)) := by
    have := same (ints (Q.examples.get x))
    rw [and_iff_right (natural _), and_iff_right (natural _), lawful.state_example lt] at this
    simpa using this
  have order {a b} (lt : a < Q.lastClass + 1) (agree : ∀ x < Q.lastState + 1, Q.loses (Q.step x a) = Q.loses (Q.step x b)) : a ≤ b :=
    Nat.le_of_not_lt fun c => by
      have := allBelow_eq.1 (h.separate a lt) b c
      rw [allBelow_eq.2 fun x lt => beq_iff_eq.2 (agree x lt)] at this; cases this
  exact Nat.le_antisymm (order classOf_lt fun x lt => (agree x lt).symm) (order classOf_lt agree)

theorem leadToLoss_sound (hp : Are w l p) : Says w (Q.leadToLoss N l x) (Q.loses (Q.after x p) = true) := by
  induction hp generalizing x with
  | nil => exact .const
  | @cons a z l p ha _ ih =>
    refine (Says.any (P := fun c => Q.loses (Q.after (Q.step x c) p) = true ∧ c = Q.classOf z.toNat) fun c _ => ?_).iff
      ⟨fun ⟨_, _, lost, e⟩ => by subst e; exact lost, fun lost => ⟨_, List.mem_range.2 classOf_lt, lost, rfl⟩⟩
    rw [force_eq]
    exact ih.and <| Yields.clamp ha _ _ fun _ _ _ n => (Says.pair n (.num c)).iff (by rw [h.graph, Int.toNat_natCast, Int.toNat_natCast]; omega)

theorem sound : (Q.hooks R N).Sound where
  oracle := oracle_sound fun p _ => (exists_top p).imp fun top le => ⟨h.holds top, le⟩
  nim := (Hooks.blind_sound R.model).nim
  verdict wins hp := ((Says.atLeast 0 hp).and ((h.leadToLoss_sound hp).link .iff .const)).iff <|
    .trans (by cases wins <;> simp [Link.den, state]) h.verdict.symm
  periodic hp hs := ((Says.le (.num 1) hp).and (.repeats h.graph hs hp)).iff <| and_congr_right fun _ =>
    forall_congr' fun n => imp_congr_right fun hn => imp_congr_right fun _ => h.stands_in (by omega) hn

end Always
end MisereQuotient
