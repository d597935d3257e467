/-! ### Making the moves of a rulebook -/

/-- The value of a part of the rules. -/
def Expr.on (e : Expr t) (p : Situation) (V : List (Option Int)) : Option t.val := e.runIn .none (nth [] none) (some p) V

theorem Expr.on_sound (e : Expr t) (h : Knows V E) : Gives (e.on p V) (t.means (e.in p E)) :=
  e.runIn_sound Oracle.none_sound .nil (.some rfl) h

def sameInts (a : List Int) : List Int → Bool :=
  List.rec (List.rec true fun _ _ _ => false) (fun x _ ih => List.rec false fun y l _ => both (Cmp.run .eq x y) (ih l)) a

theorem eq_of_sameInts (h : sameInts a b = true) : a = b := by
  induction a generalizing b with
  | nil => cases b; rfl; cases h
  | cons x a ih =>
    rcases b with _ | ⟨y, b⟩
    · cases h
    · have ⟨head, tail⟩ := both_iff.1 (show both (Cmp.run .eq x y) (sameInts a b) = true from h)
      rw [show x = y from (Cmp.run_sound .eq).1 head, ih tail]

def Situation.same (p q : Situation) : Bool :=
  both (sameInts p.entries q.entries) (both (sameInts p.state q.state) (Cmp.run .eq p.mover q.mover))

theorem Situation.eq_of_same {p q : Situation} (h : p.same q = true) : p = q := by
  cases p; cases q
  simp only [same, both_iff, Cmp.run_sound] at h
  rw [eq_of_sameInts h.1, eq_of_sameInts h.2.1, show _ = _ from h.2.2]

def lengthOf (l : List α) : Nat := List.rec .zero (fun _ _ ih => ih.succ) l
@[simp] theorem lengthOf_eq {l : List α} : lengthOf l = l.length := by induction l with | nil => rfl | cons _ _ ih => exact congrArg Nat.succ ih

def collect (f : α → Option β) (l : List α) : Option (List β) :=
  List.rec (some []) (fun a _ ih => andThen (f a) fun b => andThen ih fun l => some (b :: l)) l

theorem collect_sound {f : α → Option β} {F : α → β} (h : ∀ a, Gives (f a) (· = F a)) : Gives (collect f l) (· = l.map F) := by
  induction l with
  | nil => exact .some rfl
  | cons a l ih => exact (h a).bind fun _ x => ih.bind fun _ y => .some (by rw [x, y]; rfl)

def insertInt (x : Int) (l : List Int) : List Int :=
  List.rec [x] (fun y rest ih => branch (leInt x y) (x :: y :: rest) (y :: ih)) l

def sortInts (l : List Int) : List Int := List.rec [] (fun x _ ih => insertInt x ih) l

theorem sortInts_eq : sortInts l = sorted l := by
  have insert (x l) : (insertInt x l).Perm (x :: l) ∧ (l.Pairwise (· ≤ ·) → (insertInt x l).Pairwise (· ≤ ·)) := by
    induction l with
    | nil => exact ⟨.refl _, fun _ => List.pairwise_singleton ..⟩
    | cons y l ih =>
      rw [show insertInt x (y :: l) = branch (leInt x y) (x :: y :: l) (y :: insertInt x l) from rfl]
      simp only [branch_eq, leInt_eq]
      split
      · exact ⟨.refl _, fun h => h.cons (List.forall_mem_cons.2 ⟨‹_›, fun _ m => Int.le_trans ‹_› (List.rel_of_pairwise_cons h m)⟩)⟩
      · refine ⟨(ih.1.cons y).trans (.swap ..), fun h => (ih.2 h.of_cons).cons fun z m => ?_⟩
        exact (List.mem_cons.1 (ih.1.mem_iff.1 m)).elim (by omega) (List.rel_of_pairwise_cons h)
  have sort : (sortInts l).Perm l ∧ (sortInts l).Pairwise (· ≤ ·) := by
    induction l with
    | nil => exact ⟨.refl _, .nil⟩
    | cons x l ih => exact ⟨(insert ..).1.trans (ih.1.cons x), (insert ..).2 ih.2⟩
  exact (sort.1.trans (l.mergeSort_perm _).symm).eq_of_pairwise (fun _ _ _ _ => Int.le_antisymm) sort.2
    ((l.pairwise_mergeSort (by simp; omega) (by simp; omega)).imp of_decide_eq_true)

