/-! ### Automata that read numbers in binary -/

def pack : List Bool → Nat
  | [] => 0
  | b :: l => 2 * pack l + b.toNat

theorem testBit_pack {l : List Bool} : (pack l).testBit j = l.getD j false := by
  induction l generalizing j with
  | nil => simp [pack]
  | cons b l ih =>
    cases j with
    | zero => cases b <;> simp [pack]
    | succ j => rw [Nat.testBit_succ, show pack (b :: l) / 2 = pack l by cases b <;> simp [pack] <;> omega]; exact ih

theorem pack_lt (l : List Bool) : pack l < 2 ^ l.length :=
  Nat.lt_pow_two_of_testBit _ fun i h => by simp [testBit_pack, h]

/-- Bit `i` of each number. -/
def letter (vs : List Nat) (i : Nat) : Nat := pack (vs.map (·.testBit i))
def pick (m vs : List Nat) : List Nat := m.map (vs.getD · 0)
def select (m : List Nat) (l : Nat) : Nat := pack (m.map l.testBit)

theorem testBit_letter : (letter vs i).testBit j = (vs.getD j 0).testBit i := by
  simp only [letter, testBit_pack, List.getD_eq_getElem?_getD, List.getElem?_map]; cases vs[j]? <;> simp

theorem select_letter : select m (letter vs i) = letter (pick m vs) i := by
  rw [select, letter.eq_1 (pick m vs), pick, List.map_map]; congr 2; funext j; exact testBit_letter

def Fit (n : Nat) (vs : List Nat) : Prop := ∀ j, vs.getD j 0 < 2 ^ n
def width (vs : List Nat) : Nat := vs.sum.log2 + 1

theorem Fit.mono (h : Fit n vs) (le : n ≤ m) : Fit m vs :=
  fun j => Nat.lt_of_lt_of_le (h j) (Nat.pow_le_pow_right (by decide) le)
theorem Fit.cons (h : Fit n vs) (lt : x < 2 ^ n) : Fit n (x :: vs) | 0 => lt | j + 1 => h j
theorem Fit.pick (h : Fit n vs) (m) : Fit n (pick m vs) := by
  induction m with
  | nil => exact fun _ => Nat.two_pow_pos _
  | cons j m ih => exact ih.cons (h j)

theorem fit_width (vs) : Fit (width vs) vs := by
  refine fun j => Nat.lt_of_le_of_lt ?_ Nat.lt_log2_self
  induction vs generalizing j with
  | nil => exact Nat.le_refl _
  | cons v vs ih => cases j; exact Nat.le_add_right ..; exact Nat.le_trans (ih _) (Nat.le_add_left ..)

theorem Fit.letter (h : Fit n vs) (le : n ≤ i) : letter vs i = 0 :=
  Nat.eq_of_testBit_eq fun j => by rw [testBit_letter, Nat.testBit_lt_two_pow (h.mono le j), Nat.zero_testBit]

def places (msd : Bool) (n : Nat) : List Nat := bif msd then (List.range n).reverse else List.range n

theorem mem_places : i ∈ places msd n ↔ i < n := by cases msd <;> simp [places]

structure Machine where
  start : Nat
  step : Nat → Nat → Nat
  final : Nat → Bool

namespace Machine
variable (M : Machine)

def run (w : Nat → Nat) (is : List Nat) (s : Nat) : Nat := is.foldl (fun s i => M.step s (w i)) s

def accepts (msd : Bool) (n : Nat) (vs : List Nat) : Bool := M.final (M.run (letter vs) (places msd n) M.start)

theorem run_cons : M.run w (i :: is) s = M.run w is (M.step s (w i)) := rfl
theorem run_append : M.run w (a ++ b) s = M.run w b (M.run w a s) := List.foldl_append

theorem run_congr (h : ∀ i ∈ is, v i = w i) : M.run v is s = M.run w is s := by
  induction is generalizing s with
  | nil => rfl
  | cons i is ih => rw [List.forall_mem_cons] at h; rw [run_cons, h.1]; exact ih h.2

def zeros (n : Nat) : Nat → Nat := Nat.rec (fun s => s) (fun _ ih s => force (M.step s .zero) ih) n

