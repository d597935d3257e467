/-! ### Checking an invariant, and what follows from it

A `strict` promise is that the player to move loses. The other is that this player cannot win. -/

def Game.Held (g : Game) (strict : Bool) (p : Situation) : Prop := bif strict then Loses g p else ¬ Wins g p
def Game.Ahead (g : Game) (strict : Bool) (p : Situation) : Prop := bif strict then Wins g p else ¬ Loses g p

def endsHeld (strict : Bool) : Option Result → Bool | some .lose => true | some .draw => !strict | _ => false
def endsAhead (strict : Bool) : Option Result → Bool | some .win => true | some .draw => !strict | _ => false

theorem Game.held_of_end {g : Game} (h : endsHeld strict (g.result p) = true) : g.Held strict p := by
  cases strict
  · rintro (e | ⟨e, _, _⟩) <;> rw [e] at h <;> cases h
  · exact .over (by revert h; rcases g.result p with _ | _ | _ | _ <;> simp [endsHeld])

theorem Game.ahead_of_end {g : Game} (h : endsAhead strict (g.result p) = true) : g.Ahead strict p := by
  cases strict
  · rintro (e | ⟨e, _⟩) <;> rw [e] at h <;> cases h
  · exact .over (by revert h; rcases g.result p with _ | _ | _ | _ <;> simp [endsAhead])

theorem Game.ahead_of_move {g : Game} (on : g.result p = none) (m : g.move p q) (h : g.Held strict q) : g.Ahead strict p := by
  cases strict; exact not_loses_of_move on m h; exact .move on m h

/-- A set of situations that has a formula. -/
structure Region (C : Coding L σ) where
  has : Situation → Prop
  rough : Spot σ → Rough
  sound : ∀ {w s p}, C.At w s p → Between w (rough s) (has p)

/-- An order in which no descent goes on for ever. -/
structure Descent {L : Layout} (C : Coding L σ) where
  Below : Situation → Situation → Prop
  rough : Spot σ → Spot σ → Rough
  wf : WellFounded Below
  sound : ∀ {w t s q p}, C.At w t q → C.At w s p → L.isPosition q → L.isPosition p → Between w (rough t s) (Below q p)

namespace Coding
variable {R : Rulebook} (C : Coding R.layout σ)

/-- Each part has a stage, which counts before the measure. -/
abbrev Parts := List (Nat × Region C)

def Keeps (strict : Bool) (parts : C.Parts) : Prop := ∀ X ∈ parts, ∀ p, R.layout.isPosition p → X.2.has p → R.game.Held strict p

/-- The game has ended well for the player to move, or that player has an option that passes the test. -/
def ahead (strict : Bool) (q : Spot σ) (test : Spot σ → Rough) : Rough :=
  (C.result q (endsAhead strict)).or ((C.result q Option.isNone).and (C.someOption q test))