def Collection.run (c : Collection) (l : List Int) : List Int := Collection.rec l (sortInts l) (sortInts (Winproof.heaps l)) c

theorem Collection.run_eq (c : Collection) : c.run l = c.tidy l := by cases c <;> simp only [run, tidy, sortInts_eq]

def rewrite (changes : List (Int × Option Int)) (cells : List Int) : Nat → List Int :=
  List.rec (fun _ => []) (fun x _ ih i => force i fun i =>
    Option.rec (x :: ih i.succ) (Option.rec (ih i.succ) (· :: ih i.succ)) (changes.lookup (.ofNat i))) cells

def writable (changes : List (Int × Option Int)) (n : Nat) : Bool :=
  (changes.map (·.1)).Nodup ∧ ∀ change ∈ changes, 1 ≤ change.1 ∧ change.1 ≤ n

def writeCells (cells : List Int) (changes : List (Int × Option Int)) : List Int :=
  branch (force (lengthOf cells) (writable changes)) (rewrite changes cells 1) [-1]

theorem writeCells_eq : writeCells cells changes = write cells changes := by
  have same (i) : rewrite changes cells i = (cells.zipIdx i).filterMap fun (old, i) => (changes.lookup (i : Int)).getD (some old) := by
    induction cells generalizing i with
    | nil => rfl
    | cons x l ih =>
      rw [List.zipIdx_cons, List.filterMap_cons, ← ih]
      simp only [rewrite, force_eq]
      rcases e : changes.lookup (i : Int) with _ | _ | _ <;> simp only [Int.ofNat_eq_natCast, e] <;> rfl
  simp only [writeCells, write, branch_eq, force_eq, writable, lengthOf_eq, decide_eq_true_eq, same]

def Change.run (c : Collection) (p : Situation) (left : List Int) (V : List (Option Int)) (change : Change) : Option (List Int) := by
  induction change with
  | keep => exact some p.entries
  | write changes =>
    exact andThen (collect (Prod.rec fun place value => andThen (place.on p V) fun i =>
      Option.rec (some (i, none)) (fun v => andThen (v.on p V) fun v => some (i, some v)) value) changes) fun l => some (writeCells p.entries l)
  | each v => exact collect (fun i => v.on p (some i :: V)) (Span.interval 1 (lengthOf p.entries)).list
  | eachSquare rows columns v =>
    exact andThen (collect (fun r => collect (fun c => v.on p (some c :: some r :: V)) (Span.interval 1 columns).list)
      (Span.interval 1 rows).list) fun l => some l.flatten
  | replace new => exact andThen (new.on p V) fun l => some (c.run (l ++ left))

theorem Change.run_sound (change : Change) (h : Knows V E) : Gives (change.run c p left V) (· = change.den c p left E) := by
  cases change with
  | keep => exact .some rfl
  | write changes =>
    refine (collect_sound fun ⟨place, value⟩ => ?_).bind fun _ e => .some (writeCells_eq.trans (congrArg _ e))
    refine (place.on_sound h).bind fun _ i => ?_
    cases value with
    | none => exact .some (by rw [i]; rfl)
    | some v => exact (v.on_sound h).bind fun _ v => .some (by rw [i, v]; rfl)
  | each v => exact (collect_sound fun i => v.on_sound (h.cons i)).mono fun _ e => by rw [e, Span.list_interval, lengthOf_eq]; rfl
  | eachSquare rows columns v =>
    exact (collect_sound fun r => collect_sound fun c => v.on_sound ((h.cons r).cons c)).bind fun _ e =>
      .some (by rw [e, Span.list_interval, Span.list_interval]; rfl)
  | replace new => exact (new.on_sound h).bind fun _ e => .some (by rw [e, Collection.run_eq]; rfl)