theorem run_zeros (h : ∀ i ∈ is, w i = 0) : M.run w is s = M.zeros is.length s := by
  induction is generalizing s with
  | nil => rfl
  | cons i is ih => rw [List.forall_mem_cons] at h; rw [run_cons, h.1, ih h.2]; exact force_eq.symm

/-- Behaves as if the numbers had `more` leading zeros. -/
def pad (msd : Bool) (more : Nat) : Machine :=
  bif msd then { M with start := M.zeros more M.start } else { M with final := fun s => M.final (M.zeros more s) }

theorem accepts_pad (h : Fit n vs) : (M.pad msd more).accepts msd n vs = M.accepts msd (n + more) vs := by
  have z (i) (m : i ∈ (List.range more).map (n + ·)) : letter vs i = 0 := h.letter (by simp at m; omega)
  cases msd <;> simp only [accepts, places, cond, List.range_add, List.reverse_append, run_append]
  · rw [M.run_zeros z, List.length_map, List.length_range]; rfl
  · rw [M.run_zeros fun i m => z i (List.mem_reverse.1 m), List.length_reverse, List.length_map, List.length_range]; rfl

end Machine

/-! Other numerations are read from the highest place. -/

/-- The letter for a digit on each track. -/
def letterOf (word digits : List Nat) : Nat :=
  List.rec .zero (fun d _ ih => d.add ((word.getD 0 0 + min 1 (word.length - 1)).mul ih)) digits

/-- The digits in place `n`, of numbers that have no higher ones. -/
def tops (word : List Nat) (n : Nat) (vs : List Nat) : List Nat := vs.map (· / place word n)

def rests (word : List Nat) (n : Nat) (vs : List Nat) : List Nat := vs.map (· % place word n)

/-- A machine given by tables, with states `0` to `last`. `word` is its numeration, and empty for base 2. -/
structure Aut where
  (word : List Nat) (msd flipped : Bool) (last letters : Nat) (next finals : Table)
  deriving DecidableEq

namespace Aut
variable (A : Aut)

def step (q l : Nat) : Nat := force ((q.mul A.letters).add l) fun i => (A.next.entry i).mod A.last.succ
def final (q : Nat) : Bool := Nat.rec A.flipped (fun _ _ => !A.flipped) (A.finals.get q)
def machine : Machine := ⟨.zero, A.step, A.final⟩
def flip : Aut := { A with flipped := !A.flipped }

def move (word : List Nat) (q : Nat) (digits : List Nat) : Nat := A.step q ((letterOf word digits).mod A.letters)

/-- Whether it accepts from a state, when the numbers are written in `n` places. -/
def reads (word : List Nat) (n : Nat) : List Nat → Nat → Bool :=
  Nat.rec (fun _ => A.final) (fun n ih vs q => force (A.move word q (tops word n vs)) (ih (rests word n vs))) n

/-- The relation that the automaton stands for. -/
def test (vs : List Nat) : Bool :=
  bif A.word.isEmpty then A.machine.accepts A.msd (width vs) vs else A.reads A.word (enough A.word vs.sum) vs 0

theorem test_binary {A : Aut} (h : A.word.isEmpty = true) : A.test vs = A.machine.accepts A.msd (width vs) vs := by rw [test, h]; rfl

theorem test_flip : A.flip.test vs = !A.test vs := by
  have same (q) : A.flip.final q = !A.final q := by simp only [final, flip]; cases A.finals.get q <;> rfl
  have reads (word n) : ∀ vs q, A.flip.reads word n vs q = !A.reads word n vs q := by
    induction n with
    | zero => exact fun _ => same
    | succ n ih => exact fun vs q => (force_eq (k := A.flip.reads word n _)).trans ((ih ..).trans (congrArg not force_eq.symm))
  rw [test, test, show A.flip.word = A.word from rfl]
  cases A.word.isEmpty; exact reads ..; exact same _

theorem step_le : A.step q l < A.last + 1 := by rw [step, force_eq]; exact Nat.mod_lt _ (Nat.succ_pos _)

theorem run_le (h : s < A.last + 1) : A.machine.run w is s < A.last + 1 := by
  induction is generalizing s with
  | nil => exact h
  | cons i is ih => exact ih A.step_le

