/-! ### Positions, moves and endings as rough formulas -/

theorem entry_succ {j : Nat} : entry l (j + 1) = l.getD j (-1) := by rw [entry, if_neg (by omega)]; simp

theorem entry_inside (h : ∀ x ∈ l, 0 ≤ x) : 0 ≤ entry l i ↔ 1 ≤ i ∧ i ≤ l.length := by
  rw [entry]; split; omega
  by_cases c : (i - 1).toNat < l.length
  · rw [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem c]; exact iff_of_true (h _ (List.getElem_mem c)) (by omega)
  · rw [List.getD_eq_getElem?_getD, List.getElem?_eq_none (by omega), Option.getD_none]; omega

theorem map_range_one {n : Nat} {f : Int → α} : (range 1 n).map f = (List.range n).map fun (j : Nat) => f (j + 1) := by
  simp [range, Int.add_comm]

theorem map_entry : (range 1 l.length).map (entry l) = l := by
  rw [map_range_one]; exact List.ext_getElem (by simp) fun j _ h => by simp [entry_succ, h]

theorem length_eq_iff (hp : ∀ x ∈ p, 0 ≤ x) (hq : ∀ x ∈ q, 0 ≤ x) :
    (∀ j, 1 ≤ j → (0 ≤ entry p j ↔ 0 ≤ entry q j)) ↔ q.length = p.length := by
  simp only [entry_inside hp, entry_inside hq]
  exact ⟨fun h => by have := h p.length; have := h q.length; omega, by omega⟩