namespace Layout
variable (L : Layout)

def allows (x : Int) : Bool := both (leInt L.least x) (L.most.all (leInt x ·))

theorem allows_iff : L.allows x = true ↔ L.admits x := by unfold allows admits; cases L.most <;> simp

def allowsMover (m : Int) : Bool := m == 1 || L.turns && m == 2

def test (p : Situation) : Option Bool :=
  branch (both (Option.rec true (lengthOf p.entries).beq L.size) <| both (every p.entries L.allows) <|
      both ((lengthOf p.state).beq L.state) <| both (every p.state (leInt 0)) (forceInt p.mover L.allowsMover))
    (Option.rec (some true) (·.on p []) L.condition) (some false)

theorem test_sound : Gives (L.test p) (· = true ↔ L.isPosition p) := by
  have mover (m) : L.allowsMover m = true ↔ L.hasMover m := by unfold allowsMover hasMover; cases L.turns <;> simp
  have length : Option.rec true p.entries.length.beq L.size = true ↔ ∀ n, L.size = some n → p.entries.length = n := by
    cases L.size <;> simp
  rw [isPosition_iff]
  refine .branch (fun h => ?_) fun h => .some (iff_of_false nofun fun ⟨a, b, c, d, _, e⟩ => h ?_)
    <;> simp only [both_iff, every_eq, lengthOf_eq, length, allows_iff, forceInt_eq, mover, Nat.beq_eq, leInt_eq] at h ⊢
  · obtain ⟨a, b, c, d, e⟩ := h
    rw [and_iff_right a, and_iff_right b, and_iff_right c, and_iff_right d, and_iff_left e]
    cases L.condition with
    | none => exact .some (by simp)
    | some c => exact (c.on_sound (E := []) .nil).mono fun _ e => e.trans (by simp)
  · exact ⟨a, b, c, d, e⟩

/-- The situation that a move leaves, if it is a position. -/
def leave (p : Situation) (left : List Int) (V : List (Option Int)) (change : Change) (state : Expr .list) : Option (Option Situation) :=
  andThen (change.run L.collection p left V) fun entries => andThen (state.on p V) fun state => forceInt (L.pass p) fun mover =>
    andThen (L.test ⟨entries, state, mover⟩) fun ok => some (branch ok (some ⟨entries, state, mover⟩) none)

theorem leave_sound {state} (h : Knows V E) : Gives (L.leave p left V change state) fun o =>
    ∀ q, o = some q ↔ (Step.result change state).den L p q left E ∧ L.isPosition q := by
  refine (change.run_sound h).bind fun _ a => (state.on_sound h).bind fun _ b => ?_
  rw [forceInt_eq, a, b]
  refine L.test_sound.bind fun ok e => .some fun q => ?_
  refine Iff.trans ?_ (and_congr_right fun (is : q = _) => is ▸ e)
  cases ok <;> simp [Step.den, eq_comm]

end Layout

/-- Passes a growing list through `f x`, for each `x`. -/
def addAll (f : α → List β → Option (List β)) (l : List α) : List β → Option (List β) :=
  List.rec some (fun x _ ih found => andThen (f x found) ih) l

/-- `f` adds to a list exactly the things that satisfy `P`. -/
def Adds (f : List β → Option (List β)) (P : β → Prop) : Prop := ∀ found, Gives (f found) fun out => ∀ q, q ∈ out ↔ q ∈ found ∨ P q

theorem Adds.iff {P Q : β → Prop} (h : Adds f P) (same : ∀ q, P q ↔ Q q) : Adds f Q := by
  rwa [← funext fun q => propext (same q)]

