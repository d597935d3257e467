/-! ### Expressions as rough formulas -/

/-- A list, as so many copies of each of some values. -/
inductive Scale.Runs (S : Scale) (w : World) : List (Lin × Lin) → List Int → Prop
  | nil : Runs S w [] []
  | cons {k v x y l zs} : S.Is w k x → S.Is w v y → Runs S w l zs → Runs S w ((k, v) :: l) (copies x y ++ zs)

theorem Scale.Runs.mono {S : Scale} (h : S.Runs w l zs) (g : w ⊑ v) : S.Runs v l zs := by
  induction h with | nil => exact .nil | cons k v _ ih => exact .cons (k.mono g) (v.mono g) ih

theorem Scale.Runs.append {S : Scale} (h : S.Runs w l zs) (k : S.Runs w m ys) : S.Runs w (l ++ m) (zs ++ ys) := by
  induction h with | nil => exact k | cons k v _ ih => rw [List.append_assoc]; exact .cons k v ih

def Guess.spread : List (Lin × Lin) → Guess (List Lin)
  | [] => .pure []
  | (k, v) :: runs => k.ifNum
    (fun k => (spread runs).bind fun l => .pure (branch (leInt 0 k) (List.replicate k.toNat v) [.num (-1)] ++ l)) .unknown

theorem Scale.Runs.spread {S : Scale} (h : S.Runs w l zs) : Delivers w (.spread l) S.Are zs := by
  induction h with
  | nil => exact .pure .nil
  | @cons _ _ x _ _ _ k v _ ih =>
    rw [Guess.spread]
    apply k.delivers _ .unknown
    refine ih.bind fun u g _ l => .pure (Paired.append ?_ l)
    simp only [branch_eq, leInt_eq, copies, ← Int.not_le, ite_not]
    split
    · generalize x.toNat = n; induction n with | zero => exact .nil | succ _ ih => exact .cons (v.mono g) ih
    · exact .cons (.num _) .nil

def Guess.constants : List Lin → Guess (List Int)
  | [] => .pure []
  | a :: l => a.ifNum (fun z => (constants l).bind fun zs => .pure (z :: zs)) .unknown

theorem Scale.Are.constants {S : Scale} (h : S.Are w l zs) : Delivers w (.constants l) (fun _ => Eq) zs := by
  induction h with
  | nil => exact .pure rfl
  | cons a _ ih => rw [Guess.constants]; apply a.delivers _ .unknown; exact ih.bind fun _ _ _ e => .pure (congrArg _ e)

/-- How a formula reads the situation, and asks about the game. -/
structure View where
  scale : Counting
  read : Reading → Guess Lin := fun _ => .unknown
  cell : Lin → Guess Lin := fun _ => .unknown
  askHere : Result → Rough := fun _ => .unknown
  ask : Result → List (Lin × Lin) → List Lin → Lin → Rough := fun _ _ _ _ => .unknown

structure View.Shows (V : View) (w : World) (M : Model) : Prop where
  read : ∀ v, w ⊑ v → ∀ r, Delivers v (V.read r) V.scale.Is (r.den M.here) := by exact fun _ _ _ => .unknown
  cell : ∀ v, w ⊑ v → ∀ a i, V.scale.Is v a i → Delivers v (V.cell a) V.scale.Is (entry M.here.entries i) := by
    exact fun _ _ _ _ _ => .unknown
  askHere : ∀ r, Between w (V.askHere r) (M.ask r M.here) := by exact fun _ => .unknown
  ask : ∀ v, w ⊑ v → ∀ r {l s m} p, V.scale.Runs v l p.entries → V.scale.Are v s p.state → V.scale.Is v m p.mover →
    Between v (V.ask r l s m) (M.ask r p) := by exact fun _ _ _ _ _ _ _ _ _ _ => .unknown

theorem View.Shows.mono {V : View} (h : V.Shows w M) (g : w ⊑ v) : V.Shows v M :=
  ⟨fun u k => h.read u (g.trans k), fun u k => h.cell u (g.trans k), fun r => (h.askHere r).mono g, fun u k => h.ask u (g.trans k)⟩

