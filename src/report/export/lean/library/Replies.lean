/-! ### Checking the strategies and defences of a rulebook -/

/-- Row `i` is the position `keys[i]`, from which the player to move cannot win. In the first `losing` rows that player
loses, and replies lead to earlier rows. The hints of a row start at `firsts[i]`, one for each move.
A hint is 0 for a finished game, or else one more than a row and a reply that leads to it. -/
structure Replies where
  (rows losing base radix : Nat)
  (keys firsts hints : Table)
  /-- For each position that the theorems ask about: its row, if it has one, and its hint. -/
  asked : Index

def numerals (radix n : Nat) : Nat → List Int :=
  Nat.rec (fun _ => []) (fun _ ih key => force key fun key => force (key.mod radix) (.ofNat · :: ih (key.div radix))) n

namespace Replies
variable (R : Rulebook) (S : Replies)

/-- The digits of a key are the player to move, the state variables, the number of entries, and the entries. -/
def row (i : Nat) : Situation := force (S.keys.entry i) fun key => force (key.div (S.radix.pow R.layout.state.succ)) fun rest =>
  ⟨numerals S.radix (rest.mod S.radix) (rest.div S.radix), numerals S.radix R.layout.state (key.div S.radix), .ofNat (key.mod S.radix)⟩

def key (p : Situation) : Nat := (p.mover :: p.state ++ (p.entries.length : Int) :: p.entries).foldr (·.toNat + S.radix * ·) 0

def isRow (p : Situation) (bound j : Nat) : Bool := both (j.succ.ble bound) ((force j (S.row R)).same p)

/-- Whether the player to move has a reply to a row below `bound`, or has won, or has drawn if that will do. -/
def answers (drawWillDo : Bool) (bound : Nat) (q : Situation) (hint : Nat) : Bool :=
  Nat.rec (passes (R.outcome q (R.canMove q)) (Option.rec false (Result.rec true false drawWillDo)))
    (fun h _ => both (passes (R.outcome q (some true)) Option.isNone)
      (passes (R.play S.base q (h.div S.rows)) fun r => force (h.mod S.rows) (S.isRow R r bound))) hint

def checkRow (drawWillDo : Bool) (bound : Nat) (p : Situation) (first : Nat) : Bool :=
  passes (R.outcome p (R.canMove p)) <| Option.rec
    (passes (R.options p) fun l => List.rec (motive := fun _ => Nat → Bool) (fun _ => true)
      (fun q _ ih i => force i fun i => both (S.answers R drawWillDo bound q (S.hints.entry i)) (ih i.succ)) l first)
    (Result.rec false true drawWillDo)

def check (i : Nat) : Bool :=
  branch (S.losing.ble i) (S.checkRow R true S.rows (S.row R i) (S.firsts.entry i)) (S.checkRow R false i (S.row R i) (S.firsts.entry i))

def Answered (drawWillDo : Bool) (bound : Nat) (q : Situation) : Prop :=
  R.game.result q = some .win ∨ R.game.result q = some .draw ∧ drawWillDo = true ∨
    R.game.result q = none ∧ ∃ j < bound, R.game.move q (S.row R j)

variable {R S}

theorem isRow_sound (h : S.isRow R p bound j = true) : j < bound ∧ S.row R j = p := by
  simp only [isRow, both_iff, force_eq, Nat.ble_eq] at h
  exact h.imp_right Situation.eq_of_same

theorem answers_sound (h : S.answers R draw bound q hint = true) : S.Answered R draw bound q := by
  cases hint with
  | zero =>
    obtain ⟨_ | _ | _ | _, e, h⟩ := passes_eq.1 h <;> have e := (R.outcome_sound R.canMove_sound _ e).symm
    · cases h
    · exact .inl e
    · cases h
    · exact .inr (.inl ⟨e, h⟩)
  | succ n =>
    simp only [answers, both_iff, passes_eq, force_eq, Option.isNone_iff_eq_none] at h
    obtain ⟨⟨_, on, rfl⟩, r, e, is⟩ := h
    have move := R.play_sound r e
    have ⟨lt, is⟩ := isRow_sound is
    exact .inr (.inr ⟨(R.outcome_sound (.some (iff_of_true rfl ⟨r, move⟩)) _ on).symm, _, lt, is ▸ move⟩)

theorem checkRow_sound (h : S.checkRow R draw bound p first = true) : R.game.result p = some .lose ∨
    R.game.result p = some .draw ∧ draw = true ∨ R.game.result p = none ∧ ∀ q, R.game.move p q → S.Answered R draw bound q := by
  obtain ⟨_ | _ | _ | _, e, h⟩ := passes_eq.1 h <;> have e := (R.outcome_sound R.canMove_sound _ e).symm
  · obtain ⟨l, options, all⟩ := passes_eq.1 h
    refine .inr (.inr ⟨e, fun q m => ?_⟩)
    have m := (R.options_sound l options q).2 m
    clear options h
    clear h
    induction l generalizing first with
    | nil => cases m
    | cons x l ih =>
      have ⟨head, tail⟩ := both_iff.1 (force_eq.symm.trans all)
      exact (List.mem_cons.1 m).elim (· ▸ answers_sound head) (ih tail)
  · cases h
  · exact .inl e
  · exact .inr (.inl ⟨e, h⟩)

theorem Answered.wins (h : S.Answered R false bound q) (earlier : ∀ j < bound, Loses R.game (S.row R j)) : Wins R.game q := by
  obtain won | ⟨_, ⟨⟩⟩ | ⟨on, j, lt, m⟩ := h
  · exact .over won
  · exact .move on m (earlier j lt)

