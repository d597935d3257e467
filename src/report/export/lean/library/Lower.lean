/-! ### Expressions as formulas -/

/-- How a model is written in formulas. -/
structure Hooks where
  model : Model
  oracle : Oracle
  verdict : Bool → List Lin → Build
  nim : Lin → Term Lin
  periodic : Lin → Lin → Build := fun p s _ => .other fun e => model.periodic (p.eval e) (s.eval e)

structure Hooks.Sound (H : Hooks) : Prop where
  oracle : H.oracle.Sound H.model
  verdict : ∀ {w l p} wins, Are w l p → Says w (H.verdict wins l) (H.model.verdict wins p)
  nim : ∀ {w a n}, Is w a n → Yields w (H.nim a) Is (H.model.nim n)
  periodic : ∀ {w a b p s}, Is w a p → Is w b s → Says w (H.periodic a b) (H.model.periodic p s) := by
    exact fun p s v g => p v g ▸ s v g ▸ .rfl

def Hooks.none : Hooks := { model := .none, oracle := .none, verdict _ _ := .const false, nim _ := .pure (.num 0) }

theorem Hooks.none_sound : Hooks.none.Sound where
  oracle := Oracle.none_sound
  verdict _ _ := Says.const.iff ⟨nofun, nofun⟩
  nim _ := .pure (.num 0)

/-- For claims that are plain arithmetic. -/
def Hooks.blind (M : Model) : Hooks where
  model := M
  oracle := .none
  verdict wins p _ := .other fun e => M.verdict wins (p.map (Lin.eval e))
  nim a := .other fun e => M.nim (a.eval e)

theorem Hooks.blind_sound (M) : (Hooks.blind M).Sound where
  oracle := Oracle.none_sound
  verdict _ h _ g := h.eval g ▸ .rfl
  nim h := .other fun v g => congrArg _ (h v g)

@[reducible] def Ty.lowered : Ty → Type
  | .num => Term Lin | .prop => Build | .list => Term (List Lin) | .range => Term Lin

/-- A range passes on each of its members, and joins the answers by `or`. -/
@[reducible] def Ty.lowers (w : World) : (t : Ty) → t.lowered → t.den → Prop
  | .num, m, z => Yields w m Is z
  | .prop, b, P => Says w b P
  | .list, m, l => Yields w m Are l
  | .range, m, l => ∀ k (P : Int → Prop), (∀ v, w ⊑ v → ∀ a z, Is v a z → Says v (k a) (P z)) → Says w (m k) (∃ z ∈ l, P z)

def Ty.ite (c : Build) : (t : Ty) → t.lowered → t.lowered → t.lowered
  | .prop => Build.ite c | .num => Term.ite c | .list => Term.ite c | .range => Term.ite c

def Ty.fold : (t : Ty) → Option t.val → t.lowered → t.lowered
  | .num, some z, _ => .pure (.num z)
  | .prop, some b, _ => .const b
  | _, _, m => m

def Cmp.lower : Cmp → Lin → Lin → Build | .eq => .eq | .lt => .lt | .le => .le

def Build.someFrom (lo : Lin) (f : Lin → Build) : Build := .some lo.natural fun x => .link .and (.le lo x) (f x)

theorem Says.someFrom {P : Int → Prop} (lo : Is w a x) (h : ∀ v, w ⊑ v → ∀ a z, Is v a z → Says v (f a) (P z)) :
    Says w (.someFrom a f) (∃ z, x ≤ z ∧ P z) :=
  .some (fun n _ p => Int.le_trans (lo.natural n) p.1) fun v g a z hz => (Says.le (lo.mono g) hz).and (h v g a z hz)

def globalsIf (globals : Bool) (p : List Int) : List Int := bif globals then globalsOf p else []

