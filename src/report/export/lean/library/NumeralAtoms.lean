/-! ### Sums, `shift` and `lowest`, in other numerations

With `n` places left, the part of a sum that has been read is a combination of the bounds of the phases. -/

/-- The sum of the entries, each times `f` of its index. The first has the index `i`. -/
def combine (f : Nat → Nat) (s : List Int) : Nat → Int :=
  List.rec (fun _ => 0) (fun x _ ih i => forceInt (x * f i) fun y => y + force i.succ ih) s

@[simp] theorem combine_nil : combine f [] i = 0 := rfl
@[simp] theorem combine_cons : combine f (x :: s) i = x * f i + combine f s (i + 1) :=
  (forceInt_eq (k := fun y => y + force i.succ (combine f s))).trans (congrArg _ force_eq)

/-- Adds `x` to the entry `i`. -/
def bump (x : Int) : Nat → List Int → List Int
  | 0, s => (s.headD 0 + x) :: s.tail
  | i + 1, s => s.headD 0 :: bump x i s.tail

theorem combine_bump : combine f (bump x j s) i = combine f s i + x * f (i + j) := by
  induction j generalizing s i with
  | zero => cases s <;> simp [bump, Int.add_mul]; omega
  | succ j ih => cases s <;> simp [bump, ih, Nat.add_assoc, Nat.add_comm 1, Int.add_assoc]

theorem combine_neg : combine f (s.map (-·)) i = -combine f s i := by
  induction s generalizing i with | nil => rfl | cons x s ih => simp [ih, Int.neg_mul]; omega

theorem dot_neg : dot (cs.map (-·)) vs = -dot cs vs := by
  induction cs generalizing vs with | nil => rfl | cons c cs ih => cases vs <;> simp [dot, ih, Int.neg_mul]; omega

theorem dot_split : dot cs vs = dot cs (tops word n vs) * place word n + dot cs (rests word n vs) := by
  induction cs generalizing vs with
  | nil => simp [dot]
  | cons c cs ih =>
    obtain _ | ⟨v, vs⟩ := vs
    · simp [dot, tops, rests]
    have split : c * v = c * (v / place word n : Nat) * place word n + c * (v % place word n : Nat) := by
      rw [Int.mul_assoc, ← Int.mul_add, ← Int.natCast_mul, ← Int.natCast_add, Nat.div_add_mod']
    show c * v + dot cs vs = (c * (v / place word n : Nat) + dot cs (tops word n vs)) * _ + (c * (v % place word n : Nat) + dot cs (rests word n vs))
    rw [ih, Int.add_mul]; omega

namespace Total
variable (word : List Nat)

def worth (s : List Int) (n : Nat) : Int := combine (bound word · n) s 0

def advance (s : List Int) (added : Int) (k : List Int → Bool) : Bool :=
  forceInt (combine (word.getD · 0) s 0 + added) fun first => k ((first :: s).take word.length)

/-- Whether `s`, plus `c`, is worth 0 or more with any number of places left. -/
def staysUp (c : Int) (fuel : Nat) : List Int → Bool := Nat.rec (fun _ => false) (fun _ ih s =>
  both (leInt 0 (worth word s 0 + c)) (branch (every s (leInt 0)) true (advance word s 0 ih))) fuel

/-- The same, whatever the tracks with negative coefficients may still take away. -/
def settled : List Int → Nat → List Int → Int → Bool
  | [], _, s, c => forceInt c fun c => staysUp word c 64 s
  | x :: cs, phases, s, c => branch (leInt 0 x) (settled cs (phases / word.length) s c)
    (settled cs (phases / word.length) (bump x (phases % word.length) s) (c - x))

/-- The states 0 and 1 are sums whose sign is settled. The others hold coefficients, which are all 0 in state 2. -/
def unpack (code : Nat) : List Int := (List.range word.length).map fun i => decode ((code - 2) >>> (32 * i) % 2 ^ 32)

def leadsTo (cs : List Int) (c : Int) (phases : Nat) (s : List Int) : Nat → Bool
  | 0 => settled word (cs.map (-·)) phases (s.map (-·)) (-1 - c)
  | 1 => settled word cs phases s c
  | code => unpack word code == s

def recogniser (cs : List Int) (c : Int) : Recogniser where
  final code := branch (code.ble 1) (code.beq 1) (leInt 0 (worth word (unpack word code) 0 + c))
  leads code _ x next := branch (code.ble 1) (next.beq code) <| force next fun next => force x.1.2 fun phases =>
    advance word (unpack word code) (dot cs x.1.1) (leadsTo word cs c phases · next)

variable {word} (h : IsNumeration word)
include h

omit h in
theorem advance_sound (ok : advance word s added k = true) :
    ∃ t, k t = true ∧ ∀ n, worth word t n = worth word s (n + 1) + added * place word n := by
  rw [advance, forceInt_eq] at ok
  refine ⟨_, ok, fun n => ?_⟩
  have take (s : List Int) : ∀ i j, word.length ≤ i + j → combine (bound word · n) (s.take j) i = combine (bound word · n) s i := by
    induction s with
    | nil => simp
    | cons x s ih =>
      rintro i (_ | j) le
      · simp [bound_beyond (i := i) le, ← ih (i + 1) 0 (by omega)]
      · simp [ih (i + 1) j (by omega)]
  have step (s : List Int) : ∀ i, combine (bound word · (n + 1)) s i =
      combine (word.getD · 0) s i * place word n + combine (bound word · n) s (i + 1) := by
    induction s with
    | nil => simp
    | cons x s ih =>
      intro i
      rw [combine_cons, combine_cons, combine_cons, ih, bound_succ, Int.natCast_add, Int.natCast_mul, Int.mul_add, Int.add_mul, Int.mul_assoc]
      omega
  rw [worth, take _ _ _ (by omega), worth, step, combine_cons, bound_start, Int.add_mul]; omega

theorem staysUp_sound (ok : staysUp word c fuel s = true) (n) : 0 ≤ worth word s n + c := by
  induction fuel generalizing s n with
  | zero => cases ok
  | succ fuel ih =>
    have ⟨now, later⟩ := both_iff.1 ok
    rw [leInt_eq] at now
    have later : branch (every s (leInt 0)) true (advance word s 0 (staysUp word c fuel)) = true := later
    rw [branch_eq] at later
    split at later
    next natural =>
      have grows (s : List Int) (natural : ∀ x ∈ s, 0 ≤ x) : ∀ i, combine (bound word · 0) s i ≤ combine (bound word · n) s i := by
        induction s with
        | nil => simp
        | cons x s ih =>
          intro i
          rw [List.forall_mem_cons] at natural
          rw [combine_cons, combine_cons]
          refine Int.add_le_add (Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 ?_) natural.1) (ih natural.2 _)
          by_cases c : i < word.length
          · rw [bound_zero c]; exact h.bound_pos c
          · rw [bound_beyond (by omega)]; exact Nat.zero_le _
      exact Int.le_trans now (Int.add_le_add_right (grows s (by simpa using natural) 0) c)
    obtain _ | n := n
    · exact now
    have ⟨t, ok, e⟩ := advance_sound later
    simpa [e] using ih ok n

