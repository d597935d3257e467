/-! ### Moves as formulas -/

/-- Counts down from a variable: with `k in 1..n`, what is guessed is `n - k`, which saves a track. -/
def Build.between (lo hi : Lin) (k : Lin → Build) : Build :=
  branch hi.asVar.isSome (.some true fun j => .link .and (.link .and (.natural j) (.le lo (hi.plus (-1) j))) (k (hi.plus (-1) j)))
    (.someFrom lo fun x => .link .and (.le x hi) (k x))

theorem Says.between {P : Int → Prop} (lo : Is w a x) (hi : Is w b y) (h : ∀ v, w ⊑ v → ∀ c z, Is v c z → Says v (k c) (P z)) :
    Says w (.between a b k) (∃ z ∈ range x y, P z) := by
  simp only [Build.between, branch_eq, mem_range]
  split
  · refine (Says.some (P := fun j => (0 ≤ j ∧ x ≤ y + -1 * j) ∧ P (y + -1 * j)) (fun _ _ p => p.1.1) fun v g _ _ j => ?_).iff
      ⟨fun ⟨_, _, p⟩ => ⟨_, by omega, p⟩, fun ⟨z, _, p⟩ => ⟨y - z, by omega, by rwa [show y + -1 * (y - z) = z by omega]⟩⟩
    have z := (hi.mono g).plus (-1) j
    exact ((Says.natural j).and (.le (lo.mono g) z)).and (h v g _ _ z)
  · exact (Says.someFrom lo fun v g _ _ z => (Says.le z (hi.mono g)).and (h v g _ _ z)).iff (exists_congr fun _ => and_assoc.symm)

/-- Some value of a move's variable satisfies `k`. -/
def Expr.lowerPick (globals : Bool) (p L : List Lin) (k : Lin → Build) : Expr .range → Build
  | .interval a b => a.lower .none globals p L fun lo => b.lower .none globals p L (.between lo · k)
  | r => r.lower .none globals p L k

theorem Expr.lowerPick_sound {P : Int → Prop} (r : Expr .range) (hp : Are w p zs) (h : Are w L E)
    (c : ∀ v, w ⊑ v → ∀ a z, Is v a z → Says v (k a) (P z)) :
    Says w (r.lowerPick globals p L k) (∃ z ∈ r.den .none (globalsIf globals zs) E, P z) := by
  unfold lowerPick
  split
  next a b =>
    exact a.lower_sound Hooks.none_sound hp h _ _ fun _ g _ lo => b.lower_sound Hooks.none_sound (hp.mono g) (h.mono g) _ _
      fun _ g' _ hi => .between (lo.mono g') hi fun v g'' => c v (g.trans (g'.trans g''))
  exact r.lower_sound Hooks.none_sound hp h _ _ c

/-- Some result of the move satisfies `k`. -/
def Tail.lower (globals : Bool) (p : List Lin) (k : List Lin → Build) : Tail → List Lin → Build
  | .pick r rest, L => r.lowerPick globals p L fun x => rest.lower globals p k (x :: L)
  | .guard c rest, L => .link .and (c.lower .none globals p L) (rest.lower globals p k L)
  | .result l, L => l.lower .none globals p L k

theorem Tail.lower_sound {P : List Int → Prop} (t : Tail) (hp : Are w p zs) (h : Are w L E)
    (c : ∀ v, w ⊑ v → ∀ l new, Are v l new → Says v (k l) (P new)) :
    Says w (t.lower globals p k L) (∃ new, t.den (globalsIf globals zs) new E ∧ P new) := by
  induction t generalizing w L E with
  | pick r rest ih =>
    exact (r.lowerPick_sound hp h fun _ g _ _ x =>
      ih (hp.mono g) (.cons x (h.mono g)) fun u k => c u (g.trans k)).iff
      ⟨fun ⟨x, m, n, d, p⟩ => ⟨n, ⟨x, m, d⟩, p⟩, fun ⟨n, ⟨x, m, d⟩, p⟩ => ⟨x, m, n, d, p⟩⟩
  | guard b rest ih =>
    exact (Says.and (b.lower_sound Hooks.none_sound hp h) (ih hp h c)).iff
      ⟨fun ⟨b, n, d, p⟩ => ⟨n, ⟨b, d⟩, p⟩, fun ⟨n, ⟨b, d⟩, p⟩ => ⟨b, n, d, p⟩⟩
  | result l =>
    exact l.lower_sound Hooks.none_sound hp h _ _ fun v g _ xs =>
      (c v g _ _ xs).iff ⟨fun p => ⟨_, rfl, p⟩, fun ⟨_, e, p⟩ => (show _ = l.den _ _ _ from e) ▸ p⟩
