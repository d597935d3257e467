/-! ### Numbers in unary

An index is the length of the run of 1s with which its track starts, and a sum counts the 1s on some tracks. -/

abbrev halves (vs : List Nat) : List Nat := vs.map (· / 2)

theorem letter_succ : letter vs (i + 1) = letter (halves vs) i := by simp [letter, Function.comp_def, Nat.testBit_succ]
theorem letter_cons : letter (v :: vs) 0 = 2 * letter vs 0 + v % 2 := by
  rcases Nat.mod_two_eq_zero_or_one v with h | h <;> simp [letter, pack, h]

theorem getD_halves : (halves vs).getD j 0 = vs.getD j 0 / 2 := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map]; cases vs[j]? <;> simp

theorem ones_zero : ones all 0 = 0 := by rw [ones]; rfl
theorem ones_eq : ones all v = if v % 2 = 1 then ones all (v / 2) + 1 else bif all then ones all (v / 2) else 0 := by
  by_cases h : v = 0
  · subst h; cases all <;> simp [ones_zero]
  · rw [ones, if_neg h]

/-- `T s vs` is what the machine accepts from the state `s`, with `vs` still to read. -/
theorem Machine.accepts_iff (M : Machine) (T : Nat → List Nat → Prop) (ends : ∀ s vs, Fit 0 vs → (M.final s = true ↔ T s vs))
    (steps : ∀ s vs, T (M.step s (letter vs 0)) (halves vs) ↔ T s vs) (fit : Fit n vs) : M.accepts false n vs = true ↔ T M.start vs := by
  show M.final (M.run (letter vs) (List.range n) M.start) = true ↔ _
  generalize M.start = s
  induction n generalizing vs s with
  | zero => exact ends s vs fit
  | succ n ih =>
    rw [← steps, ← ih (fun j => by have := fit j; rw [getD_halves]; omega)]
    simp only [List.range_succ_eq_map, Machine.run, List.foldl_cons, List.foldl_map, Nat.succ_eq_add_one, letter_succ]

def digitAt (d : Nat) : Machine :=
  ⟨0, fun s x => if s ≠ 0 ∨ x % 2 = 1 then s else if x / 2 = d then 1 else 2, fun s => s = 1 ∨ s = 0 ∧ d = 0⟩