theorem Adds.addAll {f : α → List β → Option (List β)} {P : α → β → Prop} (h : ∀ x, Adds (f x) (P x)) :
    Adds (addAll f l) fun q => ∃ x ∈ l, P x q := by
  induction l with
  | nil => exact fun _ => .some (by simp)
  | cons x l ih => exact fun _ => (h x _).bind fun _ a => (ih _).mono fun _ b q => by simp [a q, b q, or_assoc]

def Span.item (s : Span) (i : Nat) : Option Int :=
  Span.rec (fun lo hi => forceInt (lo.add (.ofNat i)) fun x => branch (leInt x hi) (some x) none) (·[i]?) s

theorem Span.item_sound (s : Span) : Gives (s.item i) (· ∈ s.list) := by
  cases s with
  | listed l => exact fun _ => List.mem_of_getElem?
  | interval lo hi =>
    simp only [item, forceInt_eq, list_interval, mem_range]
    exact .branch (fun h => .some ⟨show lo ≤ lo + (i : Int) by omega, leInt_eq.1 h⟩) fun _ => .none

namespace Step
variable (L : Layout) (p : Situation)

/-- Adds every position that the move can leave to the front of a list. -/
def run (s : Step) : List Int → List (Option Int) → List Situation → Option (List Situation) := by
  induction s with
  | heap _ rest => exact fun left V => addAll (fun x => rest (left.erase x) (some x :: V)) left.eraseDups
  | pick r _ rest => exact fun left V found => andThen (r.on p V) fun span => addAll (fun x => rest left (some x :: V)) span.list found
  | guard c _ rest => exact fun left V found => andThen (c.on p V) fun b => branch b (rest left V found) (some found)
  | result change state =>
    exact fun left V found => andThen (L.leave p left V change state) (Option.rec (some found) fun q => some (q :: found))

/-- What the move leaves when each digit of a hint is the place of a variable's value in its range. -/
def follow (base : Nat) (s : Step) : List Int → List (Option Int) → Nat → Option Situation := by
  induction s with
  | heap _ rest =>
    exact fun left V hint => andThen (force (hint.mod base) (left[·]?)) fun x => rest (left.erase x) (some x :: V) (hint.div base)
  | pick r _ rest =>
    exact fun left V hint => andThen (r.on p V) fun span => andThen (force (hint.mod base) span.item) fun x =>
      rest left (some x :: V) (hint.div base)
  | guard c _ rest => exact fun left V hint => andThen (c.on p V) fun b => branch b (rest left V hint) none
  | result change state => exact fun left V _ => andThen (L.leave p left V change state) id

variable {L p}

theorem run_sound (s : Step) (h : Knows V E) : Adds (s.run L p left V) fun q => s.den L p q left E ∧ L.isPosition q := by
  have pull {l : List Int} {P : Int → Prop} {Q} : (∃ x ∈ l, P x ∧ Q) ↔ (∃ x ∈ l, P x) ∧ Q := by simp [← and_assoc]
  induction s generalizing left V E with
  | heap rest ih => exact (Adds.addAll fun x => ih (h.cons x)).iff fun q => pull.trans (by simp only [List.mem_eraseDups]; rfl)
  | pick r rest ih =>
    exact fun _ => (r.on_sound h).bind fun _ e => (Adds.addAll fun x => ih (h.cons x)).iff (fun q => pull.trans (by rw [e]; rfl)) _
  | guard c rest ih =>
    exact fun _ => (c.on_sound h).bind fun _ e => .branch (fun y => (ih h).iff (fun q => by simp [den, e.1 y]) _)
      fun n => .some (by simp [den, mt e.2 n])
  | result change state =>
    refine fun _ => (L.leave_sound h).bind fun o e => ?_
    cases o <;> exact .some fun q => by simp [← e q, eq_comm, or_comm]

