/-! ### Making moves -/

/-- A position as sizes, each with how many more times it repeats. -/
inductive Runs
  | nil
  | cons (size more : Nat) (rest : Runs)

def ints (l : List Nat) : List Int := List.rec [] (fun x _ ih => .ofNat x :: ih) l
@[simp] theorem ints_nil : ints [] = [] := rfl
@[simp] theorem ints_cons : ints (x :: l) = (x : Int) :: ints l := rfl

def nats (l : List Int) : List Nat := List.rec [] (fun x _ ih => force x.toNat (· :: ih)) l
theorem ints_nats {l : List Int} (h : ∀ x ∈ l, 0 ≤ x) : ints (nats l) = l := by
  induction l with
  | nil => rfl
  | cons x l ih =>
    rw [List.forall_mem_cons] at h
    show ints (force _ (· :: nats l)) = _
    rw [force_eq, ints_cons, ih h.2, Int.toNat_of_nonneg h.1]

namespace Runs

def view (r : Runs) : List Int :=
  Runs.rec [] (fun s m _ ih => Nat.rec (.ofNat s :: ih) (fun _ l => .ofNat s :: l) m) r
theorem view_succ : (cons s (m + 1) r).view = (s : Int) :: (cons s m r).view := rfl
theorem view_cons : (cons s m r).view = List.replicate (m + 1) (s : Int) ++ r.view := by
  induction m with
  | zero => rfl
  | succ m ih => rw [view_succ, ih]; rfl

def sizes (r : Runs) : List Nat := Runs.rec [] (fun s _ _ ih => s :: ih) r

theorem mem_view {r : Runs} : x ∈ r.view ↔ ∃ s ∈ r.sizes, x = (s : Int) := by
  induction r with
  | nil => exact ⟨nofun, nofun⟩
  | cons s m r ih => show _ ↔ ∃ t ∈ s :: r.sizes, _; simp [view_cons, ih]

def insert (x : Nat) (r : Runs) : Runs :=
  Runs.rec (cons x .zero nil) (fun s m rest ih =>
    Bool.rec (cons s m ih) (Bool.rec (cons x .zero (cons s m rest)) (cons s (.succ m) rest) (x.beq s)) (x.ble s)) r

theorem view_insert (r : Runs) : (r.insert x).view.Perm (x :: r.view) := by
  induction r with
  | nil => exact .refl _
  | cons s m r ih =>
    show (branch (x.ble s) (branch (x.beq s) (cons s (m + 1) r) (cons x 0 (cons s m r))) (cons s m (r.insert x))).view.Perm _
    simp only [branch_eq, Nat.beq_eq]
    split
    · split
      · subst x; exact .refl _
      · exact .refl _
    · rw [view_cons, view_cons]; exact (ih.append_left _).trans List.perm_middle

def has (x : Nat) (r : Runs) : Bool := Runs.rec false (fun s _ _ ih => Bool.rec ih true (x.beq s)) r

def remove (x : Nat) (r : Runs) : Runs :=
  Runs.rec nil (fun s m rest ih => Bool.rec (cons s m ih) (Nat.rec rest (fun m _ => cons s m rest) m) (x.beq s)) r

theorem has_iff {r : Runs} : r.has x = true ↔ x ∈ r.sizes := by
  induction r with
  | nil => exact ⟨nofun, nofun⟩
  | cons s m r ih => show branch (x.beq s) true (r.has x) = true ↔ x ∈ s :: r.sizes; simp [ih]

theorem view_remove {r : Runs} (h : x ∈ r.sizes) : r.view.Perm (x :: (r.remove x).view) := by
  induction r with
  | nil => cases h
  | cons s m r ih =>
    show List.Perm _ (_ :: (branch (x.beq s) (Nat.rec r (fun m _ => cons s m r) m) (cons s m (r.remove x))).view)
    simp only [branch_eq, Nat.beq_eq]
    split
    · subst x; cases m <;> exact .refl _
    · rw [view_cons, view_cons]
      exact ((ih ((List.mem_cons.1 h).resolve_left ‹_›)).append_left _).trans List.perm_middle

def take (old : List Nat) : Runs → Option Runs :=
  List.rec some (fun x _ ih r => Bool.rec none (ih (r.remove x)) (r.has x)) old

