//! Reads a certificate, verifies it and prints what it proves.
#![no_main]

use winproof_verify::{Certificate, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let limits = winproof_fuzz::small_limits();
    let outcome = Certificate::from_json(text, &limits).and_then(|certificate| verify(&certificate, &limits));
    if let Ok(verified) = outcome {
        assert!(verified.statement().iter().all(|line| !line.contains(char::is_control)));
    }
});