def closed (strict : Bool) (parts : C.Parts) (falls : Nat → Spot σ → Nat → Spot σ → Rough) : Rough := .all parts fun X =>
  (C.somePosition.all fun p => (X.2.rough p).implies (C.result p fun end' => end'.isNone || endsHeld strict end')).and <|
    C.somePosition.all fun p => C.somePosition.all fun q => (((X.2.rough p).and (C.result p Option.isNone)).and (C.moves p q)).implies <|
      C.ahead strict q fun r => .any parts fun Y => (Y.2.rough r).and (falls Y.1 r X.1 p)

def Closed (strict : Bool) (parts : C.Parts) (Falls : Nat → Situation → Nat → Situation → Prop) : Prop :=
  ∀ X ∈ parts, ∀ p, R.layout.isPosition p → X.2.has p → (R.result p = none ∨ endsHeld strict (R.result p) = true) ∧
    (R.result p = none → ∀ q, R.move p q → endsAhead strict (R.result q) = true ∨
      R.result q = none ∧ ∃ r, R.move q r ∧ ∃ Y ∈ parts, Y.2.has r ∧ Falls Y.1 r X.1 p)

def descends (D : Descent C) : Rough := C.somePosition.all fun p => C.somePosition.all fun q =>
  ((C.result p Option.isNone).and (C.moves p q)).implies (D.rough q p)

variable {C}

theorem goesOn_sound (h : C.At w s p) (hp : R.layout.isPosition p) : Between w (C.result s Option.isNone) (R.result p = none) :=
  (result_sound h hp _).iff Option.isNone_iff_eq_none

theorem ahead_sound {T : Situation → Prop} (h : C.At w s q) (hq : R.layout.isPosition q)
    (k : ∀ v, w ⊑ v → ∀ t r, R.move q r → C.At v t r → Between v (test t) (T r)) :
    Between w (C.ahead strict s test) (endsAhead strict (R.result q) = true ∨ R.result q = none ∧ ∃ r, R.move q r ∧ T r) :=
  (result_sound h hq _).or ((goesOn_sound h hq).and (someOption_sound h hq _ _ k))

theorem closed_sound {F : Nat → Situation → Nat → Situation → Prop}
    (k : ∀ v i t r j s p, C.At v t r → C.At v s p → R.layout.isPosition r → R.layout.isPosition p → Between v (falls i t j s) (F i r j p)) :
    Between w (C.closed strict parts falls) (C.Closed strict parts F) := by
  refine (Between.all fun X _ => (somePosition_sound.all fun _ _ _ _ hp s => (X.2.sound s).implies (result_sound s hp _)).and <|
    somePosition_sound.all fun _ _ _ _ hp s => somePosition_sound.all fun _ g _ _ hq t =>
      (((X.2.sound (s.mono g)).and (goesOn_sound (s.mono g) hp)).and (moves_sound (s.mono g) t hp hq)).implies <|
        ahead_sound t hq fun _ g₁ _ _ m u => .any fun Y _ => (Y.2.sound u).and (k _ Y.1 _ _ X.1 _ _ u (s.mono (g.trans g₁)) m.2 hp)).iff ?_
  simp only [Bool.or_eq_true, Option.isNone_iff_eq_none]
  exact ⟨fun h X m p hp x => ⟨(h X m).1 p hp x, fun on q move => (h X m).2 p hp q move.2 ⟨⟨x, on⟩, move⟩⟩,
    fun h X m => ⟨fun p hp x => (h X m p hp x).1, fun p hp q _ ⟨⟨x, on⟩, move⟩ => (h X m p hp x).2 on q move⟩⟩

theorem Closed.loses {below : Nat × Situation → Nat × Situation → Prop} (h : C.Closed true parts F) (wf : WellFounded below)
    (falls : ∀ i r j p q, R.layout.isPosition p → R.result p = none → R.move p q → R.result q = none → R.move q r → F i r j p →
      below (i, r) (j, p)) : C.Keeps true parts := by
  suffices ∀ at' : Nat × Situation, ∀ X ∈ parts, X.1 = at'.1 → R.layout.isPosition at'.2 → X.2.has at'.2 → Loses R.game at'.2 from
    fun X m p => this (X.1, p) X m rfl
  intro at'
  induction at' using wf.induction with | _ at' ih
  obtain ⟨_, p⟩ := at'
  rintro X m rfl hp x
  obtain ⟨on | ended, answers⟩ := h X m p hp x
  · refine .forced on fun q move => (answers on q move).elim (R.game.ahead_of_end (strict := true)) fun ⟨still, r, reply, Y, n, y, f⟩ => ?_
    exact .move still reply (ih _ (falls _ _ _ _ _ hp on move still reply f) Y n rfl reply.2 y)
  · exact R.game.held_of_end ended

theorem cannotWin (parts : C.Parts) (plan) (ok : (C.closed false parts (fun _ _ _ _ => .const true) true 0).follows plan = true) :
    C.Keeps false parts := by
  have h := Between.decided (fun _ => closed_sound (F := fun _ _ _ _ => True) fun _ _ _ _ _ _ _ _ _ _ _ => .yes trivial) ok
  refine fun X m p hp x => not_wins_of_answers (g := R.game) (I := fun p => R.layout.isPosition p ∧ ∃ X ∈ parts, X.2.has p)
    (fun p ⟨hp, X, m, x⟩ => ?_) ⟨hp, X, m, x⟩
  have ⟨ends, answers⟩ := h X m p hp x
  refine ⟨fun (e : R.result p = _) => by simp [e, endsHeld] at ends, fun on q move => ?_⟩
  show R.result q ≠ _ ∧ (R.result q = _ → _)
  obtain ended | ⟨still, r, reply, Y, n, y, _⟩ := answers on q move
  · constructor <;> intro e <;> simp [e, endsAhead] at ended
  · exact ⟨by simp [still], fun _ => ⟨r, reply, reply.2, Y, n, y⟩⟩

/-- Where every move descends, the replies need no measure, and the automata read one position fewer. -/
theorem losesByMoves (D : Descent C) (parts : C.Parts) (plan)
    (ok : (((C.descends D).and (C.closed true parts fun _ _ _ _ => .const true)) true 0).follows plan = true) : C.Keeps true parts := by
  have ⟨falls, h⟩ := Between.decided (fun _ => .and
    (somePosition_sound.all fun _ _ _ _ hp s => somePosition_sound.all fun _ g _ _ hq t =>
      ((goesOn_sound (s.mono g) hp).and (moves_sound (s.mono g) t hp hq)).implies (D.sound t (s.mono g) hq hp))
    (closed_sound (F := fun _ _ _ _ => True) fun _ _ _ _ _ _ _ _ _ _ _ => .yes trivial)) ok
  exact h.loses (InvImage.wf Prod.snd D.wf.transGen) fun _ r _ p q hp on move still reply _ =>
    .tail (.single (falls q move.2 r reply.2 ⟨still, reply⟩)) (falls p hp q move.2 ⟨on, move⟩)

def staged (D : Descent C) (i : Nat) (r : Spot σ) (j : Nat) (p : Spot σ) : Rough :=
  (Rough.const (i.blt j)).or ((Rough.const (i.beq j)).and (D.rough r p))

theorem losesByRounds (D : Descent C) (parts : C.Parts) (plan) (ok : (C.closed true parts (staged D) true 0).follows plan = true) :
    C.Keeps true parts :=
  (Between.decided (fun _ => closed_sound (F := fun i r j p => i < j ∨ i = j ∧ D.Below r p) fun _ _ _ _ _ _ _ t s hr hp =>
    (Between.const.or (Between.const.and (D.sound t s hr hp))).iff (by simp)) ok).loses
      (Prod.lex Nat.lt_wfRel ⟨_, D.wf⟩).wf fun _ _ _ _ _ _ _ _ _ _ f => Prod.lex_def.2 f

theorem Keeps.nil : C.Keeps strict [] := nofun
theorem Keeps.append (a : C.Keeps strict l) (b : C.Keeps strict m) : C.Keeps strict (l ++ m) := List.forall_mem_append.2 ⟨a, b⟩

end Coding

/-- The invariants that have been checked. -/
structure Invariants {R : Rulebook} (C : Coding R.layout σ) where
  (losing safe : C.Parts) (loses : C.Keeps true losing) (cannotWin : C.Keeps false safe)

def Result.same (a b : Result) : Bool := match a, b with | .win, .win | .lose, .lose | .draw, .draw => true | _, _ => false

theorem Result.same_iff {a b : Result} : a.same b = true ↔ a = b := by cases a <;> cases b <;> simp [same]

namespace Invariants
variable {R : Rulebook} {C : Coding R.layout σ} (K : Invariants C)

def parts (strict : Bool) : C.Parts := bif strict then K.losing else K.losing ++ K.safe
def inside (strict : Bool) (p : Spot σ) : Rough := .any (K.parts strict) (·.2.rough p)
def held (strict : Bool) (p : Spot σ) : Rough := (C.result p (endsHeld strict)).or (K.inside strict p)
def ahead (strict : Bool) (p : Spot σ) : Rough := C.ahead strict p (K.inside strict)
def wins (p : Spot σ) : Rough := .within (K.ahead true p) (K.held false p).not
def losesAt (p : Spot σ) : Rough := .within (K.held true p) (K.ahead false p).not

def gives (p : Spot σ) : Result → Rough
  | .win => K.wins p | .lose => K.losesAt p | .draw => (K.wins p).not.and (K.losesAt p).not

/-- A question about a list of heaps or cells. -/
def lookUp (r : Result) (entries state : List Lin) (mover : Lin) : Rough := C.somePosition fun q =>
  ((C.scale.eq q.mover mover).and <| (C.scale.same q.state state).and <| C.list q.entries fun l =>
    match R.layout.collection with | .cells => C.scale.same l entries | .fixedHeaps => C.scale.sorts l entries | .heaps => .unknown).and
  (K.gives q r)

/-- Cells are read under each result that is not ruled out. -/
def positions : Guess View := fun k => C.somePosition fun p =>
  match R.layout.collection with
  | .cells => Guess.among [.win, .lose, .draw] (K.gives p) fun supposed => k (C.view p fun r => .const (r.same supposed))
  | _ => k (C.view p fun r => C.list p.entries fun l => K.lookUp r l p.state p.mover)

theorem keeps : ∀ strict, C.Keeps strict (K.parts strict)
  | true => K.loses
  | false => .append (fun X m p hp x w => Wins.not_loses w (K.loses X m p hp x)) K.cannotWin

theorem gives_sound (h : C.At w s p) (hp : R.layout.isPosition p) (r) : Between w (K.gives s r) (R.game.gives r p) := by
  have inside {v t q} (strict) (h : C.At v t q) : Between v (K.inside strict t) (∃ X ∈ K.parts strict, X.2.has q) := .any fun X _ => X.2.sound h
  have held (strict) : ∃ P, Between w (K.held strict s) P ∧ (P → R.game.Held strict p) :=
    ⟨_, (Coding.result_sound h hp _).or (inside strict h), (·.elim R.game.held_of_end fun ⟨X, m, x⟩ => K.keeps strict X m p hp x)⟩
  have ahead (strict) : ∃ P, Between w (K.ahead strict s) P ∧ (P → R.game.Ahead strict p) :=
    ⟨_, Coding.ahead_sound h hp fun _ _ _ _ _ => inside strict, (·.elim R.game.ahead_of_end fun ⟨on, q, move, X, m, x⟩ =>
      R.game.ahead_of_move on move (K.keeps strict X m q move.2 x))⟩
  have wins : Between w (K.wins s) (Wins R.game p) :=
    have ⟨_, a, yes⟩ := ahead true; have ⟨_, b, no⟩ := held false; .within a b.not yes fun w n => no n w
  have loses : Between w (K.losesAt s) (Loses R.game p) :=
    have ⟨_, a, yes⟩ := held true; have ⟨_, b, no⟩ := ahead false; .within a b.not yes fun l n => no n l
  cases r; exact wins; exact loses; exact wins.not.and loses.not

theorem lookUp_sound (hl : C.scale.Are w l p.entries) (hs : C.scale.Are w s p.state) (hm : C.scale.Is w m p.mover) :
    Between w (K.lookUp r l s m) (R.model.ask r p) := by
  refine (Coding.somePosition_sound _ (fun q => q = R.layout.tidy p ∧ R.game.gives r q) fun _ g _ q hq t =>
    .and (((Scale.eq_sound t.3 (hm.mono g)).and <| (Scale.same_sound t.2 (hs.mono g)).and <|
      C.list_sound t.1 _ (q.entries = R.layout.collection.tidy p.entries) fun _ g₁ _ a => ?_).iff ?_) (K.gives_sound t hq r)).iff
    ⟨fun ⟨_, h, e, g⟩ => by subst e; exact ⟨h, g⟩, fun ⟨h, g⟩ => ⟨_, h, rfl, g⟩⟩
  · have hl := hl.mono (g.trans g₁)
    cases R.layout.collection; exact Scale.same_sound a hl; exact Scale.sorts_sound a ⟨_, hl, .refl _⟩; exact .unknown
  · cases q; simp [Layout.tidy]; grind

theorem ask_cells (cells : R.layout.collection = .cells) : R.model.ask r p ↔ R.layout.isPosition p ∧ R.game.gives r p := by
  have : R.layout.tidy p = p := by rw [Layout.tidy, cells]; rfl
  show R.layout.isPosition (R.layout.tidy p) ∧ R.game.gives r (R.layout.tidy p) ↔ _
  rw [this]

theorem positions_sound : Offers w K.positions (fun v (V : View) p => V.Shows v (R.model.at p)) R.model.isPosition := by
  refine fun f P k => Coding.somePosition_sound _ _ fun v g s p hp h => ?_
  split
  next cells =>
    obtain ⟨z, only⟩ : ∃ z, ∀ r, R.game.gives r p ↔ r = z := by
      have := @Wins.not_loses R.game p
      by_cases a : Wins R.game p; exact ⟨.win, fun r => by cases r <;> simp_all [Game.gives, Draws]⟩
      by_cases b : Loses R.game p; exact ⟨.lose, fun r => by cases r <;> simp_all [Game.gives, Draws]⟩
      exact ⟨.draw, fun r => by cases r <;> simp_all [Game.gives, Draws]⟩
    exact Delivers.among (z := z) (by cases z <;> simp) ((K.gives_sound h hp z).iff (by simp [only])) _ _ fun u g₁ _ e =>
      k u (g.trans g₁) _ p hp <| Coding.view_sound (h.mono g₁) fun r => Between.const.iff <| by
        rw [Result.same_iff, ask_cells cells, only, e, and_iff_right hp]
  exact k v g _ p hp <| Coding.view_sound h fun _ => C.list_sound h.1 _ _ fun _ g _ l => K.lookUp_sound l (h.2.mono g) (h.3.mono g)

theorem prove {V : View} (asks : ∀ w, V.Shows w R.model) (c : Expr .prop) (plan)
    (ok : (c.rough K.positions V [] true 0).follows plan = true) : c.den R.model [] [] :=
  Between.decided (fun w => c.rough_sound (M := R.model) (p := R.model.here) (fun _ => K.positions_sound) (asks w) .nil) ok

end Invariants
