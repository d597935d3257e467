/-! ### Products, projections and atoms

The kernel never builds an automaton. It is given the result, and checks that it is an image of the construction. -/

def Link.test : Link → Bool → Bool → Bool
  | .and => Bool.and | .or => Bool.or | .implies => fun a b => !a || b | .iff => (· == ·)

theorem Link.test_iff (l : Link) : l.test a b = true ↔ l.den (a = true) (b = true) := by
  cases l <;> cases a <;> cases b <;> simp [test, den]

def product (l : Link) (A : Aut) (a : List Nat) (B : Aut) (b : List Nat) : Machine where
  start := 0
  step c x := ((A.step (c.div B.last.succ) (select a x)).mul B.last.succ).add (B.step (c.mod B.last.succ) (select b x))
  final c := l.test (A.final (c.div B.last.succ)) (B.final (c.mod B.last.succ))

theorem pair_eq {p q n : Nat} (h : q < n) : (p * n + q).div n = p ∧ (p * n + q).mod n = q :=
  (Nat.div_mod_unique (by omega)).2 ⟨by rw [Nat.add_comm, Nat.mul_comm], h⟩

def IsProduct (l : Link) (A : Aut) (a : List Nat) (B : Aut) (b : List Nat) (k : Nat) (C : Aut) : Prop :=
  ∀ vs, vs.length = k → C.test vs = l.test (A.test (pick a vs)) (B.test (pick b vs))

theorem isProduct (T : Trace) (s : both (T.starts (product l A a B b)) (both (A.steady C.msd) (B.steady C.msd)) = true)
    (h : Below (T.check (product l A a B b) C k) (T.last + 1)) : IsProduct l A a B b k C := by
  intro vs len
  simp only [both_iff] at s
  rw [Trace.test_eq s.1 h len, ← Aut.accepts_eq s.2.1 ((fit_width vs).pick a),
    ← Aut.accepts_eq s.2.2 ((fit_width vs).pick b)]
  suffices ∀ is p q, q < B.last + 1 → (product l A a B b).final ((product l A a B b).run (letter vs) is (p * (B.last + 1) + q)) =
      l.test (A.final (A.machine.run (letter (pick a vs)) is p)) (B.final (B.machine.run (letter (pick b vs)) is q)) by
    have := this (places C.msd (width vs)) 0 0 (Nat.succ_pos _); rwa [Nat.zero_mul] at this
  intro is
  induction is with
  | nil => intro p q lt; simp only [product, Machine.run, List.foldl, Nat.succ_eq_add_one, pair_eq lt]
  | cons i is ih =>
    intro p q lt
    refine Eq.trans ?_ (ih _ _ B.step_le)
    rw [Machine.run_cons]; congr 2
    simp only [product, Nat.succ_eq_add_one, pair_eq lt, select_letter]; rfl

/-! Sets of states are the bits of a number. -/

def unionBelow (n : Nat) (f : Nat → Nat) : Nat := Nat.rec .zero (fun i ih => (f i).lor ih) n

theorem testBit_unionBelow : (unionBelow n f).testBit j = true ↔ ∃ i < n, (f i).testBit j = true := by
  induction n with
  | zero => show (0 : Nat).testBit j = true ↔ _; simp
  | succ n ih =>
    show (f n ||| unionBelow n f).testBit j = true ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, ih, Nat.exists_lt_succ_right, or_comm]

def setOf (n : Nat) (f : Nat → Bool) : Nat := unionBelow n fun i => Bool.rec .zero (Nat.pow 2 i) (f i)

theorem testBit_setOf : (setOf n f).testBit j = true ↔ j < n ∧ f j = true := by
  have single (i b) : Nat.testBit (Bool.rec .zero (Nat.pow 2 i) b) j = true ↔ i = j ∧ b = true := by
    cases b <;> simp [Nat.testBit_two_pow]
  simp only [setOf, testBit_unionBelow, single]
  exact ⟨fun ⟨_, l, e, h⟩ => e ▸ ⟨l, h⟩, fun ⟨l, h⟩ => ⟨_, l, rfl, h⟩⟩

