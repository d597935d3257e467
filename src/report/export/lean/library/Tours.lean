/-! ### Products and projections, in other numerations

Only greedy numerals are ever read, so an automaton may do anything with other words. -/

theorem pick_map {f : Nat → Nat} (zero : f 0 = 0) (m vs) : (pick m vs).map f = pick m (vs.map f) := by
  simp only [pick, List.map_map]
  exact List.map_congr_left fun j _ => by simp only [Function.comp, List.getD_eq_getElem?_getD, List.getElem?_map]; cases vs[j]? <;> simp [zero]

theorem IsNumeration.small_pick (h : IsNumeration word) (s : Small word n vs) (m) : Small word n (pick m vs) :=
  List.forall_mem_map.2 fun j _ => by
    rw [List.getD_eq_getElem?_getD]; cases e : vs[j]?; exact h.place_pos n; exact s _ (List.mem_of_getElem? e)

theorem Small.tops (s : Small word n vs) : tops word n vs = List.replicate vs.length 0 :=
  List.map_eq_replicate_iff.2 fun v m => Nat.div_eq_of_lt (s v m)

theorem Small.rests (s : Small word n vs) : rests word n vs = vs :=
  (List.map_congr_left fun v m => Nat.mod_eq_of_lt (s v m)).trans (List.map_id' _)

namespace Aut
variable (A : Aut) {word : List Nat}

theorem reads_succ : A.reads word (n + 1) vs q = A.reads word n (rests word n vs) (A.move word q (tops word n vs)) :=
  force_eq (k := A.reads word n _)

theorem reads_pick : A.reads word (n + 1) (pick m vs) q =
    A.reads word n (pick m (rests word n vs)) (A.move word q (pick m (tops word n vs))) := by
  rw [reads_succ, rests, tops, pick_map (f := (· % _)) (Nat.zero_mod _), pick_map (f := (· / _)) (Nat.zero_div _)]; rfl

/-- Whether it reads this numeration, and leading zeros change nothing. -/
def steadyIn (word : List Nat) : Bool := both (A.word == word) ((A.step 0 0).beq 0)

def stays (q : Nat) : Bool := both (Nat.ble 1 A.letters) (allBelow A.letters fun l => (A.step q l).beq q)

variable {A}

theorem reads_stays (s : A.stays q = true) : A.reads word n vs q = A.final q := by
  simp only [stays, both_iff, Nat.ble_eq, allBelow_eq, Nat.beq_eq] at s
  induction n generalizing vs with
  | zero => rfl
  | succ n ih => rw [reads_succ, show A.move word q _ = q from s.2 _ (Nat.mod_lt _ s.1), ih]

theorem reads_eq (h : IsNumeration word) (steady : A.steadyIn word = true) (s : Small word n vs) : A.reads word n vs 0 = A.test vs := by
  simp only [steadyIn, both_iff, beq_iff_eq, Nat.beq_eq] at steady
  have zeros (k) : letterOf word (List.replicate k 0) = 0 := by
    induction k with | zero => rfl | succ k ih => show 0 + _ * letterOf word (List.replicate k 0) = 0; simp [ih]
  rw [test, steady.1, List.isEmpty_eq_false_iff.2 (List.ne_nil_of_length_pos h.length_pos)]
  refine h.unpadded (f := (A.reads word · vs 0)) (fun n s => ?_) s (h.small_enough vs)
  rw [reads_succ, s.tops, s.rests, move, zeros, show Nat.mod 0 _ = 0 from Nat.zero_mod _, steady.2]

end Aut

/-- The digits that come next, the phases after them, and their place in the list of such columns. -/
abbrev Column := (List Nat × Nat) × Nat

def numberedColumns (word : List Nat) (k phases : Nat) : List Column := (columns word k phases).zipIdx

/-- A machine whose states are numbers. `leads state phases column next` may allow several next states. -/
structure Recogniser where
  final : Nat → Bool
  leads : Nat → Nat → Column → Nat → Bool

/-- With `n` places left, of which the tracks are worth `vs`, the state `c` accepts exactly when `P c n vs`. -/
structure Recogniser.Means (M : Recogniser) (word : List Nat) (k : Nat) (P : Nat → Nat → List Nat → Prop) : Prop where
  final : ∀ c, M.final c = true ↔ P c 0 (List.replicate k 0)
  leads : ∀ {c phases next t c' n vs}, vs.length = k → Small word (n + 1) vs → Within word n next (rests word n vs) →
    ((tops word n vs, next), t) ∈ numberedColumns word k phases → M.leads c phases ((tops word n vs, next), t) c' = true →
    (P c (n + 1) vs ↔ P c' n (rests word n vs))

/-- A `Trace` that also has the phases of each state. The digits of a row are the states that follow. -/
structure Tour where
  (last : Nat) (codes images phases rows : Table)

namespace Tour
variable (T : Tour) (word : List Nat) (M : Recogniser) (C : Aut) (k : Nat)

def check (i : Nat) : Bool :=
  force (T.codes.entry i) fun c => force (T.images.entry i) fun q => force (T.phases.entry i) fun phases =>
  force (T.rows.entry i) fun row => force T.last.succ fun size => both (M.final c == C.final q) <|
    every (numberedColumns word k phases) fun x => force ((row.div (size.pow x.2)).mod size) fun j =>
      Bool.rec false (Bool.rec false (M.leads c phases x (T.codes.entry j)) ((T.phases.entry j).beq x.1.2))
        ((T.images.entry j).beq (C.move word q x.1.1))

def starts (code : Nat) : Bool :=
  both (C.steadyIn word) (both ((T.codes.entry 0).beq code) (both ((T.images.entry 0).beq 0) ((T.phases.entry 0).beq 0)))

variable {T word M C k}

theorem test_iff (h : IsNumeration word) (means : M.Means word k P) (s : T.starts word C code = true)
    (all : Below (T.check word M C k) (T.last + 1)) (len : vs.length = k) (small : Small word n vs) : C.test vs = true ↔ P code n vs := by
  simp only [starts, both_iff, Nat.beq_eq] at s
  suffices ∀ i < T.last + 1, Within word n (T.phases.entry i) vs → (C.reads word n vs (T.images.entry i) = true ↔ P (T.codes.entry i) n vs) by
    have := this 0 (Nat.succ_pos _) (by rw [s.2.2.2]; exact small.within)
    rwa [s.2.1, s.2.2.1, Aut.reads_eq h s.1 small] at this
  clear small
  induction n generalizing vs with
  | zero =>
    intro i lt w
    have ok := all i lt
    simp only [check, force_eq, both_iff] at ok
    rw [List.eq_replicate_iff.2 ⟨len, fun v m => Nat.lt_one_iff.1 (h.place_zero ▸ h.small w v m)⟩, ← means.final, eq_of_beq ok.1]; rfl
  | succ n ih =>
    intro i lt w
    have ok := all i lt
    simp only [check, force_eq, both_iff, every_eq] at ok
    have ⟨next, listed, within⟩ := h.column w
    have ⟨t, found⟩ := List.getElem?_of_mem (len ▸ listed)
    have listed : ((tops word n vs, next), t) ∈ numberedColumns word k _ := List.mem_zipIdx_iff_getElem?.2 found
    have ok : both _ (both _ _) = true := ok.2 _ listed
    simp only [both_iff, Nat.beq_eq] at ok
    rw [Aut.reads_succ, ← ok.1, means.leads len (h.small w) within listed ok.2.2]
    exact ih (by rw [rests, List.length_map, len]) _ (Nat.mod_lt _ (Nat.succ_pos _)) (ok.2.1.symm ▸ within)

end Tour

def productIn (word : List Nat) (l : Link) (A : Aut) (a : List Nat) (B : Aut) (b : List Nat) : Recogniser where
  final := (product l A a B b).final
  leads c _ x := (((A.move word (c.div B.last.succ) (pick a x.1.1)).mul B.last.succ).add (B.move word (c.mod B.last.succ) (pick b x.1.1))).beq

theorem IsNumeration.product (h : IsNumeration word) (T : Tour)
    (s : both (T.starts word C 0) (both (A.steadyIn word) (B.steadyIn word)) = true)
    (all : Below (T.check word (productIn word l A a B b) C k) (T.last + 1)) : IsProduct l A a B b k C := by
  intro vs len
  simp only [both_iff] at s
  have small := h.small_enough vs
  have means : (productIn word l A a B b).Means word k fun c n vs =>
      l.test (A.reads word n (pick a vs) (c / (B.last + 1))) (B.reads word n (pick b vs) (c % (B.last + 1))) = true := by
    refine ⟨fun _ => .rfl, fun _ _ _ _ e => ?_⟩
    cases Nat.eq_of_beq_eq_true e
    rw [Aut.reads_pick, Aut.reads_pick]
    exact iff_of_eq (by congr 3; exact (pair_div B.step_le).symm; exact (pair_mod B.step_le).symm)
  rw [Bool.eq_iff_iff, Tour.test_iff h means s.1 all len small, Nat.zero_div, Nat.zero_mod,
    Aut.reads_eq h s.2.1 (h.small_pick small a), Aut.reads_eq h s.2.2 (h.small_pick small b)]

/-! To guess the first track, keep a set of guesses, each a state and that track's phase. Guess 0 accepts whatever follows. -/

def unionOf (l : List α) (f : α → Nat) : Nat := List.rec .zero (fun a _ ih => (f a).lor ih) l

theorem testBit_unionOf {l : List α} : (unionOf l f).testBit j = true ↔ ∃ a ∈ l, (f a).testBit j = true := by
  induction l with
  | nil => show (0 : Nat).testBit j = true ↔ _; simp
  | cons a l ih => show (f a ||| unionOf l f).testBit j = true ↔ _; simp [ih]

namespace Guesses
variable (word : List Nat) (A : Aut) (m : List Nat) (k : Nat)

def size : Nat := (A.last.succ.mul word.length).succ

/-- The set of one guess, or of none if it accepts nothing. -/
def only (q i : Nat) : Nat :=
  branch (A.stays q) (branch (A.final q) (nat_lit 1) .zero) (Nat.shiftLeft (nat_lit 1) ((q.mul word.length).add i).succ)

def after (p : Nat) (digits : List Nat) : Nat := Nat.rec (nat_lit 1) (fun p _ => force (p.mod word.length) fun i =>
  unionOf (digitsIn word i) fun own => force (A.move word (p.div word.length) (pick m (own.1 :: digits))) fun q =>
    force own.2 (only word A q)) p

/-- The guesses that follow `p`, for each column in turn. -/
def row (phases p : Nat) : Nat :=
  unionOf (numberedColumns word k phases) fun x => (after word A m p x.1.1).shiftLeft (x.2.mul (size word A))

/-- The guesses of a state are its digits. Sets of bits would make long numerals, which the kernel tells apart slowly. -/
def members (code : Nat) : List Nat := force (size word A).succ fun base =>
  Nat.rec (motive := fun _ => Nat → List Nat) (fun _ => [])
    (fun _ ih code => Nat.rec [] (fun p _ => force p (· :: force (code.div base) ih)) (code.mod base)) base code

def step (code phases t : Nat) : Nat :=
  ((unionOf (members word A code) (row word A m k phases)).shiftRight (t.mul (size word A))).mod (Nat.pow 2 (size word A))

def final (p : Nat) : Bool := Nat.rec true (fun p _ => A.final (p.div word.length)) p

def recogniser : Recogniser where
  final code := !every (members word A code) fun p => !final word A p
  leads code phases x next := force next fun next =>
    branch ((step word A m k code phases x.2).beq (unionOf (members word A next) (Nat.shiftLeft (nat_lit 1)))) true
      (both (((step word A m k code phases x.2).mod 2).beq 1) ((members word A next).contains 0))

/-- Whether leading zeros lead to a state, by way of those `before` it, which are listed from the latest. -/
def padded (code : Nat) : List Nat → Bool
  | [] => members word A code == [1]
  | c :: before => both ((recogniser word A m k).leads c 0 ((List.replicate k 0, 0), 0) code) (padded c before)

def Accepts (n : Nat) (vs : List Nat) : Nat → Prop
  | 0 => True
  | p + 1 => ∃ x < bound word (p % word.length) n, A.reads word n (pick m (x :: vs)) (p / word.length) = true

def Some (code n : Nat) (vs : List Nat) : Prop := ∃ p ∈ members word A code, Accepts word A m n vs p

variable {word A m k} (h : IsNumeration word)
include h

omit h in
theorem only_lt (lt : q < A.last + 1) (phase : i < word.length) (bit : (only word A q i).testBit r = true) : r < size word A := by
  have := Nat.mul_le_mul_right word.length lt
  rw [Nat.succ_mul] at this
  show r < (A.last + 1) * word.length + 1
  simp only [only, branch_eq] at bit
  split at bit
  · split at bit
    · cases Nat.testBit_one_eq_true_iff_self_eq_zero.1 bit; omega
    · simp at bit
  · have bit : (1 <<< (q * word.length + i + 1)).testBit r = true := bit
    rw [Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq] at bit; omega

theorem only_accepts (phase : i < word.length) : (∃ r, (only word A q i).testBit r = true ∧ Accepts word A m n vs r) ↔
    ∃ x < bound word i n, A.reads word n (pick m (x :: vs)) q = true := by
  simp only [only, branch_eq]
  split
  next stays =>
    simp only [Aut.reads_stays stays]
    cases A.final q
    · simp
    · exact iff_of_true ⟨0, Nat.testBit_one_zero, trivial⟩ ⟨0, h.bound_pos phase, rfl⟩
  show (∃ r, (1 <<< (q * word.length + i + 1)).testBit r = true ∧ _) ↔ _
  simp only [Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq, exists_eq_left', Accepts, pair_div phase, pair_mod phase]

omit h in
theorem testBit_after {digits : List Nat} : (after word A m (p + 1) digits).testBit r = true ↔ ∃ own ∈ digitsIn word (p % word.length),
    (only word A (A.move word (p / word.length) (pick m (own.1 :: digits))) own.2).testBit r = true := by
  show (force (p % word.length) fun i => unionOf (digitsIn word i) fun own =>
    force (A.move word (p / word.length) (pick m (own.1 :: digits))) fun q => force own.2 (only word A q)).testBit r = true ↔ _
  simp only [force_eq, testBit_unionOf]

theorem after_lt {digits : List Nat} (bit : (after word A m p digits).testBit r = true) : r < size word A := by
  cases p
  · cases Nat.testBit_one_eq_true_iff_self_eq_zero.1 bit; exact Nat.succ_pos _
  · have ⟨_, m, bit⟩ := testBit_after.1 bit; exact only_lt A.step_le (h.phase_lt m) bit

theorem after_accepts : Accepts word A m (n + 1) vs p ↔
    ∃ r, (after word A m p (tops word n vs)).testBit r = true ∧ Accepts word A m n (rests word n vs) r := by
  obtain _ | p := p
  · exact iff_of_true trivial ⟨0, Nat.testBit_one_zero, trivial⟩
  constructor
  · intro ⟨x, lt, yes⟩
    have ⟨j, listed, lt⟩ := h.split lt
    rw [Aut.reads_pick] at yes
    exact ((only_accepts h (h.phase_lt listed)).2 ⟨_, lt, yes⟩).imp fun _ => And.imp_left fun bit => testBit_after.2 ⟨_, listed, bit⟩
  · intro ⟨r, bit, yes⟩
    have ⟨⟨g, j⟩, listed, bit⟩ := testBit_after.1 bit
    have ⟨x, lt, yes⟩ := (only_accepts h (h.phase_lt listed)).1 ⟨r, bit, yes⟩
    have rest := Nat.lt_of_lt_of_le lt (h.bound_le ..)
    refine ⟨_, IsNumeration.join listed lt, ?_⟩
    rw [Aut.reads_pick, tops, rests, List.map, List.map, pair_div rest, pair_mod rest]; exact yes

theorem leads_some (listed : ((tops word n vs, next), t) ∈ numberedColumns word k phases)
    (ok : (recogniser word A m k).leads code phases ((tops word n vs, next), t) later = true) :
    Some word A m code (n + 1) vs ↔ Some word A m later n (rests word n vs) := by
  have row {p r} (lt : r < size word A) : (row word A m k phases p).testBit (t * size word A + r) = true ↔
      (after word A m p (tops word n vs)).testBit r = true := by
    simp only [row, testBit_unionOf, Nat.shiftLeft_eq', Nat.mul_eq, Nat.testBit_shiftLeft, Bool.and_eq_true, decide_eq_true_eq]
    refine ⟨fun ⟨⟨x, u⟩, other, le, bit⟩ => ?_, fun bit => ⟨_, listed, Nat.le_add_right .., by rwa [Nat.add_sub_cancel_left]⟩⟩
    obtain rfl : u = t := by rw [← pair_div (p := u) (after_lt h bit), Nat.add_sub_of_le le, pair_div lt]
    cases (List.mk_mem_zipIdx_iff_getElem?.1 other).symm.trans (List.mk_mem_zipIdx_iff_getElem?.1 listed)
    rwa [Nat.add_sub_cancel_left] at bit
  have bits (r) : (step word A m k code phases t).testBit r = true ↔
      ∃ p ∈ members word A code, (after word A m p (tops word n vs)).testBit r = true := by
    show ((unionOf _ _ >>> (t * size word A)) % 2 ^ size word A).testBit r = true ↔ _
    simp only [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Bool.and_eq_true, decide_eq_true_eq, testBit_unionOf]
    exact ⟨fun ⟨lt, p, member, bit⟩ => ⟨p, member, (row lt).1 bit⟩,
      fun ⟨p, member, bit⟩ => ⟨after_lt h bit, p, member, (row (after_lt h bit)).2 bit⟩⟩
  have follows : Some word A m code (n + 1) vs ↔
      ∃ r, (step word A m k code phases t).testBit r = true ∧ Accepts word A m n (rests word n vs) r := by
    simp only [Some, bits, after_accepts h]
    exact ⟨fun ⟨p, member, r, bit, yes⟩ => ⟨r, ⟨p, member, bit⟩, yes⟩, fun ⟨r, ⟨p, member, bit⟩, yes⟩ => ⟨p, member, r, bit, yes⟩⟩
  simp only [recogniser, force_eq, branch_eq, Nat.beq_eq] at ok
  rw [follows]
  split at ok
  next same => simp only [same, testBit_unionOf, Nat.shiftLeft_eq', Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq, exists_eq_right, Some]
  simp only [both_iff, Nat.beq_eq, List.contains_iff_mem] at ok
  exact iff_of_true ⟨0, Nat.mod_two_eq_one_iff_testBit_zero.1 ok.1, trivial⟩ ⟨0, ok.2, trivial⟩

theorem means : (recogniser word A m k).Means word k (Some word A m) := by
  refine ⟨fun code => ?_, fun _ _ _ => leads_some h⟩
  have ends (p) : Accepts word A m 0 (List.replicate k 0) p ↔ final word A p = true := by
    cases p; exact iff_of_true trivial rfl; exact ⟨fun ⟨_, _, yes⟩ => yes, fun yes => ⟨0, h.bound_pos (Nat.mod_lt _ h.length_pos), yes⟩⟩
  simp only [recogniser, Bool.not_eq_true', ← Bool.not_eq_true, every_eq]
  simp [Some, ends]

theorem padded_some (zeros : ((List.replicate k 0, 0), 0) ∈ numberedColumns word k 0) (ok : padded word A m k code before = true)
    (len : vs.length = k) (small : Small word n vs) :
    Some word A m code n vs ↔ ∃ x < place word (n + before.length), A.reads word (n + before.length) (pick m (x :: vs)) 0 = true := by
  induction before generalizing code n with
  | nil => simp only [Some, eq_of_beq ok, List.mem_singleton, exists_eq_left, Accepts, Nat.zero_mod, Nat.zero_div]; rfl
  | cons c before ih =>
    have ⟨leads, ok⟩ := both_iff.1 ok
    rw [← show tops word n vs = List.replicate k 0 from len ▸ small.tops] at zeros leads
    have pad := leads_some h zeros leads
    rw [small.rests, ih ok (h.small_mono small (Nat.le_succ n)), Nat.succ_add] at pad
    exact pad.symm

end Guesses

/-- The guessed number may have a digit more than the others for each state `before` the start. Further zeros change nothing. -/
theorem IsNumeration.projection (h : IsNumeration word) (before : List Nat) (T : Tour)
    (s : both (both (T.starts word C (T.codes.entry 0)) (force (T.codes.entry 0) (Guesses.padded word A m k · before)))
      (both (A.steadyIn word) ((numberedColumns word k 0).contains ((List.replicate k 0, 0), 0))) = true)
    (all : Below (T.check word (Guesses.recogniser word A m k) C k) (T.last + 1)) : IsProjection A m k C := by
  intro vs len
  simp only [both_iff, force_eq, List.contains_iff_mem] at s
  have key {n} (small : Small word n vs) : C.test vs = true ↔ ∃ x < place word (n + before.length), A.test (pick m (x :: vs)) = true := by
    rw [Tour.test_iff h (Guesses.means h) s.1.1 all len small, Guesses.padded_some h s.2.2 s.1.2 len small]
    refine exists_congr fun x => and_congr_right fun lt => ?_
    rw [Aut.reads_eq h s.2.1 (h.small_pick (List.forall_mem_cons.2 ⟨lt, h.small_mono small (Nat.le_add_right ..)⟩) m)]
  refine ⟨fun yes => ((key (h.small_enough vs)).1 yes).imp fun _ => And.right, fun ⟨x, yes⟩ => ?_⟩
  have small := List.forall_mem_cons.1 (h.small_enough (x :: vs))
  exact (key small.2).2 ⟨x, Nat.lt_of_lt_of_le small.1 (h.place_mono (Nat.le_add_right ..)), yes⟩