/-- Whether it reads base 2 in the given order, and leading zeros change nothing. -/
def steady (msd : Bool) : Bool :=
  both (both A.word.isEmpty (A.msd == msd))
    (bif msd then (A.step 0 0).beq 0 else allBelow A.last.succ fun q => A.final (A.step q 0) == A.final q)

variable {A}

theorem accepts_eq {msd} (h : A.steady msd = true) (fit : Fit n vs) : A.machine.accepts msd n vs = A.test vs := by
  simp only [steady, both_iff, beq_iff_eq] at h
  have more {n} (fit : Fit n vs) (k) : A.machine.accepts msd (n + k) vs = A.machine.accepts msd n vs := by
    induction k with
    | zero => rfl
    | succ k ih =>
      rw [← ih, ← Nat.add_assoc, ← A.machine.accepts_pad (fit.mono (Nat.le_add_right ..))]
      have one (s) : A.machine.zeros 1 s = A.step s 0 := force_eq (k := id)
      cases msd <;> simp only [Machine.accepts, Machine.pad, cond, one]
      · rw [cond_false, allBelow_eq] at h; exact eq_of_beq (h.2 _ (A.run_le (Nat.succ_pos _)))
      · rw [show A.step A.machine.start 0 = A.machine.start from Nat.eq_of_beq_eq_true h.2]
  rw [test_binary h.1.1, h.1.2, ← more fit (width vs), ← more (fit_width vs) n, Nat.add_comm]

end Aut

/-- The reachable states of a machine: the `codes` of `0` to `last`, and their `images` in a smaller automaton. -/
structure Trace where
  (last : Nat) (codes images next : Table)

namespace Trace
variable (T : Trace) (M : Machine) (C : Aut) (k : Nat)

def check (i : Nat) : Bool :=
  force (T.codes.entry i) fun c => force (T.images.entry i) fun q => force (Nat.pow 2 k) fun letters =>
  force (i.mul letters) fun row => force T.last.succ fun size => both (M.final c == C.final q) <| both C.word.isEmpty <|
    allBelow letters fun l => force ((T.next.entry (row.add l)).mod size) fun j =>
      Bool.rec false ((T.images.entry j).beq (C.step q l)) ((T.codes.entry j).beq (M.step c l))

def starts : Bool := both ((T.codes.entry 0).beq M.start) ((T.images.entry 0).beq 0)

variable {T M C k}

theorem accepts_eq (s : T.starts M = true) (h : Below (T.check M C k) (T.last + 1)) (len : vs.length = k) :
    C.machine.accepts msd n vs = M.accepts msd n vs := by
  simp only [starts, both_iff, Nat.beq_eq] at s
  suffices ∀ is, ∀ i < T.last + 1,
      C.final (C.machine.run (letter vs) is (T.images.entry i)) = M.final (M.run (letter vs) is (T.codes.entry i)) by
    have := this (places msd n) 0 (Nat.succ_pos _); rwa [s.1, s.2] at this
  intro is
  induction is with
  | nil => intro i lt; have := h i lt; simp only [check, force_eq, both_iff] at this; exact (eq_of_beq this.1).symm
  | cons p is ih =>
    intro i lt
    have := h i lt
    simp only [check, force_eq, both_iff, allBelow_eq] at this
    have : both _ _ = true := this.2.2 (letter vs p) (by have := pack_lt (vs.map (·.testBit p)); rwa [List.length_map, len] at this)
    simp only [both_iff, Nat.beq_eq] at this
    rw [Machine.run_cons, Machine.run_cons, ← this.1, show C.machine.step _ _ = _ from this.2.symm]
    exact ih _ (Nat.mod_lt _ (Nat.succ_pos _))

theorem test_eq (s : T.starts M = true) (h : Below (T.check M C k) (T.last + 1)) (len : vs.length = k) :
    C.test vs = M.accepts C.msd (width vs) vs := by
  have first := h 0 (Nat.succ_pos _)
  simp only [check, force_eq, both_iff] at first
  rw [Aut.test_binary first.2.1, accepts_eq s h len]

end Trace