/-- The union of `f (first + q)` over the members `q` of a set, by halves, so that the cache shares them between sets. -/
def unionOver (f : Nat → Nat) (depth : Nat) : Nat → Nat → Nat :=
  Nat.rec (fun first s => Nat.rec .zero (fun _ _ => force first f) (s.mod (nat_lit 2)))
    (fun d ih first s => Nat.rec .zero (fun _ _ => force (Nat.pow (nat_lit 2) d) fun half =>
      Nat.lor (force (s.mod (Nat.pow (nat_lit 2) half)) (ih first))
        (force (first.add half) fun next => force (s.shiftRight half) (ih next))) s) depth

theorem testBit_unionOver : (unionOver f depth first s).testBit j = true ↔
    ∃ q < 2 ^ depth, s.testBit q = true ∧ (f (first + q)).testBit j = true := by
  induction depth generalizing first s with
  | zero =>
    show Nat.testBit (Nat.rec 0 (fun _ _ => force first f) (s % 2)) j = true ↔ _
    rcases Nat.mod_two_eq_zero_or_one s with h | h
    · rw [h]; show (0 : Nat).testBit j = true ↔ _; simp [h]
    · rw [h]; show (force first f).testBit j = true ↔ _; simp [h]
  | succ d ih =>
    obtain _ | s := s
    · show (0 : Nat).testBit j = true ↔ _; simp
    show (force ((2 : Nat) ^ d) fun half => force ((s + 1) % 2 ^ half) (unionOver f d first) |||
      force (first + half) fun next => force ((s + 1) >>> half) (unionOver f d next)).testBit j = true ↔ _
    simp only [force_eq, Nat.testBit_or, Bool.or_eq_true, ih, Nat.testBit_mod_two_pow, Nat.testBit_shiftRight,
      Bool.and_eq_true, decide_eq_true_eq, Nat.pow_succ, Nat.add_assoc]
    constructor
    · rintro (⟨q, l, m, h⟩ | ⟨q, l, h⟩); exact ⟨q, by omega, m.2, h⟩; exact ⟨_, by omega, h⟩
    · rintro ⟨q, l, h⟩
      by_cases c : q < 2 ^ d
      · exact .inl ⟨q, c, ⟨c, h.1⟩, h.2⟩
      · exact .inr ⟨q - 2 ^ d, by omega, by rwa [show 2 ^ d + (q - 2 ^ d) = q by omega]⟩

/-- For each letter in turn, the two states that follow `q` when the first track is guessed. -/
def successors (A : Aut) (m : List Nat) (k q : Nat) : Nat :=
  unionBelow (Nat.pow 2 k.succ) fun x => Nat.shiftLeft (nat_lit 1) (((x.div (nat_lit 2)).mul A.last.succ).add (A.step q (select m x)))

def subsets (A : Aut) (m : List Nat) (k : Nat) : Machine where
  start := 1
  step s x := ((unionOver (successors A m k) A.last.log2.succ .zero s).shiftRight (x.mul A.last.succ)).mod (Nat.pow 2 A.last.succ)
  final s := Nat.ble 1 (s.land (setOf A.last.succ A.final))