theorem settled_sound (ok : settled word cs phases s c = true) (len : vs.length = cs.length) (w : Within word n phases vs) :
    0 ≤ worth word s n + dot cs vs + c := by
  induction cs generalizing phases s c vs with
  | nil => rw [settled, forceInt_eq] at ok; simpa [dot] using staysUp_sound h ok n
  | cons x cs ih =>
    obtain _ | ⟨v, vs⟩ := vs
    · cases len
    simp only [settled, branch_eq, leInt_eq] at ok
    rw [dot]
    split at ok <;> have rest := ih ok (Nat.succ.inj len) w.2
    · have := Int.mul_nonneg ‹0 ≤ x› (Int.natCast_nonneg v); omega
    · have := Int.mul_le_mul_of_nonpos_left (a := x) (by omega) (show (v + 1 : Int) ≤ bound word (phases % word.length) n from Int.ofNat_le.2 w.1)
      rw [worth, combine_bump, Nat.zero_add, ← worth] at rest
      rw [Int.mul_add] at this; omega

def Holds (word : List Nat) (cs : List Int) (c : Int) (code n : Nat) (vs : List Nat) : Prop :=
  if code ≤ 1 then code = 1 else 0 ≤ worth word (unpack word code) n + dot cs vs + c

theorem means : (recogniser word cs c).Means word cs.length (Holds word cs c) := by
  refine ⟨fun code => ?_, @fun code _ phases _ next n vs len _ w _ ok => ?_⟩
  · have zeros (cs : List Int) : dot cs (List.replicate cs.length 0) = 0 := by
      induction cs with | nil => rfl | cons x cs ih => simp [List.replicate_succ, dot, ih]
    by_cases sink : code ≤ 1 <;> simp [recogniser, Holds, sink, zeros]
  simp only [recogniser, branch_eq, force_eq, Nat.ble_eq] at ok
  split at ok
  next sink => cases Nat.eq_of_beq_eq_true ok; simp only [Holds, if_pos sink]
  have ⟨t, ok, e⟩ := advance_sound ok
  have len : (rests word n vs).length = cs.length := by rw [rests, List.length_map, len]
  have e := e n
  rw [Holds, if_neg ‹_›, dot_split (word := word) (n := n)]
  obtain _ | _ | next := next
  · have := settled_sound h ok (len.trans (List.length_map _).symm) w
    rw [worth, combine_neg, ← worth, dot_neg] at this
    exact iff_of_false (by omega) (by simp [Holds])
  · exact iff_of_true (by have := settled_sound h ok len w; omega) (by simp [Holds])
  · rw [Holds, if_neg (by omega), eq_of_beq (a := unpack word _) ok]; omega

