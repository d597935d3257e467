/-! ### Checking a misère quotient -/

/-- An array of lists of numbers. No proof depends on what it holds. -/
structure Lists where
  (starts items : Table)

def Lists.get (t : Lists) (i : Nat) : List Nat := force (t.starts.get i) fun first =>
  Nat.rec [] (fun j ih => force (t.items.get (first.add j)) (· :: ih)) ((t.starts.get i.succ).sub first)

/-- The set of the `f a`, as the bits of a number. -/
def marks (f : Nat → Nat) (l : List Nat) : Nat := List.rec .zero (fun a _ ih => (Nat.pow (nat_lit 2) (f a)).lor ih) l

theorem testBit_marks : (marks f l).testBit y = true ↔ ∃ a ∈ l, f a = y := by
  induction l with
  | nil => show (0 : Nat).testBit y = true ↔ _; simp
  | cons a l ih => show (2 ^ f a ||| marks f l).testBit y = true ↔ _; simp [Nat.testBit_two_pow, ih]

theorem marks_eq_zero : marks f l = 0 ↔ l = [] := by
  refine ⟨fun h => List.eq_nil_iff_forall_not_mem.2 fun a m => ?_, (· ▸ rfl)⟩
  have := (testBit_marks (f := f)).2 ⟨a, m, rfl⟩
  rw [h, Nat.zero_testBit] at this; cases this

def someOf (l : List α) (f : α → Bool) : Bool := List.rec false (fun a _ ih => Bool.rec ih true (f a)) l

@[simp] theorem someOf_eq {l : List α} : someOf l f = true ↔ ∃ a ∈ l, f a = true := by
  induction l with
  | nil => simp [someOf]
  | cons a l ih => show branch (f a) true (someOf l f) = true ↔ _; simp [ih]

structure MisereQuotient where
  (lastState lastClass start period : Nat) (classes next losing : Table)
  /-- For each state, the heaps of a position that has it. -/
  examples : Lists
  /-- Heaps of one kind have the same class, and options of the same states. -/
  (kinds : Nat) (kindOf kindClass : Table) (kindOptions : Lists)
  /-- The pairs of each state. Any position has at least the options that one pair of its state lists. -/
  (pairs pairOptions : Lists)

namespace MisereQuotient
variable (Q : MisereQuotient) (R : Rules)

def classOf (n : Nat) : Nat := (Q.classes.cycle Q.start Q.period n).mod Q.lastClass.succ

def step (x c : Nat) : Nat := (Q.next.get ((x.mul Q.lastClass.succ).add c)).mod Q.lastState.succ

def loses (x : Nat) : Bool := Nat.ble 1 (Q.losing.get x)

def add (heaps : List Nat) : Nat → Nat :=
  List.rec (fun x => x) (fun n _ ih x => force (Q.classOf n) fun c => force (Q.step x c) ih) heaps

def after (x : Nat) (p : List Int) : Nat := p.foldl (fun x n => Q.step x (Q.classOf n.toNat)) x

def state : List Int → Nat := Q.after 0

def checkHeap (n : Nat) : Bool :=
  branch (n.beq 0) (both (R.isSum true) (someOf (Q.pairs.get 0) fun e => (Q.pairOptions.get e).isEmpty)) <|
    force (Q.kindOf.get n) fun k => both (both (k.succ.ble Q.kinds) ((Q.kindClass.get k).beq (Q.classOf n))) <|
      passes (R.offered (Q.add · .zero) n) (marks (fun y => y) (Q.kindOptions.get k)).beq

/-- Whether a pair of the state `x` has no more than these options. A stuck position speaks only for its like. -/
def covered (x options : Nat) : Bool := someOf (Q.pairs.get x) fun e => force (marks (fun y => y) (Q.pairOptions.get e)) fun fewer =>
  both ((fewer.land options).beq fewer) (branch (fewer.beq .zero) (options.beq .zero) true)

def times (x y : Nat) : Nat := Q.add (Q.examples.get y) x

def checkKind (x k : Nat) : Bool :=
  force (Q.kindClass.get k) fun c => force (Q.step x c) fun y => force (marks (Q.times x) (Q.kindOptions.get k)) fun own =>
    both (branch (Q.loses y) (every (Q.kindOptions.get k) fun o => force (Q.times x o) fun z => !Q.loses z) true) <|
      every (Q.pairs.get x) fun e => force (own.lor (marks (Q.step · c) (Q.pairOptions.get e))) (Q.covered y)

