//! Automata against direct evaluation, on random formulas.

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult};
use winproof_verify::automata::{Formulas, Logic, Term};
use winproof_verify::meaning::Rules;
use winproof_verify::parse;

use winproof_verify::{Budget, Digits, Limits};

/// In a form, N stands for a number, C for a condition, D for a divisor, and X for a new variable that n and c may use.
const NUMBERS: &str = "N + N; N - N; -N; D * N; N * -D; N / D; N % D; min(N, N); max(N, N); abs(N); xor(N, N); bitand(N, N); \
    bitor(N, N); lowbit(N); highbit(N); shift(N); lowest(N); if C then N else N; twice(N); gap(N, N)";
const ATOMS: &str =
    "N == N; N != N; N < N; N <= N; N > N; N >= N; N < N <= N; N in {N, N}; N in N..N; odd(N)";
const CONDITIONS: &str = "not C; C and C; C or C; C implies C; C iff C; if C then C else C; \
    exists X in N..N: c; forall X in N..N: c; exists X in {N, N}: c";
const DEFINITIONS: &str =
    "def twice(x) = x + x\ndef gap(x, y) = abs(x - y) - x\ndef odd(x) = x % 2 == 1\n";

fn expand(random: &mut Gen, symbol: char, depth: usize, names: &[String]) -> String {
    let leaves = format!("{0}; {0}; {0}; D; -D; 0; 13", names.join("; "));
    let forms = match symbol {
        'D' => "1; 2; 3; 5",
        'N' if depth == 0 || bool::arbitrary(random) => &leaves,
        'N' => NUMBERS,
        _ if depth < 2 || bool::arbitrary(random) => ATOMS,
        _ => CONDITIONS,
    };
    let form = *random
        .choose(&forms.split("; ").collect::<Vec<_>>())
        .unwrap();
    let (depth, fresh) = (depth.saturating_sub(1), format!("v{}", names.len()));
    let mut text = String::new();
    for (at, c) in form.char_indices() {
        text += &match c {
            'N' | 'C' | 'D' => format!("({})", expand(random, c, depth, names)),
            'c' if at + 1 == form.len() => expand(
                random,
                'C',
                depth,
                &[names, std::slice::from_ref(&fresh)].concat(),
            ),
            'X' => fresh.clone(),
            _ => c.to_string(),
        };
    }
    text
}

#[derive(Clone, Debug)]
struct Formula(String);

impl Arbitrary for Formula {
    fn arbitrary(random: &mut Gen) -> Formula {
        Formula(expand(random, 'C', 3, &["a".into(), "b".into()]))
    }
}

fn agrees(Formula(formula): &Formula, numeration: &str, orders: &[Digits]) -> TestResult {
    let game = parse(
        &format!("numeration {numeration}\n{DEFINITIONS}state a, b where {formula}\nmove: a -> 0"),
        &Limits::DEFAULT,
    )
    .unwrap();
    let condition = game.layout.condition.as_ref().unwrap();
    let unlimited = Budget::new(Limits::DEFAULT);
    let holds = |a, b| {
        Rules::new(&game, &unlimited)
            .holds(condition, &mut vec![a, b])
            .unwrap()
    };
    let by_total = || (0..20).flat_map(|total| (0..=total).map(move |a| [a, total - a]));
    for &digits in orders {
        let mut limits = Limits::DEFAULT;
        limits.steps = 3_000_000;
        let budget = Budget::new(limits);
        let rules = Rules::new(&game, &budget);
        let scope = [Term::variable(0), Term::variable(1)];
        let set = match Logic::written_in(&rules, game.numeration.clone(), digits)
            .condition(condition, &scope)
        {
            Err(error) if error.to_string().starts_with("past the limit") => {
                return TestResult::discard();
            }
            Err(error)
                if error
                    .to_string()
                    .contains("of large numbers outside base 2") =>
            {
                return TestResult::discard();
            }
            set => set.unwrap(),
        };
        let logic = Logic::written_in(
            &Rules::new(&game, &unlimited),
            game.numeration.clone(),
            digits,
        );
        let padding = logic.padding_matters(&set).unwrap();
        assert!(logic.only_numbers(&padding).unwrap().is_empty());
        for sizes in by_total().chain([[64, 31], [100, 101], [7, 85]]) {
            let read: Vec<i64> = set.tracks().iter().map(|track| sizes[*track]).collect();
            assert_eq!(
                logic.tuples(set.clone()).contains(&read),
                holds(sizes[0], sizes[1]),
                "{digits:?} {sizes:?}"
            );
        }
        if let Some(least) = by_total().find(|[a, b]| holds(*a, *b)) {
            assert_eq!(logic.smallest(&set, &[0, 1]).unwrap(), Some(least.to_vec()));
        }
    }
    TestResult::passed()
}

fn on_random_formulas(usual_count: u64, property: fn(Formula) -> TestResult) {
    let count =
        std::env::var("WINPROOF_FORMULAS").map_or(usual_count, |count| count.parse().unwrap());
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(10, 1))
        .tests(count)
        .max_tests(10 * count)
        .min_tests_passed(count)
        .quickcheck(property);
}

#[test]
fn automata_accept_what_evaluation_accepts() {
    on_random_formulas(300, |formula| {
        agrees(&formula, "2", &[Digits::Lsd, Digits::Msd])
    });
}

#[test]
#[cfg(feature = "numerations")]
fn they_do_so_in_other_numerations() {
    let properties: [fn(Formula) -> TestResult; 7] = [
        |formula| agrees(&formula, "3", &[Digits::Msd]),
        |formula| agrees(&formula, "10", &[Digits::Msd]),
        |formula| agrees(&formula, "fibonacci", &[Digits::Msd]),
        |formula| agrees(&formula, "2, 1", &[Digits::Msd]),
        |formula| agrees(&formula, "2, 2", &[Digits::Msd]),
        |formula| agrees(&formula, "tribonacci", &[Digits::Msd]),
        |formula| agrees(&formula, "1, 0, 1", &[Digits::Msd]),
    ];
    for property in properties {
        on_random_formulas(30, property);
    }
}