end Total

theorem IsNumeration.linear (h : IsNumeration word) (T : Tour) (s : both (T.starts word C 2) (cs.length.beq k) = true)
    (all : Below (T.check word (Total.recogniser word cs c) C k) (T.last + 1)) : IsAtom (.linear cs c) k C := by
  simp only [both_iff, Nat.beq_eq] at s
  obtain ⟨s, rfl⟩ := s
  intro vs len
  rw [Tour.test_iff h (Total.means h) s all len (h.small_enough vs)]
  have zeros (f) (l : List Nat) : ∀ i, combine f (l.map fun _ => 0) i = 0 := by induction l <;> simp [*]
  simp [Total.Holds, Total.unpack, Total.worth, Atom.holds, decode, zeros]

/-- A machine on two tracks, with one next state. -/
def Recogniser.ofPairs (final : Nat → Bool) (step : Nat → Nat → Nat → Nat) : Recogniser :=
  ⟨final, fun c _ x => (step c (x.1.1.getD 0 0) (x.1.1.getD 1 0)).beq⟩

/-- The graph of a function `f` of greedy digits, given what each state says of the two numbers. -/
theorem IsNumeration.graph (h : IsNumeration word) {T : Tour} (f : List (Nat × Nat) → Nat) (P : Nat → Nat → Nat → Nat → Prop)
    (s : T.starts word C code = true) (all : Below (T.check word (.ofPairs final step) C 2) (T.last + 1))
    (pad : ∀ n l, f ((0, n) :: l) = f l) (start : ∀ n x y, P code n x y ↔ y = f (greedy word n x))
    (ends : ∀ c, final c = true ↔ P c 0 0 0)
    (steps : ∀ c n x y, x < place word (n + 1) → y < place word (n + 1) →
      (P c (n + 1) x y ↔ P (step c (x / place word n) (y / place word n)) n (x % place word n) (y % place word n)))
    (vs : List Nat) (len : vs.length = 2) :
    C.test vs = true ↔ (vs.getD 1 0 : Int) = Int.ofNat (f (greedy word (enough word (vs.getD 0 0)) (vs.getD 0 0))) := by
  have means : (Recogniser.ofPairs final step).Means word 2 fun c n vs => P c n (vs.getD 0 0) (vs.getD 1 0) := by
    refine ⟨ends, @fun c _ _ _ _ n vs len small _ _ e => ?_⟩
    match vs, len with
    | [x, y], _ => exact Nat.eq_of_beq_eq_true e ▸ steps c n x y (small x (by simp)) (small y (by simp))
  have small := h.small_enough vs
  rw [Tour.test_iff h means s all len small, start, h.unpadded (f := fun n => f (greedy word n (vs.getD 0 0))) (fun n s => ?_)
    (h.small_pick small [0]) (List.forall_mem_singleton.2 (h.lt_enough (vs.getD 0 0)))]
  · exact Int.ofNat_inj.symm
  · have lt : vs.getD 0 0 < _ := s _ (.head _)
    rw [greedy, Nat.div_eq_of_lt lt, Nat.mod_eq_of_lt lt, pad]

def shifted (word : List Nat) (digits : List (Nat × Nat)) : Nat := (digits.map fun (digit, n) => digit * place word (n + 1)).sum

theorem shifted_succ : shifted word (greedy word (n + 1) x) =
  x / place word n * place word (n + 1) + shifted word (greedy word n (x % place word n)) := rfl

/-- A greedy numeral is still one with a 0 after it. -/
theorem IsNumeration.shifted_lt (h : IsNumeration word) (lt : x < bound word i n) : shifted word (greedy word n x) < bound word i (n + 1) := by
  induction n generalizing x i with
  | zero => exact h.bound_pos (Nat.lt_of_not_le fun c => by rw [bound_beyond c] at lt; cases lt)
  | succ n ih => have ⟨j, m, lt⟩ := h.split lt; exact IsNumeration.join m (ih lt)

