/-! ### Rows of any length on tracks

The letter in each place is the value of its cell plus 1, and 0 past the end. -/

def Spelt (most : Nat) (vs : List Nat) (l : List Int) : Prop :=
  (∀ j, (letter vs j : Int) = l.getD j (-1) + 1) ∧ ∀ x ∈ l, 0 ≤ x ∧ x ≤ most

namespace Spelt

theorem inside (h : Spelt most vs l) (j) : (letter vs j = 0 ↔ l.length ≤ j) ∧ letter vs j ≤ most + 1 := by
  have e := h.1 j
  by_cases c : j < l.length
  · have := h.2 _ (List.getElem_mem c); simp [c] at e; omega
  · simp [c] at e; omega

theorem unique (a : Spelt most vs l) (b : Spelt most vs m) : l = m :=
  List.ext_getElem (by have := a.inside l.length; have := b.inside l.length; have := a.inside m.length; have := b.inside m.length; omega)
    fun j x y => by simpa [x, y] using (a.1 j).symm.trans (b.1 j)

theorem exists_row (h : ∀ j, letter vs j = 0 ∧ letter vs (j + 1) = 0 ∨ 1 ≤ letter vs j ∧ letter vs j ≤ most + 1) : ∃ l, Spelt most vs l := by
  have past (j) : width vs ≤ j → letter vs j = 0 := (fit_width vs).letter
  unfold Spelt
  generalize letter vs = f, width vs = n at h past
  induction n generalizing f with
  | zero => exact ⟨[], by simp [past], nofun⟩
  | succ n ih =>
    obtain ⟨zero, _⟩ | first := h 0
    · have zeros (j) : f j = 0 := by induction j with | zero => exact zero | succ j ih => have := h j; omega
      exact ⟨[], by simp [zeros], nofun⟩
    · have ⟨l, e, ok⟩ := ih (f <| · + 1) (h <| · + 1) fun j _ => past _ (by omega)
      exact ⟨(f 0 - 1) :: l, fun | 0 => by simp | j + 1 => e j, List.forall_mem_cons.2 ⟨by omega, ok⟩⟩

theorem exists_tracks {most n : Nat} (room : most + 1 < 2 ^ n) (ok : ∀ x ∈ l, 0 ≤ x ∧ x ≤ (most : Int)) : ∃ vs, vs.length = n ∧ Spelt most vs l := by
  refine ⟨(List.range n).map fun b => pack (l.map fun x => (x + 1).toNat.testBit b), by simp, fun j => ?_, ok⟩
  have bounds : -1 ≤ l.getD j (-1) ∧ l.getD j (-1) ≤ most := by
    by_cases c : j < l.length
    · have := ok _ (List.getElem_mem c); simp [c]; omega
    · simp [c]
  refine Eq.trans (congrArg Nat.cast (Nat.eq_of_testBit_eq (y := (l.getD j (-1) + 1).toNat) fun b => ?_)) (by omega)
  rw [testBit_letter]
  by_cases c : b < n
  · by_cases d : j < l.length <;> simp [c, d, testBit_pack]
  · rw [Nat.testBit_lt_two_pow (i := b) (Nat.lt_of_lt_of_le (by omega) (Nat.pow_le_pow_right (by decide) (Nat.le_of_not_lt c)))]; simp [c]

end Spelt

/-- The state that the cells lead to. -/
def Aut.along (A : Aut) (l : List Int) (q : Nat) : Nat := l.foldl (fun q x => A.step q (x + 1).toNat) q

def Aut.spells (A : Aut) (l : List Int) : Prop := A.final (A.along l 0) = true

def Rough.spells (A : Aut) (ts : List Nat) : Rough := branch (A.steady false) (fun _ _ => .atom (.given A) ts) .unknown

def OnTracks (most : Nat) (w : World) (ts : List Nat) (l : List Int) : Prop := ∃ vs, Tracks w ts vs ∧ Spelt most vs l