theorem subsets_step {A : Aut} (lt : x < 2 ^ k) (small : ∀ q, s.testBit q = true → q < A.last + 1) :
    ((subsets A m k).step s x).testBit r = true ↔ ∃ q, s.testBit q = true ∧ ∃ b : Bool, A.step q (select m (2 * x + b.toNat)) = r := by
  show ((unionOver _ _ 0 s >>> (x * (A.last + 1))) % 2 ^ (A.last + 1)).testBit r = true ↔ _
  have row (q j) : (successors A m k q).testBit j = true ↔ ∃ y < 2 ^ (k + 1), y / 2 * (A.last + 1) + A.step q (select m y) = j := by
    rw [successors, testBit_unionBelow]
    refine exists_congr fun y => and_congr_right fun _ => ?_
    show (1 <<< (y / 2 * (A.last + 1) + _)).testBit j = true ↔ _
    rw [Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq]
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Bool.and_eq_true, decide_eq_true_eq, testBit_unionOver, row, Nat.zero_add]
  constructor
  · rintro ⟨l, q, _, h, y, _, e⟩
    have a := pair_eq (p := y / 2) (A.step_le (q := q) (l := select m y))
    rw [e, (pair_eq l).1, (pair_eq l).2] at a
    refine ⟨q, h, y % 2 == 1, ?_⟩
    rw [a.2]; congr 2; rcases Nat.mod_two_eq_zero_or_one y with h | h <;> simp [h] <;> omega
  · rintro ⟨q, h, b, rfl⟩
    have := b.toNat_le
    refine ⟨A.step_le, q, Nat.lt_of_le_of_lt (Nat.le_of_lt_succ (small q h)) Nat.lt_log2_self, h, 2 * x + b.toNat, by omega, ?_⟩
    congr 2; omega

theorem subsets_run {A : Aut} (lt : ∀ i, w i < 2 ^ k) (once : is.Nodup) (small : ∀ q, s.testBit q = true → q < A.last + 1) :
    ((subsets A m k).run w is s).testBit r = true ↔
      ∃ q, s.testBit q = true ∧ ∃ f : Nat → Bool, A.machine.run (fun i => select m (2 * w i + (f i).toNat)) is q = r := by
  induction is generalizing s with
  | nil => exact ⟨fun h => ⟨r, h, fun _ => true, rfl⟩, fun ⟨_, h, _, e⟩ => e ▸ h⟩
  | cons i is ih =>
    rw [List.nodup_cons] at once
    rw [Machine.run_cons, ih once.2 fun q h => have ⟨_, _, _, e⟩ := (subsets_step (lt i) small).1 h; e ▸ A.step_le]
    simp only [subsets_step (lt i) small]
    constructor
    · rintro ⟨_, ⟨q, h, b, rfl⟩, f, rfl⟩
      refine ⟨q, h, fun j => if j = i then b else f j, ?_⟩
      rw [Machine.run_cons]; simp only [if_true]
      exact Machine.run_congr _ fun j h => by rw [if_neg fun e : j = i => once.1 (e ▸ h)]
    · rintro ⟨q, h, f, e⟩; exact ⟨_, ⟨q, h, f i, rfl⟩, f, e⟩

theorem subsets_accepts {A : Aut} (steady : A.steady msd = true) (fit : Fit n vs) :
    (subsets A m vs.length).accepts msd n vs = true ↔ ∃ x < 2 ^ n, A.test (pick m (x :: vs)) = true := by
  have final (s) : (subsets A m vs.length).final s = true ↔ ∃ r, s.testBit r = true ∧ r < A.last + 1 ∧ A.final r = true := by
    show Nat.ble 1 (s &&& _) = true ↔ _
    simp only [Nat.ble_eq, ← testBit_setOf, ← Bool.and_eq_true, ← Nat.testBit_and]
    exact ⟨fun h => Nat.exists_testBit_of_ne_zero (Nat.ne_of_gt h), fun ⟨_, h⟩ => Nat.lt_of_lt_of_le (Nat.two_pow_pos _) (Nat.ge_two_pow_of_testBit h)⟩
  have run {r} := subsets_run (r := r) (is := places msd n) (s := 1) (m := m) (A := A) (w := letter vs) (k := vs.length)
    (lt := fun i => by simpa [letter] using pack_lt (vs.map (·.testBit i)))
    (once := by cases msd; exact List.nodup_range; exact (List.reverse_perm _).nodup_iff.2 List.nodup_range)
    (small := fun q h => by rw [Nat.testBit_one_eq_true_iff_self_eq_zero.1 h]; omega)
  have test {x} (lt : x < 2 ^ n) : A.test (pick m (x :: vs)) =
      A.final (A.machine.run (fun i => select m (2 * letter vs i + (x.testBit i).toNat)) (places msd n) 0) := by
    rw [← Aut.accepts_eq steady ((fit.cons lt).pick m)]
    exact congrArg A.final (Machine.run_congr _ fun i _ => select_letter.symm)
  refine (final _).trans ⟨?_, fun ⟨x, lt, h⟩ => ⟨_, run.2 ⟨0, rfl, x.testBit, rfl⟩, A.run_le (Nat.succ_pos _), test lt ▸ h⟩⟩
  rintro ⟨r, h, _, yes⟩
  obtain ⟨q, first, f, rfl⟩ := run.1 h
  cases Nat.testBit_one_eq_true_iff_self_eq_zero.1 first
  have lt : pack ((List.range n).map f) < 2 ^ n := by simpa using pack_lt ((List.range n).map f)
  refine ⟨_, lt, ?_⟩
  rw [test lt, ← yes]
  exact congrArg A.final (Machine.run_congr _ fun i h => by simp [testBit_pack, mem_places.1 h])

