/-! ### Going through the options of a position -/

/-- A check that reads hints, given the place of the next one. -/
abbrev Reader := Nat → Bool
def Reader.Ok (k : Reader) : Prop := ∃ i, k i = true

/-- If `f` passes, then `P` holds and what follows `f` passes. -/
def Shows (f : Reader → Reader) (P : Prop) : Prop := ∀ k, Reader.Ok (f k) → P ∧ k.Ok

theorem Shows.mono (h : Shows f P) (i : P → Q) : Shows f Q := fun k o => (h k o).imp_left i

def walk (l : List α) (f : α → Reader → Reader) (k : Reader) : Reader := List.rec k (fun a _ ih => f a ih) l

theorem walk_shows {l : List α} {P : α → Prop} (h : ∀ a ∈ l, Shows (f a) (P a)) : Shows (walk l f) (∀ a ∈ l, P a) := by
  induction l with
  | nil => exact fun _ o => ⟨nofun, o⟩
  | cons a l ih =>
    rw [List.forall_mem_cons] at h ⊢
    exact fun _ o => have ⟨p, o⟩ := h.1 _ o; (ih h.2 _ o).imp_left (⟨p, ·⟩)

def eachPick (n : Nat) : Runs → (List Nat → Runs → Reader → Reader) → Reader → Reader :=
  Nat.rec (fun r f => f [] r) (fun _ ih r f => walk r.sizes fun s => ih (r.remove s) fun old => f (s :: old)) n

theorem eachPick_shows {P : List Int → List Int → Prop} (h : ∀ old r, Shows (f old r) (P (ints old) r.view)) :
    Shows (eachPick n r f) (∀ old rest, old.length = n → r.view.Perm (old ++ rest) → ∃ l, l.Perm rest ∧ P old l) := by
  induction n generalizing r f P with
  | zero => exact (h [] r).mono fun p old rest l e => by cases List.eq_nil_of_length_eq_zero l; exact ⟨_, e, p⟩
  | succ n ih =>
    refine (walk_shows fun s _ => ih (r := r.remove s) (P := fun old => P (s :: old)) fun old => h (s :: old)).mono ?_
    rintro all (_ | ⟨x, old⟩) rest l e
    · cases l
    · obtain ⟨s, m, rfl⟩ := Runs.mem_view.1 (e.mem_iff.2 (.head _))
      exact all s m old rest (Nat.succ.inj l) ((Runs.view_remove m).symm.trans e).cons_inv

def digits (base n : Nat) : Nat → List Nat :=
  Nat.rec (fun _ => []) (fun _ ih d => force (d.mod base) (· :: ih (d.div base))) n

inductive Status | won | lost | on

namespace Rules
variable (R : Rules)

/-- Passes on the globals and the state variables. Where there are none, equal heaps make equal terms. -/
def around (r : Runs) (k : List (Option Int) → List Int → α) : α :=
  Bool.rec (Bool.rec (k [] []) (k [] r.view) R.shape.ordered)
    (k (known (globalsOf r.view)) (Bool.rec [] r.view R.shape.ordered)) R.globals

theorem around_eq : R.around r k = k (known (R.scope r.view)) (bif R.shape.ordered then r.view else []) := by
  unfold around scope; cases R.globals <;> cases R.shape.ordered <;> rfl

def anyLine (U : List (Option Int)) (E : List Int) (lines : List (Expr .prop)) : Option Bool :=
  List.rec (some false) (fun c _ ih =>
    andThen (branch (match R.shape with | .state k _ => E.length.beq k | _ => true) (c.plain U (known E)) none)
      fun b => branch b (some true) ih) lines

theorem anyLine_sound : Gives (R.anyLine (known (R.scope p)) (bif R.shape.ordered then p else []) lines)
    (· = true ↔ anyOf (R.line p) lines) := by
  simp only [anyOf_iff]
  induction lines with
  | nil => exact .some (by simp)
  | cons c l ih =>
    refine Gives.bind (P := (· = true ↔ R.line p c)) (.branch (fun n => ?_) fun _ => .none) fun b e =>
      .branch (fun y => .some (by simp [e.1 y])) fun n => ih.mono (by simp [mt e.2 n])
    refine (c.plain_sound (knows_known _) (knows_known _)).mono fun _ e => e.trans ?_
    unfold line; revert n; cases R.shape <;> simp +contextual [Shape.ordered]

def statusIn (U : List (Option Int)) (E : List Int) : Option Status :=
  andThen (R.anyLine U E R.won) fun w => branch w (some .won) <|
    andThen (R.anyLine U E R.lost) fun l => branch l (some .lost) (some .on)

/-- Checks `won`, `lost` or `on`, according to the endings. -/
def byStatus (r : Runs) (won lost on : Bool) : Bool := passes (R.around r R.statusIn) (Status.rec won lost on)

theorem byStatus_sound (h : R.byStatus r w l o = true) : R.game.won r.view ∧ w = true ∨
    Loses R.game r.view ∧ l = true ∨ R.game.goesOn r.view ∧ o = true := by
  obtain ⟨s, e, h⟩ := passes_eq.1 h
  rw [around_eq] at e
  revert h; revert s; show Gives _ _
  exact R.anyLine_sound.bind fun _ a => .branch (fun y => .some fun h => .inl ⟨a.1 y, h⟩) fun n =>
    R.anyLine_sound.bind fun _ b => .branch (fun y => .some fun h => .inr (.inl ⟨.over (mt a.2 n) (b.1 y), h⟩))
      fun m => .some fun h => .inr (.inr ⟨⟨mt a.2 n, mt b.2 m⟩, h⟩)