theorem OnTracks.spells (h : OnTracks most w ts l) (A : Aut) : Between w (.spells A ts) (A.spells l) := by
  obtain ⟨vs, ht, s⟩ := h
  unfold Rough.spells
  cases steady : A.steady false; exact .unknown
  refine .exact (b := fun _ => .atom _ _) fun v g => ?_
  have fit : Fit l.length vs := fun _ => Nat.lt_pow_two_of_testBit _ fun j le => by rw [← testBit_letter, (s.inside j).1.2 le]; simp
  show A.test _ = true ↔ A.final (List.foldl _ 0 l) = true
  rw [ht.map g, ← Aut.accepts_eq steady fit]
  conv => rhs; rw [← map_entry (l := l), map_range_one, List.foldl_map]
  simp only [entry_succ, ← s.1]; rfl

/-- A row of named values, the greatest of which is `most`. -/
def Layout.isRow (L : Layout) (most tracks : Nat) : Bool :=
  both (both L.size.isNone (L.least == 0)) (both (L.most == some most) (Nat.blt (most + 1) (2 ^ tracks)))

theorem Layout.row_iff {L : Layout} {most : Nat} (h : L.isRow most tracks = true) : L.hasEntries l ↔ ∀ x ∈ l, 0 ≤ x ∧ x ≤ (most : Int) := by
  simp only [isRow, both_iff, Option.isNone_iff_eq_none, beq_iff_eq] at h
  simp [hasEntries, admits, h]

def Rough.isRow (most : Nat) (ts : List Nat) : Rough := Guess.index.all fun j =>
  ((digit ts j 0).and (digit ts (j.plus 1 (.num 1)) 0)).or (.any (List.range (most + 1)) fun x => digit ts j (x + 1))

theorem Between.isRow (h : Tracks w ts vs) : Between w (.isRow most ts) (∃ l, Spelt most vs l) := by
  unfold Rough.isRow
  refine (Offers.index.all (P := fun j => (0 ≤ j ∧ letter vs j.toNat = 0) ∧ (0 ≤ j + 1 * 1 ∧ letter vs (j + 1 * 1).toNat = 0) ∨
      ∃ x ∈ List.range (most + 1), 0 ≤ j ∧ letter vs j.toNat = x + 1)
    fun _ g _ _ _ j => ((digit (h.mono g) j).and (digit (h.mono g) (j.plus 1 (.num 1)))).or (.any fun _ _ => digit (h.mono g) j)).iff
    ⟨fun h => Spelt.exists_row fun j => ?_, fun ⟨l, s⟩ j n => ?_⟩
  · obtain ⟨a, b⟩ | ⟨x, m, _, e⟩ := h j (by omega)
    · exact .inl ⟨a.2, b.2⟩
    · have := List.mem_range.1 m; have : letter vs j = _ := e; omega
  · have := s.inside j.toNat; have := s.inside (j + 1 * 1).toNat
    by_cases c : letter vs j.toNat = 0
    · exact .inl (by omega)
    · exact .inr ⟨letter vs j.toNat - 1, List.mem_range.2 (by omega), by omega⟩

