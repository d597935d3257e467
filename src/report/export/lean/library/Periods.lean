/-! ### Why a period goes on for ever -/

/-- The heaps of two options have the same values, one by one. A missing heap is empty. -/
def Alike (g : Nat → Nat) : List Int → List Int → Prop
  | [], b => ∀ y ∈ b, g 0 = g y.toNat
  | x :: a, b => g x.toNat = g (b.headD 0).toNat ∧ Alike g a b.tail

/-- `V` depends only on the values of the heaps. -/
structure Respects (g : Nat → Nat) (V : List Int → Nat) : Prop where
  zero : V [0] = V []
  cons : ∀ {x y a b}, g x.toNat = g y.toNat → V a = V b → V (x :: a) = V (y :: b)

theorem Respects.alike (r : Respects g V) (h : Alike g a b) : V a = V b := by
  induction a generalizing b with
  | nil =>
    induction b with
    | nil => rfl
    | cons y b ih => have h := List.forall_mem_cons.1 h; exact r.zero.symm.trans (r.cons h.1 (ih h.2))
  | cons x a ih => cases b; exact (r.cons h.1 (ih h.2)).trans r.zero; exact r.cons h.1 (ih h.2)

def Rules.Mimics (R : Rules) (g : Nat → Nat) (a b : Int) : Prop := ∀ new, R.Leaves a new → ∃ other, R.Leaves b other ∧ Alike g new other

/-- From the heap `first` on, the heap larger by `p` has the same value, and options of the same values. -/
structure Rules.Recurs (R : Rules) (g : Nat → Nat) (first p : Nat) : Prop where
  positive : 1 ≤ first ∧ 1 ≤ p
  period : ∀ n, first ≤ n → g (n + p) = g n
  moves : ∀ n : Int, first ≤ n → R.Shrinks (n + p) ∧ R.Mimics g n (n + p) ∧ R.Mimics g (n + p) n

/-- So a law about a heap's value and those of its options need only be checked for small heaps. -/
theorem Rules.Recurs.extend {R : Rules} (h : R.Recurs g first p) (r : Respects g V) (Law : Nat → (Nat → Prop) → Prop)
    (small : ∀ n : Int, 1 ≤ n → n ≤ (first + p : Nat) → R.Shrinks n ∧ Law (g n.toNat) (R.Offers V n)) (n : Int) (n1 : 1 ≤ n) :
    R.Shrinks n ∧ Law (g n.toNat) (R.Offers V n) := by
  have := h.positive
  induction e : n.toNat using Nat.strongRecOn generalizing n with | _ k ih
  subst e
  by_cases c : n ≤ (first + p : Nat)
  · exact small n n1 c
  obtain ⟨m, rfl⟩ : ∃ m, n = m + p := ⟨n - p, by omega⟩
  have ⟨down, forth, back⟩ := h.moves m (by omega)
  have offers {a b u} (h : R.Mimics g a b) : R.Offers V a u → R.Offers V b u :=
    fun ⟨new, l, e⟩ => (h new l).imp fun _ => And.imp_right fun alike => (r.alike alike).symm.trans e
  rw [show R.Offers V (m + p) = R.Offers V m from funext fun _ => propext ⟨offers back, offers forth⟩,
    show (m + p).toNat = m.toNat + p by omega, h.period _ (by omega)]
  exact ⟨down, (ih _ (by omega) m (by omega) rfl).2⟩

/-- A move of an octal game takes `k` tokens, and leaves no heap, one or two. -/
inductive Octal | clear (k : Nat) | shorten (k : Nat) | split (k : Nat)

namespace Octal

def taken : Octal → Nat | clear k | shorten k | split k => k

def tail : Octal → Tail
  | clear k => .guard (.cmp .eq (.var 0) (.num k)) (.result (.list [.num 0]))
  | shorten k => .guard (.cmp .lt (.num k) (.var 0)) (.result (.list [.op .sub (.var 0) (.num k)]))
  | split k => .pick (.interval (.num 1) (.op .sub (.op .sub (.var 0) (.num k)) (.num 1)))
    (.result (.list [.var 0, .op .sub (.op .sub (.var 1) (.num k)) (.var 0)]))

def leaves (n : Int) (new : List Int) : Octal → Prop
  | clear k => n = k ∧ new = [0]
  | shorten k => k < n ∧ new = [n - k]
  | split k => ∃ x ∈ range 1 (n - k - 1), new = [x, n - k - x]

theorem den_tail (o : Octal) : o.tail.den [] new [n] ↔ o.leaves n new := by cases o <;> exact .rfl

