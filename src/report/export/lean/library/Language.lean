/-! ### The game language as data

The meaning of an `Expr` unfolds to the text of the statement, so what is proved of one is proved of the other. -/

inductive Ty | num | prop | list | range

@[reducible] def Ty.den : Ty → Type
  | .num => Int | .prop => Prop | .list => List Int | .range => List Int

inductive Bit | xor | and | or deriving DecidableEq
inductive Op | add | sub | mul | div | mod | min | max | gcd | pow | bit (b : Bit) | square (rows columns : Nat)
inductive Fn | neg | isqrt | highbit | shift (word : List Nat) | lowest (word : List Nat)
inductive Cmp | eq | lt | le
inductive Reading | total | count | largest | length | mover | state (i : Nat)
inductive Link | and | or | implies | iff

def Bit.den : Bit → Nat → Nat → Nat
  | .xor => Nat.xor | .and => Nat.land | .or => Nat.lor
def Op.den : Op → Int → Int → Int
  | .add => Int.add | .sub => Int.sub | .mul => Int.mul | .div => (· / ·) | .mod => (· % ·)
  | .min => Min.min | .max => Max.max | .gcd => Winproof.gcd | .pow => Winproof.pow
  | .bit b => fun x y => (b.den x.toNat y.toNat : Nat)
  | .square rows columns => Winproof.square rows columns
def Reading.den : Reading → Situation → Int
  | .total, p => Winproof.total p.entries | .count, p => Winproof.count p.entries | .largest, p => Winproof.largest p.entries
  | .length, p => p.entries.length | .mover, p => p.mover | .state i, p => p.state.getD i 0
def Fn.den : Fn → Int → Int
  | .neg => Int.neg | .isqrt => Winproof.isqrt | .highbit => Winproof.highbit
  | .shift word => Winproof.shift word | .lowest word => Winproof.lowest word
def Cmp.den : Cmp → Int → Int → Prop
  | .eq => (· = ·) | .lt => (· < ·) | .le => (· ≤ ·)
def Link.den : Link → Prop → Prop → Prop
  | .and => And | .or => Or | .implies => (· → ·) | .iff => Iff

/-- Variables count from the innermost; `global` is `total`, `count` or `largest`; `const` marks a closed term.
`read`, `cell` and `askHere` look at the model's situation, and `still` marks a term that does not. -/
inductive Expr : Ty → Type
  | num (z : Int) : Expr .num
  | var (i : Nat) : Expr .num
  | global (i : Nat) : Expr .num
  | fn (f : Fn) (a : Expr .num) : Expr .num
  | op (o : Op) (a b : Expr .num) : Expr .num
  | read (r : Reading) : Expr .num
  | cell (i : Expr .num) : Expr .num
  | nim (a : Expr .num) : Expr .num
  | sum (r : Expr .range) (body : Expr .num) : Expr .num
  | truth (b : Bool) : Expr .prop
  | cmp (c : Cmp) (a b : Expr .num) : Expr .prop
  | mem (a : Expr .num) (r : Expr .range) : Expr .prop
  | not (a : Expr .prop) : Expr .prop
  | link (l : Link) (a b : Expr .prop) : Expr .prop
  | all (r : Expr .range) (body : Expr .prop) : Expr .prop
  | any (r : Expr .range) (body : Expr .prop) : Expr .prop
  | allFrom (lo : Expr .num) (body : Expr .prop) : Expr .prop
  | anyFrom (lo : Expr .num) (body : Expr .prop) : Expr .prop
  | verdict (wins : Bool) (sizes : Expr .list) : Expr .prop
  | ask (r : Result) (entries state : Expr .list) (mover : Expr .num) : Expr .prop
  | askHere (r : Result) : Expr .prop
  | everywhere (body : Expr .prop) : Expr .prop
  | somewhere (body : Expr .prop) : Expr .prop
  | periodic (period start : Expr .num) : Expr .prop
  | ite {t} (c : Expr .prop) (a b : Expr t) : Expr t
  | const {t} (a : Expr t) : Expr t
  | still {t} (a : Expr t) : Expr t
  | nil : Expr .list
  | cons (a : Expr .num) (l : Expr .list) : Expr .list
  | copies (k v : Expr .num) : Expr .list
  | append (a b : Expr .list) : Expr .list
  | interval (lo hi : Expr .num) : Expr .range
  | listed (l : Expr .list) : Expr .range
  | distinct (l : Expr .list) : Expr .range