theorem follow_sound (s : Step) (h : Knows V E) :
    Gives (s.follow L p base left V hint) fun q => s.den L p q left E ∧ L.isPosition q := by
  induction s generalizing left V E hint with
  | heap rest ih =>
    exact Gives.bind (fun _ e => List.mem_of_getElem? (force_eq.symm.trans e)) fun x m =>
      (ih (h.cons x)).mono fun _ => And.imp_left (⟨x, m, ·⟩)
  | pick r rest ih =>
    refine (r.on_sound h).bind fun span e => ?_
    rw [force_eq]
    exact span.item_sound.bind fun x m => (ih (h.cons x)).mono fun _ => And.imp_left (⟨x, (show span.list = _ from e) ▸ m, ·⟩)
  | guard c rest ih =>
    exact (c.on_sound h).bind fun _ e => .branch (fun y => (ih h).mono fun _ => And.imp_left (⟨e.1 y, ·⟩)) fun _ => .none
  | result change state => exact (L.leave_sound h).bind fun _ e q => (e q).1

end Step

def runEndings (p : Situation) (otherwise : Option (Option Result)) (lines : List (Expr .prop × Ending)) : Option (Option Result) :=
  List.rec otherwise (fun line _ ih => andThen (line.1.on p []) fun b => branch b (some (some (line.2.den p))) ih) lines

theorem runEndings_sound (h : Gives o (· = r)) : Gives (runEndings p o lines) (· = firstEnding p r lines) := by
  induction lines with
  | nil => exact h
  | cons line lines ih =>
    exact (line.1.on_sound (E := []) .nil).bind fun _ e => .branch (fun y => .some (if_pos (e.1 y)).symm)
      fun n => ih.mono fun _ is => is.trans (if_neg (mt e.2 n)).symm

namespace Rulebook
variable (R : Rulebook)

def options (p : Situation) : Option (List Situation) := addAll (fun m => m.run R.layout p p.entries []) R.moves []

theorem options_sound : Gives (R.options p) fun l => ∀ q, q ∈ l ↔ R.game.move p q :=
  (Adds.addAll (fun m : Step => m.run_sound (E := []) .nil) []).mono fun _ h q => (h q).trans (by simp [game, move, ← and_assoc])

/-- The first digit of a hint is the line of the move. -/
def play (base : Nat) (p : Situation) (hint : Nat) : Option Situation :=
  andThen (force (hint.mod base) (R.moves[·]?)) fun m => force (hint.div base) (m.follow R.layout p base p.entries [])

theorem play_sound : Gives (R.play base p hint) (R.game.move p) := by
  simp only [play, force_eq]
  exact Gives.bind (fun _ => List.mem_of_getElem?) fun m mem =>
    (m.follow_sound (E := []) .nil).mono fun _ => And.imp_left (anyOf_iff.2 ⟨m, mem, ·⟩)

/-- The result, given whether there is a move. That is not worked out where an ending applies. -/
def outcome (p : Situation) (canMove : Option Bool) : Option (Option Result) :=
  runEndings p (andThen canMove fun b => branch b (some none) (runEndings p (some (some (R.otherwise.den p))) R.stuck)) R.endings

theorem outcome_sound (h : Gives canMove (· = true ↔ ∃ q, R.game.move p q)) : Gives (R.outcome p canMove) (· = R.game.result p) :=
  runEndings_sound <| h.bind fun _ e => .branch (fun y => .some (if_pos (e.1 y)).symm)
    fun n => (runEndings_sound (.some rfl)).mono fun _ is => is.trans (if_neg (mt e.2 n)).symm

def canMove (p : Situation) : Option Bool := andThen (R.options p) fun l => some (!l.isEmpty)

theorem canMove_sound : Gives (R.canMove p) (· = true ↔ ∃ q, R.game.move p q) :=
  R.options_sound.bind fun l h => .some (by simp [← h, List.eq_nil_iff_forall_not_mem])

end Rulebook
