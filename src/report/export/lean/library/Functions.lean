/-- The numbers from `lo` to `hi`, both included. -/
def range (lo hi : Int) : List Int := (List.range (hi + 1 - lo).toNat).map fun (i : Nat) => lo + i

def sumOver (values : List Int) (term : Int → Int) : Int := (values.map term).sum

def distinct (values : List Int) : List Int := values.eraseDups

/-- A heap of size 0 vanishes. -/
def heaps (sizes : List Int) : Position := sizes.filter (· ≠ 0)

def total (p : Position) : Int := p.sum

def count (p : Position) : Int := (p.filter (· ≠ 0)).length

def largest (p : Position) : Int := p.foldr max 0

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

/-- The least number that is not the value of an option. The `if` only shows Lean that the recursion ends. -/
def nimValue (g : Game) (n : Nat) : Nat :=
  let isOption (v : Nat) : Prop := ∃ q, g.move (heaps [n]) q ∧
    v = (q.map fun m => if m.toNat < n then nimValue g m.toNat else 0).foldr (· ^^^ ·) 0
  Classical.epsilon fun v => ¬ isOption v ∧ ∀ u < v, isOption u