def rowCoding (L : Layout) (most tracks few planes : Nat) (states : List (List Int)) (ok : L.isRow most tracks = true) : Coding L (List Nat) :=
  let S := indexScale few
  { scale := unary few planes
    states
    Holds := OnTracks most
    some := (Guess.tracks tracks).those (.isRow most)
    length ts := Guess.index.such fun n => (Rough.digit ts n 0).and (Guess.index fun j => (S.lt j n).and (.digit ts j 0)).not
    cell ts i := (Guess.cases (List.range (most + 2)) fun d =>
      (Rough.digit ts (i.plus 1 (.num (-1))) d).or ((Rough.const (d.beq 0)).and (S.lt i (.num 1)))).bind fun d =>
        forceInt (d - 1) fun x => .pure (.num x)
    mono h g := h.imp fun _ h => ⟨h.1.mono g, h.2⟩
    some_sound f P k := by
      refine ((Offers.tracks.those fun _ _ _ _ _ => .isRow) _ (fun vs => ∃ l, Spelt most vs l ∧ P l) fun v g _ _ ⟨_, l, s⟩ ts =>
        (k v g _ l ((L.row_iff ok).2 s.2) ⟨_, ts, s⟩).iff ⟨fun p => ⟨l, s, p⟩, fun ⟨_, t, p⟩ => t.unique s ▸ p⟩).iff
        ⟨fun ⟨_, _, l, s, p⟩ => ⟨l, (L.row_iff ok).2 s.2, p⟩, fun ⟨l, h, p⟩ => ?_⟩
      have ⟨vs, e, s⟩ := Spelt.exists_tracks (Nat.blt_eq ▸ (both_iff.1 (both_iff.1 ok).2).2) ((L.row_iff ok).1 h)
      exact ⟨vs, ⟨e, l, s⟩, l, s, p⟩
    length_sound {w ts l} := fun ⟨vs, ht, s⟩ => by
      refine Offers.index.such (fun _ g _ _ _ n => (Between.digit (ht.mono g) n).and (Offers.index _ _ fun _ g₁ _ _ _ j =>
        (Scale.lt_sound (S := S) j (n.mono g₁)).and (.digit (ht.mono (g.trans g₁)) j)).not) fun _ _ z _ ⟨last, least⟩ n => Gauged.eq n ?_
      have := (s.inside z.toNat).1.1 last.2
      exact Classical.byContradiction fun _ => least ⟨l.length, by omega, by omega, by omega, (s.inside _).1.2 (by omega)⟩
    cell_sound {w ts l a i} := fun ⟨vs, ht, s⟩ h => by
      have e := s.1 (i - 1).toNat
      have := (s.inside (i - 1).toNat).2
      have value : entry l i = if i < 1 then -1 else (letter vs (i - 1).toNat : Int) - 1 := by rw [entry]; split <;> omega
      refine (Delivers.cases (z := (entry l i + 1).toNat) (List.mem_range.2 (by omega)) fun d _ =>
        ((Between.digit ht ((Gauged.plus h 1 (.num _)).eq (y := i - 1) (by omega))).or
          (Between.const.and (Scale.lt_sound (S := S) h (.num 1)))).iff (by rw [Nat.beq_eq]; omega)).bind fun _ _ _ e => ?_
      rw [forceInt_eq]; exact .pure ((Gauged.num _).eq (by omega)) }

theorem lexicographic_wf (n : Nat) : WellFounded fun f g : Nat → Nat => ∃ j < n, f j < g j ∧ ∀ i < j, f i = g i := by
  induction n with
  | zero => exact ⟨fun _ => ⟨_, nofun⟩⟩
  | succ n ih =>
    refine Subrelation.wf ?_ (InvImage.wf (fun f : Nat → Nat => (f 0, (f <| · + 1))) (Prod.lex Nat.lt_wfRel ⟨_, ih⟩).wf)
    rintro f g ⟨_ | j, l, lt, same⟩
    · exact Prod.Lex.left _ _ lt
    · exact Prod.lex_def.2 (.inr ⟨same 0 (by omega), j, by omega, lt, fun i _ => same _ (by omega)⟩)