theorem take_sound : Gives (take old r) fun rest => r.view.Perm (ints old ++ rest.view) := by
  induction old generalizing r with
  | nil => exact .some (.refl _)
  | cons x l ih =>
    exact .branch (fun h => ih.mono fun _ p => (view_remove (has_iff.1 h)).trans (p.cons _)) fun _ => .none

def put (s : Shape) (new : List Nat) (r : Runs) : Runs :=
  Bool.rec (List.rec r (fun x _ ih => insert x ih) new) (List.rec r (fun x _ ih => cons x .zero ih) new) s.ordered

theorem view_put (s : Shape) : s.same (put s new r).view (ints new ++ r.view) := by
  unfold Shape.same put
  cases s.ordered <;> induction new with
  | nil => first | rfl | exact .refl _
  | cons x l ih => first | exact (view_insert _).trans (List.Perm.cons _ ih) | exact congrArg (_ :: ·) ih

def beq (r : Runs) : Runs → Bool :=
  Runs.rec (Runs.rec true fun _ _ _ _ => false)
    (fun s m _ ih => Runs.rec false fun t n rest _ => Bool.rec false (Bool.rec false (ih rest) (m.beq n)) (s.beq t)) r

theorem eq_of_beq {r : Runs} (h : r.beq t = true) : r = t := by
  induction r generalizing t with
  | nil => cases t; rfl; cases h
  | cons s m r ih =>
    rcases t with _ | ⟨t, n, u⟩
    · cases h
    · have h : both (s.beq t) (both (m.beq n) (r.beq u)) = true := h
      simp only [both_iff, Nat.beq_eq] at h
      rw [h.1, h.2.1, ih h.2.2]

end Runs

namespace Shape

def atLeast (least : Nat) (l : List Int) : Bool := every l (leInt (.ofNat least))

def test : Shape → List Int → Option Bool
  | .heaps, p => some (atLeast 1 p)
  | .fixed k least, p => some (both (p.length.beq k) (atLeast least p))
  | .state k none, p => some (both (p.length.beq k) (atLeast 0 p))
  | .state k (some c), p => branch (both (p.length.beq k) (atLeast 0 p)) (c.plain [] (known p)) (some false)

theorem test_sound (s : Shape) : Gives (s.test p) (· = true ↔ s.isPosition p) := by
  rcases s with _ | _ | ⟨k, _ | c⟩ <;> try exact .some (by simp [atLeast, isPosition])
  refine .branch (fun h => (c.plain_sound (G := []) .nil (knows_known p)).mono fun _ e => e.trans ?_) fun h => .some ?_
  · simp [atLeast] at h; simpa [isPosition, h.1] using fun _ => h.2
  · simp only [isPosition, named_iff, Bool.false_eq_true, false_iff]
    exact fun ⟨a, b, _⟩ => h (by simpa [atLeast] using ⟨b, a⟩)

def admits : Shape → List Int → Option Bool
  | .heaps, new => some (atLeast 0 new)
  | .fixed _ least, new => some (atLeast least new)
  | s, new => s.test new

theorem admits_sound (s : Shape) : Gives (s.admits p) (· = true ↔ s.allows p) := by
  cases s with
  | state => exact test_sound _
  | _ => exact .some (by simp [atLeast, allows])

theorem isPosition.nonneg {s : Shape} (h : s.isPosition p) : ∀ x ∈ p, 0 ≤ x := by
  intro x hx
  rcases s with _ | _ | ⟨k, _ | c⟩
  · have := h x hx; omega
  · have := h.2 x hx; omega
  · exact h.2 x hx
  · exact h.1 x hx

theorem allows.ints_nats {s : Shape} (h : s.allows p) : ints (nats (s.tidy p)) = s.tidy p := by
  refine Winproof.ints_nats fun x hx => ?_
  cases s with
  | heaps => exact h x (List.mem_filter.1 hx).1
  | fixed => have := h x hx; omega
  | state => exact isPosition.nonneg h x hx

end Shape

namespace Tail
variable (s : Shape) (U : List (Option Int))