def IsProjection (A : Aut) (m : List Nat) (k : Nat) (C : Aut) : Prop :=
  ∀ vs, vs.length = k → (C.test vs = true ↔ ∃ x, A.test (pick m (x :: vs)) = true)

/-- The guessed number may be `more` digits longer than the others. That is enough, as further zeros change nothing. -/
theorem isProjection (more : Nat) (T : Trace)
    (s : both (T.starts ((subsets A m k).pad C.msd more)) (both (A.steady C.msd) (C.steady C.msd)) = true)
    (h : Below (T.check ((subsets A m k).pad C.msd more) C k) (T.last + 1)) : IsProjection A m k C := by
  rintro vs rfl
  simp only [both_iff] at s
  have key (n) : C.test vs = true ↔ ∃ x < 2 ^ (width vs + n + more), A.test (pick m (x :: vs)) = true := by
    have fit := (fit_width vs).mono (Nat.le_add_right _ n)
    rw [← Aut.accepts_eq s.2.2 fit, Trace.accepts_eq s.1 h rfl, Machine.accepts_pad _ fit,
      subsets_accepts s.2.1 (fit.mono (Nat.le_add_right ..))]
  exact ⟨fun h => ((key 0).1 h).imp fun _ => And.right,
    fun ⟨x, h⟩ => (key x).2 ⟨x, Nat.lt_of_le_of_lt (by omega) Nat.lt_two_pow_self, h⟩⟩

def dot : List Int → List Nat → Int
  | c :: cs, v :: vs => c * v + dot cs vs
  | _, _ => 0

/-- How many 1s a number has in binary: `all` of them, or only those below its lowest 0. -/
def ones (all : Bool) (v : Nat) : Nat :=
  if v = 0 then 0 else if v % 2 = 1 then ones all (v / 2) + 1 else bif all then ones all (v / 2) else 0

def tallyOf : List (Bool × Int) → List Nat → Int
  | t :: ts, v :: vs => t.2 * ones t.1 v + tallyOf ts vs
  | _, _ => 0

/-- With no modulus, `z` is 0 or more. With one, it is a multiple of it. -/
def Meets (modulus : Nat) (z : Int) : Prop := if modulus = 0 then 0 ≤ z else z % modulus = 0

inductive Atom
  /-- `0 ≤ coefficients · tracks + constant` -/
  | linear (coefficients : List Int) (constant : Int)
  | bit (b : Bit)
  | given (A : Aut)
  | shift (word : List Nat)
  | lowest (word : List Nat)
  /-- A sum of counts of `ones`, with coefficients, `Meets` the modulus. -/
  | tally (terms : List (Bool × Int)) (constant : Int) (modulus : Nat)
  /-- The other tracks read `d` in the place of the first track's lowest 0. -/
  | digit (d : Nat)
  deriving DecidableEq