theorem write_eq (apart : (changes.map (·.1)).Nodup ∧ ∀ c ∈ changes, 1 ≤ c.1 ∧ c.1 ≤ p.length) (kept : ∀ c ∈ changes, c.2 ≠ none) :
    write p changes = (range 1 p.length).map fun j => (changes.lookup j).join.getD (entry p j) := by
  have each (j : Int) (old : Int) : (changes.lookup j).getD (some old) = some ((changes.lookup j).join.getD old) := by
    clear apart
    induction changes with
    | nil => rfl
    | cons c l ih =>
      rw [List.forall_mem_cons] at kept
      obtain ⟨i, _ | x⟩ := c; exact absurd rfl kept.1
      rw [List.lookup_cons]; split; rfl; exact ih kept.2
  rw [write, if_pos apart, map_range_one]
  simp only [each, List.filterMap_eq_map']
  exact List.ext_getElem (by simp) fun j h _ => by
    have h : j < p.length := by simpa using h
    simp [Int.add_comm 1, entry_succ, h]

theorem eq_sorted_iff : q = sorted l ↔ q.Pairwise (· ≤ ·) ∧ q.Perm l := by
  have ascends : (sorted l).Pairwise (· ≤ ·) := by
    simpa [sorted] using List.pairwise_mergeSort (le := fun a b : Int => a ≤ b) (by simp; omega) (by simp; omega) l
  exact ⟨fun e => e ▸ ⟨ascends, List.mergeSort_perm ..⟩,
    fun h => (h.2.trans (List.mergeSort_perm ..).symm).eq_of_pairwise (by omega) h.1 ascends⟩

/-- Some member, with the others. -/
def Rough.takeOne : List Lin → (Lin → List Lin → Rough) → Rough
  | [], _ => .const false
  | a :: l, k => (k a l).or (takeOne l fun b m => k b (a :: m))

namespace Scale
variable (S : Scale)

/-- `l` stands for `zs` in some order. -/
def Shuffled (w : World) (l : List Lin) (zs : List Int) : Prop := ∃ ys, S.Are w l ys ∧ ys.Perm zs

def ascending : List Lin → Rough
  | [] => .const true
  | a :: l => (Rough.all l (S.le a)).and (ascending l)

def shuffles : List Lin → List Lin → Rough
  | [], l => .const l.isEmpty
  | a :: q, l => .takeOne l fun b m => (S.eq a b).and (shuffles q m)

def sorts (q l : List Lin) : Rough := (S.ascending q).and (S.shuffles q l)

variable {S}

theorem Shuffled.mono (h : S.Shuffled w l zs) (g : w ⊑ v) : S.Shuffled v l zs := h.imp fun _ h => ⟨h.1.mono g, h.2⟩

theorem Shuffled.takeOne {P : Int → Prop} (h : S.Shuffled w l zs)
    (k : ∀ a m x, S.Is w a x → S.Shuffled w m (zs.erase x) → Between w (f a m) (P x)) : Between w (.takeOne l f) (∃ x ∈ zs, P x) := by
  obtain ⟨ys, h, perm⟩ := h
  suffices ∀ f, (∀ a m x rest, S.Is w a x → S.Are w m rest → (x :: rest).Perm ys → Between w (f a m) (P x)) →
      Between w (.takeOne l f) (∃ x ∈ ys, P x) from
    (this f fun a m x _ ha hm p => k a m x ha ⟨_, hm, (List.cons_perm_iff_perm_erase.1 (p.trans perm)).2⟩).iff (by simp [perm.mem_iff])
  clear k perm
  induction h with
  | nil => exact fun _ _ => .no (by simp)
  | cons a l ih =>
    exact fun _ k => ((k _ _ _ _ a l (.refl _)).or
      (ih _ fun _ _ _ _ b m p => k _ _ _ _ b (.cons a m) ((List.Perm.swap ..).trans (p.cons _)))).iff (by simp)

theorem sorts_sound (hq : S.Are w q xs) (h : S.Shuffled w l zs) : Between w (S.sorts q l) (xs = sorted zs) := by
  refine (Between.and ?_ ?_).iff eq_sorted_iff.symm
  · induction hq with
    | nil => exact .yes .nil
    | cons a l ih => exact ((l.all fun _ _ => le_sound a).and ih).iff List.pairwise_cons.symm
  · induction hq generalizing l zs with
    | nil => obtain ⟨_, _ | _, p⟩ := h; exact .yes p; exact .no fun e => nomatch (p.trans e.symm).length_eq
    | cons a _ ih => exact (h.takeOne fun _ _ _ b m => (eq_sound a b).and (ih m)).iff (by simp [List.cons_perm_iff_perm_erase]; grind)

end Scale

/-- A way to put the heaps or cells of a position on tracks. -/
structure Coding (L : Layout) (σ : Type) where
  scale : Counting
  /-- The values of the state variables, if they are to be taken one case at a time. -/
  states : List (List Int)
  Holds : World → σ → List Int → Prop
  some : Guess σ
  length : σ → Guess Lin
  cell : σ → Lin → Guess Lin
  list : σ → Guess (List Lin) := fun _ => .unknown
  mono : ∀ {w v s l}, Holds w s l → w ⊑ v → Holds v s l
  some_sound : ∀ {w}, Offers w some Holds L.hasEntries
  length_sound : ∀ {w s l}, Holds w s l → Delivers w (length s) scale.Is l.length
  cell_sound : ∀ {w s l a i}, Holds w s l → scale.Is w a i → Delivers w (cell s a) scale.Is (entry l i)
  list_sound : ∀ {w s l}, Holds w s l → Delivers w (list s) scale.Are l := by exact fun _ => .unknown

/-- A situation on tracks. -/
structure Spot (σ : Type) where
  (entries : σ) (state : List Lin) (mover : Lin)

theorem Layout.hasEntries.nonneg {L : Layout} (h : L.hasEntries l) : ∀ x ∈ l, 0 ≤ x := fun x m => by
  have : L.admits x := by revert h; unfold hasEntries; cases L.size; exact (· x m); exact (·.2 x m)
  have := (L.admits_iff.1 this).1
  omega

namespace Coding
variable {L : Layout} (C : Coding L σ)

structure At (w : World) (s : Spot σ) (p : Situation) : Prop where
  entries : C.Holds w s.entries p.entries
  state : C.scale.Are w s.state p.state
  mover : C.scale.Is w s.mover p.mover

def indices (s : σ) : Guess Reach := (C.length s).bind fun n => .pure (C.scale.reach (.num 1) n)
def someCell (s : σ) (k : Lin → Rough) : Rough := C.indices s fun r => C.scale.member r fun i => C.cell s i k
def overCells (s : σ) (f : Lin → Guess Lin) : Guess Lin := (C.indices s).bind (C.scale.addUp fun i => (C.cell s i).bind f)

def read (s : Spot σ) : Reading → Guess Lin
  | .total => C.overCells s.entries .pure
  | .count => C.overCells s.entries fun a => .ite (C.scale.eq a (.num 0)) (.pure (.num 0)) (.pure (.num 1))
  | .largest => C.scale.some.such fun y =>
    (C.someCell s.entries (C.scale.lt y)).not.and ((C.scale.le y (.num 0)).or (C.someCell s.entries (C.scale.eq y)))
  | .length => C.length s.entries
  | .mover => .pure s.mover
  | .state i => .pure (s.state.getD i (.num 0))

def view (s : Spot σ) (askHere : Result → Rough) : View := { scale := C.scale, read := C.read s, cell := C.cell s.entries, askHere }

/-- A part of the rules. -/
def rough (s : Spot σ) (e : Expr t) : Scope → t.rough := e.rough .unknown (C.view s fun _ => .unknown)

def allows (s : Spot σ) : Rough := L.condition.elim (.const true) (C.rough s · [])

def movers (L : Layout) : List Int := bif L.turns then [1, 2] else [1]

def isState (L : Layout) (zs : List Int) : Bool := both (zs.length.beq L.state) (every zs (leInt 0))

/-- Past the listed `states`, nothing is known. There should be no such position. -/
def somePosition : Guess (Spot σ) := fun k => C.some fun l => .any (movers L) fun m =>
  let rest (state) (k : Spot σ → Rough) := (C.allows ⟨l, state, .num m⟩).and (k ⟨l, state, .num m⟩)
  .or (.any C.states fun zs => (Rough.const (isState L zs)).and (rest (zs.map .num) k))
    (C.scale.someList L.state fun xs => (Rough.any C.states fun zs => C.scale.same xs (zs.map .num)).not.and
      (rest xs (branch C.states.isEmpty k fun _ => .unknown)))

def inside (s : σ) (i : Lin) : Rough := C.cell s i (C.scale.le (.num 0))

def sameLength (p q : σ) : Rough := (C.scale.upFrom (.num 1)).all fun j => Link.iff.rough (C.inside p j) (C.inside q j)

/-- Each cell of `q` is what `f` gives for its index. -/
def rewritten (p q : σ) (f : Lin → Guess Lin) : Rough :=
  (C.sameLength p q).and <| ((C.scale.upFrom (.num 1)).those (C.inside p)).all fun j => f j fun a => C.cell q j (C.scale.eq a)

def writes (s : Spot σ) (E : Scope) : List (Expr .num × Option (Expr .num)) → Guess (List (Lin × Lin))
  | [] => .pure []
  | (_, none) :: _ => .unknown
  | (i, .some a) :: l => (C.rough s i E).bind fun i => (C.rough s a E).bind fun a => (writes s E l).bind fun l => .pure ((i, a) :: l)

def apart : List (Lin × Lin) → Rough
  | [] => .const true
  | c :: l => (Rough.any l fun d => C.scale.eq d.1 c.1).not.and (apart l)

def written (p : σ) (j : Lin) : List (Lin × Lin) → Guess Lin
  | [] => C.cell p j
  | c :: l => .ite (C.scale.eq j c.1) (.pure c.2) (written p j l)

def change (p : Spot σ) (q : σ) (left : Guess (List Lin)) (E : Scope) : Change → Rough
  | .keep => C.rewritten p.entries q (C.cell p.entries)
  | .write changes => C.writes p E changes fun l =>
    ((C.apart l).and (.all l fun c => C.inside p.entries c.1)).and (C.rewritten p.entries q (C.written p.entries · l))
  | .each a => C.rewritten p.entries q fun j => C.rough p a (.some j :: E)
  | .eachSquare .. => .unknown
  | .replace new => match L.collection with
    | .fixedHeaps => (C.rough p new E).bind .spread fun new => left fun left => C.list q (C.scale.sorts · (new ++ left))
    | _ => .unknown

def step (p q : Spot σ) : Step → Guess (List Lin) → Scope → Rough
  | .heap rest, left, E => left (.takeOne · fun x left => step p q rest (.pure left) (.some x :: E))
  | .pick r rest, left, E => C.rough p r E fun r => C.scale.member r fun x => step p q rest left (.some x :: E)
  | .guard c rest, left, E => (C.rough p c E).and (step p q rest left E)
  | .result change state, left, E => ((C.rough p state E).bind .spread (C.scale.same q.state)).and (C.change p q.entries left E change)

variable {C}

theorem At.mono (h : C.At w s p) (g : w ⊑ v) : C.At v s p := ⟨C.mono h.1 g, h.2.mono g, h.3.mono g⟩

theorem indices_sound (h : C.Holds w s l) : Delivers w (C.indices s) C.scale.Spans (range 1 l.length) :=
  (C.length_sound h).bind fun _ _ _ n => .pure (Scale.reach_sound (.num 1) n)

theorem someCell_sound {P : Int → Prop} (h : C.Holds w s l) (k : ∀ v, w ⊑ v → ∀ a x, C.scale.Is v a x → Between v (f a) (P x)) :
    Between w (C.someCell s f) (∃ x ∈ l, P x) :=
  indices_sound h _ _ fun _ g _ r => (Scale.member_sound r _ _ fun _ g₁ _ _ _ i =>
    C.cell_sound (C.mono h (g.trans g₁)) i _ _ fun v g₂ a => k v (g.trans (g₁.trans g₂)) a _).iff <| by
      conv => rhs; rw [← map_entry (l := l)]
      simp only [List.mem_map]
      exact ⟨fun ⟨i, m, p⟩ => ⟨_, ⟨i, m, rfl⟩, p⟩, fun ⟨_, ⟨i, m, e⟩, p⟩ => ⟨i, m, e ▸ p⟩⟩

theorem overCells_sound {F : Int → Int} (h : C.Holds w s l) (k : ∀ v a x, C.scale.Is v a x → Delivers v (f a) C.scale.Is (F x)) :
    Delivers w (C.overCells s f) C.scale.Is (l.map F).sum :=
  ((indices_sound h).bind fun _ g _ r => Counting.addUp_sound (F := F ∘ entry l) r fun _ g₁ _ _ i =>
    (C.cell_sound (C.mono h (g.trans g₁)) i).bind fun v _ a => k v a _).eq (by rw [← List.map_map, map_entry])

theorem read_sound (h : C.At w s p) : ∀ r, Delivers w (C.read s r) C.scale.Is (r.den p)
  | .total => (overCells_sound (F := id) h.1 fun _ _ _ => .pure).eq (by rw [List.map_id]; rfl)
  | .count => by
    refine (overCells_sound (F := fun x => if x = 0 then 0 else 1) h.1 fun _ _ _ a => .ite (Scale.eq_sound a (.num 0))
      (fun e => .pure ((Gauged.num _).eq (if_pos e).symm)) fun e => .pure ((Gauged.num _).eq (if_neg e).symm)).eq ?_
    show _ = count p.entries
    induction p.entries with
    | nil => rfl
    | cons x l ih => rw [List.map, List.sum_cons, ih]; by_cases e : x = 0 <;> simp [count, e, Int.add_comm]
  | .largest => by
    refine C.scale.some_sound.such (fun _ g _ _ _ y => (someCell_sound (C.mono h.1 g) fun _ g _ _ => Scale.lt_sound (y.mono g)).not.and <|
      (Scale.le_sound y (.num 0)).or (someCell_sound (C.mono h.1 g) fun _ g _ _ => Scale.eq_sound (y.mono g))) fun _ _ z _ t y => y.eq ?_
    show z = largest p.entries
    have spec (l) : 0 ≤ largest l ∧ (∀ x ∈ l, x ≤ largest l) ∧ (largest l = 0 ∨ largest l ∈ l) := by
      induction l with
      | nil => simp [largest]
      | cons x l ih => rw [show largest (x :: l) = max x (largest l) from rfl]; grind
    have := spec p.entries
    grind
  | .length => C.length_sound h.1
  | .mover => .pure h.3
  | .state i => .pure (h.2.getD (.num 0) i)

theorem view_sound {M : Model} (h : C.At w s p) (asks : ∀ r, Between w (askHere r) (M.ask r p)) : (C.view s askHere).Shows w (M.at p) :=
  { read := fun _ g => read_sound (h.mono g), cell := fun _ g _ _ => C.cell_sound (C.mono h.1 g), askHere := asks }

theorem rough_sound (h : C.At w s p) (e : Expr t) (b : C.scale.Binds w E zs) : t.roughs C.scale.toScale w (C.rough s e E) (e.in p zs) :=
  e.rough_sound (V := C.view s _) (fun _ _ _ _ => .unknown) (view_sound h fun _ => .unknown) b

theorem allows_sound (h : C.At w s p) : Between w (C.allows s) (∀ c, L.condition = .some c → c.in p []) := by
  unfold allows
  cases L.condition with
  | none => exact .yes nofun
  | some c => exact (rough_sound h c .nil).iff (by simp; rfl)

theorem isPosition_iff : L.isPosition p ↔ L.hasEntries p.entries ∧ p.mover ∈ movers L ∧ isState L p.state = true ∧
    ∀ c, L.condition = .some c → c.in p [] := by
  unfold Layout.isPosition Layout.hasState Layout.hasMover movers isState
  cases L.condition <;> cases L.turns <;> simp <;> grind

theorem somePosition_sound : Offers w C.somePosition C.At L.isPosition := by
  intro f P k
  refine (C.some_sound _ (fun l => ∃ m ∈ movers L, ∃ zs, L.isPosition ⟨l, zs, m⟩ ∧ P ⟨l, zs, m⟩) fun v g s l d hs => .any fun m hm => ?_).iff
    ⟨fun ⟨_, _, _, _, _, p⟩ => ⟨_, p⟩, fun ⟨p, h⟩ => ⟨p.1, h.1.1, p.3, (isPosition_iff.1 h.1).2.1, p.2, h⟩⟩
  have rest {u xs zs} (g' : v ⊑ u) (h : C.scale.Are u xs zs) (ok : isState L zs = true) (known : Bool) :
      Between u ((C.allows ⟨s, xs, .num m⟩).and (branch known f (fun _ => .unknown) ⟨s, xs, .num m⟩)) (L.isPosition ⟨l, zs, m⟩ ∧ P ⟨l, zs, m⟩) := by
    have here : C.At u ⟨s, xs, .num m⟩ ⟨l, zs, m⟩ := ⟨C.mono hs g', h, .num m⟩
    refine ((allows_sound here).andIf (Q := P ⟨l, zs, m⟩) fun c => ?_).iff (by simp [isPosition_iff, d, hm, ok])
    cases known; exact .unknown; exact k u (g.trans g') _ _ (isPosition_iff.2 ⟨d, hm, ok, c⟩) here
  refine ((Between.any fun zs _ => Between.const.andIf (rest .rfl (Gauged.nums zs) · true)).or <|
    Scale.someList_sound _ _ fun _ g _ zs ok h => (Between.any fun _ _ => Scale.same_sound h (Gauged.nums _)).not.and
      (rest g h (by simpa [isState] using ok) _)).iff ⟨?_, fun ⟨zs, p⟩ => ?_⟩
  · rintro (⟨_, _, _, p⟩ | ⟨_, _, _, p⟩) <;> exact ⟨_, p⟩
  have ok := (isPosition_iff.1 p.1).2.2.1
  by_cases c : zs ∈ C.states
  · exact .inl ⟨zs, c, ok, p⟩
  · exact .inr ⟨zs, by simpa [isState] using ok, by simpa using c, p⟩

theorem inside_sound (h : C.Holds w s l) (a : C.scale.Is w j i) : Between w (C.inside s j) (0 ≤ entry l i) :=
  C.cell_sound h a _ _ fun _ _ _ => Scale.le_sound (.num 0)

theorem sameLength_sound (hs : C.Holds w s p) (ht : C.Holds w t q) (hp : L.hasEntries p) (hq : L.hasEntries q) :
    Between w (C.sameLength s t) (q.length = p.length) :=
  ((Scale.upFrom_sound (.num 1)).all fun _ g _ _ _ j => (inside_sound (C.mono hs g) j).same (inside_sound (C.mono ht g) j)).iff
    (length_eq_iff hp.nonneg hq.nonneg)

theorem rewritten_sound {F : Int → Int} (hs : C.Holds w s p) (ht : C.Holds w t q) (hp : L.hasEntries p) (hq : L.hasEntries q)
    (k : ∀ v, w ⊑ v → ∀ a j, C.scale.Is v a j → Delivers v (f a) C.scale.Is (F j)) :
    Between w (C.rewritten s t f) (q = (range 1 p.length).map F) := by
  refine ((sameLength_sound hs ht hp hq).and <| ((Scale.upFrom_sound (.num 1)).those fun _ g _ _ _ => inside_sound (C.mono hs g)).all
    fun v g _ _ _ j => k v g _ _ j _ _ fun _ g₁ _ a => C.cell_sound (C.mono ht (g.trans g₁)) (j.mono g₁) _ _
      fun _ g _ => Scale.eq_sound (a.mono g)).iff ?_
  have key (e : q.length = p.length) : q = (range 1 p.length).map F ↔ ∀ j, 1 ≤ j ∧ 0 ≤ entry p j → F j = entry q j := by
    conv => lhs; rw [← map_entry (l := q), e, eq_comm]
    simp [mem_range, entry_inside hp.nonneg]
  exact ⟨fun h => (key h.1).2 h.2, fun h => have e : q.length = p.length := (by simp [h, map_range_one]); ⟨e, (key e).1 h⟩⟩

def Writes (C : Coding L σ) (w : World) := Paired fun (c : Lin × Lin) (d : Int × Option Int) =>
  C.scale.Is w c.1 d.1 ∧ ∃ x, d.2 = .some x ∧ C.scale.Is w c.2 x

theorem Writes.mono (h : C.Writes w l ds) (g : w ⊑ v) : C.Writes v l ds :=
  Paired.imp h fun ⟨i, x, e, a⟩ => ⟨i.mono g, x, e, a.mono g⟩

theorem writes_sound (h : C.At w s p) (b : C.scale.Binds w E zs) (changes) :
    Delivers w (C.writes s E changes) C.Writes (changes.map fun c => (c.1.in p zs, c.2.map (·.in p zs))) := by
  induction changes generalizing w with
  | nil => exact .pure .nil
  | cons c l ih =>
    obtain ⟨i, _ | a⟩ := c; exact .unknown
    exact (rough_sound h i b).bind fun _ g _ i => (rough_sound (h.mono g) a (b.mono g)).bind fun _ g₁ _ a =>
      (ih (h.mono (g.trans g₁)) (b.mono (g.trans g₁))).bind fun _ g₂ _ l => .pure (.cons ⟨i.mono (g₁.trans g₂), _, rfl, a.mono g₂⟩ l)

theorem Writes.apart (h : C.Writes w l ds) : Between w (C.apart l) (ds.map (·.1)).Nodup ∧ ∀ d ∈ ds, d.2 ≠ none := by
  induction h with
  | nil => exact ⟨.yes .nil, nofun⟩
  | cons c l ih =>
    exact ⟨((l.any fun _ _ _ d => Scale.eq_sound d.1 c.1).not.and ih.1).iff (by simp only [List.map_cons, List.nodup_cons, List.mem_map]),
      List.forall_mem_cons.2 ⟨have ⟨_, e, _⟩ := c.2; e ▸ nofun, ih.2⟩⟩

theorem Writes.written (h : C.Writes w l ds) (hs : C.Holds w s p) (a : C.scale.Is w j i) :
    Delivers w (C.written s j l) C.scale.Is ((ds.lookup i).join.getD (entry p i)) := by
  induction h with
  | nil => exact C.cell_sound hs a
  | @cons _ d _ _ c _ ih =>
    obtain ⟨_, _⟩ := d
    obtain ⟨place, _, rfl, x⟩ := c
    exact .ite (Scale.eq_sound a place) (fun e => .pure (x.eq (by simp_all))) fun e => ih.eq (by rw [List.lookup_cons, beq_false_of_ne e])

theorem change_sound (h : C.At w s p) (ht : C.Holds w t q) (hp : L.hasEntries p.entries) (hq : L.hasEntries q)
    (hl : ∀ v, w ⊑ v → Delivers v m C.scale.Shuffled left) (b : C.scale.Binds w E zs) :
    ∀ c, Between w (C.change s t m E c) (q = c.den L.collection p left zs)
  | .keep => (rewritten_sound h.1 ht hp hq fun _ g _ _ => C.cell_sound (C.mono h.1 g)).iff (by rw [map_entry]; rfl)
  | .each a => rewritten_sound h.1 ht hp hq fun _ g _ _ j => rough_sound (h.mono g) a ((b.mono g).cons j)
  | .eachSquare .. => .unknown
  | .write changes => by
    refine writes_sound h b changes _ _ fun v g _ l => ((l.apart.1.and (Paired.all l fun _ _ c => inside_sound (C.mono h.1 g) c.1)).and <|
      rewritten_sound (C.mono h.1 g) (C.mono ht g) hp hq fun _ g₁ _ _ => (l.mono g₁).written (C.mono h.1 (g.trans g₁))).iff ?_
    simp only [entry_inside hp.nonneg, Change.den]
    refine ⟨fun ⟨ok, e⟩ => e.trans (write_eq ok l.apart.2).symm, fun e => (fun ok => ⟨ok, e.trans (write_eq ok l.apart.2)⟩) ?_⟩
    exact Classical.byContradiction fun n => absurd (hq.nonneg (-1) (by rw [e, write, if_neg n]; exact .head _)) (by decide)
  | .replace new => by
    unfold change Change.den
    cases L.collection <;> try exact .unknown
    exact (rough_sound h new b).bind (fun _ _ _ => Scale.Runs.spread) _ _ fun v g _ new => hl v g _ _ fun _ g₁ _ ⟨_, l, perm⟩ =>
      C.list_sound (C.mono ht (g.trans g₁)) _ _ fun _ g₂ _ q =>
        Scale.sorts_sound q ⟨_, (new.mono (g₁.trans g₂)).append (l.mono g₂), perm.append_left _⟩

theorem step_sound (hs : C.At w s p) (ht : C.At w t q) (hp : L.hasEntries p.entries) (hq : L.hasEntries q.entries) (c : Step)
    (hl : ∀ v, w ⊑ v → Delivers v m C.scale.Shuffled left) (b : C.scale.Binds w E zs) :
    Between w (C.step s t c m E) (c.den L p ⟨q.entries, q.state, L.pass p⟩ left zs) := by
  induction c generalizing w m left E zs with
  | heap _ ih =>
    exact hl w .rfl _ _ fun _ g _ l => l.takeOne fun _ _ _ x l => ih (hs.mono g) (ht.mono g) (fun _ g => .pure (l.mono g)) ((b.mono g).cons x)
  | pick r _ ih =>
    exact rough_sound hs r b _ _ fun _ g _ r => Scale.member_sound r _ _ fun _ g₁ _ _ _ x =>
      have g := g.trans g₁; ih (hs.mono g) (ht.mono g) (fun u k => hl u (g.trans k)) ((b.mono g).cons x)
  | guard c _ ih => exact (rough_sound hs c b).and (ih hs ht hl b)
  | result c state =>
    exact (((rough_sound hs state b).bind (fun _ _ _ => Scale.Runs.spread) _ _ fun _ g _ => Scale.same_sound (ht.2.mono g)).and
      (change_sound hs ht.1 hp hq hl b c)).iff (by simp [Step.den, and_comm])

end Coding

namespace Coding
variable {R : Rulebook} (C : Coding R.layout σ)

def moves (p q : Spot σ) : Rough :=
  (C.scale.eq q.mover (bif R.layout.turns then (Lin.num 3).plus (-1) p.mover else .num 1)).and
    (.any R.moves fun m => C.step p q m (C.list p.entries) [])

def someOption (p : Spot σ) : Guess (Spot σ) := C.somePosition.those (C.moves p)

def ending (p : Spot σ) (test : Option Result → Bool) : Ending → Rough
  | .fixed r => .const (test r)
  | .wonBy player => .ite (C.scale.eq p.mover (.num player)) (.const (test Result.win)) (.const (test Result.lose))

def endings (p : Spot σ) (test : Option Result → Bool) (lines : List (Expr .prop × Ending)) (otherwise : Rough) : Rough :=
  lines.foldr (fun line => .ite (C.rough p line.1 []) (C.ending p test line.2)) otherwise

/-- The position's `result` passes the test. -/
def result (p : Spot σ) (test : Option Result → Bool) : Rough :=
  C.endings p test R.endings <|
    .ite (C.someOption p fun _ => .const true) (.const (test none)) (C.endings p test R.stuck (C.ending p test R.otherwise))

variable {C}

theorem moves_sound (hs : C.At w s p) (ht : C.At w t q) (hp : R.layout.isPosition p) (hq : R.layout.isPosition q) :
    Between w (C.moves s t) (R.move p q) := by
  have pass : C.scale.Is w (bif R.layout.turns then (Lin.num 3).plus (-1) s.mover else .num 1) (R.layout.pass p) := by
    unfold Layout.pass; cases R.layout.turns; exact .num 1; exact ((Gauged.num 3).plus _ hs.3).eq (show _ = 3 - p.mover by omega)
  have passes (m : Step) : ∀ left E, m.den R.layout p q left E → q.mover = R.layout.pass p := by
    induction m with
    | heap _ ih | pick _ _ ih => exact fun _ _ ⟨_, _, h⟩ => ih _ _ h
    | guard _ _ ih => exact fun _ _ h => ih _ _ h.2
    | result => exact fun _ _ => congrArg Situation.mover
  refine ((Scale.eq_sound ht.3 pass).andIf fun e => .any (P := fun m : Step => m.den R.layout p q p.entries []) fun m _ =>
    (step_sound hs ht hp.1 hq.1 m (fun _ g _ _ k => C.list_sound (C.mono hs.1 g) _ _ fun u g _ l => k u g _ ⟨_, l, .refl _⟩) .nil).iff
      (by rw [← e])).iff ?_
  rw [Rulebook.move, anyOf_iff, and_iff_left hq]
  exact and_iff_right_of_imp fun ⟨m, _, h⟩ => passes m _ _ h

theorem someOption_sound (h : C.At w s p) (hp : R.layout.isPosition p) : Offers w (C.someOption s) C.At (R.move p) :=
  (somePosition_sound.those fun _ g _ _ hq t => moves_sound (h.mono g) t hp hq).iff fun _ => and_iff_right_of_imp And.right

theorem ending_sound (h : C.At w s p) : ∀ e, Between w (C.ending s test e) (test (e.den p) = true)
  | .fixed _ => .const
  | .wonBy _ => .ite (Scale.eq_sound h.3 (.num _)) (fun e => by rw [Ending.den, wonBy, if_pos e]; exact .const)
    fun e => by rw [Ending.den, wonBy, if_neg e]; exact .const

theorem endings_sound (h : C.At w s p) (k : Between w r (test o = true)) :
    ∀ lines, Between w (C.endings s test lines r) (test (firstEnding p o lines) = true)
  | [] => k
  | line :: lines => .ite (rough_sound h line.1 .nil) (fun e => by rw [firstEnding, if_pos e]; exact ending_sound h _)
    fun e => by rw [firstEnding, if_neg e]; exact endings_sound h k lines

theorem result_sound (h : C.At w s p) (hp : R.layout.isPosition p) (test) : Between w (C.result s test) (test (R.result p) = true) :=
  endings_sound h (.ite ((someOption_sound h hp _ (fun _ => True) fun _ _ _ _ _ _ => .yes trivial).iff (Q := ∃ q, R.move p q) (by simp))
    (fun e => by rw [if_pos e]; exact .const) fun e => by rw [if_neg e]; exact endings_sound h (ending_sound h _) _) _

end Coding
