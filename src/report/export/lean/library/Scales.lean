/-! ### Arithmetic, however the tracks spell their numbers -/

/-- As `Is`, where `gauge` gives the variables their values from the tracks. -/
def Gauged (gauge : Env → Env) (w : World) (a : Lin) (z : Int) : Prop := ∀ v, w ⊑ v → a.eval (gauge v.env) = z

/-- Whether it is never below its constant. -/
def Lin.rises (a : Lin) : Bool := every a.terms fun t => leInt 0 t.2

namespace Gauged
theorem mono (h : Gauged f w a z) (g : w ⊑ v) : Gauged f v a z := fun u k => h u (g.trans k)
theorem eq (h : Gauged f w a x) (e : x = y) : Gauged f w a y := e ▸ h
theorem num (z) : Gauged f w (.num z) z := fun _ _ => Int.zero_add _
theorem plus (hb : Gauged f w b y) (k) (ha : Gauged f w a x) : Gauged f w (b.plus k a) (y + k * x) :=
  fun v g => by rw [Lin.eval_plus, ha v g, hb v g]

theorem asNum (h : Gauged f w a z) (n : a.asNum = some c) : c = z := by
  obtain ⟨_ | _, _⟩ := a <;> cases n
  exact (Int.zero_add _).symm.trans (h w .rfl)

theorem rises (h : Gauged f w a z) (r : a.rises = true) : a.constant ≤ z := by
  simp only [Lin.rises, every_eq, leInt_eq] at r
  rw [← h w .rfl]
  refine Int.le_add_of_nonneg_left ?_
  generalize a.terms = l at r
  induction l with
  | nil => exact Int.le_refl _
  | cons t l ih => rw [List.forall_mem_cons] at r; exact Int.add_nonneg (Int.mul_nonneg r.1 (by omega)) (ih r.2)

theorem nums (l : List Int) : Paired (Gauged f w) (l.map .num) l := by simpa using Paired.map (R := Gauged f w) (g := id) num l
end Gauged

def Lin.ifNum (a : Lin) (yes : Int → α) (no : α) : α := List.rec (yes a.constant) (fun _ _ _ => no) a.terms

theorem Gauged.ifNum {P : α → Prop} (h : Gauged f w a z) (y : P (yes z)) (n : P no) : P (a.ifNum yes no) := by
  obtain ⟨_ | _, c⟩ := a
  · cases h.asNum rfl; exact y
  · exact n

theorem Gauged.delivers {R : World → α → β → Prop} {yes : Int → Guess α} (h : Gauged f w a z) (y : Delivers v (yes z) R x)
    (n : Delivers v no R x) : Delivers v (a.ifNum yes no) R x := h.ifNum (P := (Delivers v · R x)) y n

structure Scale where
  gauge : Env → Env
  /-- A constant range, or the remainders by a constant, are taken one by one if there are no more than this. -/
  few : Nat
  /-- Where a variable starts, if its range allows. -/
  origin : Int
  some : Guess Lin
  natural : Lin → Rough
  multiple : Lin → Nat → Rough
  /-- The operations that are not linear. -/
  op : Op → Lin → Lin → Guess Lin := fun _ _ _ => .unknown
  fn : Fn → Lin → Guess Lin := fun _ _ => .unknown
  some_sound : ∀ {w}, Offers w some (Gauged gauge) (0 ≤ ·)
  natural_sound : ∀ {w a z}, Gauged gauge w a z → Between w (natural a) (0 ≤ z)
  multiple_sound : ∀ {w a z m}, 0 < m → Gauged gauge w a z → Between w (multiple a m) (z % m = 0)
  op_sound : ∀ {w a b x y} o, Gauged gauge w a x → Gauged gauge w b y → Delivers w (op o a b) (Gauged gauge) (o.den x y) := by
    exact fun _ _ _ => .unknown
  fn_sound : ∀ {w a x} f, Gauged gauge w a x → Delivers w (fn f a) (Gauged gauge) (f.den x) := by exact fun _ _ => .unknown

/-- The members of a range. -/
inductive Reach
  | interval (lo hi : Lin)
  | listed (l : List Lin)