def checkPair (x : Nat) (options : List Nat) : Bool :=
  branch options.isEmpty (!Q.loses x) (branch (Q.loses x) true (someOf options Q.loses))

def commutes (x : Nat) : Bool := allBelow Q.lastClass.succ fun a => force (Q.step x a) fun y =>
  allBelow a fun b => force (Q.step x b) fun z => (Q.step y b).beq (Q.step z a)

def checkState (x : Nat) : Bool :=
  both (both ((Q.times 0 x).beq x) (both ((Q.step x (Q.classOf 0)).beq x) (Q.commutes x))) <|
    both (every (Q.pairs.get x) fun e => Q.checkPair x (Q.pairOptions.get e)) (allBelow Q.kinds (Q.checkKind x))

abbrev Lawful : Prop := Below Q.checkState (Q.lastState + 1)

def HasKind (c : Nat) (offers : Nat → Prop) : Prop := ∃ k < Q.kinds, Q.kindClass.get k = c ∧ ∀ y, y ∈ Q.kindOptions.get k ↔ offers y

/-- The quotient is right for the heaps up to `top`. -/
structure Holds (top : Int) : Prop where
  lawful : Q.Lawful
  sum : R.isSum true = true
  root : ∃ e ∈ Q.pairs.get 0, Q.pairOptions.get e = []
  heap : ∀ n, 1 ≤ n → n ≤ top → R.Shrinks n ∧ Q.HasKind (Q.classOf n.toNat) (R.Offers Q.state n)

variable {Q R}

theorem classOf_lt : Q.classOf n < Q.lastClass + 1 := Nat.mod_lt _ (Nat.succ_pos _)
theorem step_lt : Q.step x c < Q.lastState + 1 := Nat.mod_lt _ (Nat.succ_pos _)

theorem after_lt (h : x < Q.lastState + 1) : Q.after x p < Q.lastState + 1 := by
  induction p generalizing x with | nil => exact h | cons n p ih => exact ih step_lt

theorem state_lt : Q.state p < Q.lastState + 1 := after_lt (Nat.succ_pos _)

theorem state_append : Q.state (p ++ q) = Q.after (Q.state p) q := List.foldl_append

theorem add_eq : Q.add l x = Q.after x (ints l) := by
  induction l generalizing x with
  | nil => rfl
  | cons n l ih => show (force _ fun c => force (Q.step x c) (Q.add l)) = _; rw [force_eq, force_eq]; exact ih

namespace Lawful
variable (h : Q.Lawful)
include h

theorem after_perm (e : p.Perm q) (lt : x < Q.lastState + 1) : Q.after x p = Q.after x q := by
  induction e generalizing x with
  | nil => rfl
  | cons _ _ ih => exact ih step_lt
  | trans _ _ a b => exact (a lt).trans (b lt)
  | swap m n l =>
    have swaps := (both_iff.1 (both_iff.1 (both_iff.1 (h x lt)).1).2).2
    simp only [commutes, allBelow_eq, force_eq, Nat.beq_eq] at swaps
    refine congrArg (Q.after · l) (?_ : Q.step (Q.step x (Q.classOf n.toNat)) (Q.classOf m.toNat) = Q.step (Q.step x _) _)
    rcases Nat.lt_trichotomy (Q.classOf m.toNat) (Q.classOf n.toNat) with c | c | c
    · exact swaps _ classOf_lt _ c
    · rw [c]
    · exact (swaps _ classOf_lt _ c).symm

theorem state_perm (e : p.Perm q) : Q.state p = Q.state q := h.after_perm e (Nat.succ_pos _)

theorem state_cons : Q.state (n :: p) = Q.step (Q.state p) (Q.classOf n.toNat) :=
  (h.state_perm (List.perm_append_singleton n p).symm).trans state_append

theorem state_zero : Q.state (0 :: p) = Q.state p :=
  h.state_cons.trans (Nat.eq_of_beq_eq_true (both_iff.1 (both_iff.1 (both_iff.1 (h _ state_lt)).1).2).1)

theorem state_heaps (p) : Q.state (heaps p) = Q.state p := by
  induction p with
  | nil => rfl
  | cons x p ih =>
    by_cases e : x = 0
    · rw [e, h.state_zero]; exact ih
    · rw [show heaps (x :: p) = x :: heaps p by simp [heaps, e], h.state_cons, ih, h.state_cons]