def Expr.lower (H : Hooks) (globals : Bool) (p : List Lin) (e : Expr t) : List Lin → t.lowered := by
  let den {t} (x : Expr t) (L : List Lin) (e : Env) := x.den H.model (globalsIf globals (p.map (Lin.eval e))) (L.map (Lin.eval e))
  induction e with
  | num z => exact fun _ => .pure (.num z)
  | var i => exact fun L => .pure (nth L (.num 0) i)
  | global i => exact fun _ => bif globals then .global p i else .pure (.num 0)
  | fn f _ a => exact fun L => (a L).bind (.fn f)
  | op o _ _ a b => exact fun L => (a L).bind fun x => (b L).bind (.op o x)
  | nim _ a => exact fun L => (a L).bind H.nim
  | sum r f => exact fun L => .other (den (sum r f) L)
  | read r => exact fun L => .other (den (read r) L)
  | cell i => exact fun L => .other (den (cell i) L)
  | ask r a b c => exact fun L _ => .other (den (ask r a b c) L)
  | askHere r => exact fun L _ => .other (den (askHere r) L)
  | everywhere f => exact fun L _ => .other (den (everywhere f) L)
  | somewhere f => exact fun L _ => .other (den (somewhere f) L)
  | copies k v => exact fun L => .otherList (den (copies k v) L)
  | append a b => exact fun L => .otherList (den (append a b) L)
  | still _ a => exact a
  | truth b => exact fun _ => .const b
  | cmp c _ _ a b => exact fun L => a L fun x => b L (c.lower x)
  | mem _ _ a r => exact fun L => a L fun x => r L (.eq x)
  | not _ a => exact fun L => (a L).not
  | link l _ _ a b => exact fun L => .link l (a L) (b L)
  | all _ _ r f => exact fun L => (r L fun x => (f (x :: L)).not).not
  | any _ _ r f => exact fun L => r L fun x => f (x :: L)
  | allFrom _ _ a f => exact fun L => a L fun lo => (Build.someFrom lo fun x => (f (x :: L)).not).not
  | anyFrom _ _ a f => exact fun L => a L fun lo => .someFrom lo fun x => f (x :: L)
  | verdict wins _ l => exact fun L => l L (H.verdict wins)
  | periodic _ _ a b => exact fun L => a L fun x => b L (H.periodic x)
  | @ite t _ _ _ c a b => exact fun L => t.ite (c L) (a L) (b L)
  | @const t e a => exact fun L => t.fold (e.value H.oracle) (a L)
  | nil => exact fun _ => .pure []
  | cons _ _ a l => exact fun L => (a L).bind fun x => (l L).bind fun xs => .pure (x :: xs)
  | interval _ _ a b => exact fun L k => a L fun lo => b L fun hi => .someFrom lo fun x => .link .and (.le x hi) (k x)
  | listed _ l | distinct _ l => exact fun L k => l L (.any · k)

theorem not_some_not {P Q : Int → Prop} : (¬ ∃ x, P x ∧ ¬ Q x) ↔ ∀ x, P x → Q x := by simp