def Atom.holds : Atom → List Nat → Prop
  | .linear cs c, vs => 0 ≤ dot cs vs + c
  | .bit b, vs => vs.getD 2 0 = b.den (vs.getD 0 0) (vs.getD 1 0)
  | .given A, vs => A.test vs = true
  | .shift word, vs => vs.getD 1 0 = Winproof.shift word (vs.getD 0 0)
  | .lowest word, vs => vs.getD 1 0 = Winproof.lowest word (vs.getD 0 0)
  | .tally terms c modulus, vs => Meets modulus (c + tallyOf terms vs)
  | .digit d, vs => letter vs (ones false (vs.getD 0 0)) / 2 = d

def IsAtom (a : Atom) (k : Nat) (C : Aut) : Prop := ∀ vs, vs.length = k → (C.test vs = true ↔ a.holds vs)

theorem isGiven : IsAtom (.given A) k A := fun _ _ => .rfl

def weigh : List Int → Nat → Int
  | [], _ => 0
  | c :: cs, x => c * (x % 2 : Nat) + weigh cs (x / 2)

def encode : Int → Nat | .ofNat n => 2 * n | .negSucc n => 2 * n + 1
def decode (n : Nat) : Int := if n % 2 = 0 then .ofNat (n / 2) else .negSucc (n / 2)
theorem decode_encode : decode (encode z) = z := by cases z <;> simp [encode, decode] <;> omega

def carry (cs : List Int) (c : Int) : Machine :=
  ⟨encode c, fun s x => encode ((decode s + weigh cs x) / 2), fun s => leInt 0 (decode s)⟩

theorem carry_accepts (fit : Fit n vs) : (carry cs c).accepts false n vs = true ↔ 0 ≤ dot cs vs + c := by
  induction n generalizing vs c with
  | zero =>
    have : dot cs vs = 0 := by
      induction cs generalizing vs with
      | nil => rfl
      | cons c cs ih => obtain _ | ⟨v, vs⟩ := vs; rfl; simp [dot, ih (vs := vs) (fit <| · + 1), show v = 0 by simpa using fit 0]
    simp [Machine.accepts, places, Machine.run, carry, decode_encode, this]
  | succ n ih =>
    have halves : dot cs vs = 2 * dot cs (vs.map (· / 2)) + weigh cs (letter vs 0) := by
      clear ih fit
      induction cs generalizing vs with
      | nil => rfl
      | cons c cs ih =>
        obtain _ | ⟨v, vs⟩ := vs
        · simpa [dot, weigh, letter, pack] using ih (vs := [])
        have e : letter (v :: vs) 0 = 2 * letter vs 0 + v % 2 := by
          rcases Nat.mod_two_eq_zero_or_one v with h | h <;> simp [letter, pack, h]
        have : c * v = 2 * (c * (v / 2 : Nat)) + c * (v % 2 : Nat) := by rw [Int.mul_left_comm, ← Int.mul_add]; congr 1; omega
        rw [dot, weigh, show letter (v :: vs) 0 % 2 = v % 2 by omega, show letter (v :: vs) 0 / 2 = letter vs 0 by omega, ih, List.map, dot]
        omega
    have fit : Fit n (vs.map (· / 2)) := fun j => by
      have := fit j; simp only [List.getD_eq_getElem?_getD, List.getElem?_map] at this ⊢
      revert this; cases vs[j]? <;> simp [Nat.two_pow_pos]; omega
    refine Iff.trans (iff_of_eq ?_) ((ih (c := (c + weigh cs (letter vs 0)) / 2) fit).trans (by omega))
    simp only [Machine.accepts, places, cond, List.range_succ_eq_map, Machine.run, List.foldl_cons, List.foldl_map, carry,
      decode_encode, letter, List.map_map, Function.comp_def, Nat.testBit_succ]

