//! Parses a game, prints it back, plays from its starts and decides the claims that need no evidence.
#![no_main]

use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, Error, FORMAT, parse, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let limits = winproof_fuzz::small_limits();
    let game = match parse(text, &limits) {
        Ok(game) => game,
        Err(error) => {
            if let Error::Malformed { span: Some(span), .. } = *error {
                assert!(text.get(span.start..span.end).is_some(), "the place of the error is not in the text");
            }
            return;
        }
    };
    let printed = game.show_rules();
    assert!(printed.iter().all(|line| !line.contains(char::is_control)));
    match parse(&printed.join("\n"), &limits).map_err(|error| *error) {
        Ok(again) => assert_eq!(again.show_rules(), printed, "the printed rules mean something else"),
        // Printing adds brackets, which count towards the limits.
        Err(Error::Limit { .. }) => {}
        Err(error) => panic!("the printed rules do not parse: {error}"),
    }
    let budget = Budget::new(limits);
    let rules = Rules::new(&game, &budget);
    for position in game.starts.iter().flat_map(|start| rules.starts(start)).flatten() {
        let options = rules.options(&position).map(|(options, _)| options);
        for option in options.into_iter().flatten().take(20) {
            if let Ok(read) = rules.read_position(&game.spell(&option)) {
                assert_eq!(read, option, "a position is spelt as another");
            }
        }
    }
    let _ = verify(&Certificate { format: FORMAT.into(), game: text.into(), evidence: Vec::new() }, &limits);
});