namespace Scale
variable (S : Scale)

abbrev Is := Gauged S.gauge
abbrev Are (w : World) := Paired (S.Is w)

theorem Are.mono {S : Scale} (h : S.Are w l zs) (g : w ⊑ v) : S.Are v l zs := h.imp (·.mono g)

def le (a b : Lin) : Rough :=
  a.ifNum (fun x => b.ifNum (fun y => .const (leInt x y)) (S.natural (b.plus (-1) a))) (S.natural (b.plus (-1) a))
def lt (a b : Lin) : Rough := (S.le b a).not
def eq (a b : Lin) : Rough := (S.le a b).and (S.le b a)

def same : List Lin → List Lin → Rough
  | [], [] => .const true
  | a :: l, b :: m => (S.eq a b).and (same l m)
  | _, _ => .const false

def someList (n : Nat) : Guess (List Lin) := Nat.rec (.pure []) (fun _ ih k => S.some fun x => ih fun l => k (x :: l)) n

def upFrom (lo : Lin) : Guess Lin := fun k => S.some fun x =>
  let rest (y : Lin) := (S.le lo y).and (k y)
  branch lo.rises (rest (x.plus 1 (.num (min lo.constant S.origin)))) ((rest x).or (rest ((Lin.num (-1)).plus (-1) x)))

def reach (lo hi : Lin) : Reach :=
  lo.ifNum (fun x => hi.ifNum (fun y => branch (leInt (y + 1 - x) S.few) (.listed ((Span.interval x y).list.map .num)) (.interval lo hi))
    (.interval lo hi)) (.interval lo hi)

def Spans (w : World) : Reach → List Int → Prop
  | .interval lo hi, zs => ∃ x y, S.Is w lo x ∧ S.Is w hi y ∧ zs = range x y
  | .listed l, zs => S.Are w l zs

def member : Reach → Guess Lin
  | .interval lo hi => (S.upFrom lo).those (S.le · hi)
  | .listed l => .any l

def remainder (a : Lin) (m : Nat) : Guess Lin :=
  (Guess.cases (List.range m) fun r => S.multiple (a.plus (-1) (.num r)) m).bind fun r => .pure (.num r)

def vary (o : Op) (a b : Lin) : Guess Lin :=
  match o with
  | .add => .pure (a.plus 1 b)
  | .sub => .pure (a.plus (-1) b)
  | .mul => a.ifNum (fun x => .pure ((Lin.num 0).plus x b)) (b.ifNum (fun y => .pure ((Lin.num 0).plus y a)) .unknown)
  | .mod => b.ifNum (fun y => branch (both (leInt 1 y) (leInt y S.few)) (force y.toNat (S.remainder a)) (S.op o a b)) .unknown
  | .min => .ite (S.le a b) (.pure a) (.pure b)
  | .max => .ite (S.le a b) (.pure b) (.pure a)
  | _ => S.op o a b

def apply (o : Op) (a b : Lin) : Guess Lin :=
  a.ifNum (fun x => b.ifNum (fun y => forceInt (o.den x y) fun z => .pure (.num z)) (S.vary o a b)) (S.vary o a b)

def call (f : Fn) (a : Lin) : Guess Lin :=
  match f with
  | .neg => .pure ((Lin.num 0).plus (-1) a)
  | _ => a.ifNum (fun x => (f.run x).elim .unknown fun z => .pure (.num z)) (S.fn f a)

variable {S}

theorem le_sound (ha : S.Is w a x) (hb : S.Is w b y) : Between w (S.le a b) (x ≤ y) :=
  have general : Between w (S.natural (b.plus (-1) a)) (x ≤ y) := (S.natural_sound (hb.plus _ ha)).iff (by omega)
  ha.ifNum (P := (Between w · _)) (hb.ifNum (P := (Between w · _)) (Between.const.iff leInt_eq) general) general

theorem lt_sound (ha : S.Is w a x) (hb : S.Is w b y) : Between w (S.lt a b) (x < y) := (le_sound hb ha).not.iff Int.not_le
theorem eq_sound (ha : S.Is w a x) (hb : S.Is w b y) : Between w (S.eq a b) (x = y) :=
  ((le_sound ha hb).and (le_sound hb ha)).iff (by omega)