/-- The state is 1 more than the digit that the first track must have next, or 0 after a wrong one. -/
def shifting : Recogniser := .ofPairs (· == 1) fun c x y => if c = x + 1 then y + 1 else 0

theorem IsNumeration.shift (h : IsNumeration word) (T : Tour) (s : T.starts word C 1 = true)
    (all : Below (T.check word shifting C 2) (T.last + 1)) : IsAtom (.shift word) 2 C := by
  refine h.graph (shifted word) (fun c n x y => c ≠ 0 ∧ (c - 1) * place word n + y = shifted word (greedy word n x)) s all
    (by simp [shifted]) (by simp) (fun c => ?_) fun c n x y _ small => ?_
  · simp [h.place_zero, greedy, shifted]; omega
  have rest : shifted word (greedy word n (x % place word n)) < place word (n + 1) := h.shifted_lt (i := 0) (Nat.mod_lt x (h.place_pos n))
  rw [shifted_succ]
  split
  next e => simp [e, Nat.div_add_mod']
  refine iff_of_false (fun ⟨_, e⟩ => ?_) (by simp)
  have := congrArg (· / place word (n + 1)) e
  simp only [pair_div small, pair_div rest] at this; omega

def lowestOr (word : List Nat) (low : Nat) (digits : List (Nat × Nat)) : Nat :=
  digits.foldl (fun low (digit, n) => if digit = 0 then low else place word n) low

theorem lowestOr_succ : lowestOr word low (greedy word (n + 1) x) =
  lowestOr word (if x / place word n = 0 then low else place word n) (greedy word n (x % place word n)) := rfl

theorem IsNumeration.lowestOr_eq (h : IsNumeration word) (lt : x < place word n) :
    ∃ own ≤ x, (x = 0 ∨ 0 < own) ∧ ∀ low, lowestOr word low (greedy word n x) = if x = 0 then low else own := by
  induction n generalizing x with
  | zero => obtain rfl : x = 0 := Nat.lt_one_iff.1 (h.place_zero ▸ lt); exact ⟨0, Nat.le_refl _, .inl rfl, fun _ => rfl⟩
  | succ n ih =>
    have pos := h.place_pos n
    have ⟨own, le, sign, e⟩ := ih (Nat.mod_lt x pos)
    simp only [lowestOr_succ, e, Nat.div_eq_zero_iff_lt pos]
    by_cases c : x < place word n
    · rw [Nat.mod_eq_of_lt c] at *; exact ⟨own, le, sign, fun _ => by rw [if_pos c]⟩
    have := Nat.mod_le x (place word n)
    exact ⟨if x % place word n = 0 then place word n else own, by split <;> omega, by split <;> omega,
      fun _ => by rw [if_neg c, if_neg (show x ≠ 0 by omega)]⟩

/-- State 0 is the start; in 1 the first track has had a digit, in 2 both must be 0 from here on, and 3 rejects. -/
def lowering : Recogniser := .ofPairs (fun c => c == 0 || c == 2) fun c x y =>
  if x = 0 ∧ y = 0 then c else if 2 ≤ c ∨ x = 0 then 3 else if y = 0 then 1 else if y = 1 then 2 else 3

theorem IsNumeration.lowest (h : IsNumeration word) (T : Tour) (s : T.starts word C 0 = true)
    (all : Below (T.check word lowering C 2) (T.last + 1)) : IsAtom (.lowest word) 2 C := by
  refine h.graph (lowestOr word 0) (fun c n x y => (c = 0 ∨ c = 1 ∧ x ≠ 0) ∧ y = lowestOr word 0 (greedy word n x) ∨ c = 2 ∧ x = 0 ∧ y = 0)
    s all (fun _ _ => rfl) (by simp) (by simp [greedy, lowestOr]) fun c n x y _ _ => ?_
  have pos := h.place_pos n
  have ⟨own, le, sign, e⟩ := h.lowestOr_eq (Nat.mod_lt x pos)
  have digit (v : Nat) : v % place word n < place word n ∧ (v / place word n = 0 ∧ v = v % place word n ∨
      v / place word n = 1 ∧ v = place word n + v % place word n ∨ 2 ≤ v / place word n ∧ 2 * place word n ≤ v) := by
    have := Nat.div_add_mod v (place word n)
    refine ⟨Nat.mod_lt _ pos, ?_⟩
    rcases hv : v / place word n with _ | _ | k <;> simp only [hv, Nat.mul_add] at this <;> omega
  have hx := digit x
  have hy := digit y
  simp only [lowestOr_succ, e]
  clear e digit all s h
  generalize place word n = p at *
  generalize x / p = a, x % p = u, y / p = b, y % p = v at *
  grind (splits := 30)
