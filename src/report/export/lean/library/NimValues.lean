/-! ### Checking the nim-values of all heaps -/

def Term.xorOf (N : Aut) : List Lin → Term Lin
  | [] => .pure (.num 0)
  | [a] => .value N a
  | a :: b :: l => .the true fun y => Term.xorOf N (b :: l) fun u => Term.value N a fun v => .atom (.bit .xor) [v, u, y]

theorem Yields.xorOf (h : Graphs N g) (hl : Are w l p) : Yields w (.xorOf N l) Is (xorOf g p) := by
  induction l generalizing w p with
  | nil => cases hl; exact .pure (.num 0)
  | cons a l ih =>
    obtain _ | ⟨ha, hl⟩ := hl
    obtain _ | ⟨b, l⟩ := l
    · cases hl; exact (Yields.value h ha).eq (congrArg Int.ofNat (Nat.xor_zero _).symm)
    refine .the (by omega) fun _ k _ _ y => ih (hl.mono k) _ _ fun _ k₁ _ u => Yields.value h (ha.mono (k.trans k₁)) _ _ fun _ k₂ _ v =>
      (Says.atom (.cons v (.cons (u.mono k₂) (.cons (y.mono (k₁.trans k₂)) .nil)))).iff ?_
    simp [Atom.holds, Bit.den, xorOf_cons]; omega

namespace Rules
variable (R : Rules)

/-- The empty heap has 0. From any other, moves leave smaller heaps, and reach exactly the values below its own, up to it. -/
def isMex (N : Aut) : Build := .link .and (.atom (.given N) [.num 0, .num 0]) <| .not <| .someFrom (.num 1) fun n =>
  .link .or (R.lowerLeaves n fun new => .any new (.le n)) <| .someFrom (.num 0) fun u =>
    .link .and (Term.value N n (.le u)) <|
      .link .iff (Term.value N n (.eq u)) (R.lowerLeaves n fun new => Term.xorOf N new (.eq u))

def NimValues (N : Aut) : Prop := Graphs N (nimValue R.game) ∧ ∀ top, R.Values (nimValue R.game) top

theorem NimValues.of_values {R : Rules} (h : Graphs N g) (values : ∀ top, R.Values g top) : R.NimValues N := by
  obtain rfl : nimValue R.game = g := funext fun n => (values n).nim n (.inr (Int.le_refl _))
  exact ⟨h, values⟩

theorem nimValues (N : Aut) (first second)
    (ok : both (R.isSum false) (both ((isFunction N 0).follows first) ((R.isMex N 0).follows second)) = true) : R.NimValues N := by
  simp only [both_iff] at ok
  obtain ⟨g, h⟩ := exists_function ok.2.1
  have ⟨zero, laws⟩ := Says.decided (b := R.isMex N) (fun _ => (Says.pair (.num 0) (.num 0)).and <| .not <| .someFrom (.num 1) fun _ _ _ _ n =>
    (R.lowerLeaves_sound n fun _ k _ _ l => l.any fun _ _ => .le (n.mono k)).or <| .someFrom (.num 0) fun _ k _ _ u =>
      (Yields.value h (n.mono k) _ _ fun _ k _ => .le (u.mono k)).and <|
        (Yields.value h (n.mono k) _ _ fun _ k _ => .eq (u.mono k)).link .iff <|
          R.lowerLeaves_sound (n.mono k) fun _ k _ _ l => Yields.xorOf h l _ _ fun _ k' _ => .eq (u.mono (k.trans k'))) ok.2.2
  have values (top) : R.Values g top := by
    refine ⟨ok.1, ((h 0 0).1 zero.2.2).symm, fun n n1 _ => ⟨fun new l => ⟨fun x m => ?_, fun e => ?_⟩, fun u lt => ?_⟩⟩
    · exact Int.not_le.1 fun c => laws ⟨n, n1, .inl ⟨new, l, x, m, c⟩⟩
    · exact laws ⟨n, n1, .inr ⟨g n.toNat, by omega, Int.le_refl _, iff_of_true rfl ⟨new, l, by omega⟩⟩⟩
    · exact Classical.not_not.1 fun c => laws ⟨n, n1, .inr ⟨u, by omega, by omega,
        iff_of_false (by omega) fun ⟨new, l, e⟩ => c ⟨new, l, by omega⟩⟩⟩
  exact .of_values h values

def guessOracle (N : Aut) (x : Index) : Oracle := valueOracle x.get fun n => force n.toNat fun n => N.test [n, x.get n]

theorem NimValues.guesses {R : Rules} (h : R.NimValues N) : (guessOracle N x).Sound R.model :=
  valueOracle_sound (fun _ c => (h.1 ..).1 (by rwa [force_eq] at c)) fun p _ => (exists_top p).imp fun top le => ⟨h.2 top, le⟩

theorem NimValues.no_draws {R : Rules} (h : R.NimValues N) (p) (hp : R.shape.isPosition p) :
    R.model.verdict true p ∨ R.model.verdict false p := by
  have ⟨top, le⟩ := exists_top p
  simp only [(h.2 top).verdict le, and_iff_right hp.nonneg]
  by_cases e : xorOf (nimValue R.game) p = 0 <;> simp [e]

theorem NimValues.sprague_grundy {R : Rules} (h : R.NimValues N) (p) (hp : R.shape.isPosition p) :
    R.model.verdict false p ↔ (p.map R.model.nim).foldr bitxor 0 = 0 := by
  have sum (p : List Int) : (p.map R.model.nim).foldr bitxor 0 = xorOf (nimValue R.game) p := by
    induction p with | nil => rfl | cons x p ih => exact congrArg (bitxor _) ih
  have ⟨top, le⟩ := exists_top p
  rw [(h.2 top).verdict le, and_iff_right hp.nonneg, sum]; simp

def nimHooks (N : Aut) : Hooks where
  model := R.model
  oracle := .none
  verdict wins p := .link .and (.atLeast 0 p) (.link .iff (Term.xorOf N p (.eq · (.num 0))) (.const !wins))
  nim := .value N

theorem NimValues.sound {R : Rules} (h : R.NimValues N) : (R.nimHooks N).Sound where
  oracle := Oracle.none_sound
  nim := .value h.1
  verdict {_ _ p} wins hp :=
    have ⟨top, le⟩ := exists_top p
    ((Says.atLeast 0 hp).and ((Yields.xorOf h.1 hp _ _ fun _ _ _ x => .eq x (.num 0)).link .iff .const)).iff
      (.trans (by simp [Link.den]) ((h.2 top).verdict le).symm)

end Rules