/-- The values of those variables that the scale can spell. -/
abbrev Scope := List (Option Lin)

def Scale.Binds (S : Scale) (w : World) (L : Scope) (E : List Int) : Prop := ∀ i, Gives (nth L none i) (S.Is w · (E.getD i 0))

def Scope.constants (L : Scope) : Scope := L.map (andThen · fun a => a.ifNum (some ∘ .num) none)

namespace Scale.Binds
variable {S : Scale}
theorem nil : S.Binds w [] E := fun _ => .none
theorem mono (h : S.Binds w L E) (g : w ⊑ v) : S.Binds v L E := fun i => (h i).mono fun _ a => a.mono g
theorem cons (h : S.Binds w L E) (a : S.Is w x z) : S.Binds w (Option.some x :: L) (z :: E) | 0 => .some a | i + 1 => h i

theorem constants {T : Scale} (h : S.Binds w L E) : T.Binds v (Scope.constants L) E := by
  intro i
  have : nth (Scope.constants L) none i = andThen (nth L none i) fun a => a.ifNum (Option.some ∘ .num) none := by
    simp only [nth_eq, Scope.constants, List.getD_eq_getElem?_getD, List.getElem?_map]; cases L[i]? <;> rfl
  exact this ▸ (h i).bind fun _ a => a.ifNum (P := (Gives · _)) (.some (.num _)) .none
end Scale.Binds

@[reducible] def Ty.rough : Ty → Type
  | .num => Guess Lin | .prop => Rough | .list => Guess (List (Lin × Lin)) | .range => Guess Reach

@[reducible] def Ty.roughs (S : Scale) (w : World) : (t : Ty) → t.rough → t.den → Prop
  | .num, m, z => Delivers w m S.Is z
  | .prop, r, P => Between w r P
  | .list, m, l => Delivers w m S.Runs l
  | .range, m, l => Delivers w m S.Spans l

def Ty.unknown : (t : Ty) → t.rough | .prop => .unknown | .num => .unknown | .list => .unknown | .range => .unknown

def Ty.choose (c : Rough) : (t : Ty) → t.rough → t.rough → t.rough
  | .prop => Rough.ite c | .num => Guess.ite c | .list => Guess.ite c | .range => Guess.ite c

def Ty.settle : (t : Ty) → Option t.val → t.rough → t.rough
  | .num, some z, _ => .pure (.num z)
  | .prop, some b, _ => .const b
  | _, _, m => m

def Cmp.rough (S : Scale) : Cmp → Lin → Lin → Rough | .eq => S.eq | .lt => S.lt | .le => S.le

def Link.rough (a b : Rough) : Link → Rough
  | .and => a.and b | .or => a.or b | .implies => a.implies b | .iff => .ite a b b.not

