$TITLE
--
-- Written by winproof. Run `lean` on this file: it needs no other, and prints nothing if the proof is right.
-- Read as far as `end Puzzle`, and the last few lines. Lean checks all that lies between.

set_option warningAsError true -- so that an unfinished proof is refused
set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxRecDepth 100000
noncomputable section
namespace Winproof

$STATEMENT

/-! ## The checker, proved correct -/

set_option autoImplicit true
set_option genSizeOf false
set_option linter.deprecated false
set_option linter.unusedSimpArgs false
set_option Elab.async false -- one check at a time, to save memory

$LIBRARY
/-! ## The evidence -/

set_option autoImplicit false
set_option maxHeartbeats 0
namespace Puzzle
attribute [local instance high] Classical.propDecidable
attribute [local instance high] instDecidableEqBool

$EVIDENCE

/-! ## The conclusion -/

theorem proved : Theorems := $NAMES

/-- Excluded middle uses all three of Lean's axioms, so the list below is the same for every honest proof. -/
theorem audit : Theorems ∧ (True ∨ ¬ True) := ⟨proved, Classical.em True⟩

/-- info: 'Winproof.Puzzle.audit' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms audit