theorem Answered.safe (h : S.Answered R draw bound q) (le : bound ≤ S.rows) :
    R.game.result q ≠ some .lose ∧ (R.game.result q = none → ∃ r, R.game.move q r ∧ ∃ j < S.rows, S.row R j = r) := by
  obtain e | ⟨e, _⟩ | ⟨e, j, lt, m⟩ := h <;> rw [e]
  · exact ⟨nofun, nofun⟩
  · exact ⟨nofun, nofun⟩
  · exact ⟨nofun, fun _ => ⟨_, m, j, by omega, rfl⟩⟩

theorem loses (h : Below (S.check R) S.rows) (i : Nat) : i < S.rows → i < S.losing → Loses R.game (S.row R i) := by
  induction i using Nat.strongRecOn with | _ i ih
  intro lt losing
  have h := h i lt
  rw [check, branch_eq, if_neg (by simpa)] at h
  obtain lost | ⟨_, ⟨⟩⟩ | ⟨on, all⟩ := checkRow_sound h
  · exact .over lost
  · exact .forced on fun q m => (all q m).wins fun j hj => ih j hj (by omega) (by omega)

theorem not_wins (h : Below (S.check R) S.rows) : (∃ j < S.rows, S.row R j = p) → ¬ Wins R.game p := by
  refine not_wins_of_answers (I := fun p => ∃ j < S.rows, S.row R j = p) ?_
  rintro _ ⟨i, lt, rfl⟩
  obtain ⟨draw, bound, le, h⟩ : ∃ draw, ∃ bound ≤ S.rows, S.checkRow R draw bound (S.row R i) (S.firsts.entry i) = true := by
    have h := h i lt
    rw [check, branch_eq] at h
    split at h; exact ⟨_, _, Nat.le_refl _, h⟩; exact ⟨_, _, Nat.le_of_lt lt, h⟩
  obtain e | ⟨e, _⟩ | ⟨e, all⟩ := checkRow_sound h <;> rw [e]
  · exact ⟨nofun, nofun⟩
  · exact ⟨nofun, nofun⟩
  · exact ⟨nofun, fun _ q m => (all q m).safe le⟩

variable (R S)

def settle (r : Result) (p : Situation) (own hint : Nat) : Option Bool :=
  let loses := S.isRow R p (S.losing.min S.rows) own
  let cannotWin := S.isRow R p S.rows own
  let wins := S.answers R false (S.losing.min S.rows) p hint
  let cannotLose := S.answers R true S.rows p hint
  branch loses (some (r matches .lose)) <| match r with
    | .win => branch cannotWin (some false) (branch wins (some true) none)
    | .lose => branch cannotLose (some false) none
    | .draw => branch cannotWin (branch cannotLose (some true) none) (branch wins (some false) none)

def oracle : Oracle where
  ask r p :=
    let p : Situation := ⟨R.layout.collection.run p.entries, p.state, p.mover⟩
    andThen (R.layout.test p) fun ok => branch ok
      (force (S.asked.get (S.key p)) fun found => S.settle R r p (found.mod S.rows.succ) (found.div S.rows.succ)) (some false)

variable {R S}

theorem settle_sound (h : Below (S.check R) S.rows) : Gives (S.settle R r p own hint) (· = true ↔ R.game.gives r p) := by
  have early (j) (lt : j < S.losing.min S.rows) := loses h j (Nat.lt_min.1 lt).2 (Nat.lt_min.1 lt).1
  have cannotWin (c : S.isRow R p S.rows own = true) := not_wins h ⟨_, isRow_sound c⟩
  have wins (c : S.answers R false (S.losing.min S.rows) p hint = true) := (answers_sound c).wins early
  have cannotLose (c : S.answers R true S.rows p hint = true) : ¬ Loses R.game p := by
    have ⟨notLost, reply⟩ := (answers_sound c).safe (Nat.le_refl _)
    rintro (lost | ⟨on, all⟩)
    · exact notLost lost
    · exact (reply on).elim fun r m => not_wins h m.2 (all r m.1)
  refine .branch (fun c => .some ?_) fun _ => ?_
  · have lost : Loses R.game p := (isRow_sound c).2 ▸ early _ (isRow_sound c).1
    cases r <;> simp [Game.gives, Draws, lost, mt Wins.not_loses (not_not_intro lost)]
  cases r
  · exact .branch (fun c => .some (iff_of_false nofun (cannotWin c))) fun _ =>
      .branch (fun c => .some (iff_of_true rfl (wins c))) fun _ => .none
  · exact .branch (fun c => .some (iff_of_false nofun (cannotLose c))) fun _ => .none
  · exact .branch (fun c => .branch (fun d => .some (iff_of_true rfl ⟨cannotWin c, cannotLose d⟩)) fun _ => .none)
      fun _ => .branch (fun c => .some (iff_of_false nofun (·.1 (wins c)))) fun _ => .none

theorem sound (h : Below (S.check R) S.rows) : (S.oracle R).Sound R.model := by
  refine { ask := fun r p => ?_ }
  simp only [oracle, Collection.run_eq, force_eq]
  exact R.layout.test_sound.bind fun _ e => .branch
    (fun y => (settle_sound h).mono fun _ is => is.trans (and_iff_right (e.1 y)).symm)
    fun n => .some (iff_of_false nofun fun asked => n (e.2 asked.1))

end Replies