theorem state_example (lt : x < Q.lastState + 1) : Q.state (ints (Q.examples.get x)) = x :=
  add_eq.symm.trans (Nat.eq_of_beq_eq_true (both_iff.1 (both_iff.1 (h x lt)).1).1)

/-- Options of the same state do the same beside any other heaps. -/
theorem state_option (e : q.Perm (heaps new ++ rest)) : Q.state q = Q.times (Q.state rest) (Q.state new) := by
  rw [times, add_eq, ← state_append, h.state_perm (List.perm_append_comm (l₁ := rest)), state_append, h.state_example state_lt,
    h.state_perm e, state_append, h.state_heaps]

theorem kind (rest) (lt : k < Q.kinds) : Q.checkKind (Q.state rest) k = true :=
  allBelow_eq.1 (both_iff.1 (both_iff.1 (h _ state_lt)).2).2 k lt

theorem holds (table : Below (Q.checkHeap R) (top + 1)) : Q.Holds R (top : Nat) := by
  have ⟨sum, root⟩ := both_iff.1 (table 0 (Nat.succ_pos _))
  refine ⟨h, sum, by simpa using root, fun n n1 le => ?_⟩
  obtain ⟨n, rfl⟩ : ∃ k : Nat, n = (k + 1 : Nat) := ⟨n.toNat - 1, by omega⟩
  have ok := table (n + 1) (by omega)
  simp only [checkHeap, branch_eq, Nat.succ_ne_zero, if_false, force_eq, both_iff, passes_eq, Nat.beq_eq, Nat.ble_eq] at ok
  obtain ⟨⟨lt, same⟩, _, e, rfl⟩ := ok
  have ⟨down, bits⟩ := R.offered_sound (V := Q.state) _ (Nat.succ_pos n) (fun _ => add_eq) h.state_heaps _ e
  exact ⟨down, _, lt, same, fun y => .trans (by simp [testBit_marks]) (bits y)⟩

end Lawful

namespace Holds
variable (h : Q.Holds R top)
include h

theorem has_pair (hp : ∀ x ∈ p, 1 ≤ x ∧ x ≤ top) : ∃ e ∈ Q.pairs.get (Q.state p),
    (∀ y ∈ Q.pairOptions.get e, ∃ q, R.game.move p q ∧ Q.state q = y) ∧ (Q.pairOptions.get e = [] → ∀ q, ¬ R.game.move p q) := by
  have move := (Rules.sum_game h.sum).2.2.2
  induction p with
  | nil =>
    have ⟨e, m, empty⟩ := h.root
    exact ⟨e, m, by simp [empty], fun _ q m => have ⟨_, _, _, s, _⟩ := (move ..).1 m; nomatch s.length_eq⟩
  | cons n p ih =>
    rw [List.forall_mem_cons] at hp
    have ⟨e, m, options, stuck⟩ := ih hp.2
    have ⟨_, k, lt, c, own⟩ := h.heap n hp.1.1 hp.1.2
    have ok := h.lawful.kind p lt
    simp only [checkKind, covered, force_eq, both_iff, every_eq, someOf_eq, c, ← h.lawful.state_cons, Nat.beq_eq] at ok
    have ⟨f, m, fewer, empty⟩ := ok.2 e m
    refine ⟨f, m, fun y listed => ?_, fun none q m => ?_⟩
    · have bit := (testBit_marks (f := fun y => y)).2 ⟨y, listed, rfl⟩
      rw [← fewer] at bit
      simp only [Nat.land_eq, Nat.lor_eq, Nat.testBit_and, Nat.testBit_or, Bool.and_eq_true, Bool.or_eq_true, testBit_marks] at bit
      obtain ⟨o, m, rfl⟩ | ⟨o, m, rfl⟩ := bit.2
      · obtain ⟨new, l, rfl⟩ := (own o).1 m
        exact ⟨_, (move ..).2 ⟨n, new, p, .refl _, l, .refl _⟩, h.lawful.state_option (.refl _)⟩
      · obtain ⟨q, made, rfl⟩ := options o m
        have ⟨x, new, rest, s, l, e⟩ := (move ..).1 made
        exact ⟨n :: q, (move ..).2 ⟨x, new, n :: rest, (s.cons n).trans (.swap ..), l, (e.cons n).trans List.perm_middle.symm⟩,
          h.lawful.state_cons⟩
    · simp only [branch_eq, Nat.beq_eq, marks_eq_zero, none, if_true, Nat.lor_eq, Nat.or_eq_zero_iff, Nat.zero_eq] at empty
      have ⟨x, new, rest, s, l, _⟩ := (move ..).1 m
      obtain rfl | m := List.mem_cons.1 (s.mem_iff.2 (.head _))
      · cases empty.1 ▸ (own _).2 ⟨new, l, rfl⟩
      · exact stuck empty.2 _ ((move ..).2 ⟨x, new, _, List.perm_cons_erase m, l, .refl _⟩)