theorem isLinear (T : Trace) (s : both (T.starts (carry cs c)) (!C.msd) = true)
    (h : Below (T.check (carry cs c) C k) (T.last + 1)) : IsAtom (.linear cs c) k C := by
  intro vs len
  simp only [both_iff, Bool.not_eq_true'] at s
  rw [Trace.test_eq s.1 h len, s.2]; exact carry_accepts (fit_width vs)

def Bit.test : Bit → Bool → Bool → Bool | .xor => Bool.xor | .and => Bool.and | .or => Bool.or

def bitwise (b : Bit) : Machine :=
  ⟨0, fun s x => if s = 0 ∧ x.testBit 2 = b.test (x.testBit 0) (x.testBit 1) then 0 else 1, (· == 0)⟩

theorem isBitwise (T : Trace) (s : T.starts (bitwise b) = true) (h : Below (T.check (bitwise b) C k) (T.last + 1)) :
    IsAtom (.bit b) k C := by
  intro vs len
  have bits (x y i) : (b.den x y).testBit i = b.test (x.testBit i) (y.testBit i) := by
    cases b; exact Nat.testBit_xor ..; exact Nat.testBit_and ..; exact Nat.testBit_or ..
  have run (is s) : (bitwise b).run (letter vs) is s = 0 ↔
      s = 0 ∧ ∀ i ∈ is, (vs.getD 2 0).testBit i = (b.den (vs.getD 0 0) (vs.getD 1 0)).testBit i := by
    induction is generalizing s with
    | nil => simp [Machine.run]
    | cons i is ih =>
      rw [Machine.run_cons, ih, List.forall_mem_cons, ← and_assoc]
      simp only [bitwise, testBit_letter, bits, ite_eq_left_iff, Nat.one_ne_zero, imp_false, Decidable.not_not]
  rw [Trace.test_eq s h len]
  refine (beq_iff_eq.trans (run _ _)).trans ⟨fun h => Nat.eq_of_testBit_eq fun i => ?_, fun e => ⟨rfl, fun _ _ => congrArg (Nat.testBit · _) e⟩⟩
  by_cases c : i < width vs
  · exact h.2 i (mem_places.2 c)
  · simp only [bits, Nat.testBit_lt_two_pow ((fit_width vs).mono (Nat.le_of_not_lt c) _)]; cases b <;> rfl

/-- Reads in the other order. A state is the set of states of `A` that accept what has been read. -/
def reversal (A : Aut) : Machine :=
  ⟨setOf A.last.succ A.final, fun s x => setOf A.last.succ fun q => s.testBit (A.step q x), (·.testBit 0)⟩

abbrev IsReversed := IsAtom

theorem IsAtom.reverse (atom : IsAtom a k A) (T : Trace) (s : both (T.starts (reversal A)) (both C.msd (both A.word.isEmpty !A.msd)) = true)
    (h : Below (T.check (reversal A) C k) (T.last + 1)) : IsReversed a k C := by
  intro vs len
  simp only [both_iff, Bool.not_eq_true'] at s
  rw [← atom vs len, Trace.test_eq s.1 h len, Aut.test_binary s.2.2.1, s.2.1, s.2.2.2]
  suffices ∀ (is : List Nat), ∀ q < A.last + 1, ((reversal A).run (letter vs) is.reverse (reversal A).start).testBit q = true ↔
    A.final (A.machine.run (letter vs) is q) = true from this _ 0 (Nat.succ_pos _)
  intro is
  induction is with
  | nil => exact fun q lt => testBit_setOf.trans (and_iff_right lt)
  | cons i is ih =>
    intro q lt
    rw [List.reverse_cons, Machine.run_append]
    have ih := ih (A.step q (letter vs i)) A.step_le
    generalize (reversal A).run (letter vs) is.reverse _ = s at ih
    exact (testBit_setOf (f := fun q => s.testBit (A.step q (letter vs i)))).trans ((and_iff_right lt).trans ih)