def eachResult (U : List (Option Int)) (t : Tail) (old : List Int) (rest : Runs) (f : Runs → Reader → Reader) (k : Reader) :
    Reader :=
  Option.rec (fun _ => false) (fun l => walk l (fun new => f (Runs.put R.shape new rest)) k) (t.run R.shape U (known old) [])

theorem eachResult_shows {P : Position → Prop} (h : ∀ q, Shows (f q) (P q.view)) :
    Shows (R.eachResult (known G) t old rest f)
      (∀ new, t.den G new old → R.shape.allows new → ∃ q, R.shape.same q (R.shape.tidy new ++ rest.view) ∧ P q) := by
  have sound := t.run_sound (s := R.shape) (found := []) (knows_known G) (knows_known old)
  unfold eachResult
  cases e : t.run R.shape (known G) (known old) [] with
  | none => exact fun _ ⟨_, h⟩ => nomatch h
  | some l =>
    exact (walk_shows fun new _ => h (Runs.put R.shape new rest)).mono fun all new d ok =>
      ⟨_, (Runs.view_put _).trans (by rw [ok.ints_nats]; exact Shape.same_refl ..), all _ ((sound l e).2 new d ok)⟩

def eachOption (r : Runs) (f : Runs → Reader → Reader) : Reader → Reader :=
  R.around r fun U E => walk R.moves fun m =>
    branch R.shape.ordered (R.eachResult U m.2 E .nil f) (eachPick m.1 r fun old rest => R.eachResult U m.2 (ints old) rest f)

theorem eachOption_shows {P : Position → Prop} (h : ∀ q, Shows (f q) (P q.view)) :
    Shows (R.eachOption r f) (∀ q, R.game.move r.view q → ∃ q', R.shape.same q' q ∧ P q') := by
  rw [eachOption, around_eq]
  refine (walk_shows (P := fun m => ∀ old new rest, R.shape.splits r.view old rest → old.length = m.1 →
    m.2.den (R.scope r.view) new old → R.shape.allows new → ∃ q, R.shape.same q (R.shape.tidy new ++ rest) ∧ P q)
    fun m _ => ?_).mono fun all q move => ?_
  · unfold Shape.splits
    cases o : R.shape.ordered
    · refine (eachPick_shows (P := fun old rest => ∀ new, m.2.den (R.scope r.view) new old → R.shape.allows new →
        ∃ q, R.shape.same q (R.shape.tidy new ++ rest) ∧ P q) fun _ _ => R.eachResult_shows h).mono ?_
      intro all old new rest s n d ok
      have ⟨l, e, p⟩ := all old rest n s
      have ⟨q, s, p⟩ := p new d ok
      exact ⟨q, s.trans (by rw [Shape.same, o]; exact e.append_left _), p⟩
    · exact (R.eachResult_shows h).mono fun all _ new _ ⟨a, b⟩ _ d => by subst a b; exact all new d
  · obtain ⟨old, new, rest, s, rule, ok, e⟩ := R.move_iff.1 move
    simp only [Rules.rule, anyOf_iff, named_iff] at rule
    obtain ⟨m, hm, n, d⟩ := rule
    have ⟨q', s, p⟩ := all m hm old new rest s n d ok
    exact ⟨q', s.trans e.symm, p⟩

/-- What the move in a hint takes and leaves. The digits are its line, its heaps, and its variables. -/
def hinted (base hint : Nat) (U : List (Option Int)) (E : List Int) : Option (List Nat × List Nat) :=
  andThen (force (hint.mod base) (R.moves[·]?)) fun m =>
    let taken := branch R.shape.ordered 0 m.1
    let old := digits base taken (hint.div base)
    let E := branch R.shape.ordered E (ints old)
    branch (E.length.beq m.1)
      (andThen (m.2.follow R.shape U base (known E) (hint.div (base.pow taken.succ))) fun new => some (old, new)) none

def play (base : Nat) (r : Runs) (hint : Nat) : Option Runs :=
  force hint fun hint => andThen (R.around r (R.hinted base hint)) <| Prod.rec fun old new =>
    andThen (Bool.rec (Runs.take old r) (some .nil) R.shape.ordered) fun rest => some (Runs.put R.shape new rest)

theorem play_sound : Gives (R.play base r hint) fun q => R.game.move r.view q.view := by
  rw [play, force_eq, around_eq]
  refine Gives.bind (P := fun x => ∃ new, R.rule r.view (bif R.shape.ordered then r.view else ints x.1) new ∧
    R.shape.allows new ∧ ints x.2 = R.shape.tidy new) ?_ fun ⟨old, _⟩ ⟨new, rule, ok, e⟩ => ?_
  · rw [hinted, force_eq]
    refine Gives.bind (fun _ => List.mem_of_getElem?) fun m hm => .branch (fun n => ?_) fun _ => .none
    refine (m.2.follow_sound (knows_known _) (knows_known _)).bind fun _ ⟨new, d, ok⟩ => .some ⟨new, ?_, ok⟩
    refine anyOf_iff.2 ⟨m, hm, named_iff.2 ?_⟩
    revert n d; cases R.shape.ordered <;> exact fun n d => ⟨Nat.eq_of_beq_eq_true n, d⟩
  · refine Gives.bind (P := fun rest => R.shape.splits r.view (bif R.shape.ordered then r.view else ints old) rest.view) ?_
      fun rest s => .some (R.move_iff.2 ⟨_, new, _, s, rule, ok, e ▸ Runs.view_put _⟩)
    unfold Shape.splits; cases R.shape.ordered; exact Runs.take_sound; exact .some ⟨rfl, rfl⟩

end Rules