def Expr.list (l : List (Expr .num)) : Expr .list := List.rec .nil (fun a _ ih => .cons a ih) l

/-- What the questions mean. The rules ask none, so they are read in `Model.none`. -/
structure Model where
  verdict : Bool → List Int → Prop
  nim : Int → Int
  ask : Result → Situation → Prop := fun _ _ => False
  isPosition : Situation → Prop := fun _ => False
  here : Situation := ⟨[], [], 1⟩

def Model.none : Model := { verdict _ _ := False, nim _ := 0 }

def Model.at (M : Model) (p : Situation) : Model := { M with here := p }

/-- What `periodic` means in a misère sum. -/
def Model.periodic (M : Model) (period start : Int) : Prop :=
  period ≥ 1 ∧ ∀ size ≥ 0, size ≥ start → ∀ others, M.verdict false ((size + period) :: others) ↔ M.verdict false (size :: others)

def Expr.den (M : Model) (G : List Int) {t} : Expr t → List Int → t.den
  | .num z, _ => z
  | .var i, E => E.getD i 0
  | .global i, _ => G.getD i 0
  | .fn f a, E => f.den (a.den M G E)
  | .op o a b, E => o.den (a.den M G E) (b.den M G E)
  | .read r, _ => r.den M.here
  | .cell i, E => entry M.here.entries (i.den M G E)
  | .nim a, E => M.nim (a.den M G E)
  | .sum r body, E => ((r.den M G E).map fun x => body.den M G (x :: E)).sum
  | .truth b, _ => bif b then True else False
  | .cmp c a b, E => c.den (a.den M G E) (b.den M G E)
  | .mem a r, E => a.den M G E ∈ r.den M G E
  | .not a, E => ¬ a.den M G E
  | .link l a b, E => l.den (a.den M G E) (b.den M G E)
  | .all r body, E => ∀ x ∈ r.den M G E, body.den M G (x :: E)
  | .any r body, E => ∃ x ∈ r.den M G E, body.den M G (x :: E)
  | .allFrom lo body, E => ∀ x, lo.den M G E ≤ x → body.den M G (x :: E)
  | .anyFrom lo body, E => ∃ x, lo.den M G E ≤ x ∧ body.den M G (x :: E)
  | .verdict wins sizes, E => M.verdict wins (sizes.den M G E)
  | .ask r entries state mover, E => M.ask r ⟨entries.den M G E, state.den M G E, mover.den M G E⟩
  | .askHere r, _ => M.ask r M.here
  | .everywhere body, E => ∀ p, M.isPosition p → body.den (M.at p) G E
  | .somewhere body, E => ∃ p, M.isPosition p ∧ body.den (M.at p) G E
  | .periodic p s, E => M.periodic (p.den M G E) (s.den M G E)
  | .ite c a b, E => @_root_.ite _ (c.den M G E) (Classical.propDecidable _) (a.den M G E) (b.den M G E)
  | .const a, E => a.den M G E
  | .still a, E => a.den M G E
  | .nil, _ => []
  | .cons a l, E => a.den M G E :: l.den M G E
  | .copies k v, E => Winproof.copies (k.den M G E) (v.den M G E)
  | .append a b, E => a.den M G E ++ b.den M G E
  | .interval lo hi, E => range (lo.den M G E) (hi.den M G E)
  | .listed l, E => l.den (t := .list) M G E
  | .distinct l, E => (l.den M G E).eraseDups

theorem Expr.den_ite {a b : Expr t} :
    (ite c a b).den M G E = @_root_.ite _ (c.den M G E) (Classical.propDecidable _) (a.den M G E) (b.den M G E) := (rfl)

theorem mem_range : x ∈ range lo hi ↔ lo ≤ x ∧ x ≤ hi := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(x - lo).toNat, by omega⟩⟩

/-- Unfolds to `P a ∨ P b ∨ P c`. -/
def anyOf (P : α → Prop) : List α → Prop
  | [] => False
  | [a] => P a
  | a :: b :: l => P a ∨ anyOf P (b :: l)

@[simp] theorem anyOf_iff : ∀ {l : List α}, anyOf P l ↔ ∃ a ∈ l, P a
  | [] | [_] => by simp [anyOf]
  | a :: b :: l => by rw [anyOf, anyOf_iff (l := b :: l)]; simp

def globalsOf (p : List Int) : List Int := [total p, count p, largest p]