theorem Expr.lower_sound {H : Hooks} (s : H.Sound) (e : Expr t) (hp : Are w p zs) (h : Are w L E) :
    t.lowers w (e.lower H globals p L) (e.den H.model (globalsIf globals zs) E) := by
  induction e generalizing w L E with
  | num z => exact .pure (.num z)
  | var i => exact .pure (nth_eq ▸ h.getD i)
  | global i => cases globals; exact .pure (.num 0); exact .global hp i
  | fn f _ a => exact (a hp h).bind fun _ _ _ => .fn f
  | op o _ _ a b => exact (a hp h).bind fun _ g _ x => (b (hp.mono g) (h.mono g)).bind fun _ g _ => .op o (x.mono g)
  | nim _ a => exact (a hp h).bind fun _ _ _ => s.nim
  | sum | read | cell => exact .other fun v g => by simp only [hp.eval g, h.eval g]
  | ask | askHere | everywhere | somewhere => exact fun v g => by rw [← hp.eval g, ← h.eval g]; rfl
  | copies | append => exact .otherList fun v g => by simp only [hp.eval g, h.eval g]
  | still _ a => exact a hp h
  | truth b => exact Says.const.iff (by cases b; exact ⟨nofun, nofun⟩; exact iff_of_true rfl trivial)
  | cmp c _ _ a b =>
    refine a hp h _ _ fun _ g _ x => b (hp.mono g) (h.mono g) _ _ fun _ g _ y => ?_
    cases c; exact .eq (x.mono g) y; exact .lt (x.mono g) y; exact .le (x.mono g) y
  | mem _ _ a r =>
    exact a hp h _ _ fun _ g _ x => (r (hp.mono g) (h.mono g) _ _ fun _ g _ _ => .eq (x.mono g)).iff exists_eq_right'
  | not _ a => exact (a hp h).not
  | link l _ _ a b => exact (a hp h).link l (b hp h)
  | all _ _ r f => exact (r hp h _ _ fun _ g _ _ x => (f (hp.mono g) (.cons x (h.mono g))).not).not.iff not_some_not
  | any _ _ r f => exact r hp h _ _ fun _ g _ _ x => f (hp.mono g) (.cons x (h.mono g))
  | allFrom _ _ a f =>
    exact a hp h _ _ fun _ g _ lo => (Says.someFrom lo fun _ k _ _ x =>
      (f (hp.mono (g.trans k)) (.cons x (h.mono (g.trans k)))).not).not.iff not_some_not
  | anyFrom _ _ a f =>
    exact a hp h _ _ fun _ g _ lo => .someFrom lo fun _ k _ _ x => f (hp.mono (g.trans k)) (.cons x (h.mono (g.trans k)))
  | verdict wins _ l => exact l hp h _ _ fun _ _ _ => s.verdict wins
  | periodic _ _ a b => exact a hp h _ _ fun _ g _ x => b (hp.mono g) (h.mono g) _ _ fun _ g _ => s.periodic (x.mono g)
  | @ite t _ _ _ c a b =>
    have key {C : Prop} {c} (hc : Says w c C) {a b : t.lowered} {d} (ha : C → t.lowers w a d) (hb : ¬ C → t.lowers w b d) :
        t.lowers w (t.ite c a b) d := by
      cases t; exact .ite hc ha hb; exact hc.ite ha hb; exact .ite hc ha hb; exact fun _ _ k => hc.ite (ha · _ _ k) (hb · _ _ k)
    exact key (c hp h) (fun y => by rw [den_ite, if_pos y]; exact a hp h) fun n => by rw [den_ite, if_neg n]; exact b hp h
  | @const t e a =>
    have key {o : Option t.val} {m d} (ho : Gives o (t.means d)) (hm : t.lowers w m d) : t.lowers w (t.fold o m) d := by
      cases t <;> cases o <;> first | exact hm | exact .pure ((Is.num _).eq (ho _ rfl)) | exact Says.const.iff (ho _ rfl)
    exact key (e.value_sound s.oracle) (a hp h)
  | nil => exact .pure .nil
  | cons _ _ a l =>
    exact (a hp h).bind fun _ g _ x => (l (hp.mono g) (h.mono g)).bind fun _ g _ xs => .pure (.cons (x.mono g) xs)
  | interval _ _ a b =>
    exact fun _ _ k => a hp h _ _ fun _ g _ lo => b (hp.mono g) (h.mono g) _ _ fun _ g₁ _ hi =>
      (Says.someFrom (lo.mono g₁) fun v g₂ _ _ x => (Says.le x (hi.mono g₂)).and (k v (g.trans (g₁.trans g₂)) _ _ x)).iff
        (exists_congr fun _ => and_assoc.symm.trans (and_congr_left' mem_range.symm))
  | listed _ l => exact fun _ _ k => l hp h _ _ fun v g _ xs => xs.any (k v g)
  | distinct _ l => exact fun _ _ k => l hp h _ _ fun v g _ xs => (xs.any (k v g)).iff (exists_congr fun _ => and_congr_left' List.mem_eraseDups.symm)

theorem byAutomata {H : Hooks} (s : H.Sound) (c : Expr .prop) (plan) (ok : (c.lower H false [] [] 0).follows plan = true) :
    c.den H.model [] [] := Says.decided (fun _ => c.lower_sound s .nil .nil) ok

def Build.atLeast (least : Nat) (l : List Lin) : Build := (Build.any l (.lt · (.num least))).not

theorem Says.atLeast (least : Nat) (h : Are w l zs) : Says w (.atLeast least l) (∀ z ∈ zs, (least : Int) ≤ z) :=
  (h.any fun _ _ x => .lt x (.num least)).not.iff (by simp)