theorem isDigit (T : Trace) (s : both (T.starts (digitAt d)) (!C.msd) = true) (h : Below (T.check (digitAt d) C k) (T.last + 1)) :
    IsAtom (.digit d) k C := by
  intro vs len
  simp only [both_iff, Bool.not_eq_true'] at s
  rw [Trace.test_eq s.1 h len, s.2]
  refine ((digitAt d).accepts_iff (fun s vs => s = 1 ∨ s = 0 ∧ (Atom.digit d).holds vs) (fun s vs fit => ?_) (fun s vs => ?_)
    (fit_width vs)).trans (by simp [digitAt])
  · dsimp only [digitAt, Atom.holds]; rw [fit.letter (Nat.zero_le _), decide_eq_true_eq]; omega
  · have low : letter vs 0 % 2 = vs.getD 0 0 % 2 := by cases vs; rfl; rw [letter_cons]; simp
    dsimp only [digitAt, Atom.holds]
    rw [getD_halves, ← letter_succ, low, ones_eq (v := vs.getD 0 0)]
    by_cases odd : vs.getD 0 0 % 2 = 1
    · rw [if_pos (.inr odd), if_pos odd]
    · rw [if_neg odd, cond_false]; generalize letter vs 0 / 2 = x, vs.getD 0 0 = y at *; grind

/-! The bits of `over` mark the indices whose run has ended. -/

def gain : List (Bool × Int) → Nat → Nat → Int
  | [], _, _ => 0
  | t :: ts, over, x => (if over % 2 = 0 ∧ x % 2 = 1 then t.2 else 0) + gain ts (over / 2) (x / 2)

def ended : List (Bool × Int) → Nat → Nat → Nat
  | [], _, _ => 0
  | t :: ts, over, x => 2 * ended ts (over / 2) (x / 2) + if over % 2 = 0 ∧ (t.1 ∨ x % 2 = 1) then 0 else 1

def leans (up : Bool) : List (Bool × Int) → Nat → Bool
  | [], _ => true
  | t :: ts, over => both (over % 2 == 1 || bif up then leInt 0 t.2 else leInt t.2 0) (leans up ts (over / 2))

def toCome : List (Bool × Int) → Nat → List Nat → Int
  | t :: ts, over, v :: vs => (if over % 2 = 0 then t.2 * ones t.1 v else 0) + toCome ts (over / 2) vs
  | _, _, _ => 0

/-- Forgets as much of the sum so far as cannot change the answer. -/
def forget (modulus : Nat) (ts : List (Bool × Int)) (over : Nat) (z : Int) : Int :=
  if modulus ≠ 0 then z % modulus else
  if 0 ≤ z then bif leans true ts over then 0 else z else bif leans false ts over then -1 else z

def tallier (ts : List (Bool × Int)) (c : Int) (modulus : Nat) : Machine where
  start := encode c * 2 ^ ts.length
  step s x := force (ended ts (s % 2 ^ ts.length) x) fun over =>
    forceInt (decode (s / 2 ^ ts.length) + gain ts (s % 2 ^ ts.length) x) fun z => encode (forget modulus ts over z) * 2 ^ ts.length + over
  final s := if modulus = 0 then leInt 0 (decode (s / 2 ^ ts.length)) else decode (s / 2 ^ ts.length) % modulus == 0

theorem toCome_step : toCome ts over vs = gain ts over (letter vs 0) + toCome ts (ended ts over (letter vs 0)) (halves vs) := by
  induction ts generalizing over vs with
  | nil => rfl
  | cons t ts ih =>
    obtain _ | ⟨v, vs⟩ := vs
    · simpa [toCome, gain, letter, pack] using ih (vs := []) (over := over / 2)
    have half (a) (c : Prop) [Decidable c] : (2 * a + if c then 0 else 1) / 2 = a ∧ ((2 * a + if c then 0 else 1) % 2 = 0 ↔ c) := by
      split <;> simp [*]; omega
    simp only [toCome, gain, ended, halves, List.map, letter_cons, half, show (2 * letter vs 0 + v % 2) / 2 = letter vs 0 by omega,
      show (2 * letter vs 0 + v % 2) % 2 = v % 2 by omega]
    rw [ih, ones_eq (v := v)]
    obtain ⟨_ | _, _⟩ := t <;> by_cases a : over % 2 = 0 <;> by_cases b : v % 2 = 1 <;> simp [a, b, Int.mul_add, halves] <;> omega

theorem forget_sound : Meets m (forget m ts over z + toCome ts over vs) ↔ Meets m (z + toCome ts over vs) := by
  have sign (up) (h : leans up ts over = true) : bif up then 0 ≤ toCome ts over vs else toCome ts over vs ≤ 0 := by
    induction ts generalizing over vs with
    | nil => cases up <;> simp [toCome]
    | cons t ts ih =>
      obtain _ | ⟨v, vs⟩ := vs; cases up <;> simp [toCome]
      have ⟨own, rest⟩ := both_iff.1 h
      have := ih (vs := vs) rest
      have := @Int.mul_nonneg t.2 (ones t.1 v)
      have := @Int.mul_nonpos_of_nonpos_of_nonneg t.2 (ones t.1 v)
      cases up <;> simp [toCome] at * <;> split <;> omega
  have := sign true; have := sign false
  unfold Meets forget
  by_cases e : m = 0 <;> simp only [e, ne_eq, not_true, not_false_iff, if_true, if_false, Int.emod_add_emod]
  grind

theorem isTally (T : Trace) (s : both (T.starts (tallier ts c m)) (!C.msd) = true)
    (h : Below (T.check (tallier ts c m) C k) (T.last + 1)) : IsAtom (.tally ts c m) k C := by
  intro vs len
  simp only [both_iff, Bool.not_eq_true'] at s
  rw [Trace.test_eq s.1 h len, s.2]
  clear s h len
  refine ((tallier ts c m).accepts_iff (fun s vs => Meets m (decode (s / 2 ^ ts.length) + toCome ts (s % 2 ^ ts.length) vs))
    (fun s vs fit => ?_) (fun s vs => ?_) (fit_width vs)).trans ?_
  · have none (over) : toCome ts over vs = 0 := by
      induction ts generalizing over vs with
      | nil => rfl
      | cons t ts ih =>
        obtain _ | ⟨v, vs⟩ := vs; rfl
        simp [toCome, ih vs (fit <| · + 1), show v = 0 by simpa using fit 0, ones_zero]
    simp only [tallier, Meets, none, Int.add_zero]; split <;> simp
  · have small (over x) : ended ts over x < 2 ^ ts.length := by
      induction ts generalizing over x with
      | nil => exact Nat.one_pos
      | cons t ts ih => have := ih (over / 2) (x / 2); rw [ended, List.length_cons]; split <;> omega
    have parts (a over x) : (a * 2 ^ ts.length + ended ts over x) / 2 ^ ts.length = a ∧
      (a * 2 ^ ts.length + ended ts over x) % 2 ^ ts.length = ended ts over x := pair_eq (small over x)
    simp only [tallier, force_eq, forceInt_eq, parts, decode_encode, forget_sound, Int.add_assoc, ← toCome_step]
  · have all : toCome ts 0 vs = tallyOf ts vs := by
      induction ts generalizing vs with
      | nil => rfl
      | cons t ts ih => cases vs; rfl; simp [toCome, tallyOf, ih]
    simp [tallier, Nat.mul_div_cancel _ (Nat.two_pow_pos _), decode_encode, all, Atom.holds]

/-- Variable `2 * x` is track `x` as an index, and `2 * x + 1` is the number of its 1s. -/
def inUnary (e : Env) : Env := fun i => ones (i % 2 == 1) (e (i / 2))

def Rough.tally (a : Lin) (modulus : Nat) : Rough := fun _ _ =>
  .atom (.tally (a.terms.map fun t => (t.1 % 2 == 1, t.2)) a.constant modulus) (a.terms.map (·.1 / 2))

theorem Between.tally (h : Gauged inUnary w a z) : Between w (.tally a m) (Meets m z) := .exact (b := Rough.tally a m true) fun v g => by
  have (l : List (Nat × Int)) : tallyOf (l.map fun t => (t.1 % 2 == 1, t.2)) ((l.map (·.1 / 2)).map v.env) = evalTerms (inUnary v.env) l := by
    induction l with | nil => rfl | cons _ _ ih => exact congrArg _ ih
  rw [← h v g, Lin.eval, ← this, Int.add_comm]; rfl

def Track (w : World) (t x : Nat) : Prop := ∀ v, w ⊑ v → v.env t = x
abbrev Tracks (w : World) := Paired (Track w)

theorem Tracks.mono (h : Tracks w ts vs) (g : w ⊑ v) : Tracks v ts vs := h.imp fun h u k => h u (g.trans k)
theorem Tracks.map (h : Tracks w ts vs) (g : w ⊑ v) : ts.map v.env = vs := by
  induction h with | nil => rfl | cons t _ ih => rw [List.map, t v g, ih]

theorem Track.gauged (h : Track w t x) (all : Bool) : Gauged inUnary w (.var (2 * t + all.toNat)) (ones all x) := fun v g => by
  have : (2 * t + 1) / 2 = t := by omega
  cases all <;> simp [Lin.eval, Lin.var, inUnary, h v g, this]

def Guess.tracks (n : Nat) : Guess (List Nat) := Nat.rec (.pure []) (fun _ ih k => .ex fun t => ih fun ts => k (t :: ts)) n

theorem Offers.tracks : Offers w (.tracks n) Tracks (·.length = n) := by
  induction n generalizing w with
  | zero => exact fun _ _ k => (k w .rfl _ [] rfl .nil).iff (by simp)
  | succ n ih =>
    refine fun _ P k => (Between.ex (P := fun x => ∃ vs, vs.length = n ∧ P (x :: vs)) fun v g t l => ih _ _ fun u g₁ _ _ e ts =>
      k u (g.trans g₁) _ (v.env t :: _) (congrArg Nat.succ e) (.cons (fun _ g₂ => (g₁.trans g₂).2 t l) ts)).iff ?_
    exact ⟨fun ⟨x, vs, e, p⟩ => ⟨x :: vs, congrArg Nat.succ e, p⟩, fun ⟨x :: vs, e, p⟩ => ⟨x, vs, Nat.succ.inj e, p⟩⟩

def Guess.index : Guess Lin := fun k => .ex fun t => force (2 * t) fun i => k (.var i)

theorem Offers.index : Offers w .index (Gauged inUnary) (0 ≤ ·) := by
  intro f P k
  have onto (n) : ∃ x, ones false x = n := by
    induction n with
    | zero => exact ⟨0, ones_zero⟩
    | succ n ih => obtain ⟨x, rfl⟩ := ih; exact ⟨2 * x + 1, by rw [ones_eq, if_pos (by omega), show (2 * x + 1) / 2 = x by omega]⟩
  simp only [Guess.index, force_eq]
  exact (Between.ex (P := fun x => P (ones false x)) fun v g t l => k v g _ _ (Int.natCast_nonneg _) (Track.gauged (fun _ g => g.2 t l) false)).iff
    ⟨fun ⟨_, p⟩ => ⟨_, Int.natCast_nonneg _, p⟩, fun ⟨z, n, p⟩ => (onto z.toNat).imp fun _ e => by rwa [e, Int.toNat_of_nonneg n]⟩

def indexScale (few : Nat) : Scale where
  gauge := inUnary
  few := few
  origin := 1
  some := .index
  natural a := branch a.natural (.const true) (a.ifNum (fun z => .const (leInt 0 z)) (.tally a 0))
  multiple := .tally
  some_sound := .index
  natural_sound {w a z} h := by
    cases n : a.natural
    · exact h.ifNum (P := (Between w · (0 ≤ z))) (yes := fun z => .const (leInt 0 z)) (Between.const.iff leInt_eq) (Between.tally (m := 0) h)
    · have ⟨c, r⟩ := both_iff.1 n; exact .yes (Int.le_trans (leInt_eq.1 c) (h.rises r))
  multiple_sound p h := (Between.tally h).iff (by simp [Meets, Nat.ne_of_gt p])

/-- The tracks read `d` in the place that a plain index gives. -/
def Rough.digitHere (ts : List Nat) (a : Lin) (d : Nat) : Option Rough :=
  andThen a.asVar fun i => branch (i % 2 == 0) (some fun _ _ => .atom (.digit d) (i / 2 :: ts)) none

/-- The tracks read `d` in the place `a`, counted from 0. -/
def Rough.digit (ts : List Nat) (a : Lin) (d : Nat) : Rough :=
  (digitHere ts a d).getD (Guess.index fun j => ((indexScale 0).eq j a).and ((digitHere ts j d).getD .unknown))

theorem Between.digit (ht : Tracks w ts vs) (h : Gauged inUnary w a z) : Between w (.digit ts a d) (0 ≤ z ∧ letter vs z.toNat = d) := by
  have here {w a z other} (ht : Tracks w ts vs) (h : Gauged inUnary w a z) (k : Between w other (0 ≤ z ∧ letter vs z.toNat = d)) :
      Between w ((Rough.digitHere ts a d).getD other) (0 ≤ z ∧ letter vs z.toNat = d) := by
    unfold Rough.digitHere
    cases e : a.asVar with
    | none => exact k
    | some i =>
      cases Is.asVar e
      show Between w (Option.getD (branch _ _ _) _) _
      rw [branch_eq]; split
      next even =>
        refine .exact (b := fun _ => .atom _ _) fun v g => ?_
        have low (x vs j) : letter (x :: vs) j / 2 = letter vs j := by have := (x.testBit j).toNat_le; simp only [letter, List.map, pack]; omega
        simp [← h v g, Formula.holds, Atom.holds, ht.map g, low, Lin.eval, Lin.var, inUnary, eq_of_beq even]
      exact k
  exact here ht h ((Offers.index _ _ fun _ g _ _ _ j => (Scale.eq_sound (S := indexScale 0) j (h.mono g)).and (here (ht.mono g) j .unknown)).iff
    ⟨fun ⟨_, _, e, p⟩ => e ▸ p, fun p => ⟨z, p.1, rfl, p⟩⟩)

/-- The sum of the letters. -/
def weight : List Nat → Nat
  | [] => 0
  | v :: vs => ones true v + 2 * weight vs

def Lin.weight : List Nat → Lin
  | [] => .num 0
  | t :: ts => (Lin.var (2 * t + 1)).plus 2 (weight ts)

theorem Tracks.weight (h : Tracks w ts vs) : Gauged inUnary w (.weight ts) (weight vs) := by
  induction h with
  | nil => exact .num 0
  | cons t _ ih => exact ((t.gauged true).plus 2 ih).eq (by simp [Winproof.weight])

theorem weight_eq {F : Int → Int} {base x y : Int} (le : base ≤ x)
    (h : ∀ j : Nat, (letter vs j : Int) = if x ≤ j + base ∧ j + base ≤ y then F (j + base) else 0) : (weight vs : Int) = ((range x y).map F).sum := by
  have step (vs) : weight vs = letter vs 0 + weight (halves vs) := by
    induction vs with
    | nil => rfl
    | cons v vs ih => rw [halves, List.map, weight, weight, ih, letter_cons, ones_eq (v := v)]; split <;> simp [halves] <;> omega
  have empty {vs} (h : ∀ j, letter vs j = 0) : weight vs = 0 := by
    have zero (i) : vs.getD i 0 = 0 := Nat.eq_of_testBit_eq fun j => by rw [← testBit_letter, h]; simp
    clear h
    induction vs with
    | nil => rfl
    | cons v vs ih => rw [weight, ih (zero <| · + 1), show v = 0 from zero 0, ones_zero]
  generalize e : (y + 1 - base).toNat = n
  induction n generalizing vs base x with
  | zero => rw [empty fun j => by have := h j; rw [if_neg (by omega)] at this; omega, range, show (y + 1 - x).toNat = 0 by omega]; rfl
  | succ n ih =>
    rw [step, Int.natCast_add, h 0, ih (base := base + 1) (x := max x (base + 1)) (by omega) (fun j => ?_) (by omega)]
    · by_cases c : x = base
      · subst c
        rw [if_pos (by omega), show max x (x + 1) = x + 1 by omega, range, range, e, show (y + 1 - (x + 1)).toNat = n by omega]
        simp [List.range_succ_eq_map, Function.comp_def, Int.add_assoc, Int.add_comm 1]
      · rw [if_neg (by omega), show max x (base + 1) = x by omega, Int.zero_add]
    · rw [← letter_succ, h, show ((j + 1 : Nat) : Int) + base = j + (base + 1) by omega]; congr 1; simp; omega

/-- The terms of a sum are written in binary across `planes` tracks, each in the place of its index. -/
def unary (few planes : Nat) : Counting :=
  let S := indexScale few
  { S with
    sum lo hi f := branch lo.rises (((Guess.tracks planes).such fun ts => S.some.all fun j =>
      let i := j.plus 1 (.num (min lo.constant 1))
      Guess.ite ((S.le lo i).and (S.le i hi)) (f i) (.pure (.num 0)) fun a =>
        a.ifNum (fun z => (Rough.const (leInt 0 z)).and (.digit ts j z.toNat)) .unknown).bind fun ts => .pure (.weight ts)) .unknown
    sum_sound {w lo hi x y f F} hlo hhi k := by
      cases r : lo.rises; exact .unknown
      have le : min lo.constant 1 ≤ x := by have := hlo.rises r; omega
      generalize min lo.constant 1 = base at le
      refine (Offers.tracks.such (S := fun v ts z => Gauged inUnary v (.weight ts) z)
        (T := fun vs => ∀ j : Int, 0 ≤ j → (letter vs j.toNat : Int) = if x ≤ j + base ∧ j + base ≤ y then F (j + base) else 0)
        (fun _ g _ vs _ ts => S.some_sound.all fun v g₁ _ j _ hj => ?_) fun _ _ _ _ t ts =>
          ts.weight.eq (weight_eq le fun j => t j (Int.natCast_nonneg _))).bind fun _ _ _ => .pure
      have g := g.trans g₁
      have i := (hj.plus 1 (.num base)).eq (y := j + base) (by omega)
      refine Delivers.ite (R := S.Is) (z := if x ≤ j + base ∧ j + base ≤ y then F (j + base) else 0)
        ((Scale.le_sound (hlo.mono g) i).and (Scale.le_sound i (hhi.mono g)))
        (fun c => (k v g _ _ i).eq (if_pos c).symm) (fun c => .pure ((Gauged.num 0).eq (if_neg c).symm)) _ _ fun u g₂ _ a => ?_
      exact a.ifNum (P := (Between u · _)) ((Between.const.and (.digit (ts.mono (g₁.trans g₂)) (hj.mono g₂))).iff (by rw [leInt_eq]; omega)) .unknown }
