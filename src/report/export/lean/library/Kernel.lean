/-! ### Programs that the kernel runs quickly

The kernel is lazy, caches every term that it reduces, and is fastest on bare recursors and `Nat` literals. -/

/-- Reduces `x` first, so that `k x` is the same term for equal numbers and is found in the cache. -/
def force (x : Nat) (k : Nat → α) : α := Nat.rec (k Nat.zero) (fun n _ => k (Nat.succ n)) x
@[simp] theorem force_eq : force x k = k x := by cases x <;> rfl

def forceInt (z : Int) (k : Int → α) : α :=
  Int.rec (fun n => force n fun n => k (.ofNat n)) (fun n => force n fun n => k (.negSucc n)) z
@[simp] theorem forceInt_eq : forceInt z k = k z := by cases z <;> simp only [forceInt, force_eq]

def branch (c : Bool) (a b : α) : α := Bool.rec b a c
@[simp] theorem branch_eq : branch c a b = if c then a else b := by cases c <;> rfl

def both (a b : Bool) : Bool := Bool.rec false b a
@[simp] theorem both_iff : both a b = true ↔ a = true ∧ b = true := by cases a <;> simp [both]

def andThen (o : Option α) (f : α → Option β) : Option β := Option.rec none f o

def passes (o : Option α) (f : α → Bool) : Bool := Option.rec false f o
@[simp] theorem passes_eq : passes o f = true ↔ ∃ a, o = some a ∧ f a = true := by cases o <;> simp [passes]

def leInt (a b : Int) : Bool :=
  Int.rec (fun m => Int.rec (Nat.ble m) (fun _ => false) b) (fun m => Int.rec (fun _ => true) (Nat.ble · m) b) a
@[simp] theorem leInt_eq : leInt a b = true ↔ a ≤ b := by
  cases a <;> cases b <;> simp [leInt] <;> omega

def nth (l : List α) (fallback : α) : Nat → α :=
  List.rec (fun _ => fallback) (fun a _ ih i => Nat.rec a (fun j _ => ih j) i) l
@[simp] theorem nth_eq {l : List α} : nth l d i = l.getD i d := by
  induction l generalizing i with
  | nil => rfl
  | cons a l ih => cases i; rfl; exact ih

def every (l : List α) (f : α → Bool) : Bool := List.rec true (fun a _ ih => both (f a) ih) l
@[simp] theorem every_eq {l : List α} : every l f = true ↔ ∀ a ∈ l, f a = true := by
  induction l with
  | nil => simp [every]
  | cons a l ih => show both _ (every l f) = true ↔ _; simp [ih]

def allBelow (n : Nat) (f : Nat → Bool) : Bool := Nat.rec true (fun i ih => both (f i) ih) n
@[simp] theorem allBelow_eq : allBelow n f = true ↔ ∀ i < n, f i = true := by
  induction n with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ n ih =>
    show both _ (allBelow n f) = true ↔ _
    rw [both_iff, ih, Nat.forall_lt_succ_right, and_comm]

/-- A long check, proved in pieces so that the kernel empties its cache between them. -/
def Below (f : Nat → Bool) (n : Nat) : Prop := ∀ i < n, f i = true

theorem Below.zero : Below f 0 := nofun

theorem Below.upTo (n : Nat) (h : Below f m) (more : allBelow (n - m) (fun i => force (m + i) f) = true) : Below f n := by
  intro i hi
  by_cases c : i < m
  · exact h i c
  · have := allBelow_eq.1 more (i - m) (by omega)
    rwa [force_eq, show m + (i - m) = i by omega] at this

/-- An array of numbers, `width` bits each. No proof depends on what it holds. -/
inductive Table
  | leaf (width digits : Nat)
  | node (middle : Nat) (low high : Table)
  deriving DecidableEq

def Table.leafAt (t : Table) (b : Nat) : Table :=
  Table.rec Table.leaf (fun m _ _ low high => Bool.rec low high (Nat.ble m b)) t

/-- A leaf holds 32 entries. The search for it is cached. -/
def Table.entry (t : Table) (i : Nat) : Nat :=
  force (Nat.div i (nat_lit 32)) fun b => Table.rec
    (fun w d => Nat.mod (Nat.shiftRight d (Nat.mul w (Nat.mod i (nat_lit 32)))) (Nat.pow (nat_lit 2) w))
    (fun _ _ _ _ _ => Nat.zero) (t.leafAt b)

def Table.get (t : Table) (i : Nat) : Nat := force i t.entry

/-- The place of `key` among the first `count` entries, which ascend. What it finds is checked afterwards. -/
def Table.find (t : Table) (count key : Nat) : Nat := force key fun key =>
  Nat.rec (motive := fun _ => Nat → Nat) (fun i => i) (fun b ih i => force (i.add (Nat.pow 2 b)) fun j =>
    branch (both (j.succ.ble count) ((t.entry j).ble key)) (ih j) (ih i)) (count.log2 + 1) 0

/-- Guesses, by key. -/
structure Index where
  (count : Nat) (keys values : Table)

def Index.get (x : Index) (key : Nat) : Nat := x.values.get (x.keys.find x.count key)

macro "by_kernel" : term => `(by decide +kernel)

macro "by_unfolding" : term => `(by with_unfolding_all rfl)

theorem restated {P Q : Prop} (h : P) (same : P = Q) : Q := same ▸ h

/-- If a computation succeeds, its result satisfies `P`. -/
def Gives (o : Option α) (P : α → Prop) : Prop := ∀ a, o = some a → P a

theorem Gives.none : Gives (none : Option α) P := nofun
theorem Gives.some {a : α} (h : P a) : Gives (some a) P := by rintro _ ⟨⟩; exact h
theorem Gives.mono {o : Option α} (h : Gives o P) (f : ∀ a, P a → Q a) : Gives o Q := fun a e => f a (h a e)
theorem Gives.bind {o : Option α} {f : α → Option β} (h : Gives o P) (k : ∀ a, P a → Gives (f a) Q) :
    Gives (andThen o f) Q := by
  cases o; exact .none; exact k _ (h _ rfl)
theorem Gives.branch {a b : Option α} (yes : c = true → Gives a P) (no : ¬ c = true → Gives b P) :
    Gives (branch c a b) P := by
  cases c; exact no nofun; exact yes rfl
