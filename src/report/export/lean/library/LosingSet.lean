/-! ### Checking a set of losing positions, for all sizes -/

/-- The ways to take `n` of the places in order, each with the places left. -/
def picks : Nat → List Nat → List (List Nat × List Nat)
  | 0, l => [([], l)]
  | n + 1, l => l.flatMap fun i => (picks n (l.erase i)).map fun c => (i :: c.1, c.2)

theorem picks_sound (h : c ∈ picks n l) : c.1.length = n ∧ l.Perm (c.1 ++ c.2) := by
  induction n generalizing l c with
  | zero => cases List.mem_singleton.1 h; exact ⟨rfl, .refl _⟩
  | succ n ih =>
    simp only [picks, List.mem_flatMap, List.mem_map] at h
    obtain ⟨i, m, c, h, rfl⟩ := h
    exact ⟨congrArg Nat.succ (ih h).1, (List.perm_cons_erase m).trans ((ih h).2.cons i)⟩

theorem picks_complete {f : Nat → Int} (h : (l.map f).Perm (old ++ rest)) :
    ∃ c ∈ picks old.length l, c.1.map f = old ∧ (c.2.map f).Perm rest := by
  induction old generalizing l with
  | nil => exact ⟨_, .head _, rfl, h⟩
  | cons x old ih =>
    obtain ⟨i, m, rfl⟩ := List.mem_map.1 (h.mem_iff.2 (.head _))
    obtain ⟨c, hc, rfl, p⟩ := ih (((List.perm_cons_erase m).map f).symm.trans h).cons_inv
    exact ⟨(i :: c.1, c.2), List.mem_flatMap.2 ⟨i, m, List.mem_map_of_mem hc⟩, rfl, p⟩

theorem Are.at (h : Are w l zs) (is : List Nat) : Are w (is.map (l.getD · (.num 0))) (is.map (zs.getD · 0)) := by
  induction is with | nil => exact .nil | cons i _ ih => exact .cons (h.getD i) ih

namespace Shape

def size : Shape → Option Nat | .heaps => none | .fixed n _ => n | .state n _ => n

def choices (s : Shape) (size n : Nat) : List (List Nat × List Nat) :=
  bif s.ordered then bif size.beq n then [(List.range size, [])] else [] else picks n (List.range size)

def lower : Shape → List Lin → Build
  | .heaps, p => .atLeast 1 p
  | .fixed k least, p => .link .and (.const (p.length.beq k)) (.atLeast least p)
  | .state k c, p => .link .and (.link .and (.const (p.length.beq k)) (.atLeast 0 p)) (c.elim (.const true) (·.lower .none false [] p))

theorem lower_sound (s : Shape) (h : Are w l p) : Says w (s.lower l) (s.isPosition p) := by
  have length (k) : Says w (.const (l.length.beq k)) (p.length = k) := Says.const.iff (by simp [h.length])
  rcases s with _ | _ | ⟨k, _ | c⟩
  · exact .atLeast 1 h
  · exact (length _).and (.atLeast _ h)
  · exact (((length _).and (.atLeast 0 h)).and .const).iff (and_iff_left rfl)
  · exact (((length _).and (.atLeast 0 h)).and (c.lower_sound Hooks.none_sound .nil h)).iff
      ⟨fun ⟨⟨a, b⟩, c⟩ => ⟨b, named_iff.2 ⟨a, c⟩⟩, fun ⟨b, c⟩ => ⟨⟨(named_iff.1 c).1, b⟩, (named_iff.1 c).2⟩⟩

def lowerAllows : Shape → List Lin → Build
  | .heaps => .atLeast 0 | .fixed _ least => .atLeast least | s => s.lower

theorem lowerAllows_sound (s : Shape) (h : Are w l p) : Says w (s.lowerAllows l) (s.allows p) := by
  cases s; exact .atLeast 0 h; exact .atLeast _ h; exact lower_sound (.state ..) h

theorem tidy_eq {s : Shape} (h : s.size = some n) : s.tidy p = p := by cases s <;> first | rfl | cases h

theorem isPosition.length {s : Shape} (h : s.isPosition p) (e : s.size = some n) : p.length = n := by
  rcases s with _ | _ | ⟨k, _ | c⟩ <;> cases e; exact h.1; exact h.1; exact (named_iff.1 h.2).1

end Shape

def Build.someList : Nat → (List Lin → Build) → Build
  | 0, k => k []
  | n + 1, k => .some true fun x => someList n fun l => k (x :: l)