/-- Rows of one length in dictionary order, given the rank of each value. -/
def dictionary {L : Layout} (C : Coding L σ) (fromLeft : Bool) (ranks : List Nat) : Descent C :=
  let rank (p : Situation) (i : Int) : Nat := ranks.getD (entry p.entries i).toNat 0
  let ranked (p : Spot σ) (i : Lin) : Guess Lin := (C.cell p.entries i).bind fun a =>
    a.ifNum (fun x => force (ranks.getD x.toNat 0) fun r => .pure (.num r)) .unknown
  let S := C.scale
  { Below q p := q.entries.length = p.entries.length ∧ ∃ j, 1 ≤ j ∧ (rank q j : Int) < rank p j ∧
      ∀ i, 1 ≤ i ∧ (bif fromLeft then i < j else j < i) → (rank q i : Int) = rank p i
    rough q p := (C.sameLength p.entries q.entries).and <| S.upFrom (.num 1) fun j => (ranked q j fun a => ranked p j (S.lt a)).and <|
      ((S.upFrom (.num 1)).those fun i => bif fromLeft then S.lt i j else S.lt j i).all fun i => ranked q i fun a => ranked p i (S.eq a)
    wf := ⟨fun p => by
      generalize e : p.entries.length = n
      induction p using (InvImage.wf (fun p (i : Nat) => rank p (bif fromLeft then i + 1 else n - i)) (lexicographic_wf n)).induction with | _ p ih
      refine ⟨_, fun q ⟨len, j, first, lt, same⟩ => ih q ?_ (len.trans e)⟩
      have last : j ≤ n := Classical.byContradiction fun _ => by
        simp [rank, entry, List.getElem?_eq_none (l := p.entries) (i := j.toNat - 1) (by omega),
          List.getElem?_eq_none (l := q.entries) (i := j.toNat - 1) (by omega)] at lt
      cases fromLeft <;> simp only [InvImage, cond] at same ⊢
      · exact ⟨(n - j).toNat, by omega, by rw [show (n : Int) - (n - j).toNat = j by omega]; omega, fun i _ => Int.natCast_inj.1 (same _ (by omega))⟩
      · exact ⟨(j - 1).toNat, by omega, by rw [show ((j - 1).toNat : Int) + 1 = j by omega]; omega, fun i _ => Int.natCast_inj.1 (same _ (by omega))⟩⟩
    sound {w t s q p} ht hs hq hp := by
      have value {v s p a i} (h : C.At v s p) (ha : S.Is v a i) : Delivers v (ranked s a) S.Is (rank p i) :=
        (C.cell_sound h.1 ha).bind fun _ _ _ x => x.delivers (by rw [force_eq]; exact .pure (.num _)) .unknown
      refine (Coding.sameLength_sound hs.1 ht.1 hp.1 hq.1).and <| Scale.upFrom_sound (.num 1) _ _ fun _ g _ _ _ j => .and
        (value (ht.mono g) j _ _ fun _ g₁ _ a => value (hs.mono (g.trans g₁)) (j.mono g₁) _ _ fun _ g _ => Scale.lt_sound (a.mono g)) <|
        ((Scale.upFrom_sound (.num 1)).those fun _ g _ _ _ i => ?_).all fun _ g₁ _ _ _ i => value (ht.mono (g.trans g₁)) i _ _ fun _ g₂ _ a =>
          value (hs.mono (g.trans (g₁.trans g₂))) (i.mono g₂) _ _ fun _ g _ => Scale.eq_sound (a.mono g)
      cases fromLeft; exact Scale.lt_sound (j.mono g) i; exact Scale.lt_sound i (j.mono g) }

/-- The rows that an automaton reads, with these values beside them. -/
structure Shelf where
  (state : List Int) (mover : Int) (rows : Aut)

def Shelf.beside (X : Shelf) (S : Scale) (state : List Lin) (mover : Lin) : Rough :=
  (S.eq mover (.num X.mover)).and (S.same state (X.state.map .num))

theorem Shelf.beside_sound (X : Shelf) {S : Scale} (hs : S.Are w s zs) (hm : S.Is w m z) : Between w (X.beside S s m) (z = X.mover ∧ zs = X.state) :=
  (Scale.eq_sound hm (.num _)).and (Scale.same_sound hs (Gauged.nums _))