/-- Adds everything that the move can leave to a list. -/
def run (t : Tail) : List (Option Int) → List (List Nat) → Option (List (List Nat)) := by
  induction t with
  | pick r _ rest =>
    exact fun V found => andThen (r.plain U V) fun span =>
      List.rec (motive := fun _ => List (List Nat) → Option (List (List Nat))) some
        (fun x _ ih found => andThen (rest (some x :: V) found) ih) span.list found
  | guard c _ rest => exact fun V found => andThen (c.plain U V) fun b => branch b (rest V found) (some found)
  | result l =>
    exact fun V found => andThen (l.plain U V) fun new => andThen (s.admits new) fun b =>
      branch b (some (nats (s.tidy new) :: found)) (some found)

/-- What the move leaves when its variables are the digits of a hint: 0, 1, 2, 3 stand for 0, -1, 1, -2. -/
def follow (base : Nat) (t : Tail) : List (Option Int) → Nat → Option (List Nat) := by
  induction t with
  | pick r _ rest =>
    exact fun V hint => andThen (r.plain U V) fun span => force (hint.mod base) fun d =>
      forceInt (Nat.rec (.ofNat (d.div 2)) (fun _ _ => .negSucc (d.div 2)) (d.mod 2)) fun x =>
        branch (span.has x) (rest (some x :: V) (hint.div base)) none
  | guard c _ rest => exact fun V hint => andThen (c.plain U V) fun b => branch b (rest V hint) none
  | result l =>
    exact fun V _ => andThen (l.plain U V) fun new => andThen (s.admits new) fun b =>
      branch b (some (nats (s.tidy new))) none

variable {s U}

theorem run_sound (g : Knows U G) (t : Tail) (h : Knows V E) : Gives (t.run s U V found) fun out =>
    found ⊆ out ∧ ∀ new, t.den G new E → s.allows new → nats (s.tidy new) ∈ out := by
  induction t generalizing V E found with
  | pick r rest ih =>
    refine (r.plain_sound g h).bind fun span e => ?_
    simp only [den, ← show span.list = _ from e]
    induction span.list generalizing found with
    | nil => exact .some (by simp)
    | cons x l more =>
      refine (ih (h.cons x)).bind fun _ a => more.mono fun _ b => ⟨a.1.trans b.1, ?_⟩
      rintro new ⟨y, hy, d⟩ ok
      cases hy with
      | head => exact b.1 (a.2 new d ok)
      | tail _ hy => exact b.2 new ⟨y, hy, d⟩ ok
  | guard c rest ih =>
    exact (c.plain_sound g h).bind fun _ e => .branch (fun _ => (ih h).mono fun _ a => ⟨a.1, fun n d => a.2 n d.2⟩)
      fun no => .some ⟨fun _ => id, fun _ d => absurd (e.2 d.1) no⟩
  | result l =>
    refine (l.plain_sound g h).bind fun _ e => s.admits_sound.bind fun _ a => ?_
    cases e
    exact .branch (fun _ => .some ⟨fun _ => .tail _, fun _ d _ => d ▸ .head _⟩)
      fun no => .some ⟨fun _ => id, fun _ d ok => absurd (a.2 (d ▸ ok)) no⟩

theorem follow_sound (g : Knows U G) (t : Tail) (h : Knows V E) : Gives (t.follow s U base V hint) fun out =>
    ∃ new, t.den G new E ∧ s.allows new ∧ ints out = s.tidy new := by
  induction t generalizing V E hint with
  | pick r rest ih =>
    refine (r.plain_sound g h).bind fun span e => ?_
    rw [force_eq, forceInt_eq]
    exact .branch (fun m => (ih (h.cons _)).mono fun _ ⟨n, d, o⟩ =>
      ⟨n, ⟨_, (show span.list = _ from e) ▸ Span.has_iff.1 m, d⟩, o⟩) fun _ => .none
  | guard c rest ih =>
    exact (c.plain_sound g h).bind fun _ e =>
      .branch (fun y => (ih h).mono fun _ ⟨n, d, o⟩ => ⟨n, ⟨e.1 y, d⟩, o⟩) fun _ => .none
  | result l =>
    exact (l.plain_sound g h).bind fun n e => s.admits_sound.bind fun _ a =>
      .branch (fun y => .some ⟨n, e, a.1 y, (a.1 y).ints_nats⟩) fun _ => .none

end Tail