theorem Says.someList {P : List Int → Prop} (sign : ∀ p, P p → ∀ z ∈ p, 0 ≤ z)
    (h : ∀ v, w ⊑ v → ∀ l p, Are v l p → Says v (k l) (P p)) : Says w (.someList n k) (someList n P) := by
  induction n generalizing w k P with
  | zero => exact h w .rfl _ _ .nil
  | succ n ih =>
    exact .some (fun _ z s => have ⟨_, _, p⟩ := someList_iff.1 s; sign _ p z (.head _)) fun _ g _ _ x =>
      ih (fun _ p z m => sign _ p z (.tail _ m)) fun u g' _ _ l => h u (g.trans g') _ _ (.cons (x.mono g') l)

/-- The measures fall in lexicographic order, and the one that falls stays at 0 or more. -/
def Falls (q p : Position) : List (Expr .num) → Prop
  | [] => False
  | m :: ms => 0 ≤ m.den .none (globalsOf q) q ∧ m.den .none (globalsOf q) q < m.den .none (globalsOf p) p ∨
    m.den .none (globalsOf q) q = m.den .none (globalsOf p) p ∧ Falls q p ms

theorem falls_wf (ms) : WellFounded (Falls · · ms) := by
  induction ms with
  | nil => exact ⟨fun _ => ⟨_, nofun⟩⟩
  | cons m ms ih =>
    refine Subrelation.wf ?_ (InvImage.wf (fun p => ((m.den .none (globalsOf p) p).toNat, p)) (Prod.lex Nat.lt_wfRel ⟨_, ih⟩).wf)
    rintro q p (h | h)
    · exact Prod.Lex.left _ _ ((Int.toNat_lt_toNat (Int.lt_of_le_of_lt h.1 h.2)).2 h.2)
    · exact Prod.lex_def.2 (.inr ⟨congrArg Int.toNat h.1, h.2⟩)

def Build.falls (q p : List Lin) : List (Expr .num) → Build
  | [] => .const false
  | m :: ms => .link .or
    (m.lower .none true q q fun a => .link .and (.natural a) (m.lower .none true p p (.lt a)))
    (.link .and (falls q p ms) (m.lower .none true q q fun a => m.lower .none true p p (.eq a)))

theorem Says.falls (hq : Are w a q) (hp : Are w b p) (ms) : Says w (.falls a b ms) (Falls q p ms) := by
  induction ms with
  | nil => exact Says.const.iff ⟨nofun, nofun⟩
  | cons m ms ih =>
    have value {v l p} (h : Are v l p) := m.lower_sound (globals := true) Hooks.none_sound h h
    exact .or (value hq _ _ fun _ g _ x => (Says.natural x).and (value (hp.mono g) _ _ fun _ g _ => .lt (x.mono g)))
      ((ih.and (value hq _ _ fun _ g _ x => value (hp.mono g) _ _ fun _ g _ => .eq (x.mono g))).iff and_comm)

namespace Rules
variable (R : Rules)

/-- Some option, with its heaps in the order that the move leaves them, satisfies `P`. -/
def someOption (p : Position) (P : Position → Prop) : Prop :=
  ∃ m ∈ R.moves, ∃ c ∈ R.shape.choices p.length m.1, ∃ new,
    m.2.den (R.scope p) new (c.1.map (p.getD · 0)) ∧ R.shape.allows new ∧ P (new ++ c.2.map (p.getD · 0))

theorem map_range (p : List Int) : (List.range p.length).map (p.getD · 0) = p :=
  List.ext_getElem (by simp) fun i _ h => by simp [h]

theorem someOption_sound (size : R.shape.size = some n) (h : R.someOption p P) : ∃ q, R.game.move p q ∧ P q := by
  obtain ⟨m, hm, c, hc, new, d, ok, h⟩ := h
  suffices R.shape.splits p (c.1.map (p.getD · 0)) (c.2.map (p.getD · 0)) ∧ c.1.length = m.1 from
    ⟨_, R.move_iff.2 ⟨_, new, _, this.1, anyOf_iff.2 ⟨m, hm, named_iff.2 ⟨by simp [this.2], d⟩⟩, ok,
      by rw [Shape.tidy_eq size]; exact Shape.same_refl ..⟩, h⟩
  revert hc; unfold Shape.choices Shape.splits
  cases R.shape.ordered <;> intro hc
  · have := (picks_sound hc).2.map (p.getD · 0)
    rw [map_range, List.map_append] at this; exact ⟨this, (picks_sound hc).1⟩
  · cases e : p.length.beq m.1 <;> rw [e] at hc
    · cases hc
    · cases List.mem_singleton.1 hc; exact ⟨⟨map_range p, rfl⟩, by simpa using e⟩

theorem someOption_complete (size : R.shape.size = some n) (h : R.game.move p q) :
    ∃ q', R.shape.same q' q ∧ ∀ P : Position → Prop, P q' → R.someOption p P := by
  obtain ⟨old, new, rest, s, rule, ok, e⟩ := R.move_iff.1 h
  obtain ⟨m, hm, d⟩ := anyOf_iff.1 rule
  obtain ⟨len, d⟩ := named_iff.1 d
  rw [Shape.tidy_eq size] at e
  obtain ⟨c, hc, rfl, same⟩ : ∃ c ∈ R.shape.choices p.length m.1, c.1.map (p.getD · 0) = old ∧
      R.shape.same (new ++ c.2.map (p.getD · 0)) (new ++ rest) := by
    revert s; unfold Shape.choices Shape.splits Shape.same
    cases R.shape.ordered <;> intro s
    · have ⟨c, m, a, b⟩ := picks_complete ((List.Perm.of_eq (map_range p)).trans s)
      exact ⟨c, len ▸ m, a, b.append_left _⟩
    · obtain ⟨rfl, rfl⟩ := s; exact ⟨(List.range old.length, []), by simp [len], map_range _, rfl⟩
  exact ⟨_, same.trans e.symm, fun P h => ⟨m, hm, c, hc, new, d, ok, h⟩⟩

def lowerOption (p : List Lin) (k : List Lin → Build) : Build :=
  .any R.moves fun m => .any (R.shape.choices p.length m.1) fun c =>
    m.2.lower R.globals p (fun new => .link .and (R.shape.lowerAllows new) (k (new ++ c.2.map (p.getD · (.num 0)))))
      (c.1.map (p.getD · (.num 0)))

theorem lowerOption_sound {P : Position → Prop} (h : Are w l p) (c : ∀ v, w ⊑ v → ∀ l q, Are v l q → Says v (k l) (P q)) :
    Says w (R.lowerOption l k) (R.someOption p P) := by
  rw [lowerOption, h.length]
  exact .any fun m _ => .any fun _ _ => m.2.lower_sound h (h.at _) fun v g _ _ new =>
    (R.shape.lowerAllows_sound new).and (c v g _ _ (new.append ((h.mono g).at _)))

def lowerLines (p : List Lin) (lines : List (Expr .prop)) : Build := .any lines fun c =>
  match R.shape with
  | .state k _ => .link .and (.const (p.length.beq k)) (c.lower .none R.globals p p)
  | _ => c.lower .none R.globals p []

theorem lowerLines_sound (h : Are w l p) : Says w (R.lowerLines l lines) (anyOf (R.line p) lines) := by
  refine (Says.any fun c _ => ?_).iff anyOf_iff.symm
  unfold line
  cases R.shape with
  | state => exact ((Says.const.iff (by simp [h.length])).and (c.lower_sound Hooks.none_sound h h)).iff named_iff.symm
  | _ => exact c.lower_sound Hooks.none_sound h .nil

/-- At every position, `L` follows the rule for losing, and every move leads to a position of smaller measure. -/
def lawful (n : Nat) (L : Aut) (ms : List (Expr .num)) : Build := .not <| .someList n fun p =>
  let member := Build.atom (.given L)
  let won := R.lowerLines p R.won
  let lost := R.lowerLines p R.lost
  .link .and (R.shape.lower p) <| .not <| .link .and
    (.link .iff (member p) <| .link .and won.not <| .link .or lost <|
      .link .and (R.lowerOption p member).not (.link .implies (.const R.misere) (R.lowerOption p fun _ => .const true)))
    (.link .or (.link .or won lost) (R.lowerOption p fun q => (Build.link .and (R.shape.lower q) (.falls q p ms)).not).not)

def LosingSet (L : Aut) : Prop := R.shape.size.isSome ∧ ∀ p, R.shape.isPosition p →
  ((Atom.given L).holds (p.map Int.toNat) → Loses R.game p) ∧ (¬ (Atom.given L).holds (p.map Int.toNat) → Wins R.game p)

theorem losingSet (L : Aut) (ms plan) (ok : passes R.shape.size (fun n => (R.lawful n L ms 0).follows plan) = true) :
    R.LosingSet L := by
  obtain ⟨n, size, ok⟩ := passes_eq.1 ok
  have laws := Says.decided (b := R.lawful n L ms) (fun _ => .not <| .someList (fun _ h => Shape.isPosition.nonneg (And.left h))
    fun _ _ _ _ h => (R.shape.lower_sound h).and <| .not <| .and
      ((Says.atom h).link .iff <| (R.lowerLines_sound h).not.and <| (R.lowerLines_sound h).or <|
        (R.lowerOption_sound h fun _ _ _ _ => .atom).not.and (Says.const.link .implies (R.lowerOption_sound h fun _ _ _ _ _ => .const)))
      (((R.lowerLines_sound h).or (R.lowerLines_sound h)).or
        (R.lowerOption_sound h fun _ g _ _ q => ((R.shape.lower_sound q).and (.falls q (h.mono g) ms)).not).not)) ok
  refine ⟨by simp [size], fun p => ?_⟩
  induction p using (falls_wf ms).induction with | _ p ih
  intro hp
  obtain ⟨rule, progress⟩ := Classical.not_not.1 fun h => laws (someList_iff.2 ⟨p, hp.length size, hp, h⟩)
  rw [← and_iff_right hp.nonneg (b := Atom.holds _ _), show _ ↔ _ from rule]
  by_cases won : R.game.won p
  · exact ⟨fun h => absurd won h.1, fun _ => .over won⟩
  by_cases lost : R.game.lost p
  · exact ⟨fun _ => .over won lost, fun h => absurd ⟨won, .inl lost⟩ h⟩
  have progress := progress.resolve_left (not_or.2 ⟨won, lost⟩)
  have smaller {q} (h : ∀ P : Position → Prop, P q → R.someOption p P) : R.shape.isPosition q ∧ Falls q p ms :=
    Classical.not_not.1 fun c => progress (h _ c)
  constructor
  · intro ⟨_, h⟩
    have ⟨stable, moves⟩ := h.resolve_left lost
    refine .forced ⟨won, lost⟩ (fun m => (R.someOption_sound size (moves m)).imp fun _ => And.left) fun q m => ?_
    have ⟨q', same, listed⟩ := R.someOption_complete size m
    have ⟨hq, falls⟩ := smaller listed
    exact wins_same same ((ih q' falls hq).2 fun l => stable (listed _ ⟨hq.nonneg, l⟩))
  · intro h
    obtain absorbed | stuck := Classical.not_and_iff_not_or_not.1 fun c => h ⟨won, .inr c⟩
    · obtain ⟨m, hm, c, hc, new, d, ok, l⟩ := Classical.not_not.1 absorbed
      have ⟨hq, falls⟩ := smaller fun _ h => ⟨m, hm, c, hc, new, d, ok, h⟩
      have ⟨q, move, l⟩ := R.someOption_sound (P := Loses R.game) size ⟨m, hm, c, hc, new, d, ok, (ih _ falls hq).1 l.2⟩
      exact .move ⟨won, lost⟩ move l
    · have ⟨misere, stuck⟩ := Classical.not_imp.1 stuck
      exact .stuck ⟨won, lost⟩ misere fun q m => have ⟨_, _, listed⟩ := R.someOption_complete size m; stuck (listed _ rfl)

theorem LosingSet.no_draws {R : Rules} (h : R.LosingSet L) (p) (hp : R.shape.isPosition p) :
    R.model.verdict true p ∨ R.model.verdict false p := by
  simp only [model, Shape.tidy_eq (Option.eq_some_of_isSome h.1), hp, true_and]
  exact (Classical.em _).symm.imp (h.2 p hp).2 (h.2 p hp).1

def losingHooks (L : Aut) : Hooks where
  model := R.model
  oracle := { verdict wins p := andThen (R.shape.test p) fun ok => some (both ok (L.test (p.map Int.toNat) != wins)) }
  verdict wins p := .link .and (R.shape.lower p) (.link .iff (.const !wins) (.atom (.given L) p))
  nim := (Hooks.blind R.model).nim

theorem LosingSet.sound {R : Rules} (h : R.LosingSet L) : (R.losingHooks L).Sound := by
  have key (wins p) : R.model.verdict wins p ↔ R.shape.isPosition p ∧ L.test (p.map Int.toNat) ≠ wins := by
    simp only [model, Shape.tidy_eq (Option.eq_some_of_isSome h.1)]
    refine and_congr_right fun hp => ?_
    by_cases l : L.test (p.map Int.toNat) = true
    · have loses := (h.2 p hp).1 l; cases wins <;> simp [l, loses, mt Wins.not_loses (not_not_intro loses)]
    · have w := (h.2 p hp).2 l; cases wins <;> simp [l, w, w.not_loses]
  refine ⟨{ verdict := fun wins p => R.shape.test_sound.bind fun _ e => .some (.trans (by simp [e]) (key ..).symm) },
    fun wins hp => ((R.shape.lower_sound hp).and (Says.const.link .iff (.atom hp))).iff (.trans (and_congr_right fun hp => ?_) (key ..).symm),
    (Hooks.blind_sound R.model).nim, (Hooks.blind_sound R.model).periodic⟩
  rw [and_iff_right hp.nonneg]; cases wins <;> simp [Link.den, Atom.holds]

end Rules