def Shelf.region (X : Shelf) : Region (rowCoding L most tracks few planes states ok) where
  has p := (p.mover = X.mover ∧ p.state = X.state) ∧ X.rows.spells p.entries
  rough p := (X.beside (indexScale few) p.state p.mover).and (.spells X.rows p.entries)
  sound h := (X.beside_sound (S := indexScale few) h.2 h.3).and (OnTracks.spells h.1 _)

/-! A question about runs, as in `losing(n x empty)`, is put to an automaton of rows whose answer is known.
Copies of one value lead it round a cycle, so the question becomes one about remainders. -/

def iterate (f : Nat → Nat) (n : Nat) : Nat → Nat := Nat.rec (fun q => q) (fun _ ih q => force (f q) ih) n

theorem iterate_succ : iterate f (n + 1) q = iterate f n (f q) := force_eq
theorem iterate_add : iterate f (m + n) q = iterate f m (iterate f n q) := by
  induction n generalizing q with | zero => rfl | succ n ih => rw [← Nat.add_assoc, iterate_succ, iterate_succ, ih]

/-- Finds how many steps lead to the cycle, and its length. What it finds is checked afterwards. -/
def findCycle (f : Nat → Nat) (fuel : Nat) : List Nat → Nat → Nat × Nat :=
  Nat.rec (fun _ _ => (0, 0)) (fun _ ih seen q => force (seen.idxOf q) fun back =>
    branch (back.blt seen.length) (seen.length - (back + 1), back + 1) (force (f q) (ih (q :: seen)))) fuel

def Scale.iterated (S : Scale) (f : Nat → Nat) (fuel q : Nat) (k : Lin) : Guess Nat :=
  force (findCycle f fuel [] q).1 fun lead => force (findCycle f fuel [] q).2 fun cycle =>
  let steps : Guess Nat := k.ifNum (fun n => .pure (if n < lead then n.toNat else ((n - lead) % cycle).toNat + lead)) <|
    .ite (S.lt k (.num lead)) (.cases (List.range lead) fun j => S.eq k (.num j)) <|
      (Guess.cases (List.range cycle) fun r => S.multiple ((k.plus (-1) (.num lead)).plus (-1) (.num r)) cycle).bind fun r => .pure (r + lead)
  branch (both (Nat.blt 0 cycle) ((iterate f (cycle + lead) q).beq (iterate f lead q))) (steps.bind fun j => force (iterate f j q) .pure) .unknown

theorem Scale.iterated_sound {S : Scale} (h : S.Is w k z) (n : 0 ≤ z) : Delivers w (S.iterated f fuel q k) (fun _ => Eq) (iterate f z.toNat q) := by
  simp only [iterated, branch_eq, both_iff, Nat.blt_eq, Nat.beq_eq, force_eq]
  generalize (findCycle f fuel [] q).1 = lead, (findCycle f fuel [] q).2 = cycle
  split
  case isFalse => exact .unknown
  rename_i ok
  refine Delivers.bind (R := fun _ => Eq) (x := if z < lead then z.toNat else ((z - lead) % cycle).toNat + lead) (h.delivers (.pure rfl) ?_) fun _ _ _ e => .pure ?_
  · have := Int.emod_lt_of_pos (z - lead) (b := cycle) (by omega)
    refine .ite (lt_sound h (.num _)) (fun c => ?_) fun c => ?_
    · rw [if_pos c]; exact .cases (List.mem_range.2 (by omega)) fun _ _ => (eq_sound h (.num _)).iff (by omega)
    · rw [if_neg c]
      exact (Delivers.cases (z := ((z - lead) % cycle).toNat) (List.mem_range.2 (by omega)) fun _ m =>
        leaves_sound (List.mem_range.1 m) ((h.plus _ (.num _)).eq (by omega))).bind fun _ _ _ e => .pure (congrArg (· + lead) e)
  · subst e; split; rfl
    obtain ⟨d, rfl⟩ : ∃ d : Nat, z = (d + lead : Nat) := ⟨(z - lead).toNat, by omega⟩
    have rounds (m) : iterate f (cycle * m) (iterate f lead q) = iterate f lead q := by
      induction m with | zero => rfl | succ m ih => rw [Nat.mul_succ, iterate_add, ← iterate_add (m := cycle), ok.2, ih]
    rw [Int.natCast_add, Int.add_sub_cancel, ← Int.natCast_emod, ← Int.natCast_add, Int.toNat_natCast, Int.toNat_natCast, iterate_add, iterate_add]
    conv => rhs; rw [← Nat.mod_add_div d cycle, iterate_add, rounds]