theorem same_sound (hl : S.Are w l xs) (hm : S.Are w m ys) : Between w (S.same l m) (xs = ys) := by
  induction hl generalizing m ys with
  | nil => cases hm; exact .yes rfl; exact .no nofun
  | cons a _ ih => obtain _ | ⟨b, hm⟩ := hm; exact .no nofun; exact ((eq_sound a b).and (ih hm)).iff (by simp)

theorem someList_sound : Offers w (S.someList n) S.Are fun zs => zs.length = n ∧ ∀ z ∈ zs, 0 ≤ z := by
  induction n generalizing w with
  | zero => exact fun _ _ k => (k w .rfl _ _ (by simp) .nil).iff (by simp [and_assoc])
  | succ n ih =>
    refine fun _ P k => (S.some_sound _ _ fun v g _ z d x => ih _ (fun zs => P (z :: zs)) fun u g' _ _ e l =>
      k u (g.trans g') _ _ (by simpa [d] using e) (.cons (x.mono g') l)).iff ⟨?_, ?_⟩
    · exact fun ⟨z, d, zs, e, p⟩ => ⟨z :: zs, by simpa [d] using e, p⟩
    · rintro ⟨_ | ⟨z, zs⟩, e, p⟩ <;> simp at e; exact ⟨z, e.2.1, zs, ⟨e.1, e.2.2⟩, p⟩

theorem upFrom_sound (h : S.Is w lo x) : Offers w (S.upFrom lo) S.Is (x ≤ ·) := by
  intro f P k
  have rest {v a z} (g : w ⊑ v) (ha : S.Is v a z) := (le_sound (h.mono g) ha).andIf fun d => k v g a z d ha
  unfold upFrom
  cases r : lo.rises
  · refine (S.some_sound _ _ fun _ g _ _ _ y => (rest g y).or (rest g ((Gauged.num _).plus _ y))).iff
      ⟨fun ⟨_, _, p⟩ => p.elim (⟨_, ·⟩) (⟨_, ·⟩), fun ⟨z, p⟩ => ?_⟩
    by_cases c : 0 ≤ z
    · exact ⟨z, c, .inl p⟩
    · exact ⟨-1 - z, by omega, .inr (by rwa [show -1 + -1 * (-1 - z) = z by omega])⟩
  · have := h.rises r
    exact (S.some_sound _ _ fun _ g _ _ _ y => rest g (y.plus _ (.num _))).iff ⟨fun ⟨_, _, p⟩ => ⟨_, p⟩,
      fun ⟨z, p⟩ => ⟨z - min lo.constant S.origin, by have := p.1; omega, by rwa [Int.one_mul, Int.sub_add_cancel]⟩⟩

theorem reach_sound (ha : S.Is w a x) (hb : S.Is w b y) : S.Spans w (S.reach a b) (range x y) := by
  have general : S.Spans w (.interval a b) (range x y) := ⟨x, y, ha, hb, rfl⟩
  refine ha.ifNum (P := (S.Spans w · _)) (hb.ifNum (P := (S.Spans w · _)) ?_ general) general
  cases leInt (y + 1 - x) S.few
  · exact general
  · exact Span.list_interval ▸ Gauged.nums _

theorem member_sound (h : S.Spans w r zs) : Offers w (S.member r) S.Is (· ∈ zs) := by
  cases r with
  | listed => exact fun _ _ k => Paired.any h (k w .rfl)
  | interval =>
    obtain ⟨_, _, lo, hi, rfl⟩ := h
    exact ((upFrom_sound lo).those fun _ g _ _ _ a => le_sound a (hi.mono g)).iff fun _ => mem_range.symm

theorem leaves_sound {m r : Nat} (lt : r < m) (h : S.Is w a z) : Between w (S.multiple (a.plus (-1) (.num r)) m) (r = (z % m).toNat) := by
  refine (S.multiple_sound (by omega) (h.plus _ (.num _))).iff ?_
  have := Int.emod_nonneg z (b := m) (by omega)
  rw [show z + -1 * r = z - r by omega, ← Int.emod_eq_emod_iff_emod_sub_eq_zero, Int.emod_eq_of_lt (a := r) (by omega) (by omega)]
  omega

