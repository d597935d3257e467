/-- How the game turns out for the player about to move. -/
inductive Result | win | lose | draw

structure Situation where
  /-- The heaps, or the cells row by row. -/
  entries : List Int
  /-- The state variables, as declared. -/
  state : List Int
  /-- The player to move, 1 or 2. It stays 1 in a game that does not tell the players apart. -/
  mover : Int

/-- `won by`. -/
def wonBy (position : Situation) (player : Int) : Result := if position.mover = player then .win else .lose

/-- The numbers from `lo` to `hi`, both included. -/
def range (lo hi : Int) : List Int := (List.range (hi + 1 - lo).toNat).map fun (i : Nat) => lo + i

def sumOver (values : List Int) (term : Int → Int) : Int := (values.map term).sum

def distinct (values : List Int) : List Int := values.eraseDups

/-- A heap of size 0 vanishes. -/
def heaps (sizes : List Int) : List Int := sizes.filter (· ≠ 0)

/-- Takes out one heap of this size. -/
def without (sizes : List Int) (size : Int) : List Int := sizes.erase size

def sorted (sizes : List Int) : List Int := sizes.mergeSort (· ≤ ·)

/-- `K x V`. A negative K gives a -1, which no position has. -/
def copies (k v : Int) : List Int := if k < 0 then [-1] else List.replicate k.toNat v

/-- Cells count from 1, and one that is outside reads as -1. -/
def entry (cells : List Int) (i : Int) : Int := if i < 1 then -1 else cells.getD (i - 1).toNat (-1)

/-- The number of the cell in row `r` and column `c` of a board, or 0 if that is outside. -/
def square (rows columns r c : Int) : Int := if 1 ≤ r ∧ r ≤ rows ∧ 1 ≤ c ∧ c ≤ columns then (r - 1) * columns + c else 0

/-- Each change is the number of a cell and its new value; `none` takes the cell out.
To write one cell twice, or outside, gives a -1, which no position has. -/
def write (cells : List Int) (changes : List (Int × Option Int)) : List Int :=
  if (changes.map (·.1)).Nodup ∧ ∀ change ∈ changes, 1 ≤ change.1 ∧ change.1 ≤ cells.length then
    (cells.zipIdx 1).filterMap fun (old, i) => (changes.lookup (i : Int)).getD (some old)
  else [-1]

def total (sizes : List Int) : Int := sizes.sum

def count (sizes : List Int) : Int := (sizes.filter (· ≠ 0)).length

def largest (sizes : List Int) : Int := sizes.foldr max 0

def abs (x : Int) : Int := max x (-x)

def gcd (x y : Int) : Int := Int.gcd x y

def pow (x k : Int) : Int := x ^ k.toNat

def isqrt (x : Int) : Int := Int.ofNat (Classical.epsilon fun r => r * r ≤ x.toNat ∧ x.toNat < (r + 1) * (r + 1))

def bitxor (x y : Int) : Int := (x.toNat ^^^ y.toNat : Nat)

def bitand (x y : Int) : Int := (x.toNat &&& y.toNat : Nat)

def bitor (x y : Int) : Int := (x.toNat ||| y.toNat : Nat)

/-- The value of the lowest set bit: `x` and `x - 1` differ in it and in the zeros below it. -/
def lowbit (x : Int) : Int := bitand x (bitxor x (x - 1))

def highbit (x : Int) : Int := if x ≤ 0 then 0 else (2 ^ x.toNat.log2 : Nat)

/-- `shift` in base 2. -/
def doubled (x : Int) : Int := 2 * max x 0

/-- a₁·U(n−1) + a₂·U(n−2) + …, for a list a₁, a₂, … and the place values U of `word`. If the places run out first, add 1. -/
def recurrence (word : List Nat) : List Nat → Nat → Nat
  | [], _ => 0
  | _ :: _, 0 => 1
  | a :: others, n + 1 => a * recurrence word word n + recurrence word others n

/-- The place values of a numeration: 1, 2, 3, 5, 8, … for `[1, 1]`. -/
def place (word : List Nat) (n : Nat) : Nat := recurrence word word n

/-- Writes `x` in `n` places, taking each place value as often as it fits. Each digit comes with the number of its place. -/
def greedy (word : List Nat) : Nat → Nat → List (Nat × Nat)
  | 0, _ => []
  | n + 1, x => (x / place word n, n) :: greedy word n (x % place word n)

/-- Enough places for `x`, as place values double within the length of `word`. -/
def enough (word : List Nat) (x : Nat) : Nat := word.length * (x.log2 + 1)

def shift (word : List Nat) (x : Int) : Int :=
  Int.ofNat ((greedy word (enough word x.toNat) x.toNat).map fun (digit, n) => digit * place word (n + 1)).sum

def lowest (word : List Nat) (x : Int) : Int :=
  Int.ofNat ((greedy word (enough word x.toNat) x.toNat).foldl (fun low (digit, n) => if digit = 0 then low else place word n) 0)

/-- The least number that is not the value of an option. The `if` only shows Lean that the recursion ends. -/
def nimValue (g : Game) (n : Nat) : Nat :=
  let isOption (v : Nat) : Prop := ∃ q, g.move (heaps [n]) q ∧
    v = (q.map fun m => if m.toNat < n then nimValue g m.toNat else 0).foldr (· ^^^ ·) 0
  Classical.epsilon fun v => ¬ isOption v ∧ ∀ u < v, isOption u
