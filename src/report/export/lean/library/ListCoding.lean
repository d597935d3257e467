/-! ### Positions of a fixed length, with a number in binary on each track -/

def Scale.entry (S : Scale) : List Lin → Lin → Guess Lin
  | [], _ => .pure (.num (-1))
  | a :: l, i => .ite (S.eq i (.num 1)) (.pure a) (S.entry l (i.plus 1 (.num (-1))))

theorem Scale.Are.entry {S : Scale} (h : S.Are w l zs) (ha : S.Is w a i) : Delivers w (S.entry l a) S.Is (Winproof.entry zs i) := by
  induction h generalizing a i with
  | nil => exact .pure ((Gauged.num _).eq (by simp [Winproof.entry]))
  | cons x _ ih =>
    refine .ite (eq_sound ha (.num 1)) (fun e => .pure (x.eq (by rw [e]; rfl))) fun _ => (ih (ha.plus _ (.num _))).eq ?_
    unfold Winproof.entry
    by_cases c : i < 1
    · rw [if_pos c, if_pos (by omega)]
    · rw [if_neg c, if_neg (by omega), show (i - 1).toNat = (i + 1 * -1 - 1).toNat + 1 by omega]; rfl

def listCoding (L : Layout) (size few : Nat) (fixed : L.size = some size) : Coding L (List Lin) :=
  let S := binary few
  { scale := S
    states := []
    Holds := S.Are
    some := (S.someList size).those fun l => .all l fun a => (S.le (.num L.least) a).and (L.most.elim (.const true) fun most => S.le a (.num most))
    length l := .pure (.num l.length)
    cell := S.entry
    list := .pure
    mono := Scale.Are.mono
    some_sound := by
      refine (Scale.someList_sound.those fun _ _ _ _ _ l => l.all (P := L.admits) fun _ _ a => ?_).iff fun l =>
        ⟨fun h => by rw [Layout.hasEntries, fixed]; exact ⟨h.1.1, h.2⟩, fun h => ?_⟩
      · unfold Layout.admits
        cases L.most
        · exact ((Scale.le_sound (.num _) a).and (.yes trivial)).iff (and_iff_left trivial)
        · exact (Scale.le_sound (.num _) a).and (Scale.le_sound a (.num _))
      · have := h.nonneg; rw [Layout.hasEntries, fixed] at h; exact ⟨⟨h.1, this⟩, h.2⟩
    length_sound h := .pure (h.length ▸ .num _)
    cell_sound := Scale.Are.entry
    list_sound := .pure }

/-- Each track reads one of the `places` among the entries, the state variables and the player to move. -/
def Aut.region (A : Aut) (places : List Nat) : Region (listCoding L size few fixed) where
  has p := let zs := places.map ((p.entries ++ p.state ++ [p.mover]).getD · 0); (∀ z ∈ zs, 0 ≤ z) ∧ A.test (zs.map Int.toNat) = true
  rough p := .exact (.atom (.given A) (places.map ((p.entries ++ p.state ++ [p.mover]).getD · (.num 0))))
  sound {w s p} h := .exact <| Says.atom (a := .given A) <| by
    induction places with
    | nil => exact .nil
    | cons i _ ih => exact .cons (((Paired.append h.1 h.2).append (.cons h.3 .nil)).getD (Gauged.num 0) i) ih

/-- The measures fall in lexicographic order, and the one that falls stays at 0 or more. -/
def measures {L : Layout} (C : Coding L σ) : List (Expr .num) → Descent C
  | [] => ⟨fun _ _ => False, fun _ _ => .const false, ⟨fun _ => ⟨_, nofun⟩⟩, fun _ _ _ _ => .no id⟩
  | m :: ms =>
    let D := measures C ms
    let value (p : Situation) : Int := m.in p []
    { Below q p := 0 ≤ value q ∧ value q < value p ∨ D.Below q p ∧ value q = value p
      rough q p := (C.rough q m [] fun a => (C.scale.le (.num 0) a).and (C.rough p m [] (C.scale.lt a))).or
        ((D.rough q p).and (C.rough q m [] fun a => C.rough p m [] (C.scale.eq a)))
      wf := by
        refine Subrelation.wf ?_ (InvImage.wf (fun p => ((value p).toNat, p)) (Prod.lex Nat.lt_wfRel ⟨_, D.wf⟩).wf)
        rintro q p (h | h)
        · exact Prod.Lex.left _ _ (show (value q).toNat < (value p).toNat by omega)
        · exact Prod.lex_def.2 (.inr ⟨congrArg Int.toNat h.2, h.1⟩)
      sound t s hq hp := .or
        (Coding.rough_sound t m .nil _ _ fun _ g _ a => (Scale.le_sound (.num 0) a).and <|
          Coding.rough_sound (s.mono g) m .nil _ _ fun _ g _ => Scale.lt_sound (a.mono g))
        ((D.sound t s hq hp).and <| Coding.rough_sound t m .nil _ _ fun _ g _ a =>
          Coding.rough_sound (s.mono g) m .nil _ _ fun _ g _ => Scale.eq_sound (a.mono g)) }

def Invariants.onLists {R : Rulebook} {C : Coding R.layout σ} (K : Invariants C) : View :=
  { scale := C.scale, ask r runs state mover := Guess.spread runs fun l => K.lookUp r l state mover }

theorem Invariants.onLists_shows {R : Rulebook} {C : Coding R.layout σ} (K : Invariants C) (w) : K.onLists.Shows w R.model where
  ask _ _ _ _ _ _ _ runs state mover := runs.spread _ _ fun _ g _ l => K.lookUp_sound l (state.mono g) (mover.mono g)
