/-! ### Moves as formulas -/

/-- Some result of the move satisfies `k`. -/
def Tail.lower (globals : Bool) (p : List Lin) (k : List Lin → Build) : Tail → List Lin → Build
  | .pick r rest, L => r.lower .none globals p L fun x => rest.lower globals p k (x :: L)
  | .guard c rest, L => .link .and (c.lower .none globals p L) (rest.lower globals p k L)
  | .result l, L => l.lower .none globals p L k

theorem Tail.lower_sound {P : List Int → Prop} (t : Tail) (hp : Are w p zs) (h : Are w L E)
    (c : ∀ v, w ⊑ v → ∀ l new, Are v l new → Says v (k l) (P new)) :
    Says w (t.lower globals p k L) (∃ new, t.den (globalsIf globals zs) new E ∧ P new) := by
  induction t generalizing w L E with
  | pick r rest ih =>
    exact (r.lower_sound Hooks.none_sound hp h _ _ fun _ g _ _ x =>
      ih (hp.mono g) (.cons x (h.mono g)) fun u k => c u (g.trans k)).iff
      ⟨fun ⟨x, m, n, d, p⟩ => ⟨n, ⟨x, m, d⟩, p⟩, fun ⟨n, ⟨x, m, d⟩, p⟩ => ⟨x, m, n, d, p⟩⟩
  | guard b rest ih =>
    exact (Says.and (b.lower_sound Hooks.none_sound hp h) (ih hp h c)).iff
      ⟨fun ⟨b, n, d, p⟩ => ⟨n, ⟨b, d⟩, p⟩, fun ⟨n, ⟨b, d⟩, p⟩ => ⟨b, n, d, p⟩⟩
  | result l =>
    exact l.lower_sound Hooks.none_sound hp h _ _ fun v g _ xs =>
      (c v g _ _ xs).iff ⟨fun p => ⟨_, rfl, p⟩, fun ⟨_, e, p⟩ => (show _ = l.den _ _ _ from e) ▸ p⟩