def Scale.alongRuns (S : Scale) (most : Nat) (A : Aut) : List (Lin × Lin) → Nat → Guess Nat
  | [], q => .pure q
  | (k, v) :: runs, q => .bind (.ite (S.le k (.num 0)) (.pure q) <|
      Guess.bind (v.ifNum .pure (.cases (range 0 most) fun x => S.eq v (.num x))) fun x =>
        force (x + 1).toNat fun letter => S.iterated (A.step · letter) (A.last + 2) q k) (S.alongRuns most A runs)

theorem Scale.Runs.along {S : Scale} {A : Aut} (h : S.Runs w runs l) (ok : ∀ x ∈ l, 0 ≤ x ∧ x ≤ (most : Nat)) :
    Delivers w (S.alongRuns most A runs q) (fun _ => Eq) (A.along l q) := by
  induction runs generalizing w l q with
  | nil => cases h; exact .pure rfl
  | cons _ _ ih =>
    obtain _ | @⟨_, _, x, y, _, _, k, v, rest⟩ := h
    rw [List.forall_mem_append] at ok
    rw [alongRuns]
    refine Delivers.bind (R := fun _ => Eq) (x := A.along (copies x y) q) ?_ fun _ g _ e =>
      (ih (rest.mono g) ok.2).eq (by rw [e]; exact List.foldl_append.symm)
    have ok := ok.1
    unfold copies at ok ⊢
    by_cases negative : x < 0; simp [negative] at ok
    rw [if_neg negative] at ok ⊢
    refine .ite (le_sound k (.num 0)) (fun _ => by rw [show x.toNat = 0 by omega]; exact .pure rfl) fun _ => ?_
    refine Delivers.bind (R := fun _ => Eq) (x := y) (v.delivers (.pure rfl) <| .cases (mem_range.2 (ok y (by simp; omega))) fun _ _ =>
      (eq_sound v (.num _)).iff eq_comm) fun _ g _ e => ?_
    rw [force_eq, e]
    refine (iterated_sound (k.mono g) (by omega)).eq ?_
    generalize x.toNat = n
    induction n generalizing q with | zero => rfl | succ n ih => exact iterate_succ.trans ih

def Scale.isRow (S : Scale) (most : Nat) (runs : List (Lin × Lin)) : Rough := .all runs fun run =>
  (S.le (.num 0) run.1).and (((S.le (.num 0) run.2).and (S.le run.2 (.num most))).or (S.le run.1 (.num 0)))

theorem Scale.Runs.isRow {S : Scale} (h : S.Runs w runs l) : Between w (S.isRow most runs) (∀ x ∈ l, 0 ≤ x ∧ x ≤ (most : Int)) := by
  induction h with
  | nil => exact .yes nofun
  | cons k v _ ih =>
    refine (((le_sound (.num 0) k).and (((le_sound (.num 0) v).and (le_sound v (.num _))).or (le_sound k (.num 0)))).and ih).iff ?_
    rw [List.forall_mem_append, copies]
    refine and_congr_left' ?_
    split <;> simp <;> omega

/-- Rows for which a question has this answer. -/
structure Answer extends Shelf where
  (result : Result) (yes : Bool)

namespace Invariants
variable {R : Rulebook} {most tracks few planes states ok} (K : Invariants (rowCoding R.layout most tracks few planes states ok))

