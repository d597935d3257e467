//! Parses a game, prints it back, plays from its starts and decides the claims that need no evidence.
#![no_main]

use winproof_verify::meaning::{Rules};
use winproof_verify::{parse};
use winproof_verify::{Budget, Certificate, Error, FORMAT, verify};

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
    // Definitions are printed first, so a printed game may have a clash of names that the file did not.
    if let Ok(again) = parse(&printed.join("\n"), &limits) {
        assert_eq!(again.show_rules(), printed, "the printed rules mean something else");
    }
    let budget = Budget::new(limits);
    let rules = Rules::new(&game, &budget);
    for position in game.starts.iter().flat_map(|start| rules.starts(start)).flatten() {
        let _ = rules.options(&position);
    }
    let _ = verify(&Certificate { format: FORMAT.into(), game: text.into(), evidence: Vec::new() }, &limits);
});