theorem remainder_sound {m : Nat} (p : 0 < m) (h : S.Is w a z) : Delivers w (S.remainder a m) S.Is (z % m) := by
  have := Int.emod_nonneg z (b := m) (by omega)
  have := Int.emod_lt_of_pos z (b := m) (by omega)
  exact (Delivers.cases (z := (z % m).toNat) (List.mem_range.2 (by omega)) fun _ l => leaves_sound (List.mem_range.1 l) h).bind
    fun _ _ _ e => .pure ((Gauged.num _).eq (by omega))

theorem vary_sound (o : Op) (ha : S.Is w a x) (hb : S.Is w b y) : Delivers w (S.vary o a b) S.Is (o.den x y) := by
  cases o with
  | add => exact .pure ((ha.plus _ hb).eq (show _ = x + y by omega))
  | sub => exact .pure ((ha.plus _ hb).eq (show _ = x - y by omega))
  | mul =>
    simp only [vary]
    exact ha.delivers (.pure (((Gauged.num 0).plus _ hb).eq (Int.zero_add _))) <|
      hb.delivers (.pure (((Gauged.num 0).plus _ ha).eq ((Int.zero_add _).trans (Int.mul_comm ..)))) .unknown
  | mod =>
    simp only [vary]
    refine hb.delivers ?_ .unknown
    simp only [branch_eq, both_iff, leInt_eq, force_eq]
    split
    · exact (remainder_sound (by omega) ha).eq (congrArg (x % ·) (by omega))
    · exact S.op_sound _ ha hb
  | min =>
    exact .ite (le_sound ha hb) (fun _ => .pure (ha.eq (show _ = min x y by omega))) fun _ => .pure (hb.eq (show _ = min x y by omega))
  | max =>
    exact .ite (le_sound ha hb) (fun _ => .pure (hb.eq (show _ = max x y by omega))) fun _ => .pure (ha.eq (show _ = max x y by omega))
  | _ => exact S.op_sound _ ha hb

theorem apply_sound (o : Op) (ha : S.Is w a x) (hb : S.Is w b y) : Delivers w (S.apply o a b) S.Is (o.den x y) :=
  ha.delivers
    (hb.delivers (by rw [forceInt_eq]; exact .pure (.num _)) (vary_sound o ha hb)) (vary_sound o ha hb)

theorem call_sound (f : Fn) (h : S.Is w a x) : Delivers w (S.call f a) S.Is (f.den x) := by
  have run : Delivers w ((f.run x).elim .unknown fun z => .pure (.num z)) S.Is (f.den x) := by
    cases e : f.run x; exact .unknown; exact .pure ((Gauged.num _).eq (f.run_sound _ e))
  cases f with
  | neg => exact .pure (((Gauged.num 0).plus _ h).eq (show _ = -x by omega))
  | _ => simp only [call]; exact h.delivers run (S.fn_sound _ h)

end Scale

/-- A scale that can add up a term over an interval. -/
structure Counting extends Scale where
  sum : Lin → Lin → (Lin → Guess Lin) → Guess Lin := fun _ _ _ => .unknown
  sum_sound : ∀ {w a b x y f} {F : Int → Int}, Gauged gauge w a x → Gauged gauge w b y →
    (∀ v, w ⊑ v → ∀ c z, Gauged gauge v c z → Delivers v (f c) (Gauged gauge) (F z)) →
    Delivers w (sum a b f) (Gauged gauge) ((range x y).map F).sum := by exact fun _ _ _ => .unknown

def Counting.addUp (S : Counting) (f : Lin → Guess Lin) : Reach → Guess Lin
  | .interval lo hi => S.sum lo hi f
  | .listed l => List.rec (.pure (.num 0)) (fun a _ ih => (f a).bind fun x => ih.bind fun y => .pure (x.plus 1 y)) l

