/-! ### A function of heaps, and the moves of one heap, as formulas -/

/-- No two values for a heap, and at least one. -/
def isFunction (N : Aut) : Build := .not <| .some true fun n => .link .and (.natural n) <| .not <| .some true fun v =>
  .link .and (.atom (.given N) [n, v]) <| .not <| .some true fun u => .link .and (.atom (.given N) [n, u]) (Build.eq u v).not

def Graphs (N : Aut) (g : Nat → Nat) : Prop := ∀ n v, N.test [n, v] = true ↔ v = g n

theorem Says.pair (hn : Is w a n) (hv : Is w b v) :
    Says w (.atom (.given N) [a, b]) (0 ≤ n ∧ 0 ≤ v ∧ N.test [n.toNat, v.toNat] = true) :=
  (Says.atom (.cons hn (.cons hv .nil))).iff (by simp [Atom.holds, and_assoc])

theorem exists_function (ok : (isFunction N 0).follows plan = true) : ∃ g, Graphs N g := by
  have h := Says.decided (b := isFunction N) (fun _ => .not <| .some (fun _ _ => And.left) fun _ _ _ _ n => (Says.natural n).and <|
    .not <| .some (fun _ _ h => (And.left h).2.1) fun _ g _ _ v => (Says.pair (n.mono g) v).and <|
      .not <| .some (fun _ _ h => (And.left h).2.1) fun _ k _ _ u => (Says.pair (n.mono (g.trans k)) u).and (Says.eq u (v.mono k)).not) ok
  refine Classical.axiomOfChoice (r := fun n v => ∀ u, N.test [n, u] = true ↔ u = v) fun n => ?_
  obtain ⟨v, ⟨_, _, yes⟩, only⟩ := Classical.not_not.1 fun c => h ⟨(n : Int), by omega, c⟩
  exact ⟨v.toNat, fun u => ⟨fun t => Classical.not_not.1 fun c => only ⟨(u : Int), ⟨by omega, by omega, t⟩, by omega⟩, (· ▸ yes)⟩⟩

def Term.value (N : Aut) (a : Lin) : Term Lin := .graphed (.given N) a

theorem Yields.value (h : Graphs N g) (ha : Is w a n) : Yields w (.value N a) Is (g n.toNat) :=
  .graphed ha fun _ => (h ..).trans Int.ofNat_inj.symm

namespace Rules
variable (R : Rules)

def lowerLeaves (n : Lin) (k : List Lin → Build) : Build :=
  .any R.moves fun m => m.2.lower false [] (fun new => .link .and (.atLeast 0 new) (k new)) [n]

theorem lowerLeaves_sound {P : List Int → Prop} (h : Is w a n) (c : ∀ v, w ⊑ v → ∀ l new, Are v l new → Says v (k l) (P new)) :
    Says w (R.lowerLeaves a k) (∃ new, R.Leaves n new ∧ P new) :=
  (Says.any (P := fun m : Nat × Tail => ∃ new, m.2.den [] new [n] ∧ (∀ x ∈ new, 0 ≤ x) ∧ P new) fun m _ =>
    m.2.lower_sound .nil (.cons h .nil) fun v g _ _ l => (Says.atLeast 0 l).and (c v g _ _ l)).iff
    ⟨fun ⟨m, hm, new, d, ok, p⟩ => ⟨new, ⟨m, hm, d, ok⟩, p⟩, fun ⟨new, ⟨m, hm, d, ok⟩, p⟩ => ⟨m, hm, new, d, ok, p⟩⟩

end Rules