/-- `positions` offers a view of each position. -/
def Expr.rough (positions : Guess View) (e : Expr t) : View → Scope → t.rough := by
  induction e with
  | num z => exact fun _ _ => .pure (.num z)
  | var i => exact fun _ L => Option.rec .unknown .pure (nth L none i)
  | fn f _ a => exact fun V L => (a V L).bind (V.scale.call f)
  | op o _ _ a b => exact fun V L => (a V L).bind fun x => (b V L).bind (V.scale.apply o x)
  | read r => exact fun V _ => V.read r
  | cell _ a => exact fun V L => (a V L).bind V.cell
  | sum _ _ r f => exact fun V L => (r V L).bind (V.scale.addUp fun x => f V (some x :: L))
  | truth b => exact fun _ _ => .const b
  | cmp c _ _ a b => exact fun V L => a V L fun x => b V L (c.rough V.scale.toScale x)
  | mem _ _ a r => exact fun V L => a V L fun x => r V L fun r => V.scale.member r (V.scale.eq x)
  | not _ a => exact fun V L => (a V L).not
  | link l _ _ a b => exact fun V L => l.rough (a V L) (b V L)
  | all _ _ r f => exact fun V L => r V L fun r => (V.scale.member r).all fun x => f V (some x :: L)
  | any _ _ r f => exact fun V L => r V L fun r => V.scale.member r fun x => f V (some x :: L)
  | allFrom _ _ a f => exact fun V L => a V L fun lo => (V.scale.upFrom lo).all fun x => f V (some x :: L)
  | anyFrom _ _ a f => exact fun V L => a V L fun lo => V.scale.upFrom lo fun x => f V (some x :: L)
  | ask r _ _ _ a b c => exact fun V L => a V L fun l => (b V L).bind .spread fun s => c V L (V.ask r l s)
  | askHere r => exact fun V _ => V.askHere r
  | everywhere _ f => exact fun _ L => positions.all (f · L.constants)
  | somewhere _ f => exact fun _ L => positions (f · L.constants)
  | @ite t _ _ _ c a b => exact fun V L => t.choose (c V L) (a V L) (b V L)
  | @const t e a => exact fun V L => t.settle (e.value .none) (a V L)
  | still _ a => exact a
  | nil => exact fun _ _ => .pure []
  | cons _ _ a l => exact fun V L => (a V L).bind fun x => (l V L).bind fun xs => .pure ((.num 1, x) :: xs)
  | copies _ _ a b => exact fun V L => (a V L).bind fun k => (b V L).bind fun x => .pure [(k, x)]
  | append _ _ a b => exact fun V L => (a V L).bind fun l => (b V L).bind fun m => .pure (l ++ m)
  | interval _ _ a b => exact fun V L => (a V L).bind fun lo => (b V L).bind fun hi => .pure (V.scale.reach lo hi)
  | listed _ l => exact fun V L => ((l V L).bind .spread).bind fun l => .pure (.listed l)
  | distinct _ l => exact fun V L => (((l V L).bind .spread).bind .constants).bind fun l => .pure (.listed (l.eraseDups.map .num))
  | _ => exact fun _ _ => Ty.unknown _