theorem Counting.addUp_sound {S : Counting} {F : Int → Int} (h : S.Spans w r zs)
    (k : ∀ v, w ⊑ v → ∀ a z, S.Is v a z → Delivers v (f a) S.Is (F z)) : Delivers w (S.addUp f r) S.Is (zs.map F).sum := by
  cases r with
  | interval => obtain ⟨_, _, lo, hi, rfl⟩ := h; exact S.sum_sound lo hi k
  | listed l =>
    induction l generalizing w zs with
    | nil => cases h; exact .pure (.num 0)
    | cons a l ih =>
      obtain _ | ⟨ha, hl⟩ := h
      exact (k w .rfl _ _ ha).bind fun v g _ x => (ih (fun u g' => k u (g.trans g')) (Scale.Are.mono hl g)).bind fun _ g _ y =>
        .pure (((x.mono g).plus _ y).eq (by simp))

/-! In binary, the formulas are those of a whole rule. -/

def Guess.natural : Guess Lin := fun k => .ex fun x => k (.var x)

theorem Offers.natural : Offers w .natural (Gauged id) (0 ≤ ·) := fun _ P k =>
  (Between.ex (P := fun y => P y) fun v g _ l => k v g _ _ (Int.natCast_nonneg _) (Is.var l)).iff
    ⟨fun ⟨_, p⟩ => ⟨_, Int.natCast_nonneg _, p⟩, fun ⟨z, n, p⟩ => ⟨z.toNat, by rwa [Int.toNat_of_nonneg n]⟩⟩

/-- The value of a term, as a new variable. -/
def Guess.ofTerm (signed : Bool) (m : Term Lin) : Guess Lin :=
  .such (fun k => Guess.natural fun x => (k x).or ((Rough.const signed).and (k ((Lin.num (-1)).plus (-1) x)))) fun y => .exact (m (.eq y))

theorem Delivers.ofTerm (h : ∀ v, w ⊑ v → Yields v m Is z) : Delivers w (.ofTerm signed m) (Gauged id) z := by
  refine Offers.such (R := Gauged id) (D := fun y => 0 ≤ y ∨ signed = true) (T := (· = z)) (fun _ P k => ?_)
    (fun v g _ _ _ y => .exact (h v g _ _ fun _ g _ => .eq (Is.mono y g))) fun _ _ _ _ e y => y.eq e
  refine (Offers.natural _ _ fun v g _ _ d y => (k v g _ _ (.inl d) y).or
    (Between.const.andIf fun s => k v g _ _ (.inr s) ((Gauged.num _).plus _ y))).iff ⟨?_, fun ⟨y, d, p⟩ => ?_⟩
  · rintro ⟨_, d, p | ⟨s, p⟩⟩; exact ⟨_, .inl d, p⟩; exact ⟨_, .inr s, p⟩
  by_cases c : 0 ≤ y
  · exact ⟨y, c, .inl p⟩
  · exact ⟨-1 - y, by omega, .inr ⟨d.resolve_left c, by rwa [show -1 + -1 * (-1 - y) = y by omega]⟩⟩

def binary (few : Nat) : Counting where
  gauge := id
  few := few
  origin := 0
  some := .natural
  natural a := .exact (.natural a)
  multiple a m := .exact (.some a.natural fun q => .eq a ((Lin.num 0).plus m q))
  op o a b := .ofTerm (match o with | .div => !a.natural | _ => false) (.op o a b)
  fn f a := .ofTerm false (.fn f a)
  some_sound := .natural
  natural_sound h := .exact (.natural h)
  multiple_sound {w a z m} p h := by
    refine .exact ((Says.some (P := fun q => z = 0 + m * q) (fun n q e => ?_) fun _ g _ _ q =>
      .eq (Is.mono h g) ((Is.num 0).plus _ q)).iff (by simp only [Int.zero_add]; exact Int.dvd_iff_emod_eq_zero))
    have := Is.natural h n
    exact Int.nonneg_of_mul_nonneg_right (a := m) (by omega) (by omega)
  op_sound o a b := .ofTerm fun _ g => .op o (Is.mono a g) (Is.mono b g)
  fn_sound f a := .ofTerm fun _ g => .fn f (Is.mono a g)