theorem bounds {o : Octal} (h : o.leaves n new) (big : o.taken < n) (m : x ∈ new) : 0 ≤ x ∧ x ≤ n - o.taken ∧ (o.taken = 0 → o = shorten 0 ∨ x < n) := by
  cases o <;> simp only [leaves, taken, mem_range] at *
  · omega
  · cases h.2; cases List.mem_singleton.1 m; exact ⟨by omega, by omega, fun e => .inl (e ▸ rfl)⟩
  · obtain ⟨y, _, rfl⟩ := h; simp at m; exact ⟨by omega, by omega, fun _ => .inr (by omega)⟩

/-- One part of a large heap is large, so it can grow or shrink by the period and keep its value. -/
theorem shift {o : Octal} {g : Nat → Nat} {s p : Nat} {a b : Int} (s1 : 1 ≤ s) (period : ∀ n, s ≤ n → g (n + p) = g n)
    (near : b = a + p ∨ a = b + p) (big : 2 * s + p + o.taken ≤ min a b) (h : o.leaves a new) :
    ∃ other, o.leaves b other ∧ Alike g new other := by
  have same (x y : Int) (e : y - x = b - a) (large : s ≤ min x y) : g y.toNat = g x.toNat := by
    rcases near with h | h
    · rw [← period x.toNat (by omega)]; congr 1; omega
    · rw [← period y.toNat (by omega)]; congr 1; omega
  cases o <;> simp only [leaves, taken, mem_range] at *
  case clear => omega
  case shorten k => exact ⟨_, ⟨by omega, rfl⟩, h.2 ▸ ⟨(same (a - k) (b - k) (by omega) (by omega)).symm, nofun⟩⟩
  case split k =>
    obtain ⟨x, _, rfl⟩ := h
    by_cases c : x ≤ a - k - x
    · exact ⟨_, ⟨x, by omega, rfl⟩, rfl, (same (a - k - x) (b - k - x) (by omega) (by omega)).symm, nofun⟩
    · exact ⟨_, ⟨x + b - a, by omega, rfl⟩, (same x (x + b - a) (by omega) (by omega)).symm,
        congrArg (g ·.toNat) (show a - k - x = b - k - (x + b - a) by omega), nofun⟩

end Octal

/-- The theorem of Guy and Smith. -/
theorem Rules.guy_smith {R : Rules} {g : Nat → Nat} {s p : Nat} (period : ∀ n, s ≤ n → g (n + p) = g n) (code : List Octal) (t : Nat)
    (moves : R.moves = code.map fun o => (1, o.tail))
    (ok : both (Nat.ble 1 s) (both (Nat.ble 1 p) (every code fun o => both (o.taken.ble t) !(o matches .shorten 0))) = true) :
    R.Recurs g (2 * s + p + t) p := by
  simp only [both_iff, Nat.ble_eq, every_eq] at ok
  obtain ⟨s1, p1, digits⟩ := ok
  have leaves {n : Int} (big : t < n) (new) : R.Leaves n new ↔ ∃ o ∈ code, o.leaves n new := by
    simp only [Leaves, moves, List.mem_map]
    refine ⟨fun ⟨_, ⟨o, m, e⟩, d, _⟩ => ⟨o, m, o.den_tail.1 (by subst e; exact d)⟩,
      fun ⟨o, m, l⟩ => ⟨_, ⟨o, m, rfl⟩, o.den_tail.2 l, fun x hx => (Octal.bounds l (by have := (digits o m).1; omega) hx).1⟩⟩
  refine ⟨by omega, fun n _ => period n (by omega), fun n big => ?_⟩
  have shift {a b : Int} (near : a = n ∧ b = n + p ∨ a = n + p ∧ b = n) : R.Mimics g a b := fun new l => by
    obtain ⟨o, m, l⟩ := (leaves (by omega) _).1 l
    exact (Octal.shift (b := b) s1 period (by omega) (by have := (digits o m).1; omega) l).imp
      fun _ => And.imp_left fun l => (leaves (by omega) _).2 ⟨o, m, l⟩
  refine ⟨fun new l x hx => ?_, shift (.inl ⟨rfl, rfl⟩), shift (.inr ⟨rfl, rfl⟩)⟩
  obtain ⟨o, m, l⟩ := (leaves (by omega) _).1 l
  have ⟨le, proper⟩ := digits o m
  have ⟨_, _, zero⟩ := Octal.bounds l (by omega) hx
  by_cases c : o.taken = 0
  · exact (zero c).resolve_left (by rintro rfl; cases proper)
  · omega

/-! For other moves, automata decide it. -/

def Build.sameValue (N : Aut) (a b : Lin) : Build := Term.value N a fun v => Term.value N b (.eq v)

theorem Says.sameValue (h : Graphs N g) (ha : Is w a x) (hb : Is w b y) : Says w (.sameValue N a b) (g x.toNat = g y.toNat) :=
  Yields.value h ha _ _ fun _ k _ v => Yields.value h (hb.mono k) _ _ fun _ k _ u => (Says.eq (v.mono k) u).iff Int.ofNat_inj