/-- A position is losing exactly when its state is. -/
theorem decides (p) (hp : ∀ x ∈ p, 1 ≤ x ∧ x ≤ top) :
    (Q.loses (Q.state p) = true → Loses R.game p) ∧ (¬ Q.loses (Q.state p) = true → Wins R.game p) := by
  obtain ⟨_, on, misere, move⟩ := Rules.sum_game h.sum
  induction Rules.ends h.sum (fun n n1 le => (h.heap n n1 le).1) hp with | intro p _ ih
  have ih {q} (m : R.game.move p q) := ih q m fun x hx => by
    have ⟨n, new, rest, s, l, e⟩ := (move ..).1 m
    have hn := hp n (s.mem_iff.2 (.head _))
    exact (List.mem_append.1 (e.mem_iff.1 hx)).elim (fun m => by have := (h.heap n hn.1 hn.2).1.smaller l m; omega)
      fun m => hp x (s.mem_iff.2 (.tail _ m))
  have ⟨e, m, options, stuck⟩ := h.has_pair hp
  have judged := every_eq.1 (both_iff.1 (both_iff.1 (h.lawful _ state_lt)).2).1 e m
  simp only [checkPair, branch_eq, List.isEmpty_iff] at judged
  refine ⟨fun lost => .forced (on p) (fun _ => ?_) fun q m => (ih m).2 ?_, fun won => ?_⟩
  · have ⟨y, m⟩ := List.exists_mem_of_ne_nil (Q.pairOptions.get e) fun none => by simp [none, lost] at judged
    exact (options y m).imp fun _ => And.left
  · have ⟨n, new, rest, s, l, e⟩ := (move ..).1 m
    have hn := hp n (s.mem_iff.2 (.head _))
    have ⟨_, k, lt, c, own⟩ := h.heap n hn.1 hn.2
    have ok := h.lawful.kind rest lt
    simp only [checkKind, force_eq, both_iff, c, ← h.lawful.state_cons, ← h.lawful.state_perm s, lost, branch_eq, if_true, every_eq] at ok
    simpa [h.lawful.state_option e] using ok.1 _ ((own _).2 ⟨new, l, rfl⟩)
  · by_cases none : Q.pairOptions.get e = []
    · exact .stuck (on p) misere (stuck none)
    rw [if_neg none, if_neg won, someOf_eq] at judged
    obtain ⟨y, m, lost⟩ := judged
    obtain ⟨q, made, rfl⟩ := options y m
    exact .move (on p) made ((ih made).1 lost)

theorem verdict (le : ∀ x ∈ p, x ≤ top) : R.model.verdict wins p ↔ (∀ x ∈ p, 0 ≤ x) ∧ Q.loses (Q.state p) ≠ wins := by
  rw [Rules.sum_verdict h.sum h.decides le, h.lawful.state_heaps]
  cases wins <;> simp

end Holds

/-- What the quotient says, about the heaps that it `covers`. -/
def oracle (Q : MisereQuotient) (covers : Int → Bool) : Oracle where
  verdict wins p := branch (every p covers) (some (both (Shape.atLeast 0 p) (Q.loses (Q.add (nats p) .zero) != wins))) none

theorem oracle_sound (h : ∀ p : List Int, every p covers = true → ∃ top, Q.Holds R top ∧ ∀ x ∈ p, x ≤ top) :
    (Q.oracle covers).Sound R.model := by
  refine { verdict := fun wins p => .branch (fun c => .some ?_) fun _ => .none }
  have ⟨_, holds, le⟩ := h p c
  rw [holds.verdict le, both_iff, show Shape.atLeast 0 p = true ↔ ∀ x ∈ p, 0 ≤ x by simp [Shape.atLeast]]
  exact and_congr_right fun hp => by rw [add_eq, ints_nats hp]; exact bne_iff_ne

theorem Holds.sound (h : Q.Holds R top) : (Q.oracle (leInt · top)).Sound R.model :=
  oracle_sound fun _ c => ⟨top, h, by simpa using c⟩

end MisereQuotient