theorem Expr.rough_sound {M : Model} {V : View} (all : ∀ w, Offers w positions (fun v (U : View) p => U.Shows v (M.at p)) M.isPosition)
    (e : Expr t) (s : V.Shows w (M.at p)) (h : V.scale.Binds w L E) :
    t.roughs V.scale.toScale w (e.rough positions V L) (e.den (M.at p) [] E) := by
  induction e generalizing V w p L E with
  | num z => exact .pure (.num z)
  | var i =>
    have key {o z} (h : Gives o (V.scale.Is w · z)) : Delivers w (Option.rec .unknown .pure o) V.scale.Is z := by
      cases o; exact .unknown; exact .pure (h _ rfl)
    exact key (h i)
  | fn f _ a => exact (a s h).bind fun _ _ _ => Scale.call_sound f
  | op o _ _ a b => exact (a s h).bind fun _ g _ x => (b (s.mono g) (h.mono g)).bind fun _ g _ => Scale.apply_sound o (x.mono g)
  | read r => exact s.read w .rfl r
  | cell _ a => exact (a s h).bind fun v g _ => s.cell v g _ _
  | sum _ _ r f =>
    exact (r s h).bind fun _ g _ r => Counting.addUp_sound r fun _ k _ _ x => f (s.mono (g.trans k)) ((h.mono (g.trans k)).cons x)
  | truth b => exact Between.const.iff (by cases b; exact ⟨nofun, nofun⟩; exact iff_of_true rfl trivial)
  | cmp c _ _ a b =>
    refine a s h _ _ fun _ g _ x => b (s.mono g) (h.mono g) _ _ fun _ g _ y => ?_
    cases c; exact Scale.eq_sound (x.mono g) y; exact Scale.lt_sound (x.mono g) y; exact Scale.le_sound (x.mono g) y
  | mem _ _ a r =>
    exact a s h _ _ fun _ g _ x => r (s.mono g) (h.mono g) _ _ fun _ g _ r =>
      (Scale.member_sound r _ _ fun _ k _ _ _ => Scale.eq_sound (x.mono (g.trans k))).iff exists_eq_right'
  | not _ a => exact (a s h).not
  | link l _ _ a b =>
    cases l
    · exact (a s h).and (b s h)
    · exact (a s h).or (b s h)
    · exact (a s h).implies (b s h)
    · exact (a s h).same (b s h)
  | all _ _ r f =>
    exact r s h _ _ fun _ g _ r => (Scale.member_sound r).all fun _ k _ _ _ x => f (s.mono (g.trans k)) ((h.mono (g.trans k)).cons x)
  | any _ _ r f =>
    exact r s h _ _ fun _ g _ r => Scale.member_sound r _ _ fun _ k _ _ _ x => f (s.mono (g.trans k)) ((h.mono (g.trans k)).cons x)
  | allFrom _ _ a f =>
    exact a s h _ _ fun _ g _ a => (Scale.upFrom_sound a).all fun _ k _ _ _ x => f (s.mono (g.trans k)) ((h.mono (g.trans k)).cons x)
  | anyFrom _ _ a f =>
    exact a s h _ _ fun _ g _ a => Scale.upFrom_sound a _ _ fun _ k _ _ _ x => f (s.mono (g.trans k)) ((h.mono (g.trans k)).cons x)
  | ask r _ _ _ a b c =>
    exact a s h _ _ fun _ g _ l => (b (s.mono g) (h.mono g)).bind (fun _ _ _ => Scale.Runs.spread) _ _ fun _ g₁ _ t =>
      c (s.mono (g.trans g₁)) (h.mono (g.trans g₁)) _ _ fun v g₂ _ m =>
        s.ask v (g.trans (g₁.trans g₂)) r ⟨_, _, _⟩ (l.mono (g₁.trans g₂)) (t.mono g₂) m
  | askHere r => exact s.askHere r
  | everywhere _ f => exact (all w).all fun _ _ _ _ _ s => f s h.constants
  | somewhere _ f => exact all w _ _ fun _ _ _ _ _ s => f s h.constants
  | @ite t _ _ _ c a b =>
    have key {S} {C : Prop} {c} (hc : Between w c C) {a b : t.rough} {d} (ha : C → t.roughs S w a d) (hb : ¬ C → t.roughs S w b d) :
        t.roughs S w (t.choose c a b) d := by
      cases t; exact .ite hc ha hb; exact hc.ite ha hb; exact .ite hc ha hb; exact .ite hc ha hb
    exact key (c s h) (fun y => by rw [den_ite, if_pos y]; exact a s h) fun n => by rw [den_ite, if_neg n]; exact b s h
  | @const t e a =>
    have key {S} {o : Option t.val} {m d} (ho : Gives o (t.means d)) (hm : t.roughs S w m d) : t.roughs S w (t.settle o m) d := by
      cases t <;> cases o <;> first | exact hm | exact .pure ((Gauged.num _).eq (ho _ rfl)) | exact Between.const.iff (ho _ rfl)
    exact key (e.value_sound Oracle.none_sound) (a s h)
  | still _ a => exact a s h
  | nil => exact .pure .nil
  | cons _ _ a l =>
    exact (a s h).bind fun _ g _ x => (l (s.mono g) (h.mono g)).bind fun _ g _ xs => .pure (Scale.Runs.cons (.num 1) (x.mono g) xs)
  | copies _ _ a b =>
    exact (a s h).bind fun _ g _ k => (b (s.mono g) (h.mono g)).bind fun _ g _ x =>
      (Delivers.pure (Scale.Runs.cons (k.mono g) x .nil)).eq (List.append_nil _)
  | append _ _ a b => exact (a s h).bind fun _ g _ l => (b (s.mono g) (h.mono g)).bind fun _ g _ m => .pure ((l.mono g).append m)
  | interval _ _ a b =>
    exact (a s h).bind fun _ g _ x => (b (s.mono g) (h.mono g)).bind fun _ g _ y => .pure (Scale.reach_sound (x.mono g) y)
  | listed _ l => exact ((l s h).bind fun _ _ _ => Scale.Runs.spread).bind fun _ _ _ l => .pure l
  | distinct _ l =>
    exact (((l s h).bind fun _ _ _ => Scale.Runs.spread).bind fun _ _ _ => Scale.Are.constants).bind fun _ _ _ e => .pure (e ▸ Gauged.nums _)
  | _ => first | exact Between.unknown | exact Delivers.unknown