def Build.repeats (N : Aut) (s p : Lin) : Build := .not <| .someFrom (.num 0) fun n =>
  .link .and (.le s n) (Build.sameValue N n (n.plus 1 p)).not

theorem Says.repeats (h : Graphs N g) (hs : Is w a s) (hp : Is w b p) :
    Says w (.repeats N a b) (∀ n, 0 ≤ n → s ≤ n → g n.toNat = g (n + p).toNat) :=
  (Says.not <| .someFrom (.num 0) fun _ k _ _ n =>
    (Says.le (hs.mono k) n).and (Says.sameValue h n (n.plus 1 (hp.mono k))).not).iff (by simp)

/-- An automaton that has the period of `g`, and agrees with it up to there, is its graph. -/
theorem graphs {g : Nat → Nat} {s p : Nat} (period : ∀ n, s ≤ n → g (n + p) = g n) (N : Aut) (first second)
    (ok : both (Nat.ble 1 p) (both ((isFunction N 0).follows first) ((Build.repeats N (.num s) (.num p) 0).follows second)) = true)
    (agree : Below (fun n => N.test [n, g n]) (s + p)) : Graphs N g := by
  simp only [both_iff, Nat.ble_eq] at ok
  obtain ⟨f, h⟩ := exists_function ok.2.1
  have repeats := Says.decided (fun _ => Says.repeats h (.num s) (.num p)) ok.2.2
  refine (funext fun n => ?_ : f = g) ▸ h
  induction n using Nat.strongRecOn with | _ n ih
  by_cases c : n < s + p
  · exact ((h ..).1 (agree n c)).symm
  obtain ⟨m, rfl⟩ : ∃ m, n = m + p := ⟨n - p, by omega⟩
  rw [period m (by omega), ← ih m (by omega)]
  exact (repeats m (by omega) (by omega)).symm

def Build.alike (N : Aut) : List Lin → List Lin → Build
  | [], b => (Build.any b fun y => (sameValue N (.num 0) y).not).not
  | x :: a, b => .link .and (sameValue N x (b.headD (.num 0))) (alike N a b.tail)

theorem Says.alike (h : Graphs N g) (ha : Are w a p) (hb : Are w b q) : Says w (.alike N a b) (Alike g p q) := by
  induction ha generalizing b q with
  | nil => exact (hb.any fun _ _ y => (Says.sameValue h (.num 0) y).not).not.iff (by simp [Alike])
  | cons x _ ih =>
    obtain _ | ⟨y, hb⟩ := hb
    · exact (Says.sameValue h x (.num 0)).and (ih .nil)
    · exact (Says.sameValue h x y).and (ih hb)

namespace Rules
variable (R : Rules)

def lowerMimics (N : Aut) (a b : Lin) : Build := .not <| R.lowerLeaves a fun new => (R.lowerLeaves b (.alike N new)).not

def lowerRecurs (N : Aut) (first p : Nat) : Build := .not <| .someFrom (.num first) fun n =>
  let later := n.plus 1 (.num p)
  .not <| .link .and (R.lowerLeaves later fun new => .any new (.le later)).not <|
    .link .and (R.lowerMimics N n later) (R.lowerMimics N later n)

theorem recurs {R : Rules} {s p : Nat} (period : ∀ n, s ≤ n → g (n + p) = g n) (h : Graphs N g) (first : Nat) (plan)
    (ok : both (both (Nat.ble 1 s) (Nat.ble 1 p)) (both (s.ble first) ((R.lowerRecurs N first p 0).follows plan)) = true) :
    R.Recurs g first p := by
  simp only [both_iff, Nat.ble_eq] at ok
  have mimics {w a b x y} (ha : Is w a x) (hb : Is w b y) : Says w (R.lowerMimics N a b) (R.Mimics g x y) :=
    (R.lowerLeaves_sound ha fun _ k _ _ new => (R.lowerLeaves_sound (hb.mono k) fun _ k _ _ => .alike h (new.mono k)).not).not.iff
      (by simp [Mimics])
  have shrinks {w a x} (ha : Is w a x) : Says w (R.lowerLeaves a fun new => .any new (.le a)).not (R.Shrinks x) :=
    (R.lowerLeaves_sound ha fun _ k _ _ l => l.any fun _ _ => .le (ha.mono k)).not.iff (by simp [Shrinks])
  refine ⟨by omega, fun n _ => period n (by omega), not_some_not.1 <| Says.decided (b := R.lowerRecurs N first p) (fun _ => ?_) ok.2.2⟩
  exact .not <| .someFrom (.num _) fun _ _ _ x n =>
    have later := (n.plus 1 (.num p)).eq (y := x + p) (by omega)
    .not <| (shrinks later).and <| (mimics n later).and (mimics later n)

end Rules
