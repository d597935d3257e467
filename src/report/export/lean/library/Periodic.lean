/-! ### The theorem of Guy and Smith -/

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
    ∃ other, o.leaves b other ∧ xorOf g other = xorOf g new := by
  have same (x y : Int) (e : y - x = b - a) (large : s ≤ min x y) : g y.toNat = g x.toNat := by
    rcases near with h | h
    · rw [← period x.toNat (by omega)]; congr 1; omega
    · rw [← period y.toNat (by omega)]; congr 1; omega
  cases o <;> simp only [leaves, taken, mem_range] at *
  case clear => omega
  case shorten k => exact ⟨_, ⟨by omega, rfl⟩, by rw [h.2, xorOf_cons, xorOf_cons, same (a - k) (b - k) (by omega) (by omega)]⟩
  case split k =>
    obtain ⟨x, _, rfl⟩ := h
    by_cases c : x ≤ a - k - x
    · exact ⟨_, ⟨x, by omega, rfl⟩, by simp only [xorOf_cons, same (a - k - x) (b - k - x) (by omega) (by omega)]⟩
    · exact ⟨_, ⟨x + b - a, by omega, rfl⟩, by
        simp only [xorOf_cons, same x (x + b - a) (by omega) (by omega), show b - k - (x + b - a) = a - k - x by omega]⟩

end Octal

def repeats (N : Aut) (s p : Nat) : Build := .not <| .someFrom (.num s) fun n =>
  Term.value N n fun v => (Term.value N (n.plus 1 (.num p)) (.eq v)).not

theorem Rules.guy_smith {R : Rules} (N : Aut) (T : Table) (code : List Octal) (s p t : Nat) (first second)
    (moves : R.moves = code.map fun o => (1, o.tail))
    (ok : both (both (Nat.ble 1 s) (both (Nat.ble 1 p) (every code fun o => both (o.taken.ble t) !(o matches .shorten 0))))
      (both ((isFunction N 0).follows first) ((repeats N s p 0).follows second)) = true)
    (table : Below (R.checkHeap T.get) (2 * s + 2 * p + t + 1))
    (agree : Below (fun n => N.test [n, T.get n]) (2 * s + 2 * p + t + 1)) : R.NimValues N := by
  simp only [both_iff, Nat.ble_eq, every_eq] at ok
  obtain ⟨⟨s1, p1, digits⟩, function, periodic⟩ := ok
  obtain ⟨g, h⟩ := exists_function function
  have periodic := Says.decided (b := repeats N s p) (P := ¬ ∃ n : Int, s ≤ n ∧ ¬ (g n.toNat : Int) = g (n + 1 * p).toNat)
    (fun _ => .not <| .someFrom (.num _) fun _ _ _ _ n => Yields.value h n _ _ fun _ k _ v =>
      .not <| Yields.value h ((n.mono k).plus _ (.num _)) _ _ fun _ k _ => .eq (v.mono k)) periodic
  have period (n : Nat) (le : s ≤ n) : g (n + p) = g n := Classical.not_not.1 fun c =>
    periodic ⟨n, by omega, by rw [show ((n : Int) + 1 * p).toNat = n + p by omega, Int.toNat_natCast]; omega⟩
  have table := Rules.nimTable table
  have agree (n : Int) (le : n ≤ (2 * s + 2 * p + t : Nat)) : T.get n.toNat = g n.toNat := (h ..).1 (agree _ (by omega))
  have leaves {n : Int} (big : t < n) (new) : R.Leaves n new ↔ ∃ o ∈ code, o.leaves n new := by
    simp only [Leaves, moves, List.mem_map]
    refine ⟨fun ⟨_, ⟨o, m, e⟩, d, _⟩ => ⟨o, m, o.den_tail.1 (by subst e; exact d)⟩,
      fun ⟨o, m, l⟩ => ⟨_, ⟨o, m, rfl⟩, o.den_tail.2 l, fun x hx => (Octal.bounds l (by have := (digits o m).1; omega) hx).1⟩⟩
  refine .of_values h fun top => ⟨table.sum, (agree 0 (by omega)).symm.trans table.zero, fun n n1 le => ?_⟩
  clear le
  induction e : n.toNat using Nat.strongRecOn generalizing n with | _ k ih
  by_cases small : n ≤ (2 * s + 2 * p + t : Nat)
  · have ⟨avoids, reaches⟩ := table.mex n n1 small
    have value {new} (l : R.Leaves n new) : xorOf T.get new = xorOf g new :=
      congrArg _ (List.map_congr_left fun x m => agree x (by have := (avoids new l).1 x m; omega))
    rw [agree n small] at avoids reaches
    exact ⟨fun new l => value l ▸ avoids new l, fun u lt => (reaches u lt).imp fun _ ⟨l, e⟩ => ⟨l, value l ▸ e⟩⟩
  have ⟨avoids, reaches⟩ := ih _ (by omega) (n - p) (by omega) rfl
  rw [← period (n - p).toNat (by omega), show (n - p).toNat + p = n.toNat by omega] at avoids reaches
  have shift {a b : Int} {new} (near : a = n ∧ b = n - p ∨ a = n - p ∧ b = n) (l : R.Leaves a new) :
      ∃ other, R.Leaves b other ∧ xorOf g other = xorOf g new := by
    obtain ⟨o, m, l⟩ := (leaves (by omega) _).1 l
    exact (Octal.shift (b := b) s1 period (by omega) (by have := (digits o m).1; omega) l).imp
      fun _ => And.imp_left fun l => (leaves (by omega) _).2 ⟨o, m, l⟩
  refine ⟨fun new l => ⟨fun x hx => ?_, ?_⟩, fun u lt => ?_⟩
  · obtain ⟨o, m, l⟩ := (leaves (by omega) _).1 l
    have ⟨le, proper⟩ := digits o m
    have ⟨_, _, zero⟩ := Octal.bounds l (by omega) hx
    by_cases c : o.taken = 0
    · exact (zero c).resolve_left (by rintro rfl; cases proper)
    · omega
  · have ⟨other, l, e⟩ := shift (.inl ⟨rfl, rfl⟩) l; exact e ▸ (avoids other l).2
  · obtain ⟨new, l, rfl⟩ := reaches u lt; exact shift (.inr ⟨rfl, rfl⟩) l