def Right (R : Rulebook) (answers : List Answer) : Prop :=
  ∀ X ∈ answers, ∀ l, R.layout.hasEntries l → X.rows.spells l → (R.model.ask X.result ⟨l, X.state, X.mover⟩ ↔ X.yes = true)

def agrees (answers : List Answer) : Rough := .all answers fun X =>
  let C := rowCoding R.layout most tracks few planes states ok
  C.some.all fun ts =>
    let p : Spot _ := ⟨ts, X.state.map .num, .num X.mover⟩
    let asked := (Rough.const (both ((Coding.movers R.layout).contains X.mover) (Coding.isState R.layout X.state))).and ((C.allows p).and (K.gives p X.result))
    (Rough.spells X.rows ts).implies (bif X.yes then asked else asked.not)

theorem right (cells : R.layout.collection = .cells) (answers) (plan) (h : (K.agrees answers true 0).follows plan = true) : Right R answers := by
  refine Between.decided (fun _ => .all fun X _ => (rowCoding R.layout most tracks few planes states ok).some_sound.all fun v _ ts l d ht =>
    (OnTracks.spells ht _).implies ?_) h
  have here : (rowCoding R.layout most tracks few planes states ok).At v ⟨ts, X.state.map .num, .num X.mover⟩ ⟨l, X.state, X.mover⟩ :=
    ⟨ht, Gauged.nums _, .num _⟩
  have asked := (Between.const (b := both ((Coding.movers R.layout).contains X.mover) (Coding.isState R.layout X.state)) |>.andIf fun a =>
    (Coding.allows_sound here).andIf fun c => K.gives_sound here (Coding.isPosition_iff.2 (by simp_all)) X.result).iff
      (Q := R.model.ask X.result ⟨l, X.state, X.mover⟩) (by simp [ask_cells cells, Coding.isPosition_iff, d, and_assoc])
  cases X.yes; exact asked.not.iff (by simp); exact asked.iff (by simp)

def onRuns (few most : Nat) (answers : List Answer) : View :=
  let S := binary few
  { scale := S
    ask r runs state mover :=
      let side (yes : Bool) : Rough := .any answers fun X => (Rough.const (both (X.result.same r) (X.yes == yes))).and <|
        (X.beside S.toScale state mover).and (S.alongRuns most X.rows runs 0 fun q => .const (X.rows.final q))
      (S.isRow most runs).and (.within (side true) (side false).not) }

theorem Right.shows (h : Right R answers) (cells : R.layout.collection = .cells) (row : R.layout.isRow most tracks = true) (few w) :
    (onRuns few most answers).Shows w R.model where
  ask v _ r runs s m p hr hs hm := by
    refine (hr.isRow.andIf (Q := R.model.ask r p) fun ok => ?_).iff
      (and_iff_right_of_imp fun a => (R.layout.row_iff row).1 ((ask_cells cells).1 a).1.1)
    have side (yes : Bool) := Between.any (l := answers) fun X _ => (Between.const (b := both (X.result.same r) (X.yes == yes))).and <|
      (X.beside_sound hs hm).and (hr.along (A := X.rows) (q := 0) ok (fun q => .const (X.rows.final q)) (X.rows.spells p.entries)
        fun _ _ _ e => e ▸ .const)
    have told {X yes} (m : X ∈ answers) (t : both (X.result.same r) (X.yes == yes) = true ∧ (p.mover = X.mover ∧ p.state = X.state) ∧
        X.rows.spells p.entries) : R.model.ask r p ↔ yes = true := by
      simp only [both_iff, Result.same_iff, beq_iff_eq] at t
      have := h X m _ ((R.layout.row_iff row).2 ok) t.2.2
      rwa [t.1.1, t.1.2, ← t.2.1.1, ← t.2.1.2] at this
    exact .within (side true) (side false).not (fun ⟨_, m, t⟩ => (told m t).2 rfl) fun a ⟨_, m, t⟩ => nomatch (told m t).1 a

end Invariants
